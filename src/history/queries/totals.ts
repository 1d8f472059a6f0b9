import { sql } from 'kysely';
import type { Clock } from '../../model/time.js';
import type { Database } from '../../store/tables.js';
import { impactRowsIn } from './hit-sources.js';

export interface Count {
  name: string;
  count: number;
}

interface Backlog {
  kind: string;
  /** Running ones included. */
  due: number;
  /** How long the oldest has been due, in milliseconds. */
  age: number;
}

/** Counts for monitoring. They come from the database, so every replica gives the same. */
export class Totals {
  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {}

  async backlog(): Promise<Backlog[]> {
    const now = this.now();
    const { rows } = await sql<Backlog>`
      select kind, count(*) as due, ${now} - min(run_at) as age from tasks where run_at <= ${now} group by kind
    `.execute(this.db);
    return rows;
  }

  async failedJobsByCategory(): Promise<Count[]> {
    const impacts = impactRowsIn({ since: 0 }, ['category'], sql`sum(jobs_lost) as jobs_lost`, sql`true`);
    const { rows } = await sql<Count>`
      select title as name, count from (
        select cluster_id, sum(jobs_lost) as count from ${impacts} group by cluster_id
      ) as sums join clusters on id = cluster_id
    `.execute(this.db);
    return rows;
  }

  async incidentsByCause(): Promise<Count[]> {
    const { rows } = await sql<Count>`
      select coalesce(cause, 'unlabelled') as name, count(*) as count from incident_records group by 1
    `.execute(this.db);
    return rows;
  }
}
