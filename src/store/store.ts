import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { Kysely, sql } from 'kysely';
import { messageOf, UsageError } from '../model/errors.js';
import type { Clock } from '../model/time.js';
import { Checkpoints } from './checkpoints.js';
import { ClusterQueries } from './history/cluster-queries.js';
import { FailureQueries } from './history/failure-queries.js';
import { PipelineHistory } from './history/pipeline-history.js';
import { IncidentPipelines } from './incident-pipelines.js';
import { IncidentRecords } from './incident-records.js';
import { KnownIssues } from './known-issues.js';
import { LogReadings } from './log-readings.js';
import { migrate } from './migrate.js';
import { NoteBudget } from './note-budget.js';
import { Queue } from './queue.js';
import { sqliteDialect } from './sqlite.js';
import type { Database, Tables } from './tables.js';

const FILE_NAME = 'rca-bot.sqlite';

export interface StoreOptions {
  /** Null keeps everything in memory. */
  dataDir: string | null;
  notesPerMinute: number;
  now: Clock;
}

export interface Store {
  queue: Queue;
  noteBudget: NoteBudget;
  checkpoints: Checkpoints;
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

export async function openStore({ dataDir, notesPerMinute, now }: StoreOptions): Promise<Store> {
  const db = await openDatabase(dataDir);
  return {
    queue: new Queue(db, now),
    noteBudget: new NoteBudget(db, now, notesPerMinute),
    checkpoints: new Checkpoints(db),
    incidentPipelines: new IncidentPipelines(db),
    incidents: new IncidentRecords(db),
    pipelines: new PipelineHistory(db),
    failures: new FailureQueries(db),
    clusters: new ClusterQueries(db),
    knownIssues: new KnownIssues(db),
    logReadings: new LogReadings(db, now),
    ping: async () => void (await sql`select 1 from tasks limit 1`.execute(db)),
    close: () => db.destroy(),
  };
}

async function openDatabase(dataDir: string | null): Promise<Database> {
  const file = dataDir === null ? ':memory:' : path.join(dataDir, FILE_NAME);
  let db: Database | undefined;
  try {
    if (dataDir !== null) mkdirSync(dataDir, { recursive: true });
    db = new Kysely<Tables>({ dialect: sqliteDialect(file) });
    await migrate(db);
    return db;
  } catch (error) {
    await db?.destroy();
    throw new UsageError(`RCA_DATA_DIR: cannot use the database ${file}: ${messageOf(error)}`);
  }
}
