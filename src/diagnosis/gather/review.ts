import { unlessDenied } from '../../gitlab/errors.js';
import type { ProjectReader } from '../../gitlab/project-reader.js';
import { suiteOf } from '../../history/records/attempt-results.js';
import type { MergeRequest } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import { type Job, mergeRequestOfRef, type Pipeline } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import { attemptsAt, statusAt, wasUnfinished } from '../judge/before-merge.js';
import { shardsOf } from '../judge/job-outcome.js';
import type { Examiner } from '../judge/suspects/examine.js';
import { type Related, relatedChange } from '../judge/suspects/related.js';
import { type MissingData, NO_REVIEW, type Review } from '../suspects.js';
import { changesBetween, type LandedChange } from './changes.js';

const CHILD_PIPELINES = 6;

export interface ReviewInquiry {
  reader: ProjectReader;
  /** The reader of another project, or null if the bot may not read it. */
  readerOf: (pipeline: Pipeline) => Promise<ProjectReader | null>;
  branch: string;
  jobName: string;
  /** The failing tests, as the test report knows them. */
  testKeys: string[];
  examiner: Examiner;
  missing: Set<MissingData>;
}

/** Why the change's pipeline did not catch the failure, going by the last one that was created before it was merged. */
export async function reviewOf(inquiry: ReviewInquiry, landed: LandedChange): Promise<Review> {
  const { request } = landed;
  if (!request) return { ...NO_REVIEW, kind: 'pushed' };
  const lacking = (what: MissingData): Review => {
    inquiry.missing.add(what);
    return NO_REVIEW;
  };

  const mergedAt = request.mergedAt ?? 0;
  const pipelines = await unlessDenied(inquiry.reader.mergeRequestPipelines(request.iid));
  if (!pipelines) return lacking('review');
  const [last] = pipelines
    .filter(({ createdAt }) => createdAt <= mergedAt)
    .sort((a, b) => b.createdAt - a.createdAt || b.id - a.id);
  // GitLab lists nothing for a fork that is private or gone, whatever ran there.
  if (!last) return request.fromFork ? lacking('fork_pipeline') : { ...NO_REVIEW, kind: 'no_pipeline' };

  const review = {
    ...NO_REVIEW,
    pipeline: { id: last.id, url: last.url || `${inquiry.reader.project.url}/-/pipelines/${last.id}` },
  };
  const notGreen = (status: string): Review => ({ ...review, kind: 'not_green', status });
  const reader = await inquiry.readerOf(last);
  if (!reader) return ['success', 'manual'].includes(last.status) ? lacking('fork_pipeline') : notGreen(last.status);
  const status = statusAt(mergedAt, last.status, await reader.jobs(last.id));
  if (status !== 'success' && status !== 'running') return notGreen(status);

  const shards = await findJob(reader, last.id, inquiry.jobName, mergedAt);
  if (!shards) return lacking('review');
  const ran = shards.filter((job) => job.status === 'success' || job.status === 'failed');
  if (shards.some((job) => wasUnfinished(mergedAt, job)) || (ran.length === 0 && status === 'running'))
    return notGreen('running');
  if (ran.length === 0) return { ...review, kind: 'job_not_run' };
  if (ran.some((job) => job.status === 'failed')) return { ...review, kind: 'allowed_to_fail' };

  const between = await mergedBetween(inquiry, landed, request, last);
  const testPassed = await didTestPass(reader, ran, inquiry.testKeys);
  // A test that the other merge request brought could not have run.
  if (testPassed === false && !between?.bringsTheTest) return { ...review, kind: 'test_not_run' };
  return { ...review, kind: 'passed', mergedBetween: between?.change ?? null, ...(testPassed && { testPassed }) };
}

/** The job's shards at the merge, in the pipeline or its children. Null if it may be somewhere that was not read. */
async function findJob(
  reader: ProjectReader,
  pipelineId: number,
  jobName: string,
  mergedAt: Instant,
): Promise<Job[] | null> {
  const pipelines = [pipelineId];
  for (const [index, id] of pipelines.entries()) {
    if (index > CHILD_PIPELINES) return null;
    const shards = attemptsAt(mergedAt, shardsOf(jobName, await reader.jobs(id)));
    if (shards.some(({ status }) => status !== 'manual' && status !== 'skipped')) return shards;
    for (const { downstream } of (await unlessDenied(reader.bridges(id))) ?? []) {
      if (downstream && (downstream.projectId ?? reader.project.id) === reader.project.id)
        pipelines.push(downstream.id);
    }
  }
  return [];
}

/** Null without a test report. */
async function didTestPass(reader: ProjectReader, [job]: Job[], testKeys: string[]): Promise<boolean | null> {
  const suite = job && testKeys.length > 0 ? suiteOf(job.name, await reader.testReport(job.pipelineId)) : undefined;
  return suite ? testKeys.some((key) => suite.passed.has(key)) : null;
}

async function mergedBetween(
  inquiry: ReviewInquiry,
  landed: LandedChange,
  request: MergeRequest,
  pipeline: Pipeline,
): Promise<{ change: NonNullable<Review['mergedBetween']>; bringsTheTest: boolean } | null> {
  const { reader, examiner } = inquiry;
  const mode = mergeRequestOfRef(pipeline.ref)?.mode;
  // A train tests the change on top of everything that merges before it.
  if (mode === 'train') return null;
  const base =
    mode === 'merged_result'
      ? await firstParentOfMerge(reader, pipeline.sha)
      : await branchPoint(reader, request, pipeline.sha);
  if (!base) inquiry.missing.add('tested_base');
  if (!base || !landed.before || base === landed.before) return null;

  const related = (diffs: FileDiff[]): Related | null => relatedChange(examiner, landed.diffs, diffs);
  const relevance = (diffs: FileDiff[]): number => related(diffs)?.weight ?? 0;
  if (relevance((await reader.compare(base, landed.before)).diffs) === 0) return null;

  const { landed: others } = await changesBetween(reader, inquiry.branch, base, landed.before, relevance);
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
async function firstParentOfMerge(reader: ProjectReader, sha: string): Promise<string | null> {
  const [target, source] = (await unlessDenied(reader.commit(sha)))?.parents ?? [];
  return target && source ? target : null;
}

/** Known only if the pipeline tested the very commit that the merge request's final diff ends in. */
async function branchPoint(reader: ProjectReader, { iid }: MergeRequest, sha: string): Promise<string | null> {
  const diff = (await unlessDenied(reader.mergeRequest(iid)))?.diff;
  return diff?.head === sha ? diff.base : null;
}
