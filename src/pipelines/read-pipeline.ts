import pLimit from 'p-limit';
import type { Config } from '../config/schema.js';
import type { GitLab } from '../gitlab/gitlab.js';
import type { GitLabReader } from '../gitlab/reader.js';
import { compileMasks } from '../logs/masks.js';
import { groupedBy } from '../model/grouped.js';
import { type FailedJob, type Job, newestAttempts, type Project } from '../model/pipeline.js';
import { type FailedTest, type TestResults, testHashesOf } from '../model/test-identity.js';
import { shardOf, withoutShard } from '../model/variant.js';
import type { Logger } from '../telemetry/logger.js';
import { digestOf, failuresOf } from './failures.js';
import type { LogReader } from './log-reader.js';
import { settledByLog, shareOut, suiteOf } from './match-tests.js';
import { ownReport } from './own-report.js';
import type { Attempt, LogFacts, PipelineRecord } from './record.js';

// Few, so that the history of a large pipeline cannot keep a new incident waiting for its logs.
const PARALLEL = { logs: 10, failures: 10, everything: 2 };
/** Before 19.4, GitLab sends a job's whole archive in place of its JUnit files. Beyond this size they are read only if needed. */
const SMALL_ARCHIVE = 5 * 2 ** 20;
/** With more failed jobs than this, too, each job's files are read only if needed. */
const FEW_JOBS = 20;

export interface PipelineSources {
  config: Config;
  gitlab: GitLab;
  logs: LogReader;
  log: Logger;
  /** Verdicts that a thread's marker holds, by job id, which spare a download where there is no database. */
  recalled?: ReadonlyMap<number, LogFacts>;
}

export interface PipelineJobs {
  project: Project;
  pipelineId: number;
  jobs: Job[];
  /** The failed attempts to read. Others are left out of the record. */
  failedJobs: FailedJob[];
}

/** `logs` reads no test results. `failures` reads those of failed jobs, and `everything` also those of jobs that passed. */
type Depth = keyof typeof PARALLEL;

/** The one place where jobs, logs and test reports become failures and passes. */
export async function readPipeline(
  sources: PipelineSources,
  reader: GitLabReader,
  { project, pipelineId, jobs, failedJobs }: PipelineJobs,
  depth: Depth,
): Promise<PipelineRecord> {
  const { config, gitlab, log } = sources;
  const limit = pLimit(PARALLEL[depth]);
  const failed = await Promise.all(failedJobs.map((each) => limit(readLog, sources, reader, each)));
  const passed = jobs.filter(({ status }) => status === 'success').map((job) => ({ job, failed: null }));
  const finished = [...failed, ...passed].sort((a, b) => a.job.id - b.job.id);

  const readsTests = depth === 'everything' || (depth === 'failures' && failed.some(mayHaveTests));
  const report = readsTests ? await ownReport(reader, project, pipelineId) : null;
  for (const problem of depth === 'everything' ? (report?.problems ?? []) : [])
    log.warn(`The test report of pipeline ${pipelineId} ${problem}`);
  const suites = report?.suites ?? new Map<string, TestResults>();
  const shares = shareOut(finished, suites);

  const junitOf = (job: Job) => reader.junit(project, job, config.history.junitPaths, (message) => log.warn(message));
  const filesOfPassed = (job: Job) => (depth === 'everything' && hasSmallJUnit(job) ? junitOf(job) : null);
  const filesOfFailed = async (job: Job, hasRun: boolean, share?: TestResults, merged?: TestResults) => {
    if (!readsTests || !hasRun) return null;
    if (!share || share.failed.some((test) => isDoubtful(test, merged))) return junitOf(job);
    const files = hasSmallJUnit(job) && failedJobs.length <= FEW_JOBS ? await junitOf(job) : null;
    return files && holdsAll(files, share) ? files : null;
  };

  const wording = { mask: compileMasks(config.history.masks), redact: gitlab.redact, projectPath: project.path };
  const read = async ({ job, failed }: ReadJob): Promise<Attempt> => {
    const share = shares.get(job);
    const merged = suiteOf(job.name, suites);
    const files = await (failed ? filesOfFailed(job, failed.hasLog, share, merged) : filesOfPassed(job));
    const suite = files ?? merged;
    const verdict = failed?.verdict ?? null;
    const reported = files?.failed ?? settledByLog(share?.failed ?? [], merged, verdict, gitlab.redact);
    // GitLab's report takes a disabled test for a pass. But only it has the passes of every shard.
    const results = shardOf(job.name) || files?.incomplete ? (share ?? files) : (files ?? share);
    return {
      job,
      failed,
      ...failuresOf({ verdict, reported, suite }, wording),
      ...(failed && files?.incomplete && { partial: true }),
      ...(verdict?.failures && { ending: (verdict.ending ?? []).map((line) => digestOf(wording.mask(line))) }),
      passedTests: results ? testHashesOf([results.passed]) : null,
    };
  };
  return { attempts: withoutNamesakes(await Promise.all(finished.map((each) => limit(read, each)))) };
}

type ReadJob = Pick<Attempt, 'job' | 'failed'>;

async function readLog(sources: PipelineSources, reader: GitLabReader, failedJob: FailedJob): Promise<ReadJob> {
  const { job, hasLog, retry } = failedJob;
  const inMarker = sources.recalled?.get(job.id);
  // The database has the whole verdict, with each test's own error.
  const recalled = inMarker && ((await sources.logs.recall(job.id)) ?? inMarker);
  if (!recalled) reader.spend();
  const { log, verdict } = recalled ? { log: 'read' as const, verdict: recalled } : await sources.logs.read(failedJob);
  return { job, failed: { hasLog, retry, log, verdict } };
}

function hasSmallJUnit({ artifacts }: Job): boolean {
  return 'junit' in artifacts && (artifacts.archive ?? 0) <= SMALL_ARCHIVE;
}

function mayHaveTests({ job, failed }: ReadJob): boolean {
  const family = failed?.hasLog ? failed.verdict.family : null;
  return family === 'test' || family === 'unknown' || 'junit' in job.artifacts;
}

/** GitLab's report loses the order of a test's results and the `message` of a failure. The job's own files have both. */
function isDoubtful({ key, message }: FailedTest, suite: TestResults | undefined): boolean {
  return !message || Boolean(suite?.passed.has(key));
}

/** An archive may hold only some of the job's reports. */
function holdsAll(files: TestResults, share: TestResults): boolean {
  const keys = new Set(files.failed.map(({ key }) => key));
  return share.failed.every(({ key }) => keys.has(key));
}

/** A test that failed its job has not passed, though another test of that name did, in this shard or another. */
function withoutNamesakes(attempts: Attempt[]): Attempt[] {
  const newest = new Set(newestAttempts(attempts.map(({ job }) => job)));
  const failing = attempts.filter(({ job, failed }) => failed && newest.has(job));
  const byJob = groupedBy(failing, ({ job }) => withoutShard(job.name));
  return attempts.map((attempt) => {
    const { job, passedTests } = attempt;
    const shards = passedTests?.length && newest.has(job) ? byJob.get(withoutShard(job.name)) : undefined;
    if (!shards || !passedTests) return attempt;
    const lasting = shards.flatMap(({ failures }) => failures.filter(({ passedOnRerun }) => !passedOnRerun));
    const hashes = new Set(lasting.map(({ test }) => test?.hash));
    return { ...attempt, passedTests: passedTests.filter((hash) => !hashes.has(hash)) };
  });
}
