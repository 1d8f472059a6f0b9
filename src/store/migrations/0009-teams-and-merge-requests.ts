import { type Kysely, sql } from 'kysely';
import { defineTable } from './define-table.js';

const KEY = ['kind', 'day', 'cluster_id', 'project_id', 'branch'];
const SUMS = 'failures, jobs_lost, seconds_wasted, pipelines_broken, mr_pipelines_blocked, flakes';

const BLOCKED_THAT_DAY = `(
  select string_agg(' ' || merge_request, '') from cluster_hits as hit
  where ${KEY.map((column) => `hit.${column} = earlier.${column}`).join(' and ')})`;

/** The hits' teams and jobs are filled in when the sweep clusters their pipelines again. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const run = async (...statements: string[]): Promise<void> => {
    for (const statement of statements) await sql.raw(statement).execute(db);
  };
  await run(
    "alter table cluster_hits add column teams text not null default '[]'",
    "alter table cluster_hits add column jobs text not null default '[]'",
    'create index test_failures_by_job_id on test_failures (job_id)',
    'create table earlier_days as select * from cluster_days',
    'drop table cluster_days',
  );
  await defineTable(
    db,
    'cluster_days',
    {
      ...{ kind: 'text', day: 'integer', cluster_id: 'text', project_id: 'bigint', branch: 'text' },
      ...{ failures: 'integer', jobs_lost: 'integer', seconds_wasted: 'bigint', pipelines_broken: 'integer' },
      ...{ mr_pipelines_blocked: 'integer', flakes: 'integer', teams: 'text', merge_requests: 'text' },
    },
    { key: [...KEY, 'teams'], clustered: true },
  );
  await run(
    `insert into cluster_days (${KEY}, ${SUMS}, teams, merge_requests)
      select ${KEY}, ${SUMS}, '[]', coalesce(${BLOCKED_THAT_DAY}, '') from earlier_days as earlier`,
    'drop table earlier_days',
  );
}
