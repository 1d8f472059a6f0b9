import { parentPort, workerData } from 'node:worker_threads';
import type { TestResults } from '../../model/test-identity.js';
import { parseDownload } from './parse-report.js';

const SLICE = 1000;

/** Some results of the suite at this index, as JSON: sending 300,000 at once would hold them in memory twice. */
export interface Slice {
  suite: number;
  json: string;
}

/** What has been sent is dropped here, so that it is not held twice. */
function send(suite: number, results: TestResults): void {
  const [passed, failed] = [[...results.passed], results.failed.splice(0)];
  results.passed.clear();
  for (let start = 0; start < Math.max(passed.length, failed.length); start += SLICE) {
    const json = JSON.stringify([passed, failed].map((tests) => tests.slice(start, start + SLICE)));
    parentPort?.postMessage({ suite, json } satisfies Slice);
  }
}

const parsed = await parseDownload(workerData, send);
for (const [suite, { results }] of parsed.suites.entries()) send(suite, results);
parentPort?.postMessage(parsed);
