import type { Kysely, SelectQueryBuilder } from 'kysely';
import type { IssueRef } from '../../model/incident.js';
import type { Viewer } from '../../model/viewer.js';
import { inBatches } from '../../store/batches.js';
import { CamelCaseRows } from '../../store/rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { IncidentCluster, IncidentRecord } from '../incident-record.js';
import type { HistoryFilter } from '../types.js';
import { hasBreakFor, incidentSeenBy, isIncidentOf } from './seen-by.js';

type Flag = 'confidential' | 'excused' | 'labelledByPerson' | 'guessSeen';
type Key = { projectId: number; iid: number };
type Row = Key & Omit<IncidentRecord, Flag | 'assignees'> & Record<Flag, number> & { assignees: string };
type CamelCaseTables = {
  incidentRecords: Row;
  incidentClusters: Key & Omit<IncidentCluster, 'leads'> & { leads: number };
};

/** A copy of what GitLab knows about each incident, for reports and for recognising repeats. */
export class IncidentRecords {
  private readonly db: Kysely<Tables & CamelCaseTables>;

  constructor(
    db: Database,
    private readonly viewer?: Viewer,
  ) {
    this.db = db.withPlugin(new CamelCaseRows()).withTables<CamelCaseTables>();
  }

  async save(projectId: number, record: IncidentRecord, clusters: IncidentCluster[]): Promise<void> {
    const key = { projectId, iid: record.iid };
    const row = { ...key, ...columnsOf(record) };
    await this.db.transaction().execute(async (db) => {
      await db
        .insertInto('incidentRecords')
        .values(row)
        .onConflict((conflict) => conflict.columns(['projectId', 'iid']).doUpdateSet(row))
        .execute();
      await db
        .deleteFrom('incidentClusters')
        .where((each) => each.and(key))
        .execute();
      for (const batch of inBatches(clusters)) {
        const rows = batch.map((each) => ({ ...key, ...each, leads: Number(each.leads) }));
        await db
          .insertInto('incidentClusters')
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  async remove({ projectId, iid }: IssueRef): Promise<void> {
    for (const table of ['incidentRecords', 'incidentClusters'] as const) {
      await this.db.deleteFrom(table).where('projectId', '=', projectId).where('iid', '=', iid).execute();
    }
  }

  async numbered(iids: number[]): Promise<IncidentRecord[]> {
    const found: IncidentRecord[] = [];
    for (const batch of inBatches([...new Set(iids)]))
      found.push(...(await this.#read(this.db.selectFrom('incidentRecords').selectAll().where('iid', 'in', batch))));
    return found;
  }

  /** Oldest first. */
  async openedIn({ since, until }: Pick<HistoryFilter, 'since' | 'until'>): Promise<IncidentRecord[]> {
    let query = this.db.selectFrom('incidentRecords').selectAll().where('createdAt', '>=', since);
    if (until !== undefined) query = query.where('createdAt', '<', until);
    return this.#read(query.orderBy('createdAt').orderBy('iid'));
  }

  async #read(query: SelectQueryBuilder<Tables & CamelCaseTables, 'incidentRecords', Row>): Promise<IncidentRecord[]> {
    const { viewer } = this;
    if (!viewer) return (await query.execute()).map(recordOf);
    const rows = await query.select(hasBreakFor(viewer, false).as('isShared')).where(isIncidentOf(viewer)).execute();
    return rows.map(({ isShared, ...row }) => incidentSeenBy(viewer, recordOf(row), Boolean(isShared)));
  }

  /** The newest incidents before this one in which the same project failed the same way. */
  async sharing(
    incident: IssueRef,
    { clusterIds, brokenProjectId }: { clusterIds: string[]; brokenProjectId: number },
    limit: number,
  ): Promise<(IncidentRecord & { leads: boolean })[]> {
    if (clusterIds.length === 0) return [];
    const rows = await this.db
      .selectFrom('incidentClusters as shared')
      .innerJoin('incidentRecords as record', (join) =>
        join.onRef('record.projectId', '=', 'shared.projectId').onRef('record.iid', '=', 'shared.iid'),
      )
      .selectAll('record')
      .select('shared.leads')
      .where('shared.clusterId', 'in', clusterIds)
      .where('shared.brokenProjectId', '=', brokenProjectId)
      .where('shared.projectId', '=', incident.projectId)
      .where('shared.iid', '<', incident.iid)
      .orderBy('shared.iid', 'desc')
      .orderBy('shared.leads')
      .limit(limit)
      .execute();
    // An incident that has two of the clusters counts once, as leading if either leads.
    const once = new Map(rows.map((row) => [row.iid, row]));
    return [...once.values()].map(({ leads, ...row }) => ({ ...recordOf(row), leads: leads === 1 }));
  }
}

function columnsOf(record: IncidentRecord): Omit<Row, 'projectId'> {
  return {
    ...record,
    confidential: Number(record.confidential),
    excused: Number(record.excused),
    assignees: record.assignees.join(' '),
    labelledByPerson: Number(record.labelledByPerson),
    guessSeen: Number(record.guessSeen),
  };
}

/** In place, since a page reads thousands and copying them took a quarter of its time. */
function recordOf(row: Row): IncidentRecord {
  const unchanged: Omit<Row, Flag | 'assignees'> = row;
  return Object.assign(unchanged, {
    confidential: row.confidential === 1,
    excused: row.excused === 1,
    assignees: row.assignees.split(' ').filter(Boolean),
    labelledByPerson: row.labelledByPerson === 1,
    guessSeen: row.guessSeen === 1,
  });
}
