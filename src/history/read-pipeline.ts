import pLimit from 'p-limit';
import { GitLabError, unlessDenied } from '../gitlab/errors.js';
import type { GitLabReader } from '../gitlab/reader.js';
import { isFinished, type Job, mergeRequestOfRef, type Pipeline, type Project } from '../model/pipeline.js';
import { DAY } from '../model/time.js';
import { type Attempt, suiteOf, testsInLog, withLoggedFailures, withReport } from './records/attempt-results.js';
import { parseCodeOwners } from './records/codeowners.js';
import { type PipelineResults, recordFailures, type TestedAttempt } from './records/record-failures.js';
import type { Sources } from './sources.js';
import type { IngestedPipeline } from './types.js';

// Few, so that a large pipeline cannot keep a new incident waiting for its logs.
const PARALLEL_LOGS = 2;
const CODEOWNERS_FILES = ['CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

export async function readPipelineRecord(
  { gitlab, config }: Sources,
  reader: GitLabReader,
  project: Project,
  pipeline: Pipeline,
): Promise<IngestedPipeline> {
  const { id, ref, sha, status, createdAt, updatedAt } = pipeline;
  const tested = mergeRequestOfRef(ref);
  const request = tested && (await unlessDenied(reader.mergeRequest(project.id, tested.iid)));
  const author = request?.author && (await gitlab.accounts.withBotFlag(request.author));
  return {
    projectId: project.id,
    projectPath: project.path,
    projectUrl: project.url,
    id,
    ref,
    sha,
    status,
    branch: request?.targetBranch ?? ref,
    onDefaultBranch: ref === project.defaultBranch,
    createdAt,
    updatedAt,
    finishedAt: pipeline.finishedAt ?? updatedAt,
    mergeRequest: tested && { ...tested, owner: author?.bot ? 'automation' : 'user' },
    triagers: config.triagers,
  };
}

/** The failures of a finished pipeline: from its test report, else each job's JUnit files, else its logs. */
export async function readPipelineResults(
  sources: Sources,
  reader: GitLabReader,
  project: Project,
  pipelineId: number,
): Promise<PipelineResults> {
  const { gitlab, config, log } = sources;
  const warn = (message: string): void => log.warn(message);
  const ref = { projectId: project.id, pipelineId };
  const [jobs, bridges, { suites: report, problems }] = await Promise.all([
    reader.jobs(ref),
    unlessDenied(reader.bridges(ref)),
    reader.testReport(ref),
  ]);
  for (const problem of problems) warn(`The test report of pipeline ${pipelineId} ${problem}`);
  // A trigger job's downstream pipeline is ingested on its own.
  const deadEnds = new Set<Job>(bridges?.filter((bridge) => !bridge.downstream));
  const finished = [...jobs, ...deadEnds]
    .filter(({ status }) => status === 'success' || status === 'failed')
    .sort((a, b) => a.id - b.id);

  const limit = pLimit(PARALLEL_LOGS);
  const read = async (job: Job): Promise<Attempt> => {
    const reading =
      job.status === 'failed' ? await sources.logs.read({ project, job, hasLog: !deadEnds.has(job) }) : null;
    if (reading?.log === 'unavailable') throw new GitLabError(`GitLab failed to send the log of job ${job.id}.`, null);
    return { job, verdict: reading?.verdict ?? null, results: null };
  };
  const settle = async (attempt: Attempt): Promise<TestedAttempt> => {
    const { job, verdict } = attempt;
    const results =
      attempt.results ??
      (verdict && (await gitlab.testReports.ofJob(project.id, job, config.history.junitPaths, warn)));
    if (results || !verdict) {
      const failed = results?.failed ?? [];
      const failedTests = verdict ? withLoggedFailures(failed, verdict, gitlab.redact) : failed;
      return { ...attempt, results, origin: 'report', failedTests };
    }
    const failedTests = testsInLog(verdict, suiteOf(job.name, report), gitlab.redact);
    return { ...attempt, origin: 'log', failedTests };
  };
  const attempts = withReport(await Promise.all(finished.map((job) => limit(read, job))), report);
  const tested = await Promise.all(attempts.map((attempt) => limit(settle, attempt)));

  const namesFiles = tested.some(({ failedTests }) => failedTests.some(({ file }) => file));
  return recordFailures(tested, namesFiles ? await codeOwnersOf(sources, project) : () => null);
}

export function codeOwnersOf({ gitlab, scope }: Sources, project: Project): Promise<(file: string) => string | null> {
  return scope.remembered(`codeowners ${project.id}`, async () => {
    for (const path of CODEOWNERS_FILES) {
      const text = await gitlab.repository.file(project.id, path, project.defaultBranch ?? 'HEAD');
      if (text !== null) return parseCodeOwners(text);
    }
    return () => null;
  });
}

export function belongsInHistory({ config, now }: Sources, pipeline: Pipeline): boolean {
  return (
    isFinished(pipeline.status) && !pipeline.tag && pipeline.createdAt >= now() - config.history.retentionDays * DAY
  );
}
