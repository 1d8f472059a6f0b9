// The entry point of a scanning thread.
import { readSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { runInBackground } from '../../config/thread-priority.js';
import { messageOf, UnreadableLogError } from '../../model/errors.js';
import type { Category } from '../../rules/rule.js';
import { LogClassifier } from '../log-classifier.js';
import { logTooLarge, MAX_LOG_BYTES } from '../read/log-batches.js';
import { LogDecoder } from '../read/log-decoder.js';
import { reasonCluster } from '../reason-cluster.js';
import { RuleSet } from '../scan/rule-set.js';
import { createWatchdog } from './watchdog.js';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './worker-protocol.js';

/** The scanning time that one log may take in all. Waiting for its bytes does not count. */
const LOG_DEADLINE_MS = 120_000;

/** Longer strings get memory pages of their own from the system, which costs more than scanning them. */
const PIECE_BYTES = 48 * 1024;

interface OpenLog {
  decoder: LogDecoder;
  classifier: LogClassifier;
  spentMs: number;
}

const { secrets, background, ...setup } = await new Promise<WorkerSetup>((resolve) =>
  parentPort?.once('message', resolve),
);
const categories: Category[] = JSON.parse(setup.categories);
if (background) runInBackground();
const rules = new RuleSet(categories);
// Each watched call starts a timer thread. Built-in patterns are tested to be fast, and still have the deadlines.
const watchdog = categories.some(({ userSupplied }) => userSupplied) ? createWatchdog() : undefined;
const piece = Buffer.allocUnsafeSlow(PIECE_BYTES);
const openLogs = new Map<number, OpenLog>();

function read(log: OpenLog, bytes: Uint8Array): void {
  const started = performance.now();
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let offset = 0; offset < buffer.length; offset += PIECE_BYTES) {
    log.classifier.push(log.decoder.write(buffer.subarray(offset, offset + PIECE_BYTES)));
  }
  log.spentMs += performance.now() - started;
  if (log.spentMs > LOG_DEADLINE_MS) {
    throw new UnreadableLogError(`Scanning the log took more than ${LOG_DEADLINE_MS / 1000} seconds.`);
  }
}

function readFile(log: OpenLog, descriptor: number): void {
  for (let position = 0; ; ) {
    const filled = piece.subarray(0, readSync(descriptor, piece, 0, PIECE_BYTES, position));
    if (filled.length === 0) return;
    // A piece that ends with a line need not be joined to the next, which would copy it.
    const length = filled.length < PIECE_BYTES ? filled.length : filled.lastIndexOf('\n') + 1;
    const whole = length < PIECE_BYTES / 2 ? filled : filled.subarray(0, length);
    read(log, whole);
    position += whole.length;
    if (position > MAX_LOG_BYTES) throw logTooLarge();
  }
}

function handle(request: WorkerRequest): WorkerReply {
  const log = openLogs.get(request.log) ?? {
    decoder: new LogDecoder(),
    classifier: new LogClassifier(rules, { secrets, watchdog }),
    spentMs: 0,
  };
  openLogs.delete(request.log);
  if (request.kind === 'discard') return { kind: 'done' };
  if (request.kind === 'read') {
    read(log, request.bytes);
    openLogs.set(request.log, log);
    return { kind: 'done' };
  }
  if (request.kind === 'file') readFile(log, request.descriptor);
  log.classifier.push(log.decoder.end());
  const { verdict, reason } = log.classifier.finish(request.hints);
  return {
    kind: 'verdict',
    verdict: { ...verdict, reason, cluster: reasonCluster(reason)?.id ?? null },
  };
}

parentPort?.on('message', (request: WorkerRequest) => {
  let reply: WorkerReply;
  try {
    reply = handle(request);
  } catch (error) {
    reply = { kind: 'error', message: messageOf(error), unreadable: error instanceof UnreadableLogError };
  }
  parentPort?.postMessage(reply);
});
