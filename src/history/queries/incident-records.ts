import type { IssueRef } from '../../model/incident.js';
import type { Confidence } from '../../model/verdict.js';
import { inBatches } from '../../store/batches.js';
import type { Database, Tables } from '../../store/tables.js';
import type { IncidentCluster, IncidentRecord } from '../incident-record.js';
import type { HistoryFilter } from '../types.js';

/** A copy of what GitLab knows about each incident, for reports and for recognising repeats. */
export class IncidentRecords {
  constructor(private readonly db: Database) {}

  async save(projectId: number, record: IncidentRecord, clusters: IncidentCluster[]): Promise<void> {
    const key = { project_id: projectId, iid: record.iid };
    const row = { ...key, ...columnsOf(record) };
    await this.db.transaction().execute(async (db) => {
      await db
        .insertInto('incident_records')
        .values(row)
        .onConflict((conflict) => conflict.columns(['project_id', 'iid']).doUpdateSet(row))
        .execute();
      await db
        .deleteFrom('incident_clusters')
        .where((each) => each.and(key))
        .execute();
      for (const batch of inBatches(clusters)) {
        const rows = batch.map((each) => ({
          ...key,
          cluster_id: each.clusterId,
          broken_project_id: each.brokenProjectId,
          leads: Number(each.leads),
        }));
        await db
          .insertInto('incident_clusters')
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  async remove({ projectId, iid }: IssueRef): Promise<void> {
    for (const table of ['incident_records', 'incident_clusters'] as const) {
      await this.db.deleteFrom(table).where('project_id', '=', projectId).where('iid', '=', iid).execute();
    }
  }

  /** Oldest first. The place is that of the incident's leading failure. */
  async openedIn({
    since,
    until = Number.MAX_SAFE_INTEGER,
    projectIds,
    branch,
  }: HistoryFilter): Promise<IncidentRecord[]> {
    let query = this.db
      .selectFrom('incident_records')
      .selectAll()
      .where('created_at', '>=', since)
      .where('created_at', '<', until);
    if (projectIds) query = query.where('broken_project_id', 'in', projectIds);
    if (branch !== undefined) query = query.where('branch', '=', branch);
    return (await query.orderBy('created_at').orderBy('iid').execute()).map(recordOf);
  }

  /** The newest incidents before this one in which the same project failed the same way. */
  async sharing(
    incident: IssueRef,
    { clusterId, brokenProjectId }: Omit<IncidentCluster, 'leads'>,
    limit: number,
  ): Promise<(IncidentRecord & { leads: boolean })[]> {
    const rows = await this.db
      .selectFrom('incident_clusters as shared')
      .innerJoin('incident_records as record', (join) =>
        join.onRef('record.project_id', '=', 'shared.project_id').onRef('record.iid', '=', 'shared.iid'),
      )
      .selectAll('record')
      .select('shared.leads')
      .where('shared.cluster_id', '=', clusterId)
      .where('shared.broken_project_id', '=', brokenProjectId)
      .where('shared.project_id', '=', incident.projectId)
      .where('shared.iid', '<', incident.iid)
      .orderBy('shared.iid', 'desc')
      .limit(limit)
      .execute();
    return rows.map((row) => ({ ...recordOf(row), leads: row.leads === 1 }));
  }
}

function columnsOf(record: IncidentRecord): Omit<Tables['incident_records'], 'project_id' | 'iid'> {
  return {
    title: record.title,
    url: record.url,
    created_at: record.createdAt,
    closed_at: record.closedAt,
    confidential: Number(record.confidential),
    excused: Number(record.excused),
    assignees: record.assignees.join(' '),
    cause: record.cause,
    labelled_at: record.labelledAt,
    labelled_by_person: Number(record.labelledByPerson),
    obstacle: record.obstacle,
    guess: record.guess,
    guess_confidence: record.guessConfidence,
    guess_seen: Number(record.guessSeen),
    thread_note_id: record.threadNoteId,
    write_up_note_id: record.writeUpNoteId,
    category: record.category,
    broken_project_id: record.brokenProjectId,
    branch: record.branch,
  };
}

function recordOf(row: Tables['incident_records']): IncidentRecord {
  return {
    iid: row.iid,
    title: row.title,
    url: row.url,
    createdAt: row.created_at,
    closedAt: row.closed_at,
    confidential: row.confidential === 1,
    excused: row.excused === 1,
    assignees: row.assignees.split(' ').filter(Boolean),
    cause: row.cause,
    labelledAt: row.labelled_at,
    labelledByPerson: row.labelled_by_person === 1,
    obstacle: row.obstacle,
    guess: row.guess,
    guessConfidence: row.guess_confidence as Confidence | null,
    guessSeen: row.guess_seen === 1,
    threadNoteId: row.thread_note_id,
    writeUpNoteId: row.write_up_note_id,
    category: row.category,
    brokenProjectId: row.broken_project_id,
    branch: row.branch,
  };
}
