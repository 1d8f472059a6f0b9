import { sql } from 'kysely';
import type { PipelineRef } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import { variantHash } from '../../model/variant.js';
import { inBatches } from '../../store/batches.js';
import type { Database } from '../../store/tables.js';
import {
  type FailingVerdict,
  type PastRun,
  type RecentResults,
  recentResultsOf,
  windowStart,
} from '../records/recent-results.js';
import type { IngestedPipeline, StoredFailure } from '../types.js';
import { runKey, testKey } from './keys.js';
import { decodeTestSet } from './write-runs.js';

const PIPELINES_PER_READ = 200;
const FAILURES_PER_CHUNK = 2000;

interface Selection {
  jobId?: number;
  /** A position. */
  from?: number;
  positions?: number[];
  limit: number;
}

/** Reads stored failures back. */
export class FailureQueries {
  constructor(private readonly db: Database) {}

  /** Oldest first, in chunks, so that a million of them are never held at once. */
  async *since(instant: Instant): AsyncGenerator<StoredFailure[]> {
    let chunk: StoredFailure[] = [];
    for await (const pipeline of this.#pipelinesSince(instant)) {
      for (let from = 0, more = true; more; from += FAILURES_PER_CHUNK) {
        const failures = await this.#of(pipeline, { from, limit: FAILURES_PER_CHUNK });
        more = failures.length === FAILURES_PER_CHUNK;
        if (chunk.push(...failures) < FAILURES_PER_CHUNK) continue;
        yield chunk;
        chunk = [];
      }
    }
    if (chunk.length > 0) yield chunk;
  }

  async find(ref: PipelineRef, selection: Selection): Promise<StoredFailure[]> {
    const row = await this.db
      .selectFrom('pipelines')
      .select('record')
      .where('project_id', '=', ref.projectId)
      .where('pipeline_id', '=', ref.pipelineId)
      .executeTakeFirst();
    return row ? this.#of(JSON.parse(row.record), selection) : [];
  }

  /** In the order of the failures, which should be close together in time. */
  async recentResults(failures: StoredFailure[]): Promise<RecentResults[]> {
    if (failures.length === 0) return [];
    const from = windowStart(Math.min(...failures.map(({ pipeline }) => pipeline.createdAt)));
    const to = Math.max(...failures.map(({ pipeline }) => pipeline.finishedAt));
    const keyed = failures.map((stored) => ({
      stored,
      test: testKey(stored.pipeline.projectId, stored.failure),
      run: runKey(stored.pipeline, variantHash(stored.failure.job.name)),
    }));
    const verdicts = await this.#verdicts([...new Set(keyed.map(({ test }) => test))], from, to);
    const runs = await this.#runs([...new Set(keyed.map(({ run }) => run))], from, to);
    return keyed.map(({ stored, test, run }) => recentResultsOf(stored, verdicts.get(test) ?? [], runs.get(run) ?? []));
  }

  async *#pipelinesSince(instant: Instant): AsyncGenerator<IngestedPipeline> {
    for (let after = { at: instant, pipeline_id: 0 }; ; ) {
      const rows = await this.db
        .selectFrom('pipelines')
        .select(['at', 'pipeline_id', 'record'])
        .where(sql<boolean>`(at, pipeline_id) > (${after.at}, ${after.pipeline_id})`)
        .orderBy('at')
        .orderBy('pipeline_id')
        .limit(PIPELINES_PER_READ)
        .execute();
      for (const { record } of rows) yield JSON.parse(record);
      const last = rows.at(-1);
      if (!last) return;
      after = last;
    }
  }

  async #of(pipeline: IngestedPipeline, { jobId, from = 0, positions, limit }: Selection): Promise<StoredFailure[]> {
    const all = this.db
      .selectFrom('test_failures')
      .select(['position', 'record'])
      .where('project_id', '=', pipeline.projectId)
      .where('pipeline_id', '=', pipeline.id)
      .where('position', '>=', from)
      .$if(positions !== undefined, (query) => query.where('position', 'in', positions ?? []));
    const rows = await (jobId === undefined ? all : all.where('job_id', '=', jobId))
      .orderBy('position')
      .limit(limit)
      .execute();
    return rows.map(({ position, record }) => ({ pipeline, position, failure: JSON.parse(record) }));
  }

  async #verdicts(keys: number[], from: Instant, to: Instant): Promise<Map<number, FailingVerdict[]>> {
    const verdicts = new Map<number, FailingVerdict[]>(keys.map((key) => [key, []]));
    for (const batch of inBatches(keys)) {
      const rows = await this.db
        .selectFrom('test_failures')
        .select([
          'test_key',
          'pipeline_id as pipelineId',
          'position',
          'at',
          'branch',
          'merge_request as mergeRequest',
          'blocked',
          'sameness as reasonKey',
        ])
        .where('test_key', 'in', batch)
        .where('at', '>=', from)
        .where('at', '<=', to)
        .execute();
      for (const row of rows) verdicts.get(row.test_key)?.push({ ...row, blocked: row.blocked === 1 });
    }
    return verdicts;
  }

  async #runs(keys: number[], from: Instant, to: Instant): Promise<Map<number, PastRun[]>> {
    const runs = new Map<number, PastRun[]>(keys.map((key) => [key, []]));
    const sets = new Map<string | null, Uint32Array>();
    for (const batch of inBatches(keys)) {
      const rows = await this.db
        .selectFrom('variant_runs')
        .selectAll()
        .where('at', '>=', from)
        .where('at', '<=', to)
        .where('run_key', 'in', batch)
        .execute();
      const unread = [...new Set(rows.flatMap(({ test_set }) => (test_set && !sets.has(test_set) ? [test_set] : [])))];
      for (const ids of inBatches(unread)) {
        for (const { id, hashes } of await this.db.selectFrom('test_sets').selectAll().where('id', 'in', ids).execute())
          sets.set(id, decodeTestSet(hashes));
      }
      for (const row of rows) {
        runs.get(row.run_key)?.push({
          pipelineId: row.pipeline_id,
          at: row.at,
          passed: row.passed === 1,
          passedTests: sets.get(row.test_set) ?? null,
        });
      }
    }
    return runs;
  }
}
