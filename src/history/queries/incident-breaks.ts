import { type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import type { IssueRef } from '../../model/incident.js';
import type { Period } from '../../model/time.js';
import type { Viewer } from '../../model/viewer.js';
import { inBatches } from '../../store/batches.js';
import { CamelCaseRows } from '../../store/rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { IncidentBreak, RepeatClue, ToldPlace } from '../incident-record.js';
import { BESIDE_REMEDY } from './filters.js';
import { isToldTo, ownersSeenBy, toldSeenBy } from './seen-by.js';

type Row = IncidentBreak & { projectId: number };
type Query = SelectQueryBuilder<Tables & { incidentBreaks: Row }, 'incidentBreaks', object>;

/** A copy of the breaks in each incident's thread. A period is that in which their incidents were opened. */
export class IncidentBreaks {
  private readonly db: Kysely<Tables & { incidentBreaks: Row }>;

  constructor(
    db: Database,
    private readonly viewer?: Viewer,
  ) {
    this.db = db.withPlugin(new CamelCaseRows()).withTables<{ incidentBreaks: Row }>();
  }

  async save({ projectId, iid }: IssueRef, breaks: IncidentBreak[]): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('incidentBreaks')
        .where((row) => row.and({ projectId, iid }))
        .execute();
      for (const batch of inBatches(breaks)) {
        await db
          .insertInto('incidentBreaks')
          .values(batch.map((each) => ({ ...each, projectId })))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
    await followNewIds(
      this.db,
      breaks.flatMap(({ pipelineId }) => pipelineId ?? []),
    );
  }

  openedIn(period: Period): Promise<IncidentBreak[]> {
    return this.#read(this.#within(period));
  }

  placesIn(period: Period): Promise<ToldPlace[]> {
    return this.#places(this.#within(period));
  }

  async placesOf(by: 'breakId' | 'iid', values: (string | number)[]): Promise<ToldPlace[]> {
    const found: ToldPlace[] = [];
    for (const batch of inBatches([...new Set(values)]))
      found.push(...(await this.#places(this.#all().where(by, 'in', batch))));
    return found;
  }

  besideRemedy(period: Period): Promise<IncidentBreak[]> {
    return this.#read(this.#within(period).where(BESIDE_REMEDY));
  }

  /** With `like`, only those that share a cluster or a gap with one of these. */
  repeatClues(period: Period, like?: IncidentBreak[]): Promise<RepeatClue[]> {
    const all = this.#within(period)
      .select(['iid', 'breakId', 'openedAt', 'brokenProjectId', 'pipelineId', 'since', 'fixedAt'])
      .select(['suspectUrl', 'clusterId', 'checkGap', 'job', 'test']);
    if (!like) return all.execute();
    const values = (name: 'clusterId' | 'checkGap'): string[] => [
      '',
      ...new Set(like.flatMap((each) => each[name] ?? [])),
    ];
    return all
      .where((row) => row.or([row('clusterId', 'in', values('clusterId')), row('checkGap', 'in', values('checkGap'))]))
      .execute();
  }

  /** All those of the incidents that have a transient one. */
  outageClues(period: Period): Promise<IncidentBreak[]> {
    const transient = this.#within(period).select('iid').where('transientCause', 'is not', null);
    return this.#read(this.#within(period).where('iid', 'in', transient));
  }

  async of(breakIds: string[]): Promise<IncidentBreak[]> {
    const found: IncidentBreak[] = [];
    for (const ids of inBatches(breakIds)) found.push(...(await this.#read(this.#all().where('breakId', 'in', ids))));
    return found;
  }

  async #read(query: Query): Promise<IncidentBreak[]> {
    return toldSeenBy(this.viewer, await query.selectAll().execute());
  }

  async #places(query: Query): Promise<ToldPlace[]> {
    const narrow = query.select([
      'iid',
      'breakId',
      'brokenProjectId',
      'projectPath',
      'branch',
      'job',
      'file',
      'owners',
    ]);
    return ownersSeenBy(this.viewer, await narrow.execute());
  }

  #all(): Query {
    return this.db.selectFrom('incidentBreaks').where(isToldTo(this.viewer));
  }

  #within({ start, end }: Period): Query {
    return this.#all()
      .where('openedAt', '>=', start)
      .where('openedAt', '<', end)
      .orderBy('openedAt')
      .orderBy('position');
  }
}

/** A change of rules gives a break another id, or splits it. The thread of a finished incident never learns of that. */
export async function followNewIds<Schema>(db: Kysely<Schema>, pipelineIds: number[]): Promise<void> {
  const ofPipeline = sql`select min(break_id) from break_records where break_records.pipeline_id = incident_breaks.pipeline_id`;
  for (const ids of inBatches([...new Set(pipelineIds)]))
    await sql`
      update incident_breaks set break_id = coalesce(
        (${ofPipeline} and break_records.test = incident_breaks.test and break_records.break_id = incident_breaks.break_id),
        (${ofPipeline} and break_records.test = incident_breaks.test and break_records.job = incident_breaks.job),
        (${ofPipeline} and break_records.break_id = incident_breaks.break_id),
        (${ofPipeline} and break_records.test = incident_breaks.test),
        (${ofPipeline} and break_records.job = incident_breaks.job),
        (${ofPipeline}),
        break_id)
      where pipeline_id in (${sql.join(ids)})`.execute(db);
}
