import { unlessDenied } from '../../gitlab/errors.js';
import type { ProjectReader } from '../../gitlab/project-reader.js';
import { newestAttempts, suiteOf } from '../../history/records/attempt-results.js';
import type { MergeRequest } from '../../model/change.js';
import { type Job, mergeRequestOfRef, type Pipeline } from '../../model/pipeline.js';
import { shardsOf } from '../judge/job-outcome.js';
import { areKindred, type Clues, scoreOf, tiesOf } from '../judge/ties.js';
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
  clues: Clues;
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
  if (last.status !== 'success') return { ...review, kind: 'not_green', status: last.status };
  const reader = await inquiry.readerOf(last);
  if (!reader) return lacking('fork_pipeline');
  const finishedAt = last.updatedAt > mergedAt ? (await reader.pipeline(last.id)).finishedAt : null;
  if (finishedAt !== null && finishedAt > mergedAt) return { ...review, kind: 'not_green', status: 'running' };

  const ran = await findJob(reader, last.id, inquiry.jobName);
  if (!ran) return lacking('review');
  if (ran.jobs.length === 0) return { ...review, kind: 'job_not_run' };
  if (ran.jobs.some(({ status }) => status === 'failed')) return { ...review, kind: 'allowed_to_fail' };

  const between = await mergedBetween(inquiry, landed, request, last);
  // A test that the other merge request brought could not have run.
  const skipped = !between?.bringsTheTest && (await testDidNotRun(reader, ran.jobs, inquiry.testKeys));
  return skipped
    ? { ...review, kind: 'test_not_run' }
    : { ...review, kind: 'passed', mergedBetween: between?.change ?? null };
}

/** The job's finished shards, in the pipeline or its children. Null if it may be somewhere that was not read. */
async function findJob(reader: ProjectReader, pipelineId: number, jobName: string): Promise<{ jobs: Job[] } | null> {
  const pipelines = [pipelineId];
  for (const [index, id] of pipelines.entries()) {
    if (index > CHILD_PIPELINES) return null;
    const jobs = newestAttempts(shardsOf(jobName, await reader.jobs(id))).filter(
      ({ status }) => status === 'success' || status === 'failed',
    );
    if (jobs.length > 0) return { jobs };
    for (const { downstream } of (await unlessDenied(reader.bridges(id))) ?? []) {
      if (downstream && (downstream.projectId ?? reader.project.id) === reader.project.id)
        pipelines.push(downstream.id);
    }
  }
  return { jobs: [] };
}

async function testDidNotRun(reader: ProjectReader, [job]: Job[], testKeys: string[]): Promise<boolean> {
  const suite = job && testKeys.length > 0 ? suiteOf(job.name, await reader.testReport(job.pipelineId)) : undefined;
  return suite !== undefined && !testKeys.some((key) => suite.passed.has(key));
}

async function mergedBetween(
  inquiry: ReviewInquiry,
  landed: LandedChange,
  request: MergeRequest,
  pipeline: Pipeline,
): Promise<{ change: NonNullable<Review['mergedBetween']>; bringsTheTest: boolean } | null> {
  const { reader, clues } = inquiry;
  const mode = mergeRequestOfRef(pipeline.ref)?.mode;
  // A train tests the change on top of everything that merges before it.
  if (mode === 'train') return null;
  const base =
    mode === 'merged_result'
      ? await firstParentOfMerge(reader, pipeline.sha)
      : await branchPoint(reader, request, pipeline.sha);
  if (!base) inquiry.missing.add('tested_base');
  if (!base || !landed.before || base === landed.before) return null;

  const ownTied = tiesOf(landed.files, clues).flatMap(({ file }) => file ?? []);
  const relatedIn = (files: string[]): string | undefined =>
    tiesOf(files, clues)[0]?.file ?? files.find((file) => ownTied.some((own) => areKindred(own, file)));
  const relevance = (files: string[]): number =>
    scoreOf(tiesOf(files, clues)) || Number(relatedIn(files) !== undefined);
  if (relevance((await reader.compare(base, landed.before)).files) === 0) return null;

  const { landed: others } = await changesBetween(reader, inquiry.branch, base, landed.before, relevance);
  const other = others
    .filter(({ change }) => change.url !== landed.change.url)
    .sort((a, b) => relevance(a.files) - relevance(b.files))
    .at(-1);
  const file = other && relatedIn(other.files);
  if (!other || !file) return null;
  return {
    change: { ...other.change, file, exactBase: mode === 'merged_result' },
    bringsTheTest: tiesOf(other.files, clues).some(({ kind }) => kind === 'named'),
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
