import { isDeepStrictEqual } from 'node:util';
import { CamelCasePlugin, type Kysely } from 'kysely';
import type { Instant } from '../../model/time.js';
import { inBatches } from '../../store/batches.js';
import type { Database, Tables } from '../../store/tables.js';
import type { BreakRecord } from '../break-record.js';
import type { RedSpan } from '../red-hours.js';
import type { HistoryFilter } from '../types.js';
import { placeOf } from './filters.js';

/** Breaks and red spans. They are small and outlive the failures, so that trends reach as far back as the incidents. */
export class BreakQueries {
  private readonly camelCase: Kysely<Tables & { branchBreaks: BreakRecord }>;

  constructor(private readonly db: Database) {
    this.camelCase = db.withPlugin(new CamelCasePlugin()).withTables<{ branchBreaks: BreakRecord }>();
  }

  /** Replaces the breaks that began in these pipelines of the branch. */
  async replace(projectId: number, branch: string, pipelineIds: number[], wanted: BreakRecord[]): Promise<void> {
    if (pipelineIds.length === 0) return;
    const stored = await this.camelCase
      .selectFrom('branchBreaks')
      .selectAll()
      .where((row) => row.and({ projectId, branch }))
      .where((row) => row.between('pipelineId', Math.min(...pipelineIds), Math.max(...pipelineIds)))
      .execute();
    const byKey = (records: BreakRecord[]): Map<string, BreakRecord> =>
      new Map(records.map((each) => [`${each.pipelineId} ${each.position}`, { ...each }]));
    const [before, after, known] = [byKey(stored), byKey(wanted), new Set(pipelineIds)];
    const changed = [...after].flatMap(([key, each]) => (isDeepStrictEqual(before.get(key), each) ? [] : [each]));

    for (const [key, { pipelineId, position }] of before) {
      if (after.has(key) || !known.has(pipelineId)) continue;
      await this.camelCase
        .deleteFrom('branchBreaks')
        .where((row) => row.and({ pipelineId, position }))
        .execute();
    }
    for (const batch of inBatches(changed)) {
      const columns = Object.keys(batch[0] ?? {}) as (keyof BreakRecord)[];
      await this.camelCase
        .insertInto('branchBreaks')
        .values(batch)
        .onConflict((conflict) =>
          conflict
            .columns(['pipelineId', 'position'])
            .doUpdateSet(({ ref }) => Object.fromEntries(columns.map((name) => [name, ref(`excluded.${name}`)]))),
        )
        .execute();
    }
  }

  /** Those that failed at any time in the period, oldest first. */
  during({ since, until = Number.MAX_SAFE_INTEGER, ...place }: HistoryFilter): Promise<BreakRecord[]> {
    return this.camelCase
      .selectFrom('branchBreaks')
      .selectAll()
      .where('endsAt', '>=', since)
      .where('since', '<', until)
      .where(placeOf(place))
      .orderBy('since')
      .orderBy('pipelineId')
      .orderBy('position')
      .execute();
  }

  async failingAt(now: Instant, place: Omit<HistoryFilter, 'since'>): Promise<BreakRecord[]> {
    return (await this.during({ ...place, since: now })).filter(({ fixedAt }) => fixedAt === null);
  }

  redSpans({ since, until = Number.MAX_SAFE_INTEGER, ...place }: HistoryFilter): Promise<RedSpan[]> {
    return this.db
      .selectFrom('red_spans')
      .select([
        'project_id as projectId',
        'pipeline_id as pipelineId',
        'branch',
        'red_from as from',
        'ends_at as until',
      ])
      .where('ends_at', '>=', since)
      .where('red_from', '<', until)
      .where(placeOf(place))
      .execute();
  }
}
