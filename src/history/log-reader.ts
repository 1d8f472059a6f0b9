import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { LogState, Sighting } from '../diagnosis/analysis.js';
import type { Ci } from '../gitlab/ci.js';
import { GitLabError, isUnavailable } from '../gitlab/errors.js';
import type { Analyzer } from '../logs/analyzer.js';
import { type Mask, withMaskedCluster } from '../logs/masks.js';
import { UnreadableLogError } from '../model/errors.js';
import type { Verdict } from '../model/verdict.js';
import type { LogReadings } from './queries/log-readings.js';

const PARALLEL_DOWNLOADS = 10;

type LoggedJob = Omit<Sighting, 'retry'>;

export interface LogReaderOptions {
  readings: LogReadings;
  /** A verdict made under other rules is not reused. */
  rulesVersion: string;
  mask: Mask;
  /** In milliseconds, so that downloads leave room for more urgent work. */
  pauseAfter: (bytes: number) => number;
}

export interface Reading {
  log: LogState;
  verdict: Verdict;
}

/** Downloads and classifies the logs of failed jobs. Without a log, GitLab's `failure_reason` is the evidence. */
export class LogReader {
  readonly #ci: Ci;
  readonly #analyzer: Analyzer;
  readonly #limit = pLimit(PARALLEL_DOWNLOADS);
  readonly #options: LogReaderOptions;
  readonly #underWay = new Map<number, Promise<Reading>>();

  constructor(ci: Ci, analyzer: Analyzer, options: LogReaderOptions) {
    this.#ci = ci;
    this.#analyzer = analyzer;
    this.#options = options;
  }

  async read(sighting: LoggedJob): Promise<Reading> {
    const { job, hasLog } = sighting;
    if (!hasLog || job.erased) return this.#withoutLog(sighting, hasLog ? 'erased' : 'none');
    const reading =
      this.#underWay.get(job.id) ?? this.#recallOrDownload(sighting).finally(() => this.#underWay.delete(job.id));
    this.#underWay.set(job.id, reading);
    return reading;
  }

  async #recallOrDownload(sighting: LoggedJob): Promise<Reading> {
    const { readings, rulesVersion, mask } = this.#options;
    const known = await readings.get(sighting.job.id, rulesVersion);
    const { log, verdict } = known
      ? { log: 'read' as const, verdict: known }
      : await this.#limit(() => this.#download(sighting));
    if (!known && log === 'read') await readings.save(sighting.job.id, rulesVersion, verdict);
    return { log, verdict: withMaskedCluster(verdict, mask) };
  }

  async #download(sighting: LoggedJob): Promise<Reading> {
    const { project, job } = sighting;
    const { pauseAfter } = this.#options;
    let blank = true;
    async function* watched(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        blank &&= chunk.every((byte) => byte <= 0x20);
        yield chunk;
        await sleep(pauseAfter(chunk.length));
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

  async #withoutLog({ job }: LoggedJob, log: LogState): Promise<Reading> {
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
