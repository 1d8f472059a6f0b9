import { isDeepStrictEqual } from 'node:util';
import { type Kysely, sql } from 'kysely';
import { groupedBy } from '../../model/grouped.js';
import type { Instant, Period } from '../../model/time.js';
import type { Viewer } from '../../model/viewer.js';
import { inBatches } from '../../store/batches.js';
import { CamelCaseRows } from '../../store/rows.js';
import type { Database, Tables } from '../../store/tables.js';
import {
  type BreakRecord,
  type EarlierBreak,
  type PlacedBreak,
  settledDespiteGaps,
  withEarlierOutcome,
} from '../break-record.js';
import type { RedSpan } from '../red-hours.js';
import { NO_END } from '../red-hours.js';
import type { HistoryFilter, Place } from '../types.js';
import { BESIDE_REMEDY, placeOf } from './filters.js';
import { followNewIds } from './incident-breaks.js';
import { breaksSeenBy, mayReadFailure } from './seen-by.js';

/** Breaks and red spans. They are small and outlive the failures, so that trends reach as far back as the incidents. */
export class BreakQueries {
  private readonly camelCase: Kysely<Tables & { breakRecords: BreakRecord }>;

  constructor(
    private readonly db: Database,
    private readonly viewer?: Viewer,
  ) {
    this.camelCase = db.withPlugin(new CamelCaseRows()).withTables<{ breakRecords: BreakRecord }>();
  }

  /** Replaces the breaks that began in these pipelines of the branch. `unsearched` has the ids of those with no diagnosis. */
  async replace(
    projectId: number,
    branch: string,
    pipelineIds: number[],
    records: BreakRecord[],
    unsearched: ReadonlySet<string> = new Set(),
    searchedSince: Instant = 0,
  ): Promise<void> {
    if (pipelineIds.length === 0) return;
    const stored = await this.camelCase
      .selectFrom('breakRecords')
      .selectAll()
      .where((row) => row.and({ projectId, branch }))
      .where((row) => row.between('pipelineId', Math.min(...pipelineIds), Math.max(...pipelineIds)))
      .execute();
    const byPipeline = groupedBy(stored, ({ pipelineId }) => pipelineId);
    const settled = settledDespiteGaps(stored, pipelineIds, searchedSince);
    const wanted = records
      .filter(({ pipelineId }) => !settled.has(pipelineId))
      .map((each) => withEarlierOutcome(each, byPipeline.get(each.pipelineId) ?? [], unsearched.has(each.breakId)));
    const before = new Map(stored.map((each) => [each.breakId, { ...each }]));
    const [kept, known] = [
      new Set(wanted.map(({ breakId }) => breakId)),
      new Set(pipelineIds.filter((id) => !settled.has(id))),
    ];
    const changed = wanted.filter((each) => !isDeepStrictEqual(before.get(each.breakId), each));
    const gone = stored.filter(({ breakId, pipelineId }) => !kept.has(breakId) && known.has(pipelineId));

    for (const ids of inBatches(gone.map(({ breakId }) => breakId)))
      await this.camelCase.deleteFrom('breakRecords').where('breakId', 'in', ids).execute();
    for (const batch of inBatches(changed)) {
      const columns = Object.keys(batch[0] ?? {}) as (keyof BreakRecord)[];
      await this.camelCase
        .insertInto('breakRecords')
        .values(batch)
        .onConflict((conflict) =>
          conflict
            .column('breakId')
            .doUpdateSet(({ ref }) => Object.fromEntries(columns.map((name) => [name, ref(`excluded.${name}`)]))),
        )
        .execute();
    }
    await followNewIds(
      this.db,
      changed.flatMap(({ breakId, pipelineId }) => (before.has(breakId) ? [] : pipelineId)),
    );
  }

  /** A branch of which no pipeline is left, being deleted or no longer watched, is not red for ever. */
  async endForgotten(now: Instant): Promise<void> {
    for (const table of ['break_records', 'red_spans'].map((name) => sql.table(name)))
      await sql`
        update ${table} set ends_at = ${now} where ends_at = ${NO_END} and not exists (
          select 1 from branch_pipelines as ran where ran.project_id = ${table}.project_id and ran.branch = ${table}.branch
        )`.execute(this.db);
  }

  /** Those that failed at any time in the period, oldest first. */
  during(
    { since, until = NO_END, ...place }: HistoryFilter,
    { onlyTransient = false, besideRemedy = false } = {},
  ): Promise<BreakRecord[]> {
    return this.camelCase
      .selectFrom('breakRecords')
      .selectAll()
      .where('endsAt', '>=', since)
      .where('since', '<', until)
      .where(placeOf(place))
      .$if(onlyTransient, (query) => query.where('transientCause', 'is not', null))
      .$if(besideRemedy, (query) => query.where(BESIDE_REMEDY))
      .orderBy('since')
      .orderBy('pipelineId')
      .orderBy('breakId')
      .execute()
      .then((records) => breaksSeenBy(this.viewer, records));
  }

  /** Those that count for the period's red hours, which are the default branches'. */
  async causingRed({ since, until = NO_END, ...place }: HistoryFilter): Promise<PlacedBreak[]> {
    const red = sql<number>`(select pipeline_id from red_spans where ends_at >= ${since} and red_from < ${until})`;
    const records = await this.camelCase
      .selectFrom('breakRecords')
      .select(['breakId', 'projectId', 'projectPath', 'branch', 'pipelineId', 'job', 'file'])
      .select(['since', 'endsAt', 'failedIn'])
      .where('endsAt', '>=', since)
      .where('since', '<', until)
      .where(placeOf(place))
      .where('pipelineId', 'in', red)
      .execute();
    return records.map((each) => (mayReadFailure(this.viewer, each) ? each : { ...each, job: null, file: null }));
  }

  /** Newest first. */
  async find(
    by: 'breakId' | 'suspect' | 'pipelineId',
    values: (string | number)[],
    place: Place,
  ): Promise<BreakRecord[]> {
    if (values.length === 0) return [];
    const all = this.camelCase.selectFrom('breakRecords').selectAll().where(placeOf(place));
    const found = await all.where(by, 'in', values).orderBy('since', 'desc').orderBy('breakId').execute();
    // Being found by a suspect that is withheld would give it away.
    return breaksSeenBy(this.viewer, found).filter((record) => record[by] !== null);
  }

  /** The fixed ones that began in the period in one of these tests or, without a test, in one of these jobs. Newest first. */
  fixedIn({ start, end }: Period, place: Place, tests: string[], jobs: string[]): Promise<EarlierBreak[]> {
    return this.camelCase
      .selectFrom('breakRecords')
      .select(['breakId', 'projectId', 'since', 'fixedAt', 'test', 'job', 'category', 'line', 'failedIn'])
      .where('endsAt', '>=', start)
      .where((row) => row.between('since', start, end))
      .where('fixedAt', 'is not', null)
      .where(placeOf(place))
      .where((row) => row('test', 'in', ['', ...tests]).or(row('test', 'is', null).and('job', 'in', ['', ...jobs])))
      .orderBy('since', 'desc')
      .execute()
      .then((records) => records.filter((record) => mayReadFailure(this.viewer, record)));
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
