import { sql } from 'kysely';
import { groupedBy } from '../../model/grouped.js';
import type { Redacted } from '../../model/redacted.js';
import type { Instant } from '../../model/time.js';
import { variantHash, withoutShard } from '../../model/variant.js';
import { hasPassed } from '../../pipelines/record.js';
import { inBatches } from '../../store/batches.js';
import type { Database } from '../../store/tables.js';
import { testCluster } from '../clusters/test-cluster.js';
import type { IngestedFailure, IngestedPipeline, StoredFailure } from '../types.js';
import { hitsOfCluster } from './hit-sources.js';
import { runKey, testKey } from './keys.js';
import { decodeTestSet } from './write-runs.js';

/** A large suite's list of passed tests takes a megabyte. */
const SETS_AT_A_TIME = 20;

export interface TestRef {
  projectId: number;
  testId: Redacted;
}

/** A run of a job in which the test has failed at some time. */
export interface JobRun {
  pipeline: IngestedPipeline;
  /** Without its shard. */
  job: string;
  /** By the job's report or, without one, because the job passed. */
  testPassed: boolean;
  /** The job's report lists it as passed. */
  reported: boolean;
}

/** Reads one test's failures and passes back. */
export class TestRuns {
  constructor(private readonly db: Database) {}

  /** Oldest first, in green jobs too. */
  async failures({ projectId, testId }: TestRef, since: Instant): Promise<StoredFailure[]> {
    const hits = hitsOfCluster(testCluster(testId).id, { since, projectIds: [projectId] }, sql`at, variants`);
    const { rows } = await sql<{ at: Instant; variants: string }>`select * from ${hits} order by at`.execute(this.db);
    const jobs = new Set(
      [...new Set(rows.map(({ variants }) => variants))].flatMap((text): Redacted[] => JSON.parse(text)),
    );
    const keys = [...jobs].map((name) => testKey(projectId, { testId, job: { name } }));
    const found: StoredFailure[] = [];
    for (const times of inBatches([...new Set(rows.map(({ at }) => at))])) {
      const failures = await this.db
        .selectFrom('test_failures as failed')
        .innerJoin('pipelines', (join) =>
          join
            .onRef('pipelines.project_id', '=', 'failed.project_id')
            .onRef('pipelines.pipeline_id', '=', 'failed.pipeline_id'),
        )
        .select(['pipelines.record as pipeline', 'failed.record as failure', 'position'])
        .where('failed.at', 'in', times)
        .where('test_key', 'in', keys)
        .orderBy('failed.at')
        .orderBy('position')
        .execute();
      for (const { pipeline, failure, position } of failures)
        found.push({ pipeline: JSON.parse(pipeline), failure: JSON.parse(failure), position });
    }
    return found;
  }

  /** The runs of the jobs in which these failures of one test happened, on their branches and in merge requests to them. */
  async around(failures: StoredFailure[], since: Instant): Promise<JobRun[]> {
    const [first] = failures;
    if (!first) return [];
    const byJob = groupedBy(failures, ({ pipeline, failure }) => `${pipeline.branch} ${failure.job.name}`);
    const jobs = new Map(
      [...byJob.values()].map(
        ([
          {
            pipeline,
            failure: { job },
          },
        ]) => [runKey(pipeline, variantHash(job.name)), withoutShard(job.name)],
      ),
    );
    const rows = await this.db
      .selectFrom('variant_runs as ran')
      .innerJoin('pipelines', (join) =>
        join.on('project_id', '=', first.pipeline.projectId).onRef('pipelines.pipeline_id', '=', 'ran.pipeline_id'),
      )
      .select(['record', 'run_key', 'passed', 'test_set'])
      .where('ran.at', '>=', since)
      .where('run_key', 'in', [...jobs.keys()])
      .execute();
    const reported = failures.findLast(({ failure }) => failure.origin === 'report')?.failure;
    const setIds = [...groupedBy(rows, ({ test_set }) => test_set).keys()].filter((id) => id !== null);
    const passedIn = await this.#setsWith(reported ?? first.failure, setIds);
    return rows.map(({ record, run_key, passed, test_set }) => ({
      pipeline: JSON.parse(record),
      job: jobs.get(run_key) ?? '',
      reported: test_set !== null && passedIn.has(test_set),
      // A name from a log may not be the report's.
      testPassed: (test_set !== null && passedIn.has(test_set)) || (passed === 1 && !(reported && test_set)),
    }));
  }

  async #setsWith({ testHash }: IngestedFailure, ids: string[]): Promise<Set<string>> {
    const found = new Set<string>();
    for (let start = 0; start < ids.length; start += SETS_AT_A_TIME) {
      const some = ids.slice(start, start + SETS_AT_A_TIME);
      for (const { id, hashes } of await this.db.selectFrom('test_sets').selectAll().where('id', 'in', some).execute())
        if (hasPassed({ passedTests: decodeTestSet(hashes) }, testHash)) found.add(id);
    }
    return found;
  }
}
