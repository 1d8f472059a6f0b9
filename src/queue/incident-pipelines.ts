import type { IssueRef } from '../model/incident.js';
import type { PipelineRef } from '../model/pipeline.js';
import { indexKey } from '../model/test-identity.js';
import type { Instant } from '../model/time.js';
import type { Database } from '../store/tables.js';

/** Stands in the column of pipeline ids, where no real one is negative. */
function anyPipelineOf(ref: string): number {
  return -indexKey(ref);
}

/** Which incidents to wake when a pipeline changes. */
export class IncidentPipelines {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  async link(incident: IssueRef, pipelines: PipelineRef[], now: Instant): Promise<void> {
    if (pipelines.length === 0) return;
    const rows = pipelines.map(({ projectId, pipelineId }) => ({
      project_id: projectId,
      pipeline_id: pipelineId,
      incident_project_id: incident.projectId,
      incident_iid: incident.iid,
      seen_at: now,
    }));
    await this.#db
      .insertInto('incident_pipelines')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['project_id', 'pipeline_id', 'incident_project_id', 'incident_iid'])
          .doUpdateSet({ seen_at: now }),
      )
      .execute();
  }

  /** Has every pipeline of these branches wake the incident or, without a time, no longer. */
  async followBranches(
    incident: IssueRef,
    branches: { projectId: number; ref: string }[],
    now: Instant | null,
  ): Promise<void> {
    const refs = [
      ...new Map(
        branches.map(({ projectId, ref }) => [`${projectId} ${ref}`, { projectId, pipelineId: anyPipelineOf(ref) }]),
      ).values(),
    ];
    if (now !== null) return this.link(incident, refs, now);
    for (const { projectId, pipelineId } of refs) {
      const key = {
        project_id: projectId,
        pipeline_id: pipelineId,
        incident_project_id: incident.projectId,
        incident_iid: incident.iid,
      };
      await this.#db
        .deleteFrom('incident_pipelines')
        .where((row) => row.and(key))
        .execute();
    }
  }

  incidentsOf({ projectId, pipelineId, ref }: PipelineRef & { ref?: string }): Promise<IssueRef[]> {
    return this.#db
      .selectFrom('incident_pipelines')
      .select(['incident_project_id as projectId', 'incident_iid as iid'])
      .where('project_id', '=', projectId)
      .where('pipeline_id', 'in', ref ? [pipelineId, anyPipelineOf(ref)] : [pipelineId])
      .distinct()
      .execute();
  }

  async projectIds(): Promise<number[]> {
    const rows = await this.#db.selectFrom('incident_pipelines').select('project_id').distinct().execute();
    return rows.map((row) => row.project_id);
  }

  async forgetBefore(instant: Instant): Promise<void> {
    await this.#db.deleteFrom('incident_pipelines').where('seen_at', '<', instant).execute();
  }

  async forgetAll(): Promise<void> {
    await this.#db.deleteFrom('incident_pipelines').execute();
  }
}
