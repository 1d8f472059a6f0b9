import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Analyzer } from '../analyzer/analyzer.js';
import type { Ci } from '../gitlab/ci.js';
import { GitLabError, isUnavailable } from '../gitlab/errors.js';
import type { LogState } from '../model/analysis.js';
import { UnreadableLogError } from '../model/errors.js';
import type { Verdict } from '../model/verdict.js';
import type { Sighting } from './pipeline-walk.js';

const PARALLEL_DOWNLOADS = 10;

export interface Reading {
  log: LogState;
  verdict: Verdict;
}

/** Downloads and classifies the logs of failed jobs. Without a log, GitLab's `failure_reason` is the evidence. */
export class LogReader {
  readonly #ci: Ci;
  readonly #analyzer: Analyzer;
  readonly #limit = pLimit(PARALLEL_DOWNLOADS);
  /** Spares a second download when a task has to run again before its note is written. */
  readonly #recent = new LRUCache<number, Reading>({ max: 2000 });

  constructor(ci: Ci, analyzer: Analyzer) {
    this.#ci = ci;
    this.#analyzer = analyzer;
  }

  async read(sighting: Sighting): Promise<Reading> {
    const { job, hasLog } = sighting;
    if (!hasLog || job.erased) return this.#withoutLog(sighting, hasLog ? 'erased' : 'none');
    const reading = this.#recent.get(job.id) ?? (await this.#limit(() => this.#download(sighting)));
    if (reading.log === 'read') this.#recent.set(job.id, reading);
    return reading;
  }

  async #download(sighting: Sighting): Promise<Reading> {
    const { project, job } = sighting;
    let blank = true;
    async function* watched(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        blank &&= chunk.every((byte) => byte <= 0x20);
        yield chunk;
      }
    }
    try {
      const hints = { failureReason: job.failureReason };
      const verdict = await this.#analyzer.classify(watched(this.#ci.log(project.id, job.id)), hints);
      if (blank) return { log: 'empty', verdict };
      // GitLab says that the job failed, whatever its log's last line claims.
      return verdict.family === 'passed' ? await this.#withoutLog(sighting, 'read') : { log: 'read', verdict };
    } catch (error) {
      return this.#withoutLog(sighting, stateAfter(error));
    }
  }

  async #withoutLog({ job }: Sighting, log: LogState): Promise<Reading> {
    return { log, verdict: await this.#analyzer.classify(nothing(), { failureReason: job.failureReason }) };
  }
}

async function* nothing(): AsyncGenerator<Uint8Array> {}

function stateAfter(error: unknown): LogState {
  if (error instanceof UnreadableLogError) return 'unreadable';
  if (!(error instanceof GitLabError) || error.status === 401) throw error;
  if (isUnavailable(error)) return 'unavailable';
  return error.status === 404 ? 'empty' : 'forbidden';
}
