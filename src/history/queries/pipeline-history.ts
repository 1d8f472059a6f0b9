import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { PipelineRef } from '../../model/pipeline.js';
import { indexKey } from '../../model/test-identity.js';
import { DAY, type Instant } from '../../model/time.js';
import { inBatches } from '../../store/batches.js';
import { inTurn } from '../../store/in-turn.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { Clusterer } from '../clusters/clusterer.js';
import { hitsOf } from '../clusters/hits.js';
import type { PipelineResults } from '../records/record-failures.js';
import type { HistoryFilter, IngestedFailure, IngestedPipeline } from '../types.js';
import { periodOf, placeOf } from './filters.js';
import { testKey } from './keys.js';
import { withReportMessages } from './report-messages.js';
import { deleteHits, writeHits } from './write-hits.js';
import { writeRuns } from './write-runs.js';

/** Long enough for the listener, which asks every millisecond, to get SQLite's write lock. */
const UNLOCKED_MS = 3;
/** Beyond these, the pipelines that a newly learnt message makes stale wait for the next sweep. */
const RECLUSTERED_AT_ONCE = 25;

type Write = (db: Database) => Promise<unknown>;

/** The ingested pipelines. Each replaces what was there, so ingesting twice changes nothing. */
export class PipelineHistory {
  constructor(private readonly db: Database) {}

  /**
   * In one transaction, unless it has over a batch of failures: on SQLite no webhook can be stored meanwhile. Then it
   * takes several, and until the last the pipeline counts as changed since its ingestion, which a sweep makes up for.
   */
  async save(pipeline: IngestedPipeline, results: PipelineResults, clusterer: Clusterer): Promise<void> {
    const { failures, madeStale } = await withReportMessages(this.db, pipeline, results.failures, clusterer);
    const hits = hitsOf(pipeline, failures, clusterer);
    const key = { project_id: pipeline.projectId, pipeline_id: pipeline.id };
    const batches = [
      ...inBatches(failures.map((failure, position) => failureRow(pipeline, failure, position, clusterer))),
    ];
    const isLarge = batches.length > 1;
    const facts = {
      project_path: pipeline.projectPath,
      branch: pipeline.branch,
      at: pipeline.createdAt,
      updated_at: isLarge ? 0 : pipeline.updatedAt,
      cluster_version: clusterer.version,
      record: JSON.stringify(pipeline),
    };
    const begin: Write = async (db) => {
      const { numDeletedRows } = await db
        .deleteFrom('pipelines')
        .where((row) => row.and(key))
        .executeTakeFirst();
      if (numDeletedRows > 0) await deleteFailures(db, { ...key, at: pipeline.createdAt });
      await db
        .insertInto('pipelines')
        .values({ ...key, ...facts })
        .execute();
    };
    const writes: Write[] = [
      begin,
      ...batches.map(
        (batch): Write =>
          (db) =>
            insertRows(db, 'test_failures', batch),
      ),
      (db) => writeRuns(db, pipeline, results.runs),
      ...[...inBatches(hits)].map(
        (batch): Write =>
          (db) =>
            writeHits(db, pipeline, batch),
      ),
    ];
    const end: Write = (db) =>
      db
        .updateTable('pipelines')
        .set({ updated_at: pipeline.updatedAt })
        .where((row) => row.and(key))
        .execute();
    for (const together of isLarge ? [...writes, end].map((write) => [write]) : [writes]) {
      await inTurn(this.db, 'history', async (db) => {
        for (const write of together) await write(db);
      });
      if (isLarge) await sleep(UNLOCKED_MS);
    }
    if (madeStale) await this.recluster(clusterer, RECLUSTERED_AT_ONCE);
  }

  /** When GitLab last changed the pipeline, as of its ingestion. Null if it has not been ingested. */
  async updatedAt({ projectId, pipelineId }: PipelineRef): Promise<Instant | null> {
    const row = await this.db
      .selectFrom('pipelines')
      .select('updated_at')
      .where('project_id', '=', projectId)
      .where('pipeline_id', '=', pipelineId)
      .executeTakeFirst();
    return row?.updated_at ?? null;
  }

  /** Whether any pipeline in the period is known, apart from these. */
  async covers(filter: HistoryFilter, apartFrom: number[] = []): Promise<boolean> {
    const query = this.db.selectFrom('pipelines').select('pipeline_id').where(periodOf(filter, apartFrom));
    return (await query.limit(1).executeTakeFirst()) !== undefined;
  }

  async count(filter: HistoryFilter): Promise<number> {
    const query = this.db.selectFrom('pipelines').select(({ fn }) => fn.countAll<number>().as('count'));
    return (await query.where(periodOf(filter)).executeTakeFirstOrThrow()).count;
  }

  async firstRecorded(place: Omit<HistoryFilter, 'since'>): Promise<Instant | null> {
    const row = await this.db
      .selectFrom('pipelines')
      .select('at')
      .where(placeOf(place))
      .orderBy('at')
      .limit(1)
      .executeTakeFirst();
    return row?.at ?? null;
  }

  /** Up to `limit` pipelines that were clustered by another version. */
  staleUnder({ version }: Clusterer, limit: number): Promise<{ project_id: number; pipeline_id: number }[]> {
    return (
      this.db
        .selectFrom('pipelines')
        .select(['project_id', 'pipeline_id'])
        // Two ranges can use the index, where `<>` would not.
        .where(sql<boolean>`cluster_version < ${version} or cluster_version > ${version}`)
        .limit(limit)
        .execute()
    );
  }

  /** Clusters up to `limit` stale pipelines anew, each in a transaction of its own. Returns how many. */
  async recluster(clusterer: Clusterer, limit: number): Promise<number> {
    const stale = await this.staleUnder(clusterer, limit);
    for (const key of stale) {
      await inTurn(this.db, 'history', async (db) => {
        const row = await db
          .updateTable('pipelines')
          .set({ cluster_version: clusterer.version })
          .where((each) => each.and(key))
          .returning('record')
          .executeTakeFirst();
        const rows = await db
          .selectFrom('test_failures')
          .select(['record', 'sameness'])
          .where((each) => each.and(key))
          .orderBy('position')
          .execute();
        if (!row || rows.length === 0) return;
        const pipeline: IngestedPipeline = JSON.parse(row.record);
        const stored = rows.map(({ record }): IngestedFailure => JSON.parse(record));
        const { failures } = await withReportMessages(db, pipeline, stored, clusterer);
        const hits = hitsOf(pipeline, failures, clusterer);
        for (const [position, failure] of failures.entries()) {
          const sameness = reasonKeyOf(failure, clusterer);
          if (sameness !== rows[position]?.sameness || failure !== stored[position])
            await db
              .updateTable('test_failures')
              .set({ sameness, record: JSON.stringify(failure) })
              .where((each) => each.and({ ...key, position }))
              .execute();
        }
        await deleteHits(db, pipeline.createdAt, pipeline.id);
        await writeHits(db, pipeline, hits);
      });
    }
    return stale.length;
  }

  /** Forgets up to `limit` pipelines from before this UTC day. Returns how many. */
  async forgetBefore(day: number, limit: number): Promise<number> {
    const old = await this.db
      .selectFrom('pipelines')
      .select(['project_id', 'pipeline_id', 'at'])
      .where('at', '<', day * DAY)
      .orderBy('at')
      .limit(limit)
      .execute();
    for (const { at, ...key } of old) {
      await inTurn(this.db, 'history', async (db) => {
        await db
          .deleteFrom('pipelines')
          .where((row) => row.and(key))
          .execute();
        await db.deleteFrom('variant_runs').where('at', '=', at).where('pipeline_id', '=', key.pipeline_id).execute();
        await deleteFailures(db, { ...key, at });
      });
    }
    if (old.length < limit) await inTurn(this.db, 'history', (db) => forgetLeftovers(db, day));
    return old.length;
  }
}

async function deleteFailures(
  db: Database,
  { at, ...key }: Pick<Tables['pipelines'], 'project_id' | 'pipeline_id' | 'at'>,
): Promise<void> {
  await db
    .deleteFrom('test_failures')
    .where((row) => row.and(key))
    .execute();
  await deleteHits(db, at, key.pipeline_id);
}

async function forgetLeftovers(db: Database, day: number): Promise<void> {
  await db
    .deleteFrom('test_sets')
    .where('used_at', '<', day * DAY)
    .execute();
  await db
    .deleteFrom('report_messages')
    .where('at', '<', day * DAY)
    .execute();
  await db.deleteFrom('cluster_days').where('day', '<', day).execute();
  await sql`delete from clusters where id in (
    select id from clusters except select cluster_id from cluster_days where failures > 0
  )`.execute(db);
  await sql`delete from test_files where cluster_id not in (select id from clusters)`.execute(db);
}

function failureRow(
  pipeline: IngestedPipeline,
  failure: IngestedFailure,
  position: number,
  clusterer: Clusterer,
): Tables['test_failures'] {
  return {
    project_id: pipeline.projectId,
    pipeline_id: pipeline.id,
    position,
    job_id: failure.job.id,
    test_key: testKey(pipeline.projectId, failure),
    at: pipeline.createdAt,
    branch: pipeline.branch,
    merge_request: pipeline.mergeRequest?.iid ?? null,
    blocked: Number(failure.inPipeline.blocked),
    sameness: reasonKeyOf(failure, clusterer),
    record: JSON.stringify(failure),
  };
}

/** A reason too generic to have a cluster is like no other job's, but a test that fails with it is still that test. */
function reasonKeyOf(failure: IngestedFailure, clusterer: Clusterer): number {
  const ids = clusterer.reasonClustersOf(failure).map(({ id }) => id);
  return indexKey(ids.length === 0 && failure.origin === 'job' ? `job ${failure.job.id}` : ids.join());
}
