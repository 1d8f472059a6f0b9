import { sql } from 'kysely';
import { insertRows } from '../../store/insert-rows.js';
import type { Database } from '../../store/tables.js';

/** The categories that people have given failures. Like association rules, they cannot be rebuilt from logs. */
export class ClusterCorrections {
  constructor(private readonly db: Database) {}

  /** Finds the category that was given to a job itself, or else to its cluster. */
  async load(): Promise<(projectId: number, jobId: number, cluster: string | null) => string | undefined> {
    const rows = await this.db
      .selectFrom('cluster_corrections')
      .leftJoin('ties', 'id', 'cluster_id')
      .select(['project_id', 'cluster_id', 'category', 'derived'])
      .execute();
    const categories = new Map<string, string>();
    for (const { project_id, derived, category } of rows)
      for (const id of JSON.parse(derived ?? '[]')) categories.set(`${project_id} ${id}`, category);
    // What was said of a cluster itself outranks what it inherits.
    for (const { project_id, cluster_id, category } of rows) categories.set(`${project_id} ${cluster_id}`, category);
    return (projectId, jobId, cluster) =>
      categories.get(`${projectId} job/${jobId}`) ?? categories.get(`${projectId} ${cluster}`);
  }

  /** With `ifAbsent`, a correction that the database has stands. */
  async save({ projectId, jobIds, cluster }: Corrected, category: string, ifAbsent = false): Promise<void> {
    const ids = [...jobIds.map((id) => `job/${id}`), ...(cluster ? [cluster] : [])];
    const rows = ids.map((id) => ({ project_id: projectId, cluster_id: id, category }));
    const onConflict = ifAbsent
      ? sql`on conflict do nothing`
      : sql`on conflict (project_id, cluster_id) do update set category = excluded.category`;
    await insertRows(this.db, 'cluster_corrections', rows, onConflict);
  }
}

export interface Corrected {
  projectId: number;
  jobIds: number[];
  /** Null for a failure that is too generic to recognise elsewhere. */
  cluster: string | null;
}
