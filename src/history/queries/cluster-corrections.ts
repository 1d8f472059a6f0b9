import { sql } from 'kysely';
import { insertRows } from '../../store/insert-rows.js';
import type { Database } from '../../store/tables.js';

/** The categories that people have given clusters. Like association rules, they cannot be rebuilt from logs. */
export class ClusterCorrections {
  constructor(private readonly db: Database) {}

  /** By cluster id. */
  async of(projectId: number): Promise<Map<string, string>> {
    const rows = await this.db
      .selectFrom('cluster_corrections')
      .selectAll()
      .where('project_id', '=', projectId)
      .execute();
    return new Map(rows.map(({ cluster_id, category }) => [cluster_id, category]));
  }

  async save(projectId: number, clusterId: string, category: string): Promise<void> {
    const row = { project_id: projectId, cluster_id: clusterId, category };
    await insertRows(
      this.db,
      'cluster_corrections',
      [row],
      sql`on conflict (project_id, cluster_id) do update set category = excluded.category`,
    );
  }
}
