import { type RawBuilder, sql } from 'kysely';
import type { HistoryFilter } from '../types.js';

function allOf(conditions: (RawBuilder<unknown> | false)[]): RawBuilder<boolean> {
  return sql`${sql.join([sql`1 = 1`, ...conditions.filter((condition) => condition !== false)], sql` and `)}`;
}

/** For a table with the columns `project_id` and `branch`. */
export function placeOf({ projectIds, branch }: Omit<HistoryFilter, 'since'>): RawBuilder<boolean> {
  return allOf([
    projectIds !== undefined && (projectIds.length > 0 ? sql`project_id in (${sql.join(projectIds)})` : sql`1 = 0`),
    branch !== undefined && sql`branch = ${branch}`,
  ]);
}

/** For a table that also has `at` and `pipeline_id`. */
export function periodOf(filter: HistoryFilter, apartFrom: number[] = []): RawBuilder<boolean> {
  return allOf([
    sql`at >= ${filter.since}`,
    filter.until !== undefined && sql`at < ${filter.until}`,
    apartFrom.length > 0 && sql`pipeline_id not in (${sql.join(apartFrom)})`,
    placeOf(filter),
  ]);
}

/** For breaks: all those of a pipeline in which any has a remedy, so that each is still found beside its incident's. */
export const BESIDE_REMEDY = sql<boolean>`pipeline_id in (
  select pipeline_id from break_records where remedy is not null
  union select pipeline_id from incident_breaks where remedy is not null)`;
