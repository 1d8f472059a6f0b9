import { type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import type { IssueRef } from '../../model/incident.js';
import { type Clock, DAY, HOUR, type Instant, type Period } from '../../model/time.js';
import type { Viewer } from '../../model/viewer.js';
import { CamelCaseRows } from '../../store/rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { FollowUpRecord } from '../incident-record.js';
import { followUpsSeenBy, isIncidentOf } from './seen-by.js';

type Row = FollowUpRecord & { projectId: number; checkAt: Instant | null };
type Query = SelectQueryBuilder<Tables & { incidentFollowUps: Row }, 'incidentFollowUps', Row>;

/** No hook tells of another project's issues, so they are asked about. One that is closed may be reopened. */
const CHECK_AFTER = { open: HOUR, unknown: DAY, closed: 7 * DAY, merged: null };

/** The issues and merge requests that write-ups link to, as they were when last read. */
export class FollowUpRecords {
  private readonly db: Kysely<Tables & { incidentFollowUps: Row }>;

  constructor(
    db: Database,
    private readonly now: Clock,
    private readonly viewer?: Viewer,
  ) {
    this.db = db.withPlugin(new CamelCaseRows()).withTables<{ incidentFollowUps: Row }>();
  }

  async save({ projectId, iid }: IssueRef, followUps: FollowUpRecord[]): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('incidentFollowUps')
        .where((row) => row.and({ projectId, incidentIid: iid }))
        .execute();
      if (followUps.length === 0) return;
      await db
        .insertInto('incidentFollowUps')
        .values(followUps.map((each) => ({ ...each, projectId, checkAt: this.#checkAt(each) })))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }

  async update(followUp: FollowUpRecord): Promise<void> {
    const { url, incidentIid, title, owner, state, audience, closedAt } = followUp;
    await this.db
      .updateTable('incidentFollowUps')
      .set({ title, owner, state, audience, closedAt, checkAt: this.#checkAt(followUp) })
      .where((row) => row.and({ url, incidentIid }))
      .execute();
  }

  /** Those linked since then, and older ones that are not known to be done. Oldest first. */
  current(since: Instant): Promise<FollowUpRecord[]> {
    return this.#read((all) =>
      all
        .where((row) => row.or([row('linkedAt', '>=', since), row('state', 'in', ['open', 'unknown'])]))
        .orderBy('linkedAt'),
    );
  }

  async of(incidentIids: number[]): Promise<FollowUpRecord[]> {
    if (incidentIids.length === 0) return [];
    return this.#read((all) => all.where('incidentIid', 'in', incidentIids));
  }

  /** Those that were closed or merged in the period. Where GitLab gave no time for that, they go by their linking. */
  doneIn({ start, end }: Period): Promise<FollowUpRecord[]> {
    return this.#read((all) =>
      all
        .where('state', 'in', ['closed', 'merged'])
        .where((row) => row.between(row.fn.coalesce('closedAt', 'linkedAt'), start, end - 1)),
    );
  }

  dueForCheck(limit: number): Promise<FollowUpRecord[]> {
    const due = this.db.selectFrom('incidentFollowUps').selectAll().where('checkAt', '<=', this.now());
    return due.orderBy('checkAt').limit(limit).execute();
  }

  async #read(narrow: (all: Query) => Query): Promise<FollowUpRecord[]> {
    const ofSeenIncident = sql<boolean>`incident_iid in (select iid from incident_records where ${isIncidentOf(this.viewer)})`;
    const query = narrow(this.db.selectFrom('incidentFollowUps').selectAll());
    return followUpsSeenBy(this.viewer, await (this.viewer ? query.where(ofSeenIncident) : query).execute());
  }

  #checkAt({ state }: FollowUpRecord): Instant | null {
    const wait = CHECK_AFTER[state];
    return wait === null ? null : this.now() + wait;
  }
}
