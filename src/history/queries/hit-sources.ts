import { type RawBuilder, sql } from 'kysely';
import { DAY, dayOf } from '../../model/time.js';
import type { ClusterKind, HistoryFilter } from '../types.js';
import { periodOf, placeOf } from './filters.js';

type Sql = RawBuilder<unknown>;

/** One cluster's hits, fresh and filed, to select from. */
export function hitsOfCluster(id: string, filter: HistoryFilter, columns: Sql, apartFrom: number[] = []): Sql {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const wanted = sql`cluster_id = ${id} and ${periodOf(filter, apartFrom)}`;
  // The key starts with the day, so listing the days lets the cluster be sought in each.
  const days = sql`with recursive days (day) as (
    select min(day) from cluster_hits where day >= ${dayOf(since)}
    union all select day + 1 from days where day < (select max(day) from cluster_hits where day <= ${dayOf(until)})
  ) select day from days`;
  return sql`(select ${columns} from cluster_hits where day in (${days}) and ${wanted}
    union all select ${columns} from fresh_hits where ${wanted}) as hits`;
}

/** Rows whose impacts add up to the period's: the sums for its whole days, the hits at its two ends, and the fresh ones. */
export function impactRowsIn(filter: HistoryFilter, kinds: readonly ClusterKind[], columns: Sql, condition: Sql): Sql {
  const { since, until = Number.MAX_SAFE_INTEGER } = filter;
  const firstDay = Math.ceil(since / DAY);
  const endDay = Math.max(firstDay, dayOf(until));
  const between = sql`at >= ${since} and at < ${until}`;
  const parts = Object.entries({
    cluster_days: sql`day >= ${firstDay} and day < ${endDay}`,
    cluster_hits: sql`day in (${firstDay - 1}, ${endDay}) and ${between}`,
    fresh_hits: between,
  }).map(
    ([table, period]) =>
      sql`select ${columns} from ${sql.table(table)} where ${period} and kind in (${sql.join(kinds)}) and ${placeOf(filter)} and ${condition}`,
  );
  return sql`(${sql.join(parts, sql` union all `)}) as impacts`;
}
