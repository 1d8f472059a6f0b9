import type { Kysely } from 'kysely';
import { type Columns, defineTable } from './define-table.js';

const TOLL: Columns = {
  failures: 'integer',
  jobs_lost: 'integer',
  seconds_wasted: 'bigint',
  pipelines_broken: 'integer',
  mr_pipelines_blocked: 'integer',
  flakes: 'integer',
};

const HIT: Columns = {
  day: 'integer',
  cluster_id: 'text',
  at: 'bigint',
  pipeline_id: 'bigint',
  project_id: 'bigint',
  branch: 'text',
  kind: 'text',
  merge_request: 'bigint?',
  ...TOLL,
  example: 'integer',
  variants: 'text',
};

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(
    db,
    'pipelines',
    {
      project_id: 'bigint',
      pipeline_id: 'bigint',
      project_path: 'text',
      branch: 'text',
      at: 'bigint',
      updated_at: 'bigint',
      cluster_version: 'text',
      record: 'text',
    },
    { key: ['project_id', 'pipeline_id'], indexes: [['at', 'pipeline_id'], ['cluster_version']] },
  );
  await defineTable(
    db,
    'test_failures',
    {
      project_id: 'bigint',
      pipeline_id: 'bigint',
      position: 'integer',
      job_id: 'bigint',
      test_key: 'bigint',
      at: 'bigint',
      branch: 'text',
      merge_request: 'bigint?',
      blocked: 'integer',
      sameness: 'bigint',
      record: 'text',
    },
    { key: ['project_id', 'pipeline_id', 'position'], indexes: [['at', 'test_key']] },
  );
  await defineTable(
    db,
    'variant_runs',
    {
      at: 'bigint',
      pipeline_id: 'bigint',
      run_key: 'bigint',
      passed: 'integer',
      finished_at: 'bigint',
      test_set: 'text?',
    },
    { key: ['at', 'pipeline_id', 'run_key'], clustered: true },
  );
  await defineTable(db, 'test_sets', { id: 'text', used_at: 'bigint', hashes: 'text' }, { key: ['id'] });
  await defineTable(db, 'clusters', { id: 'text', kind: 'text', title: 'text', rule: 'text' }, { key: ['id'] });
  await defineTable(db, 'fresh_hits', HIT, { key: ['at', 'pipeline_id', 'cluster_id'], clustered: true });
  await defineTable(db, 'cluster_hits', HIT, { key: ['day', 'cluster_id', 'at', 'pipeline_id'], clustered: true });
  await defineTable(
    db,
    'cluster_days',
    { kind: 'text', day: 'integer', cluster_id: 'text', project_id: 'bigint', branch: 'text', ...TOLL },
    { key: ['kind', 'day', 'cluster_id', 'project_id', 'branch'], clustered: true },
  );
  await defineTable(
    db,
    'red_spans',
    {
      at: 'bigint',
      pipeline_id: 'bigint',
      run_key: 'bigint',
      project_id: 'bigint',
      branch: 'text',
      red_from: 'bigint',
      red_until: 'bigint?',
    },
    { key: ['at', 'pipeline_id', 'run_key'], clustered: true },
  );
  await defineTable(db, 'known_issues', { id: 'text', rule: 'text', issue_url: 'text' }, { key: ['id'] });
  await defineTable(
    db,
    'log_readings',
    { job_id: 'bigint', read_at: 'bigint', rules_version: 'text', verdict: 'text' },
    { key: ['job_id'], indexes: [['read_at']] },
  );
  await defineTable(
    db,
    'incident_records',
    {
      project_id: 'bigint',
      iid: 'bigint',
      title: 'text',
      url: 'text',
      created_at: 'bigint',
      closed_at: 'bigint?',
      confidential: 'integer',
      excused: 'integer',
      assignees: 'text',
      cause: 'text?',
      labelled_at: 'bigint?',
      labelled_by_person: 'integer',
      obstacle: 'text?',
      guess: 'text?',
      guess_confidence: 'text?',
      guess_seen: 'integer',
      thread_note_id: 'bigint?',
      write_up_note_id: 'bigint?',
      category: 'text?',
      broken_project_id: 'bigint?',
      branch: 'text?',
    },
    { key: ['project_id', 'iid'], indexes: [['created_at']] },
  );
  await defineTable(
    db,
    'incident_clusters',
    { project_id: 'bigint', iid: 'bigint', cluster_id: 'text', broken_project_id: 'bigint', leads: 'integer' },
    { key: ['project_id', 'iid', 'cluster_id', 'broken_project_id'], indexes: [['cluster_id']] },
  );
}
