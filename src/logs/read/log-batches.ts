import { messageOf, UnreadableLogError } from '../../model/errors.js';

export const MAX_LOG_BYTES = 200 * 1024 * 1024;
/** Large enough that messages to the worker cost little, small enough that logs on one worker take turns. */
const BATCH_BYTES = 512 * 1024;
const GZIP_BATCHES_AHEAD = 16;
/** The most that deflate can compress. */
const MAX_GZIP_RATIO = 1032;

export function logTooLarge(): UnreadableLogError {
  return new UnreadableLogError(`The log is larger than the limit of ${MAX_LOG_BYTES / 1024 / 1024} MB, unpacked.`);
}

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** A copy that owns its memory, so that it can be handed over to a worker. */
function joined(parts: Uint8Array[], length: number): Uint8Array {
  const batch = Buffer.allocUnsafeSlow(length);
  parts.reduce((offset, part) => {
    batch.set(part, offset);
    return offset + part.length;
  }, 0);
  return batch;
}

/** Regroups chunks of any size into batches. */
async function* inBatches(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const parts: Uint8Array[] = [];
  let filled = 0;
  let total = 0;
  for await (const chunk of chunks) {
    total += chunk.length;
    if (total > MAX_LOG_BYTES) throw logTooLarge();
    for (let offset = 0; offset < chunk.length; ) {
      const part = chunk.subarray(offset, offset + BATCH_BYTES - filled);
      parts.push(part);
      filled += part.length;
      offset += part.length;
      if (filled < BATCH_BYTES) continue;
      yield joined(parts.splice(0), filled);
      filled = 0;
    }
  }
  if (filled > 0) yield joined(parts, filled);
}

async function* gunzip(start: Uint8Array[], rest: AsyncIterable<Uint8Array> | []): AsyncGenerator<Uint8Array> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  let inputFailed = false;
  async function* input() {
    yield* start;
    try {
      yield* rest;
    } catch (error) {
      inputFailed = true;
      throw error;
    }
  }
  try {
    // The pipeline's error also ends the iteration, which is where it is handled.
    yield* pipeline(input(), createGunzip({ chunkSize: 128 * 1024 }), () => {});
  } catch (error) {
    throw inputFailed ? error : new UnreadableLogError(`The gzip data is corrupt: ${messageOf(error)}.`);
  }
}

/** Unpacking is ten times as fast as scanning, so a small archive of a huge log is found out before any scanning. */
async function refuseIfTooLarge(start: Uint8Array[]): Promise<void> {
  if (start.reduce((sum, { length }) => sum + length, 0) * MAX_GZIP_RATIO <= MAX_LOG_BYTES) return;
  let total = 0;
  try {
    for await (const { length } of gunzip(start, [])) {
      total += length;
      if (total > MAX_LOG_BYTES) break;
    }
  } catch {
    // This is only the start of the data. If it is corrupt, the real pass says so.
  }
  if (total > MAX_LOG_BYTES) throw logTooLarge();
}

async function* unpacked(first: Uint8Array, batches: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  const start = [first];
  while (start.length < GZIP_BATCHES_AHEAD) {
    const next = await batches.next();
    if (next.done) break;
    start.push(next.value);
  }
  await refuseIfTooLarge(start);
  yield* inBatches(gunzip(start, batches));
}

/** A log's bytes, unpacked if they are gzip, up to the size limit. Errors of `log` itself pass through unchanged. */
export async function* logBatches(log: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const batches = inBatches(log);
  try {
    const { value: first, done } = await batches.next();
    if (done) return;
    if (isGzip(first)) {
      yield* unpacked(first, batches);
    } else {
      yield first;
      yield* batches;
    }
  } finally {
    await batches.return(undefined);
  }
}
