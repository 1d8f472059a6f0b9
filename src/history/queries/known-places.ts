import { sql } from 'kysely';
import type { Database } from '../../store/tables.js';
import type { IngestedPipeline, Place } from '../types.js';
import { placeOf } from './filters.js';

export interface KnownProject {
  id: number;
  path: string;
  /** Absent where only an incident tells of it. */
  url?: string;
}

/** The projects, branches and owners of which anything is recorded. */
export class KnownPlaces {
  constructor(private readonly db: Database) {}

  /** Each with its newest path. One whose pipelines are not recorded may have breaks or incidents all the same. */
  async projects({ projectIds }: Place = {}): Promise<KnownProject[]> {
    const told = await sql<KnownProject>`
      select distinct broken_project_id as id, project_path as path from incident_breaks where project_path <> ''
    `.execute(this.db);
    const broken = await sql<Required<KnownProject>>`
      select project_id as id, project_path as path, pipeline_url as url from break_records
      where pipeline_id in (select max(pipeline_id) from break_records group by project_id)
    `.execute(this.db);
    const recorded = await sql<{ record: string }>`
      select record from (select project_id, max(pipeline_id) as pipeline_id from pipelines group by project_id) as newest
      join pipelines using (project_id, pipeline_id)
    `.execute(this.db);
    const all = [
      ...told.rows,
      ...broken.rows.map((each) => ({ ...each, url: each.url.replace(/(?:\/-)?\/pipelines\/\d+$/, '') })),
      ...recorded.rows
        .map(({ record }): IngestedPipeline => JSON.parse(record))
        .map(({ projectId, projectPath, projectUrl }) => ({ id: projectId, path: projectPath, url: projectUrl })),
    ];
    return [...new Map(all.map((each) => [each.id, each])).values()]
      .filter(({ id }) => !projectIds || projectIds.includes(id))
      .sort((a, b) => a.path.localeCompare(b.path));
  }

  async hasBranch(place: Place): Promise<boolean> {
    const { rows } = await sql`
      select 1 from (
        select project_id, branch from break_records
        union all select project_id, branch from branch_pipelines
        union all select broken_project_id, branch from incident_records
        union all select project_id, branch from pipelines
      ) as branches where ${placeOf(place)} limit 1
    `.execute(this.db);
    return rows.length > 0;
  }

  /** The teams of recorded failures, and the CODEOWNERS entries of incidents. */
  async owners({ projectIds }: Place): Promise<{ teams: string[]; codeOwners: string[] }> {
    const failed = await sql<{ teams: string }>`
      select distinct teams from cluster_days where kind = 'category' and failures > 0 and ${placeOf({ projectIds })}
    `.execute(this.db);
    const told = await sql<{ owners: string }>`
      select distinct owners from (select owners, broken_project_id as project_id from incident_breaks) as told
      where owners is not null and ${placeOf({ projectIds })}
    `.execute(this.db);
    return {
      teams: failed.rows.flatMap(({ teams }): string[] => JSON.parse(teams)),
      codeOwners: told.rows.map(({ owners }) => owners),
    };
  }
}
