import { type RawBuilder, sql } from 'kysely';
import { DAY, dayOf } from '../../model/time.js';
import type { ClusterKind, HistoryFilter } from '../types.js';
import { periodOf, placeOf } from './filters.js';

type Sql = RawBuilder<unknown>;

/** The keys start with the day, so listing the days lets a cluster be sought in each. */
function daysIn(rows: Sql, first: number, last: number): Sql {
  return sql`with recursive days (day) as (
    select min(day) from ${rows} and day >= ${first}
    union all select day + 1 from days where day < (select max(day) from ${rows} and day <= ${last})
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
  const days = daysIn(sql`cluster_hits where true`, dayOf(since), dayOf(until));
  return sql`(select ${columns} from cluster_hits where day in (${days}) and ${wanted}) as hits`;
}

/** Rows whose impacts add up to the period's: the sums for its whole days, and the hits at its two ends. */
export function impactRowsIn(filter: HistoryFilter, kinds: readonly ClusterKind[], columns: Sql, condition: Sql): Sql {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const firstDay = Math.ceil(since / DAY);
  const endDay = Math.max(firstDay, dayOf(until));
  const between = sql`at >= ${since} and at < ${until}`;
  const wholeDays = daysIn(sql`cluster_days where kind in (${sql.join(kinds)})`, firstDay, endDay - 1);
  const wanted = sql`kind in (${sql.join(kinds)}) and ${placeOf(filter)} and ${teamOf(filter)} and ${condition}`;
  return sql`(
    select ${columns} from cluster_days where day in (${wholeDays}) and day < ${endDay} and ${wanted}
    union all
    select ${columns} from (select *, coalesce(' ' || merge_request, '') as merge_requests from cluster_hits) as hits
    where day in (${firstDay - 1}, ${endDay}) and ${between} and ${wanted}
  ) as impacts`;
}
