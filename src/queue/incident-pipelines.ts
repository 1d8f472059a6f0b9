import { sql } from 'kysely';
import type { Branch } from '../breaks/timeline/branch-pipeline.js';
import type { BranchWatch } from '../breaks/timeline/break-links.js';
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

  /** Has the incident woken when these breaks change, and by no other branch. */
  async watch(incident: IssueRef, watches: BranchWatch[], now: Instant): Promise<void> {
    const rows = watches.map(({ branch, ...watch }) => ({
      ...columnsOf(incident),
      project_id: branch.projectId,
      branch: branch.ref,
      seen_at: now,
      watch: JSON.stringify(watch),
    }));
    await this.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('incident_branches')
        .where((row) => row.and(columnsOf(incident)))
        .execute();
      await insertRows(db, 'incident_branches', rows, sql`on conflict do nothing`);
    });
  }

  async watching(branch: Branch): Promise<(BranchWatch & { incident: IssueRef })[]> {
    const rows = await this.db
      .selectFrom('incident_branches')
      .select([...INCIDENT, 'watch'])
      .where('project_id', '=', branch.projectId)
      .where('branch', '=', branch.ref)
      .execute();
    return rows.map(({ watch, ...incident }) => ({ ...JSON.parse(watch), branch, incident }));
  }

  async isWatched({ projectId, ref }: Branch): Promise<boolean> {
    const query = this.db
      .selectFrom('incident_branches')
      .select('seen_at')
      .where('project_id', '=', projectId)
      .where('branch', '=', ref);
    return (await query.limit(1).executeTakeFirst()) !== undefined;
  }

  incidentsOf({ projectId, pipelineId }: PipelineRef): Promise<IssueRef[]> {
    return this.db
      .selectFrom('incident_pipelines')
      .select(INCIDENT)
      .where('project_id', '=', projectId)
      .where('pipeline_id', '=', pipelineId)
      .execute();
  }

  async projectIds(): Promise<number[]> {
    const rows = await this.db
      .selectFrom('incident_pipelines')
      .select('project_id')
      .union(this.db.selectFrom('incident_branches').select('project_id'))
      .execute();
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
