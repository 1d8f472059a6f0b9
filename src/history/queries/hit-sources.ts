import { type RawBuilder, sql } from 'kysely';
import { DAY, dayOf } from '../../model/time.js';
import type { ClusterKind, HistoryFilter } from '../types.js';
import { periodOf, placeOf } from './filters.js';

type Sql = RawBuilder<unknown>;

/** The key of a hit starts with its day, so listing the days lets a cluster be sought in each. */
function daysIn(first: number, last: number): Sql {
  return sql`with recursive days (day) as (
    select min(day) from cluster_hits where day >= ${first}
    union all select day + 1 from days where day < (select max(day) from cluster_hits where day <= ${last})
  ) select day from days`;
}

/** `replace` stands in for a search that has another name in each database. */
function teamOf({ team }: HistoryFilter): Sql {
  return team === undefined ? sql`true` : sql`replace(teams, ${JSON.stringify(team)}, '') <> teams`;
}

/** One cluster's hits, to select from. */
export function hitsOfCluster(id: string, filter: HistoryFilter, columns: Sql, apartFrom: number[] = []): Sql {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const wanted = sql`cluster_id = ${id} and ${periodOf(filter, apartFrom)} and ${teamOf(filter)}`;
  const days = daysIn(dayOf(since), dayOf(until));
  return sql`(select ${columns} from cluster_hits where day in (${days}) and ${wanted}) as hits`;
}

/**
 * Rows that add up to the period's impact: from the sums of its whole days, and from the hits at its two ends. Each of
 * the two gives `cluster_id` and the `aggregates` once for each cluster, or for each cluster and project.
 */
export function impactRowsIn(
  filter: HistoryFilter,
  kinds: readonly ClusterKind[],
  aggregates: Sql,
  condition: Sql,
  { byProject = false } = {},
): Sql {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const firstDay = Math.ceil(since / DAY);
  const endDay = Math.max(firstDay, dayOf(until));
  const endDays = [...(since < firstDay * DAY ? [firstDay - 1] : []), ...(until > endDay * DAY ? [endDay] : [])];
  const key = byProject ? sql`cluster_id, project_id` : sql`cluster_id`;
  const wanted = sql`${placeOf(filter)} and ${teamOf(filter)} and ${condition}`;
  // SQLite reads one kind in the order of its clusters, and would sort the rows of several.
  const ofDays = kinds.map(
    (kind) => sql`select ${key}, ${aggregates} from cluster_days
      where kind = ${kind} and day >= ${firstDay} and day < ${endDay} and ${wanted} group by ${key}`,
  );
  const ofHits = endDays.map(
    (day) => sql`select ${key}, ${aggregates}
      from (select *, coalesce(' ' || merge_request, '') as merge_requests from cluster_hits) as hits
      where day = ${day} and at >= ${since} and at < ${until} and kind in (${sql.join(kinds)}) and ${wanted}
      group by ${key}`,
  );
  return sql`(${sql.join([...ofDays, ...ofHits], sql` union all `)}) as impacts`;
}
