import { type Kysely, sql } from 'kysely';

/** A break whose pipeline triggered no other failed in its own project. The others are filled in when they are recorded again. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    'alter table break_records add column failed_in text',
    `update break_records set failed_in = cast(project_id as text)
      where pipeline_id in (select pipeline_id from branch_pipelines where record like '%"triggered":{}%')`,
    ...['break_records', 'incident_breaks'].flatMap((table) => [
      `alter table ${table} add column remedy text`,
      `alter table ${table} add column remedy_subject text`,
    ]),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
