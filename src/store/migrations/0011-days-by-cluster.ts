import { type Kysely, sql } from 'kysely';
import { type Columns, defineTable } from './define-table.js';

const DAY: Columns = {
  ...{ kind: 'text', day: 'integer', cluster_id: 'text', project_id: 'bigint', branch: 'text' },
  ...{ failures: 'integer', jobs_lost: 'integer', seconds_wasted: 'bigint', pipelines_broken: 'integer' },
  ...{ mr_pipelines_blocked: 'integer', flakes: 'integer', teams: 'text', merge_requests: 'text' },
};
const DAY_KEY = ['kind', 'cluster_id', 'day', 'project_id', 'branch', 'teams'];
const INDEXES = [
  'create index break_records_by_branch_end on break_records (project_id, branch, ends_at)',
  'create index break_records_with_remedy on break_records (pipeline_id) where remedy is not null',
  'create index incident_breaks_with_remedy on incident_breaks (pipeline_id) where remedy is not null',
  'create index incident_breaks_by_owners on incident_breaks (owners, broken_project_id)',
];

/**
 * Keeps each cluster's daily sums together, so that a ranking adds them up without sorting them.
 * The tests' files are filled in when the sweep clusters their pipelines again.
 */
export async function up(db: Kysely<unknown>): Promise<void> {
  const run = async (...statements: string[]): Promise<void> => {
    for (const statement of statements) await sql.raw(statement).execute(db);
  };
  await run('create table earlier_days as select * from cluster_days', 'drop table cluster_days');
  await defineTable(db, 'cluster_days', DAY, { key: DAY_KEY, clustered: true });
  await run(
    `insert into cluster_days select ${Object.keys(DAY)} from earlier_days order by ${DAY_KEY}`,
    'drop table earlier_days',
    ...INDEXES,
  );
  await defineTable(
    db,
    'test_files',
    { cluster_id: 'text', project_id: 'bigint', file: 'text' },
    { key: ['cluster_id', 'project_id', 'file'], clustered: true },
  );
}
