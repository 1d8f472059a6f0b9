import pLimit from 'p-limit';
import type { Ci } from '../gitlab/ci.js';
import type { LogReading } from '../gitlab/job-log.js';
import { readJobLog } from '../gitlab/job-log.js';
import type { Analyzer } from '../logs/analyzer.js';
import { InputReader } from '../logs/inputs/input-reader.js';
import { type Mask, withMaskedCluster } from '../logs/masks.js';
import type { FailedJob, Project } from '../model/pipeline.js';
import type { Redacted } from '../model/redacted.js';
import { inputRules } from '../rules/input-rules.js';
import type { LogReadings, StoredReading } from './log-readings.js';

const PARALLEL_DOWNLOADS = 10;

type LoggedJob = Omit<FailedJob, 'retry'>;

interface LogReaderOptions {
  readings: LogReadings;
  /** A verdict made under other rules is not reused. */
  rulesVersion: string;
  mask: Mask;
  redact: (text: string) => Redacted;
  mayQuoteDebugLogs: (project: Project) => Promise<boolean>;
}

/** Reads the logs of finished jobs, each once and a few at a time. */
export class LogReader {
  readonly #ci: Ci;
  readonly #analyzer: Analyzer;
  readonly #limit = pLimit(PARALLEL_DOWNLOADS);
  readonly #options: LogReaderOptions;
  readonly #underWay = new Map<number, Promise<LogReading>>();

  constructor(ci: Ci, analyzer: Analyzer, options: LogReaderOptions) {
    this.#ci = ci;
    this.#analyzer = analyzer;
    this.#options = options;
  }

  read(failedJob: LoggedJob): Promise<LogReading> {
    const { id } = failedJob.job;
    const reading =
      this.#underWay.get(id) ?? this.#recallOrDownload(failedJob).finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, reading);
    return reading;
  }

  /** The verdict under today's rules, if the log has been read under them. */
  recall(jobId: number): Promise<StoredReading | null> {
    return this.#options.readings.get(jobId, this.#options.rulesVersion);
  }

  async #recallOrDownload({ project, job, hasLog }: LoggedJob): Promise<LogReading> {
    const { readings, rulesVersion, mask, redact, mayQuoteDebugLogs } = this.#options;
    const known = job.erased ? null : await this.recall(job.id);
    const download = (): Promise<LogReading> =>
      readJobLog(this.#ci, this.#analyzer, {
        project: project.id,
        job,
        hasLog,
        mentions: true,
        inputs: new InputReader(inputRules(), redact),
        mayQuoteDebugLog: () => mayQuoteDebugLogs(project),
      });
    const { log, verdict, inputs } = known
      ? { log: 'read' as const, verdict: known, inputs: known.inputs }
      : await this.#limit(download);
    const whole = { ...verdict, inputs };
    if (!known && log === 'read') await readings.save(job.id, rulesVersion, whole);
    const { mentions, inputs: _, ...printed } = whole;
    return { log, verdict: withMaskedCluster(printed, mask), mentions, inputs };
  }
}
