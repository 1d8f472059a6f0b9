import { Worker } from 'node:worker_threads';
import { packageFile } from '../../config/package-files.js';
import { UnreadableLogError } from '../../model/errors.js';
import type { WorkerReply, WorkerRequest, WorkerSetup } from './worker-protocol.js';

/** The last resort. A runaway pattern is stopped long before this, inside the worker. */
const REPLY_DEADLINE_MS = 60_000;

/** With a modest ceiling V8 collects garbage early, instead of letting the heap grow to four times what is in use. */
const HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 768 };

interface Waiter {
  resolve(reply: WorkerReply): void;
  reject(error: Error): void;
}

/** One worker thread as seen from outside: requests become promises, and silence ends the thread. */
export class ScanThread {
  openLogs = 0;
  /** Why the thread takes no more requests. */
  stopped: Error | null = null;
  private readonly worker: Worker;
  private readonly waiters: Waiter[] = [];
  private deadline: NodeJS.Timeout | undefined;

  constructor() {
    // Always the built file, since a thread cannot load TypeScript. The parent's flags may not be valid for a thread.
    this.worker = new Worker(packageFile('dist/logs/threads/worker.js'), {
      execArgv: [],
      resourceLimits: HEAP,
    });
    this.worker.on('message', (reply: WorkerReply) => this.receive(reply));
    this.worker.on('error', (error) => void this.stop(error));
    this.worker.on('exit', () => void this.stop(new Error('The scanning thread ended unexpectedly.')));
    this.worker.unref();
  }

  /** Comes before any request. */
  setUp(setup: WorkerSetup): void {
    this.worker.postMessage(setup);
  }

  request(request: WorkerRequest): Promise<WorkerReply> {
    if (this.stopped) return Promise.reject(this.stopped);
    this.worker.postMessage(request, request.kind === 'read' ? [request.bytes.buffer as ArrayBuffer] : []);
    return new Promise((resolve, reject) => {
      if (this.waiters.push({ resolve, reject }) === 1) this.restartDeadline();
    });
  }

  async stop(reason: Error): Promise<void> {
    this.stopped ??= reason;
    clearTimeout(this.deadline);
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.stopped);
    await this.worker.terminate();
  }

  private receive(reply: WorkerReply): void {
    const waiter = this.waiters.shift();
    this.restartDeadline();
    if (reply.kind !== 'error') waiter?.resolve(reply);
    else waiter?.reject(reply.unreadable ? new UnreadableLogError(reply.message) : new Error(reply.message));
  }

  /** The timer also keeps the process alive while a reply is due; an idle thread does not. */
  private restartDeadline(): void {
    clearTimeout(this.deadline);
    if (this.waiters.length === 0) return;
    const reason = `Scanning made no progress for ${REPLY_DEADLINE_MS / 1000} seconds.`;
    this.deadline = setTimeout(() => void this.stop(new UnreadableLogError(reason)), REPLY_DEADLINE_MS);
  }
}
