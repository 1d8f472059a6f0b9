import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { packageFile } from '../../config/package-files.js';
import { messageOf } from '../../model/errors.js';
import { MINUTE } from '../../model/time.js';
import { type Download, type Parsed, parseDownload } from './parse-report.js';

/** This much takes milliseconds, less than starting a thread does. */
const SMALL = 256 * 1024;
const HEAP_MB = 768;
const TIME_LIMIT = 2 * MINUTE;
/** So that the limit on memory holds for all reports together. */
const oneAtATime = pLimit(1);

/** Unpacked, that is. A zip archive is not asked. */
function isSmall(bytes: Uint8Array): boolean {
  if (bytes.length > SMALL || bytes[0] === 'P'.charCodeAt(0)) return false;
  try {
    return bytes[0] !== 0x1f || gunzipSync(bytes, { maxOutputLength: SMALL }).length <= SMALL;
  } catch {
    return false;
  }
}

/** Parses a large download in a thread of its own, so that webhooks are answered meanwhile. It takes the bytes over. */
export async function parseApart(download: Download): Promise<Parsed> {
  if (isSmall(download.bytes)) return parseDownload(download);
  return oneAtATime(async () => {
    const { buffer, length } = download.bytes;
    // Always the built file, since a thread cannot load TypeScript.
    const worker = new Worker(packageFile('dist/gitlab/test-reports/parse-worker.js'), {
      workerData: download,
      transferList: buffer instanceof ArrayBuffer && buffer.byteLength === length ? [buffer] : [],
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    const signal = AbortSignal.timeout(TIME_LIMIT);
    try {
      return await withPasses((await once(worker, 'message', { signal }))[0]);
    } catch (error) {
      const cause = signal.aborted ? `it takes over ${TIME_LIMIT / MINUTE} minutes` : messageOf(error);
      return { suites: [], problems: [`was given up: ${cause}.`] };
    } finally {
      await worker.terminate();
    }
  });
}

async function withPasses({ parsed, passes }: { parsed: Parsed; passes: string[][] }): Promise<Parsed> {
  for (const [index, { results }] of parsed.suites.entries()) {
    for (const slice of passes[index] ?? []) {
      for (const key of JSON.parse(slice)) results.passed.add(key);
      await setImmediate();
    }
  }
  return parsed;
}
