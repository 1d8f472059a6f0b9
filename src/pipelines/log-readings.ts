import type { JobInput } from '../model/job-input.js';
import type { Clock, Instant } from '../model/time.js';
import type { Verdict } from '../model/verdict.js';
import type { Database } from '../store/tables.js';

export type StoredReading = Verdict & { inputs?: JobInput[] };

/** The verdicts on finished jobs, so that the thread and the history share one download of each log. */
export class LogReadings {
  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {}

  async get(jobId: number, rulesVersion: string): Promise<StoredReading | null> {
    const row = await this.db
      .selectFrom('log_readings')
      .select('verdict')
      .where('job_id', '=', jobId)
      .where('rules_version', '=', rulesVersion)
      .executeTakeFirst();
    return row ? JSON.parse(row.verdict) : null;
  }

  async save(jobId: number, rulesVersion: string, verdict: StoredReading): Promise<void> {
    const reading = { read_at: this.now(), rules_version: rulesVersion, verdict: JSON.stringify(verdict) };
    await this.db
      .insertInto('log_readings')
      .values({ job_id: jobId, ...reading })
      .onConflict((conflict) => conflict.column('job_id').doUpdateSet(reading))
      .execute();
  }

  async forgetBefore(instant: Instant): Promise<void> {
    await this.db.deleteFrom('log_readings').where('read_at', '<', instant).execute();
  }
}
