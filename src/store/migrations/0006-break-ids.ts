import { type Kysely, SqliteAdapter, sql } from 'kysely';
import { type Columns, defineTable } from './define-table.js';

const NO_END = Number.MAX_SAFE_INTEGER;

const BREAK: Columns = {
  ...{ break_id: 'text', project_path: 'text', since: 'bigint', fixed_at: 'bigint?', fix_pipeline_id: 'bigint?' },
  ...{ fixed_by: 'text?', transient_cause: 'text?', job: 'text?', test: 'text?', file: 'text?' },
  ...{ suspect: 'text?', suspect_url: 'text?', suspect_author: 'text?', suspect_confidence: 'text?' },
  ...{ predicted: 'text?', predicted_confidence: 'text?' },
};

export async function up(db: Kysely<unknown>): Promise<void> {
  await createTables(db);
  const statements = [
    ...['drop view breaks', COPY_BREAKS, COPY_FINDINGS, 'drop table branch_breaks', 'drop table incident_findings'],
    ...[stillRed('break_records', 'fixed_at'), stillRed('red_spans', 'red_until'), view(db)],
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}

async function createTables(db: Kysely<unknown>): Promise<void> {
  await defineTable(
    db,
    'break_records',
    {
      ...{ ...BREAK, project_id: 'bigint', branch: 'text', pipeline_id: 'bigint', pipeline_url: 'text' },
      ...{ last_failed_at: 'bigint', ends_at: 'bigint', category: 'text', line: 'text?', more: 'integer' },
    },
    { key: ['break_id'], indexes: [['ends_at'], ['project_id', 'branch', 'pipeline_id'], ['pipeline_id']] },
  );
  await defineTable(
    db,
    'incident_breaks',
    {
      ...{ project_id: 'bigint', iid: 'bigint', position: 'integer', opened_at: 'bigint', ...BREAK },
      ...{ broken_project_id: 'bigint', branch: 'text?', pipeline_id: 'bigint?' },
      ...{ cluster_id: 'text?', check_gap: 'text?', owners: 'text?' },
    },
    {
      key: ['project_id', 'iid', 'position'],
      indexes: [['opened_at'], ['pipeline_id'], ['break_id'], ['broken_project_id', 'project_path']],
    },
  );
  await defineTable(
    db,
    'investigations',
    { break_id: 'text', pipeline_id: 'bigint', record: 'text' },
    { key: ['break_id'], indexes: [['pipeline_id']] },
  );
}

/** How a break and an incident's finding were matched before there were ids. */
const SAME = `finding.pipeline_id = broke.pipeline_id
  and coalesce(finding.fix_pipeline_id, 0) = coalesce(broke.fix_pipeline_id, 0)
  and coalesce(finding.transient_cause, '') = coalesce(broke.transient_cause, '')`;

const ofFinding = (column: string): string => `(
  select finding.${column} from incident_findings as finding join incident_records using (project_id, iid)
  where ${SAME} order by excused, iid, finding.position limit 1)`;

const SHARED = 'project_path, since, fixed_at, fix_pipeline_id, transient_cause, job, test, branch, pipeline_id';
const FOUND = ['file', 'suspect', 'suspect_url', 'suspect_author', 'suspect_confidence'];

const COPY_BREAKS = `
  insert into break_records (break_id, ${SHARED}, project_id, pipeline_url, last_failed_at, ends_at, category, line, more,
    fixed_by, ${FOUND}, predicted, predicted_confidence)
  select pipeline_id || '-' || position, ${SHARED}, project_id, pipeline_url, since, ends_at, category, line, more,
    coalesce(${ofFinding('fixed_by')}, fixed_by), ${[...FOUND, 'foreseen', 'foreseen_confidence'].map(ofFinding)}
  from branch_breaks as broke`;

const KEPT = `${SHARED}, project_id, iid, position, opened_at, broken_project_id, cluster_id, owners, fixed_by, ${FOUND}`;

const COPY_FINDINGS = `
  insert into incident_breaks (break_id, ${KEPT}, check_gap, predicted, predicted_confidence)
  select
    coalesce(
      (select min(broke.pipeline_id || '-' || broke.position) from branch_breaks as broke where ${SAME}),
      coalesce(pipeline_id, 0) || '-i' || iid || '.' || break_number),
    ${KEPT}, gap, foreseen, foreseen_confidence
  from incident_findings as finding`;

/** A failure used to end by itself after seven days, even if nothing had run since. */
function stillRed(table: string, fixedAt: string): string {
  const ofBranch = `select 1 from branch_pipelines as ran where ran.project_id = ${table}.project_id and ran.branch = ${table}.branch`;
  return `update ${table} set ends_at = ${NO_END}
    where ${fixedAt} is null and exists (${ofBranch} and ran.pipeline_id = ${table}.pipeline_id)
      and not exists (${ofBranch} and ran.at > ${table}.ends_at)`;
}

/** Its name and columns are a promise: see docs/reports.md. */
function view(db: Kysely<unknown>): string {
  const sqlite = db.getExecutor().adapter instanceof SqliteAdapter;
  const time = (column: string): string =>
    sqlite ? `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch')` : `to_timestamp(${column} / 1000.0)`;
  return `create view breaks as select
    project_path as project, branch, pipeline_id, job, test as test_id, line as failure_reason, category, transient_cause,
    ${time('since')} as started_at, ${time('fixed_at')} as fixed_at, fixed_by,
    (select iid from incident_breaks join incident_records using (project_id, iid)
      where incident_breaks.break_id = broke.break_id order by excused, iid limit 1) as incident_iid,
    suspect_url, suspect_confidence, break_id as id
  from break_records as broke`;
}
