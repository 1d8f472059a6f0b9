import { sql } from 'kysely';
import type { IssueRef } from '../model/incident.js';
import type { PipelineRef } from '../model/pipeline.js';
import type { Instant } from '../model/time.js';
import { insertRows } from '../store/insert-rows.js';
import type { Database } from '../store/tables.js';

const INCIDENT = ['incident_project_id as projectId', 'incident_iid as iid'] as const;

/** Which incidents to wake when a pipeline changes. */
export class IncidentPipelines {
  constructor(private readonly db: Database) {}

  async link(incident: IssueRef, pipelines: PipelineRef[], now: Instant): Promise<void> {
    const rows = pipelines.map(({ projectId, pipelineId }) => ({
      ...columnsOf(incident),
      project_id: projectId,
      pipeline_id: pipelineId,
      seen_at: now,
    }));
    const key = sql`project_id, pipeline_id, incident_project_id, incident_iid`;
    await insertRows(
      this.db,
      'incident_pipelines',
      rows,
      sql`on conflict (${key}) do update set seen_at = excluded.seen_at`,
    );
  }

  /** Has every pipeline of these branches, and of no others, wake the incident. */
  async followBranches(
    incident: IssueRef,
    branches: { projectId: number; ref: string }[],
    now: Instant,
  ): Promise<void> {
    const rows = branches.map(({ projectId, ref }) => ({
      ...columnsOf(incident),
      project_id: projectId,
      branch: ref,
      seen_at: now,
    }));
    await this.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('incident_branches')
        .where((row) => row.and(columnsOf(incident)))
        .execute();
      await insertRows(db, 'incident_branches', rows, sql`on conflict do nothing`);
    });
  }

  incidentsOf({ projectId, pipelineId, ref = '' }: PipelineRef & { ref?: string }): Promise<IssueRef[]> {
    const ofBranch = this.db
      .selectFrom('incident_branches')
      .select(INCIDENT)
      .where('project_id', '=', projectId)
      .where('branch', '=', ref);
    return this.db
      .selectFrom('incident_pipelines')
      .select(INCIDENT)
      .where('project_id', '=', projectId)
      .where('pipeline_id', '=', pipelineId)
      .union(ofBranch)
      .execute();
  }

  async projectIds(): Promise<number[]> {
    const rows = await this.db.selectFrom('incident_pipelines').select('project_id').distinct().execute();
    return rows.map((row) => row.project_id);
  }

  async forgetBefore(instant: Instant): Promise<void> {
    for (const table of ['incident_pipelines', 'incident_branches'] as const)
      await this.db.deleteFrom(table).where('seen_at', '<', instant).execute();
  }
}

function columnsOf({ projectId, iid }: IssueRef): { incident_project_id: number; incident_iid: number } {
  return { incident_project_id: projectId, incident_iid: iid };
}
