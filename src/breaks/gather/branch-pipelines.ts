import { hash } from 'node:crypto';
import type { UpdateQueryBuilder } from 'kysely';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { NO_END } from '../../history/red-hours.js';
import { sum } from '../../model/sum.js';
import type { Instant } from '../../model/time.js';
import { inBatches } from '../../store/batches.js';
import { insertRows } from '../../store/insert-rows.js';
import type { Database, Tables } from '../../store/tables.js';
import type { Branch, BranchPipeline } from '../timeline/branch-pipeline.js';

/** How many of a branch's pipelines make up its timeline. */
const WINDOW = 1000;

/** Narrows the window around a pipeline: so many up to it, and the later ones that were created by then. */
export interface Reach {
  earlier: number;
  until: Instant;
}

export interface StoredPipeline {
  pipeline: BranchPipeline;
  /** How many events have been about it, and how many of them came before it was read. */
  events: number;
  seen: number;
}

/** Enough of a pipeline to tell whether a test's flakiness depends on it. */
export interface PipelineOutline extends Pick<BranchPipeline, 'id' | 'sha' | 'source' | 'createdAt'> {
  digest: string;
  /** A failed job was run again. */
  retried: boolean;
  failedTests: { job: string; ids: string[] }[];
}

type StoredVersion = Pick<PipelineOutline, 'id' | 'digest'>;

function outlineOf({ id, sha, source, createdAt, failed }: BranchPipeline, digest: string): PipelineOutline {
  return {
    ...{ id, sha, source, createdAt, digest },
    retried: Object.values(failed).some(({ attempts }) => attempts.some(({ retry }) => retry !== null)),
    failedTests: Object.entries(failed).map(([job, { attempts }]) => ({
      job,
      ids: attempts.flatMap(({ failures }) => failures.flatMap(({ test }) => test?.id ?? [])),
    })),
  };
}

/** The pipelines that timelines are made of, kept so that each is read from GitLab once. */
export class BranchPipelines {
  readonly #parsed = new LRUCache<string, BranchPipeline>({ maxSize: 20_000_000 });
  readonly #outlines = new LRUCache<string, PipelineOutline>({
    maxSize: 200_000,
    sizeCalculation: ({ failedTests }) => 1 + sum(failedTests.map(({ ids }) => ids.length)),
  });

  constructor(private readonly db: Database) {}

  /** The newest or, for a pipeline of the past, those around it. */
  async of(branch: Branch, around?: number, reach?: Reach): Promise<StoredPipeline[]> {
    const rows = await this.#window(branch, around, reach);
    const pipelines = new Map((await this.read(branch, rows)).map((pipeline) => [pipeline.id, pipeline]));
    return rows.flatMap(({ id, events, seen }) => {
      const pipeline = pipelines.get(id);
      return pipeline ? [{ pipeline, events, seen }] : [];
    });
  }

  /** Of the newest. Each version of a pipeline is read for this once. */
  async outlines(branch: Branch): Promise<PipelineOutline[]> {
    const rows = await this.#window(branch);
    const known = rows.flatMap(({ digest }) => this.#outlines.get(digest) ?? []);
    const made: PipelineOutline[] = [];
    const unknown = rows.filter(({ digest }) => !this.#outlines.has(digest));
    for (const [digest, pipeline] of await this.#byDigest(branch, unknown)) made.push(outlineOf(pipeline, digest));
    for (const outline of made) this.#outlines.set(outline.digest, outline);
    return [...known, ...made];
  }

  async read(branch: Branch, versions: StoredVersion[]): Promise<BranchPipeline[]> {
    return [...(await this.#byDigest(branch, versions)).values()];
  }

  async #window(
    { projectId, ref }: Branch,
    around?: number,
    reach?: Reach,
  ): Promise<(StoredVersion & Omit<StoredPipeline, 'pipeline'>)[]> {
    const index = this.db
      .selectFrom('branch_pipelines')
      .select(['pipeline_id as id', 'digest', 'events', 'seen'])
      .where('project_id', '=', projectId)
      .where('branch', '=', ref);
    const later =
      around === undefined
        ? []
        : await index
            .where('pipeline_id', '>', around)
            .where('at', '<=', reach?.until ?? NO_END)
            .orderBy('pipeline_id')
            .limit(WINDOW / 2)
            .execute();
    const earlier = await index
      .where('pipeline_id', '<=', around ?? Number.MAX_SAFE_INTEGER)
      .orderBy('pipeline_id', 'desc')
      .limit(reach?.earlier ?? WINDOW - later.length)
      .execute();
    return [...earlier, ...later];
  }

  async #byDigest({ projectId, ref }: Branch, versions: StoredVersion[]): Promise<Map<string, BranchPipeline>> {
    const pipelines = new Map<string, BranchPipeline>();
    const unparsed: number[] = [];
    for (const { id, digest } of versions) {
      const pipeline = this.#parsed.get(digest);
      if (pipeline) pipelines.set(digest, pipeline);
      else unparsed.push(id);
    }
    for (const ids of inBatches(unparsed)) {
      for (const { digest, record } of await this.db
        .selectFrom('branch_pipelines')
        .select(['digest', 'record'])
        .where((row) => row.and({ project_id: projectId, branch: ref }))
        .where('pipeline_id', 'in', ids)
        .execute()) {
        const pipeline: BranchPipeline = JSON.parse(record);
        this.#parsed.set(digest, pipeline, { size: record.length });
        pipelines.set(digest, pipeline);
      }
    }
    return pipelines;
  }

  async save({ projectId, ref }: Branch, pipeline: BranchPipeline, seen: number): Promise<void> {
    const record = JSON.stringify(pipeline);
    const failures = Object.values(pipeline.failed).flatMap(({ attempts }) =>
      attempts.map(({ job }) => job.finishedAt ?? pipeline.updatedAt),
    );
    const facts = {
      failed_at: Math.max(0, ...failures),
      running: Number(pipeline.running),
      seen,
      digest: hash('sha1', record),
      record,
    };
    await this.db
      .insertInto('branch_pipelines')
      .values({
        project_id: projectId,
        branch: ref,
        pipeline_id: pipeline.id,
        at: pipeline.createdAt,
        events: 0,
        ...facts,
      })
      .onConflict((conflict) => conflict.columns(['pipeline_id']).doUpdateSet(facts))
      .execute();
    const below = Object.values(pipeline.triggered).map(({ pipelineId }) => ({
      pipeline_id: pipelineId,
      top_pipeline_id: pipeline.id,
      at: pipeline.createdAt,
    }));
    await insertRows(this.db, 'triggered_pipelines', below, sql`on conflict do nothing`);
  }

  /** Has the pipeline, or the one that triggered it, read again. Returns the branch that it is on. */
  noteEvent(pipelineId: number, { onlyTriggered = false } = {}): Promise<Branch[]> {
    const top = sql<number>`coalesce((select top_pipeline_id from triggered_pipelines where pipeline_id = ${pipelineId}), ${onlyTriggered ? 0 : pipelineId})`;
    return this.#markStale().where('pipeline_id', '=', top).execute();
  }

  /** A job that ends does not always change its pipeline's entry in a listing. Returns their branches. */
  noteRunning(since: Instant): Promise<Branch[]> {
    return this.#markStale().where('running', '=', 1).where('at', '>=', since).execute();
  }

  failedSince(instant: Instant, until = Number.MAX_SAFE_INTEGER): Promise<Branch[]> {
    return this.db
      .selectFrom('branch_pipelines')
      .select(['project_id as projectId', 'branch as ref'])
      .where('failed_at', '>=', instant)
      .where('at', '<=', until)
      .distinct()
      .execute();
  }

  /** The project's branches that have had no pipeline since this one. */
  async endedBefore(projectId: number, pipelineId: number): Promise<Branch[]> {
    return this.db
      .selectFrom('branch_pipelines')
      .select(['project_id as projectId', 'branch as ref'])
      .where('project_id', '=', projectId)
      .groupBy(['project_id', 'branch'])
      .having(({ fn }) => fn.max('pipeline_id'), '<', pipelineId)
      .execute();
  }

  /** Its pipelines go last, so that a rename that was cut short is found again. */
  async rename({ projectId, ref }: Branch, name: string): Promise<void> {
    for (const table of ['red_spans', 'break_records', 'branch_pipelines'])
      await sql`update ${sql.table(table)} set branch = ${name} where project_id = ${projectId} and branch = ${ref}`.execute(
        this.db,
      );
  }

  /** A red branch on which nothing has run since keeps its pipelines, and so stays red. */
  async forgetBefore(instant: Instant): Promise<void> {
    await this.db.deleteFrom('triggered_pipelines').where('at', '<', instant).execute();
    await sql`
      delete from branch_pipelines where at < ${instant} and (project_id, branch) not in (
        select project_id, branch from break_records where ends_at = ${NO_END}
        except select project_id, branch from branch_pipelines where at >= ${instant}
      )`.execute(this.db);
  }

  #markStale(): UpdateQueryBuilder<Tables, 'branch_pipelines', 'branch_pipelines', Branch> {
    return this.db
      .updateTable('branch_pipelines')
      .set({ events: sql`events + 1` })
      .returning(['project_id as projectId', 'branch as ref']);
  }
}
