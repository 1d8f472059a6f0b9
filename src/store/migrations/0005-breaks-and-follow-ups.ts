import { type Kysely, SqliteAdapter, sql } from 'kysely';
import { type Columns, defineTable } from './define-table.js';

const SEVEN_DAYS = 604_800_000;

const BREAK: Columns = {
  ...{ project_path: 'text', since: 'bigint', fixed_at: 'bigint?', fix_pipeline_id: 'bigint?', fixed_by: 'text?' },
  ...{ transient_cause: 'text?', job: 'text?', test: 'text?' },
};

export async function up(db: Kysely<unknown>): Promise<void> {
  await createTables(db);
  for (const statement of [...RED_SPAN_ENDS, BY_IID, EARLIER_FINDINGS, ...views(db)])
    await sql.raw(statement).execute(db);
}

async function createTables(db: Kysely<unknown>): Promise<void> {
  await defineTable(
    db,
    'branch_breaks',
    {
      ...{ pipeline_id: 'bigint', position: 'integer', project_id: 'bigint', branch: 'text', pipeline_url: 'text' },
      ...{ ...BREAK, ends_at: 'bigint', category: 'text', line: 'text?', more: 'integer' },
    },
    { key: ['pipeline_id', 'position'], indexes: [['ends_at'], ['project_id', 'branch', 'pipeline_id']] },
  );
  await defineTable(
    db,
    'incident_findings',
    {
      ...{ project_id: 'bigint', iid: 'bigint', position: 'integer', opened_at: 'bigint', break_number: 'integer' },
      ...{ broken_project_id: 'bigint', branch: 'text?', pipeline_id: 'bigint?', ...BREAK },
      ...{ cluster_id: 'text?', gap: 'text?', file: 'text?', owners: 'text?' },
      ...{ suspect: 'text?', suspect_url: 'text?', suspect_author: 'text?', suspect_confidence: 'text?' },
      ...{ foreseen: 'text?', foreseen_confidence: 'text?' },
    },
    {
      key: ['project_id', 'iid', 'position'],
      indexes: [['opened_at'], ['pipeline_id'], ['broken_project_id', 'project_path']],
    },
  );
  await defineTable(
    db,
    'incident_follow_ups',
    {
      ...{ project_id: 'bigint', incident_iid: 'bigint', url: 'text', kind: 'text', project_path: 'text' },
      ...{ iid: 'bigint', title: 'text', owner: 'text?', state: 'text', audience: 'text' },
      ...{ linked_at: 'bigint', closed_at: 'bigint?', check_at: 'bigint?' },
    },
    { key: ['project_id', 'incident_iid', 'url'], indexes: [['check_at'], ['state']] },
  );
}

const BY_IID = 'create index incident_records_by_iid on incident_records (iid)';

const RED_SPAN_ENDS = [
  'alter table red_spans add column ends_at bigint not null default 0',
  `update red_spans set ends_at = coalesce(red_until, red_from + ${SEVEN_DAYS})`,
  'create index red_spans_by_ends_at on red_spans (ends_at)',
];

/** What is known of the earlier incidents is enough to place them in their projects, and to recognise their repeats. */
const EARLIER_FINDINGS = `
  insert into incident_findings
    (project_id, iid, position, opened_at, break_number, broken_project_id, branch, project_path, since, fixed_at, cluster_id)
  select project_id, iid, row_number() over (partition by project_id, iid order by leads desc, cluster_id) - 1,
    created_at, 0, shared.broken_project_id,
    case when shared.broken_project_id = incident.broken_project_id then branch end,
    coalesce((select project_path from pipelines where pipelines.project_id = shared.broken_project_id order by pipeline_id desc limit 1), ''),
    created_at, closed_at, cluster_id
  from incident_clusters as shared join incident_records as incident using (project_id, iid)`;

/** Their names and columns are a promise: see docs/reports.md. */
function views(db: Kysely<unknown>): string[] {
  const sqlite = db.getExecutor().adapter instanceof SqliteAdapter;
  const time = (column: string): string =>
    sqlite ? `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch')` : `to_timestamp(${column} / 1000.0)`;
  const ofIncident = (column: string): string => `(
    select finding.${column} from incident_findings as finding join incident_records using (project_id, iid)
    where finding.pipeline_id = broke.pipeline_id
      and coalesce(finding.fix_pipeline_id, 0) = coalesce(broke.fix_pipeline_id, 0)
      and coalesce(finding.transient_cause, '') = coalesce(broke.transient_cause, '')
    order by excused, iid, finding.position limit 1)`;
  return [
    `create view breaks as select
      project_path as project, branch, pipeline_id, job, test as test_id, line as failure_reason, category, transient_cause,
      ${time('since')} as started_at, ${time('fixed_at')} as fixed_at, coalesce(${ofIncident('fixed_by')}, fixed_by) as fixed_by,
      ${ofIncident('iid')} as incident_iid, ${ofIncident('suspect_url')} as suspect_url,
      ${ofIncident('suspect_confidence')} as suspect_confidence
    from branch_breaks as broke`,
    `create view follow_ups as select
      incident_iid, kind, project_path as project, iid, url, title, owner, state,
      ${time('linked_at')} as linked_at, ${time('closed_at')} as closed_at
    from incident_follow_ups`,
  ];
}
