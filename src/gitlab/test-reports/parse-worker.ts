import { parentPort, workerData } from 'node:worker_threads';
import { parseDownload } from './parse-report.js';

parentPort?.postMessage(await parseDownload(workerData));
