import { CamelCasePlugin, type Kysely, type SelectQueryBuilder } from 'kysely';
import type { IssueRef } from '../../model/incident.js';
import type { Period } from '../../model/time.js';
import { inBatches } from '../../store/batches.js';
import type { Database, Tables } from '../../store/tables.js';
import type { IncidentBreak, OutageClue, RepeatClue } from '../incident-record.js';

type Row = IncidentBreak & { projectId: number };

/** A copy of the findings in each incident's thread. A period is that in which their incidents were opened. */
export class IncidentBreaks {
  private readonly db: Kysely<Tables & { incidentFindings: Row }>;

  constructor(db: Database) {
    this.db = db.withPlugin(new CamelCasePlugin()).withTables<{ incidentFindings: Row }>();
  }

  async save({ projectId, iid }: IssueRef, findings: IncidentBreak[]): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      await db
        .deleteFrom('incidentFindings')
        .where((row) => row.and({ projectId, iid }))
        .execute();
      for (const batch of inBatches(findings)) {
        await db
          .insertInto('incidentFindings')
          .values(batch.map((finding) => ({ ...finding, projectId })))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  openedIn(period: Period): Promise<IncidentBreak[]> {
    return this.#within(period).selectAll().execute();
  }

  /** With `like`, only those that share a cluster or a gap with one of these. */
  repeatClues(period: Period, like?: IncidentBreak[]): Promise<RepeatClue[]> {
    const all = this.#within(period)
      .select(['iid', 'openedAt', 'brokenProjectId', 'pipelineId', 'since', 'fixedAt'])
      .select(['suspectUrl', 'clusterId', 'gap', 'job', 'test']);
    if (!like) return all.execute();
    const values = (name: 'clusterId' | 'gap'): string[] => ['', ...new Set(like.flatMap((each) => each[name] ?? []))];
    return all
      .where((row) => row.or([row('clusterId', 'in', values('clusterId')), row('gap', 'in', values('gap'))]))
      .execute();
  }

  /** All those of the incidents that have a transient one. */
  outageClues(period: Period): Promise<OutageClue[]> {
    return this.#within(period)
      .select(['iid', 'brokenProjectId', 'transientCause', 'since', 'fixedAt'])
      .where('iid', 'in', this.#within(period).select('iid').where('transientCause', 'is not', null))
      .execute();
  }

  /** The incidents that have a finding in one of these projects, and on this branch. */
  async incidentsAt(
    period: Period,
    { projectIds, branch }: { projectIds?: number[]; branch?: string },
  ): Promise<Set<number>> {
    let query = this.#within(period).select('iid');
    if (projectIds) query = query.where('brokenProjectId', 'in', projectIds);
    if (branch !== undefined) query = query.where('branch', '=', branch);
    return new Set((await query.execute()).map(({ iid }) => iid));
  }

  async beganIn(pipelineIds: number[]): Promise<IncidentBreak[]> {
    const found: IncidentBreak[] = [];
    for (const ids of inBatches([...new Set(pipelineIds)]))
      found.push(
        ...(await this.db.selectFrom('incidentFindings').selectAll().where('pipelineId', 'in', ids).execute()),
      );
    return found.sort((a, b) => a.iid - b.iid || a.position - b.position);
  }

  projects(): Promise<{ id: number; path: string }[]> {
    return this.db
      .selectFrom('incidentFindings')
      .select(['brokenProjectId as id', 'projectPath as path'])
      .where('projectPath', '!=', '')
      .distinct()
      .execute();
  }

  #within({ start, end }: Period): SelectQueryBuilder<Tables & { incidentFindings: Row }, 'incidentFindings', object> {
    return this.db
      .selectFrom('incidentFindings')
      .where('openedAt', '>=', start)
      .where('openedAt', '<', end)
      .orderBy('openedAt')
      .orderBy('position');
  }
}
