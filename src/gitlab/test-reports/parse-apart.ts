import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import { packageFile } from '../../config/package-files.js';
import { messageOf } from '../../model/errors.js';
import { MINUTE } from '../../model/time.js';
import { type Download, type Parsed, parseDownload } from './parse-report.js';
import type { Slice } from './parse-worker.js';

/** This much takes milliseconds, less than starting a thread does. */
const SMALL = 256 * 1024;
const HEAP_MB = 768;
/** Nearly all that parsing makes is garbage at once, and the default lets 48 MB of it gather. */
const YOUNG_MB = 12;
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

/** Parses a large download in a thread of its own, where its memory and time have limits. It takes the bytes over. */
export async function parseApart(download: Download): Promise<Parsed> {
  if (isSmall(download.bytes)) return parseDownload(download);
  return oneAtATime(async () => {
    const { buffer, length } = download.bytes;
    // Always the built file, since a thread cannot load TypeScript.
    const worker = new Worker(packageFile('dist/gitlab/test-reports/parse-worker.js'), {
      workerData: download,
      transferList: buffer instanceof ArrayBuffer && buffer.byteLength === length ? [buffer] : [],
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: YOUNG_MB },
    });
    const signal = AbortSignal.timeout(TIME_LIMIT);
    const slices: Slice[] = [];
    let parsed: Parsed = { suites: [], problems: [] };
    try {
      for await (const [message] of on(worker, 'message', { signal }) as AsyncIterable<[Slice | Parsed]>) {
        if ('json' in message) slices.push(message);
        else {
          parsed = message;
          break;
        }
      }
    } catch (error) {
      const cause = signal.aborted ? `it takes over ${TIME_LIMIT / MINUTE} minutes` : messageOf(error);
      return { suites: [], problems: [`was given up: ${cause}.`] };
    } finally {
      await worker.terminate();
    }
    return filled(parsed, slices);
  });
}

function filled(parsed: Parsed, slices: Slice[]): Parsed {
  for (let slice = slices.shift(); slice; slice = slices.shift()) {
    const results = parsed.suites[slice.suite]?.results;
    const [passed, failed] = JSON.parse(slice.json);
    for (const key of passed) results?.passed.add(key);
    results?.failed.push(...failed);
  }
  return parsed;
}
