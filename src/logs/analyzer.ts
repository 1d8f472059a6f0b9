import { availableParallelism } from 'node:os';
import type { RuleSettings } from '../config/rule-settings.js';
import type { LogHints, Verdict } from '../model/verdict.js';
import { loadRules } from '../rules/load-rules.js';
import { logBatches } from './read/log-batches.js';
import { ScanThread } from './threads/scan-thread.js';
import type { WorkerSetup } from './threads/worker-protocol.js';

const MAX_THREADS = Math.min(4, availableParallelism());

export interface AnalyzerOptions {
  rules?: RuleSettings;
  /** Values to mask in verdicts, besides whatever looks like a credential. */
  secrets?: string[];
  /** Let the process's other work go first when the cores are busy. */
  background?: boolean;
}

/** Classifies logs in worker threads, any number at a time. */
export class Analyzer {
  private threads: ScanThread[] = [];
  private nextLog = 0;
  private closed = false;

  private constructor(private readonly setup: WorkerSetup) {}

  static async create(options: AnalyzerOptions = {}): Promise<Analyzer> {
    const { rules, secrets = [], background = false } = options;
    return new Analyzer({ categories: await loadRules(rules), secrets, background });
  }

  /** Throws `UnreadableLogError` for a binary, corrupt or oversized log. Errors of `log` itself pass through. */
  async classify(log: AsyncIterable<Uint8Array>, hints: LogHints = {}): Promise<Verdict> {
    const thread = this.leastBusyThread();
    const id = this.nextLog++;
    thread.openLogs++;
    try {
      for await (const bytes of logBatches(log)) await thread.request({ kind: 'read', log: id, bytes });
      const reply = await thread.request({ kind: 'finish', log: id, hints });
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

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop(new Error('The analyzer was closed.'))));
  }

  /** Threads start when they are needed, and one that has stopped is replaced. */
  private leastBusyThread(): ScanThread {
    if (this.closed) throw new Error('The analyzer was closed.');
    this.threads = this.threads.filter((thread) => !thread.stopped).sort((a, b) => a.openLogs - b.openLogs);
    const [leastBusy] = this.threads;
    if (leastBusy && (leastBusy.openLogs === 0 || this.threads.length >= MAX_THREADS)) return leastBusy;
    const thread = new ScanThread(this.setup);
    this.threads.push(thread);
    return thread;
  }
}
