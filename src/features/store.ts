import { sql } from 'kysely';
import { ClusterQueries } from '../history/queries/cluster-queries.js';
import { FailureQueries } from '../history/queries/failure-queries.js';
import { IncidentRecords } from '../history/queries/incident-records.js';
import { KnownIssues } from '../history/queries/known-issues.js';
import { LogReadings } from '../history/queries/log-readings.js';
import { PipelineHistory } from '../history/queries/pipeline-history.js';
import { Totals } from '../history/queries/totals.js';
import type { Clock } from '../model/time.js';
import { NoteBudget } from '../publish/note-budget.js';
import { IncidentPipelines } from '../queue/incident-pipelines.js';
import type { Queue } from '../queue/queue.js';
import { TableQueue } from '../queue/table-queue.js';
import { Checkpoints } from '../store/checkpoints.js';
import { type Location, openDatabase, unusable } from '../store/database.js';
import { Problems } from '../store/problems.js';
import type { Database } from '../store/tables.js';

export interface StoreOptions extends Location {
  notesPerMinute: number;
  now: Clock;
}

export interface Store {
  queue: Queue;
  noteBudget: NoteBudget;
  checkpoints: Checkpoints;
  problems: Problems;
  totals: Totals;
  incidentPipelines: IncidentPipelines;
  incidents: IncidentRecords;
  pipelines: PipelineHistory;
  failures: FailureQueries;
  clusters: ClusterQueries;
  knownIssues: KnownIssues;
  logReadings: LogReadings;
  ping(): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { notesPerMinute, now } = options;
  const db = await openDatabase(options);
  const queue = await openQueue(db, options);
  return {
    queue,
    noteBudget: new NoteBudget(db, now, notesPerMinute),
    checkpoints: new Checkpoints(db),
    problems: new Problems(db, now),
    totals: new Totals(db, now),
    incidentPipelines: new IncidentPipelines(db),
    incidents: new IncidentRecords(db),
    pipelines: new PipelineHistory(db),
    failures: new FailureQueries(db),
    clusters: new ClusterQueries(db),
    knownIssues: new KnownIssues(db),
    logReadings: new LogReadings(db, now),
    ping: async () => void (await sql`select 1 from tasks limit 1`.execute(db)),
    close: () => queue.close().finally(() => db.destroy()),
  };
}

async function openQueue(db: Database, options: StoreOptions): Promise<Queue> {
  if (!options.databaseUrl) return new TableQueue(db, options.now);
  try {
    return await (await import('../queue/boss-queue.js')).BossQueue.start(db, options.now, options.databaseUrl);
  } catch (error) {
    await db.destroy();
    throw unusable(options, error);
  }
}
