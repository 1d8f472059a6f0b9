import { sql } from 'kysely';
import { BranchPipelines } from '../breaks/gather/branch-pipelines.js';
import { StoredRedSpans } from '../breaks/gather/stored-red-spans.js';
import { HistoryStore } from '../history/history-store.js';
import { ClusterCorrections } from '../history/queries/cluster-corrections.js';
import { Investigations } from '../history/queries/investigations.js';
import type { Clock } from '../model/time.js';
import { NoteBudget } from '../publish/note-budget.js';
import { IncidentPipelines } from '../queue/incident-pipelines.js';
import { Queue } from '../queue/queue.js';
import { WaitingMergeRequests } from '../queue/waiting-merge-requests.js';
import { StoredBotMemory } from '../store/bot-memory.js';
import { type Location, openDatabase } from '../store/database.js';

export interface StoreOptions extends Location {
  notesPerMinute: number;
  now: Clock;
}

export interface Store extends HistoryStore {
  queue: Queue;
  branches: BranchPipelines;
  redSpans: StoredRedSpans;
  corrections: ClusterCorrections;
  investigations: Investigations;
  waitingMergeRequests: WaitingMergeRequests;
  noteBudget: NoteBudget;
  botMemory: StoredBotMemory;

  incidentPipelines: IncidentPipelines;

  ping(): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(options: StoreOptions): Promise<Store> {
  const { notesPerMinute, now } = options;
  const db = await openDatabase(options);
  const queue = new Queue(db, now);
  return {
    ...new HistoryStore(db, now),
    queue,
    branches: new BranchPipelines(db),
    redSpans: new StoredRedSpans(db),
    corrections: new ClusterCorrections(db),
    investigations: new Investigations(db),
    waitingMergeRequests: new WaitingMergeRequests(db),
    noteBudget: new NoteBudget(db, now, notesPerMinute),
    botMemory: new StoredBotMemory(db),

    incidentPipelines: new IncidentPipelines(db),

    ping: async () => void (await sql`select 1 from tasks limit 1`.execute(db)),
    close: () => queue.close().finally(() => db.destroy()),
  };
}
