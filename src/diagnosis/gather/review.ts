import { findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { lastPipelines } from '../../gitlab/last-pipelines.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Scope } from '../../gitlab/scope.js';
import type { ReportedProject } from '../../gitlab/test-reports/test-reports.js';
import type { MergeRequest } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import type { PipelineRef } from '../../model/pipeline.js';
import { isBlocked, type Job, mergeRequestOfRef, type Pipeline } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import { suiteOf } from '../../pipelines/match-tests.js';
import { attemptsAt, statusAt, wasUnfinished } from '../judge/before-merge.js';
import { shardsOf } from '../judge/job-outcome.js';
import type { Examiner } from '../judge/suspects/examine.js';
import { type Related, relatedChange } from '../judge/suspects/related.js';
import { type MissingData, NO_REVIEW, type Review } from '../suspects.js';
import { changesIn, type LandedChange } from './changes.js';
import type { Repository } from './ranges.js';

const CHILD_PIPELINES = 6;
/** Of two pipelines for one commit. A job did not run only if it ran in neither. */
const MOST_TELLING = ['passed', 'allowed_to_fail', 'test_not_run', 'not_green', 'unknown', 'job_not_run'];

export interface ReviewContext extends Repository {
  scope: Scope;
  branch: string;
  jobName: string;
  /** The failing tests, as the test report knows them. */
  testKeys: string[];
  examiner: Examiner;
  missing: Set<MissingData>;
}

/** Why the change's pipeline did not catch the failure, going by the last ones that were created before it was merged. */
export async function reviewOf(context: ReviewContext, landed: LandedChange): Promise<Review> {
  const { reader, project } = context;
  const { request } = landed;
  if (!request) return { ...NO_REVIEW, kind: 'pushed' };
  const pipelines = await unlessDenied(reader.mergeRequestPipelines(project.id, request.iid));
  if (!pipelines) return withMissing(context, 'review');
  const inTime = pipelines.filter(({ createdAt }) => createdAt <= (request.mergedAt ?? 0));
  const reviews: Review[] = [];
  for (const pipeline of await lastPipelines(reader, project.id, inTime))
    reviews.push(await reviewOfPipeline(context, landed, request, pipeline));
  const rankOf = ({ kind, status }: Review): number => (status === 'failed' ? -1 : MOST_TELLING.indexOf(kind));
  const [review] = reviews.sort((a, b) => rankOf(a) - rankOf(b));
  // GitLab lists nothing for a fork that is private or gone, whatever ran there.
  return review ?? (request.fromFork ? withMissing(context, 'fork_pipeline') : { ...NO_REVIEW, kind: 'no_pipeline' });
}

function withMissing({ missing }: ReviewContext, what: MissingData): Review {
  missing.add(what);
  return NO_REVIEW;
}

async function reviewOfPipeline(
  context: ReviewContext,
  landed: LandedChange,
  request: MergeRequest,
  last: Pipeline,
): Promise<Review> {
  const { reader, project } = context;
  const mergedAt = request.mergedAt ?? 0;
  const review = {
    ...NO_REVIEW,
    pipeline: { id: last.id, url: last.url || `${project.url}/-/pipelines/${last.id}` },
  };
  const notGreen = (status: string): Review => ({ ...review, kind: 'not_green', status });
  const projectId = await projectIdOf(context, last);
  if (projectId === null)
    return last.status === 'success' || isBlocked(last.status)
      ? withMissing(context, 'fork_pipeline')
      : notGreen(last.status);
  const tested = { projectId, pipelineId: last.id };
  const status = statusAt(mergedAt, last.status, await reader.jobs(tested));
  if (status !== 'success' && status !== 'running') return notGreen(status);

  const shards = await findJob(reader, tested, context.jobName, mergedAt);
  if (!shards) return withMissing(context, 'review');
  const ran = shards.filter((job) => job.status === 'success' || job.status === 'failed');
  if (shards.some((job) => wasUnfinished(mergedAt, job)) || (ran.length === 0 && status === 'running'))
    return notGreen('running');
  if (ran.length === 0) return { ...review, kind: 'job_not_run' };
  if (ran.some((job) => job.status === 'failed')) return { ...review, kind: 'allowed_to_fail' };

  const between = await mergedBetween(context, landed, request, last);
  const testPassed = await didTestPass(reader, { ...context.project, id: projectId }, ran, context.testKeys);
  // A test that the other merge request brought could not have run.
  if (testPassed === false && !between?.bringsTheTest) return { ...review, kind: 'test_not_run' };
  return { ...review, kind: 'passed', mergedBetween: between?.change ?? null, ...(testPassed && { testPassed }) };
}

/** Where a merge request's pipeline ran, which may be a fork. Null if the bot may not read that project. */
async function projectIdOf({ scope, project }: ReviewContext, { projectId, url }: Pipeline): Promise<number | null> {
  const [link] = findCiLinks(url, await scope.addresses());
  if (projectId === project.id || (projectId === null && !link)) return project.id;
  const other = await scope.locate({ id: projectId, path: link?.projectPath ?? null });
  return typeof other === 'string' ? null : other.id;
}

/** The job's shards at the merge, in the pipeline or its children. Null if it may be somewhere that was not read. */
async function findJob(
  reader: GitLabReader,
  { projectId, pipelineId }: PipelineRef,
  jobName: string,
  mergedAt: Instant,
): Promise<Job[] | null> {
  const pipelines = [pipelineId];
  for (const [index, id] of pipelines.entries()) {
    if (index > CHILD_PIPELINES) return null;
    const shards = attemptsAt(mergedAt, shardsOf(jobName, await reader.jobs({ projectId, pipelineId: id })));
    if (shards.some(({ status }) => !isBlocked(status) && status !== 'skipped')) return shards;
    for (const { downstream } of (await unlessDenied(reader.bridges({ projectId, pipelineId: id }))) ?? []) {
      if (downstream && (downstream.projectId ?? projectId) === projectId) pipelines.push(downstream.id);
    }
  }
  return [];
}

/** Null without a test report. */
async function didTestPass(
  reader: GitLabReader,
  project: ReportedProject,
  [job]: Job[],
  testKeys: string[],
): Promise<boolean | null> {
  if (!job || testKeys.length === 0) return null;
  const suite = suiteOf(job.name, (await reader.testReport(project, job.pipelineId)).suites);
  return suite ? testKeys.some((key) => suite.passed.has(key)) : null;
}

async function mergedBetween(
  context: ReviewContext,
  landed: LandedChange,
  request: MergeRequest,
  pipeline: Pipeline,
): Promise<{ change: NonNullable<Review['mergedBetween']>; bringsTheTest: boolean } | null> {
  const { reader, project, branch, examiner } = context;
  const mode = mergeRequestOfRef(pipeline.ref)?.mode;
  // A train tests the change on top of everything that merges before it.
  if (mode === 'train') return null;
  const base =
    mode === 'merged_result'
      ? await firstParentOfMerge(context, pipeline.sha)
      : await branchPoint(context, request, pipeline.sha);
  if (!base) context.missing.add('tested_base');
  if (!base || !landed.before || base === landed.before) return null;

  const related = (diffs: FileDiff[]): Related | null => relatedChange(examiner, landed.diffs, diffs);
  const relevance = (diffs: FileDiff[]): number => related(diffs)?.weight ?? 0;
  if (relevance((await reader.compare(project.id, base, landed.before)).diffs) === 0) return null;

  const { landed: others } = await changesIn({ reader, project, branch, from: base, to: landed.before }, relevance);
  const other = others
    .filter(({ change }) => change.url !== landed.change.url)
    .sort((a, b) => relevance(a.diffs) - relevance(b.diffs))
    .at(-1);
  const relation = other && related(other.diffs);
  if (!other || !relation) return null;
  return {
    change: { ...other.change, file: relation.file, exactBase: mode === 'merged_result' },
    bringsTheTest: relation.isNamed,
  };
}

/** A merged-result commit's parents are the target, then the source. */
async function firstParentOfMerge({ reader, project }: Repository, sha: string): Promise<string | null> {
  const [target, source] = (await unlessDenied(reader.commit(project.id, sha)))?.parents ?? [];
  return target && source ? target : null;
}

/** Known only if the pipeline tested the very commit that the merge request's final diff ends in. */
async function branchPoint(
  { reader, project }: Repository,
  { iid }: MergeRequest,
  sha: string,
): Promise<string | null> {
  const diff = (await unlessDenied(reader.mergeRequest(project.id, iid)))?.diff;
  return diff?.head === sha ? diff.base : null;
}
