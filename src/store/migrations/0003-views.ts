import { type Kysely, SqliteAdapter, sql } from 'kysely';

/** The views for other tools to query. Their names and columns are a promise: see docs/reports.md. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const sqlite = db.getExecutor().adapter instanceof SqliteAdapter;
  const time = (column: string): string =>
    sqlite ? `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch')` : `to_timestamp(${column} / 1000.0)`;
  const text = (...path: string[]): string =>
    sqlite ? `json_extract(failure.record, '$.${path.join('.')}')` : `failure.record::json #>> '{${path.join(',')}}'`;

  const incidents = `
    create view incidents as select
      iid, title, url, ${time('created_at')} as created_at, ${time('closed_at')} as closed_at, confidential, excused,
      cause as root_cause, ${time('labelled_at')} as labelled_at, labelled_by_person, obstacle as unknown_because,
      guess, guess_confidence, guess_seen, case when write_up_note_id is null then 0 else 1 end as has_write_up, category,
      (select project_path from pipelines where pipelines.project_id = broken_project_id order by pipeline_id desc limit 1) as project,
      branch
    from incident_records`;
  const failures = `
    create view failures as select
      project_path as project, failure.branch, merge_request, failure.pipeline_id, job_id, ${time('failure.at')} as partition_time,
      ${text('job', 'name')} as job, ${text('testId')} as test_id, ${text('reason')} as failure_reason,
      ${text('log', 'category')} as category, ${text('file')} as file, ${text('owners')} as owners,
      cast(${text('job', 'seconds')} as real) as job_seconds, blocked as is_ingested_invocation_blocked
    from test_failures as failure join pipelines using (project_id, pipeline_id)`;
  for (const statement of [incidents, failures]) await sql.raw(statement).execute(db);
}
