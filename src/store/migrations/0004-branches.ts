import { type Kysely, sql } from 'kysely';
import { defineTable } from './define-table.js';

export async function up(db: Kysely<unknown>): Promise<void> {
  const incident = {
    project_id: 'bigint',
    branch: 'text',
    incident_project_id: 'bigint',
    incident_iid: 'bigint',
  } as const;
  await defineTable(
    db,
    'incident_branches',
    { ...incident, seen_at: 'bigint', watch: 'text' },
    { key: Object.keys(incident), indexes: [['incident_iid']] },
  );
  // A negative id was the hash of a branch's name. The incident's record has the name itself.
  await sql`
    insert into incident_branches
    select broken_project_id, branch, incident_project_id, incident_iid, max(seen_at), '{"links":[],"openUntil":0,"state":""}'
    from incident_pipelines join incident_records as record on record.project_id = incident_project_id and iid = incident_iid
    where pipeline_id < 0 and branch is not null group by 1, 2, 3, 4`.execute(db);
  await sql`delete from incident_pipelines where pipeline_id < 0`.execute(db);

  await defineTable(
    db,
    'branch_pipelines',
    {
      ...{ pipeline_id: 'bigint', project_id: 'bigint', branch: 'text', at: 'bigint', failed_at: 'bigint' },
      ...{ running: 'integer', events: 'integer', seen: 'integer', digest: 'text', record: 'text' },
    },
    {
      key: ['pipeline_id'],
      indexes: [['project_id', 'branch', 'pipeline_id'], ['failed_at'], ['running', 'at'], ['at']],
    },
  );
  const request = { project_id: 'bigint', iid: 'bigint' } as const;
  await defineTable(
    db,
    'waiting_merge_requests',
    { ...request, branch: 'text', seen_at: 'bigint', signatures: 'text', state: 'text' },
    { key: Object.keys(request) },
  );
  await defineTable(
    db,
    'cluster_corrections',
    { project_id: 'bigint', cluster_id: 'text', category: 'text' },
    { key: ['project_id', 'cluster_id'] },
  );
  await defineTable(
    db,
    'triggered_pipelines',
    { pipeline_id: 'bigint', top_pipeline_id: 'bigint', at: 'bigint' },
    { key: ['pipeline_id'], indexes: [['at']] },
  );
}
