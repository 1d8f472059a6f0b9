import { type Kysely, sql } from 'kysely';

const KEY = 'kind, day, cluster_id, project_id, branch';
const IMPACTS = ['failures', 'jobs_lost', 'seconds_wasted', 'pipelines_broken', 'mr_pipelines_blocked', 'flakes'];

/** Hits no longer wait in a table of their own. Those that did go into `cluster_hits` and the daily sums. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    // Without a `where`, SQLite would take `on conflict` for a join's condition.
    `insert into cluster_days (${KEY}, ${IMPACTS.join()})
      select ${KEY}, ${IMPACTS.map((column) => `sum(${column})`).join()} from fresh_hits where true group by ${KEY}
      on conflict (${KEY}) do update set
      ${IMPACTS.map((column) => `${column} = cluster_days.${column} + excluded.${column}`).join()}`,
    'insert into cluster_hits select * from fresh_hits',
    'drop table fresh_hits',
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
