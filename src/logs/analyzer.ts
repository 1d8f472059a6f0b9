import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { RuleSettings } from '../config/rule-settings.js';
import type { LogHints, Verdict } from '../model/verdict.js';
import { loadRules } from '../rules/load-rules.js';
import { isGzip, logBatches } from './read/log-batches.js';
import { ScanThread } from './threads/scan-thread.js';
import type { WorkerReply, WorkerSetup } from './threads/worker-protocol.js';

const MAX_THREADS = Math.min(4, availableParallelism());
/** A larger file is sent in batches, so that the thread's other logs get their turns. */
const MAX_UNINTERRUPTED_BYTES = 16 * 1024 * 1024;
const READ_BYTES = 512 * 1024;

export interface AnalyzerOptions {
  rules?: RuleSettings;
  /** Values to mask in verdicts, besides whatever looks like a credential. */
  secrets?: string[];
  /** Let the process's other work go first when the cores are busy. */
  background?: boolean;
  /** How many logs are waiting. Threads for them start while the rules load. */
  waitingLogs?: number;
}

/** Classifies logs in worker threads, any number at a time. */
export class Analyzer {
  private nextLog = 0;
  private closed = false;

  private constructor(
    private readonly setup: WorkerSetup,
    private threads: ScanThread[],
  ) {
    for (const thread of threads) thread.setUp(setup);
  }

  static async create(options: AnalyzerOptions = {}): Promise<Analyzer> {
    const { rules, secrets = [], background = false, waitingLogs = 0 } = options;
    const threads = Array.from({ length: Math.min(MAX_THREADS, waitingLogs) }, () => new ScanThread());
    try {
      const categories = JSON.stringify(await loadRules(rules));
      return new Analyzer({ categories, secrets, background }, threads);
    } catch (error) {
      await Promise.all(threads.map((thread) => thread.stop(new Error('The rules cannot be loaded.'))));
      throw error;
    }
  }

  /** Throws `UnreadableLogError` for a binary, corrupt or oversized log. Errors of `log` itself pass through. */
  classify(log: AsyncIterable<Uint8Array>, hints: LogHints = {}): Promise<Verdict> {
    return this.onAThread(async (thread, id) => {
      for await (const bytes of logBatches(log)) await thread.request({ kind: 'read', log: id, bytes });
      return thread.request({ kind: 'finish', log: id, hints });
    });
  }

  /** The same for a file. A thread reads a plain one of modest size itself, which spares copying it from this one. */
  async classifyFile(file: string, hints: LogHints = {}): Promise<Verdict> {
    const stats = statSync(file);
    if (stats.isFile() && stats.size > 0 && stats.size <= MAX_UNINTERRUPTED_BYTES) {
      const descriptor = openSync(file, 'r');
      try {
        const start = new Uint8Array(2);
        readSync(descriptor, start, 0, start.length, 0);
        if (!isGzip(start))
          return await this.onAThread((thread, log) => thread.request({ kind: 'file', log, descriptor, hints }));
      } finally {
        closeSync(descriptor);
      }
    }
    return this.classify(createReadStream(file, { highWaterMark: READ_BYTES }), hints);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop(new Error('The analyzer was closed.'))));
  }

  private async onAThread(work: (thread: ScanThread, id: number) => Promise<WorkerReply>): Promise<Verdict> {
    const thread = this.leastBusyThread();
    const id = this.nextLog++;
    thread.openLogs++;
    try {
      const reply = await work(thread, id);
      if (reply.kind !== 'verdict') throw new Error('The scanning thread gave no verdict.');
      return reply.verdict;
    } catch (error) {
      // A thread that has stopped holds nothing to discard.
      await thread.request({ kind: 'discard', log: id }).catch(() => {});
      throw error;
    } finally {
      thread.openLogs--;
    }
  }

  /** Threads start when they are needed, and one that has stopped is replaced. */
  private leastBusyThread(): ScanThread {
    if (this.closed) throw new Error('The analyzer was closed.');
    this.threads = this.threads.filter((thread) => !thread.stopped).sort((a, b) => a.openLogs - b.openLogs);
    const [leastBusy] = this.threads;
    if (leastBusy && (leastBusy.openLogs === 0 || this.threads.length >= MAX_THREADS)) return leastBusy;
    const thread = new ScanThread();
    thread.setUp(this.setup);
    this.threads.push(thread);
    return thread;
  }
}
