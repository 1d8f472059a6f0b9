import { parentPort, workerData } from 'node:worker_threads';
import { parseDownload } from './parse-report.js';

const SLICE = 5000;

// Receiving a set of 300,000 keys would hold the main thread up, so they go as slices of JSON that it reads in turns.
const parsed = await parseDownload(workerData);
const passes = parsed.suites.map(({ results }) => {
  const keys = [...results.passed];
  results.passed.clear();
  return Array.from({ length: Math.ceil(keys.length / SLICE) }, (_, index) =>
    JSON.stringify(keys.slice(index * SLICE, (index + 1) * SLICE)),
  );
});
parentPort?.postMessage({ parsed, passes });
