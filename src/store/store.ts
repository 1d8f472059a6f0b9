import { sql } from 'kysely';
import type { Clock } from '../model/time.js';
import { Checkpoints } from './checkpoints.js';
import { type Location, openDatabase, unusable } from './database.js';
import { ClusterQueries } from './history/cluster-queries.js';
import { FailureQueries } from './history/failure-queries.js';
import { PipelineHistory } from './history/pipeline-history.js';
import { IncidentPipelines } from './incident-pipelines.js';
import { IncidentRecords } from './incident-records.js';
import { KnownIssues } from './known-issues.js';
import { LogReadings } from './log-readings.js';
import { NoteBudget } from './note-budget.js';
import { Problems } from './problems.js';
import type { Queue } from './queue/queue.js';
import { TableQueue } from './queue/table-queue.js';
import type { Database } from './tables.js';
import { Totals } from './totals.js';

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
    return await (await import('./queue/boss-queue.js')).BossQueue.start(db, options.now, options.databaseUrl);
  } catch (error) {
    await db.destroy();
    throw unusable(options, error);
  }
}
