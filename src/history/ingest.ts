import { GitLabError, unlessDenied } from '../gitlab/errors.js';
import type { GitLabReader } from '../gitlab/reader.js';
import {
  countsForBranch,
  failedJobsOf,
  isFinished,
  mergeRequestOfRef,
  type Pipeline,
  type Project,
} from '../model/pipeline.js';
import { isProbeBranch } from '../model/probe.js';
import { DAY } from '../model/time.js';
import { readPipeline } from '../pipelines/read-pipeline.js';
import { parseCodeOwners } from './records/codeowners.js';
import { type PipelineResults, recordFailures } from './records/record-failures.js';
import type { Sources } from './sources.js';
import type { IngestedPipeline } from './types.js';

const CODEOWNERS_FILES = ['CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

export async function describePipeline(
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
    onDefaultBranch:
      ref === project.defaultBranch && (countsForBranch(pipeline) || pipeline.source === 'parent_pipeline'),
    createdAt,
    updatedAt,
    finishedAt: pipeline.finishedAt ?? updatedAt,
    mergeRequest: tested && { ...tested, owner: author?.bot ? 'automation' : 'user' },
    triagers: config.triagers,
  };
}

/** What the history keeps of a finished pipeline's record. */
export async function readPipelineResults(
  sources: Sources,
  reader: GitLabReader,
  project: Project,
  pipelineId: number,
): Promise<PipelineResults> {
  const ref = { projectId: project.id, pipelineId };
  const [jobs, bridges] = await Promise.all([reader.jobs(ref), unlessDenied(reader.bridges(ref))]);
  // A trigger job's downstream pipeline is ingested on its own.
  const deadEnds = bridges?.filter((bridge) => !bridge.downstream) ?? [];
  const failedJobs = [...failedJobsOf(project, jobs, true), ...failedJobsOf(project, deadEnds, false)];
  const listed = { project, pipelineId, jobs: [...jobs, ...deadEnds], failedJobs };
  const record = await readPipeline(sources, reader, listed, 'everything');
  const unread = record.attempts.find(({ failed }) => failed?.log === 'unavailable');
  if (unread) throw new GitLabError(`GitLab failed to send the log of job ${unread.job.id}.`, null);

  const namesFiles = record.attempts.some(({ failures }) => failures.some(({ test, file }) => test && file));
  return recordFailures(record, namesFiles ? await codeOwnersOf(sources, project) : () => null);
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
    isFinished(pipeline.status) &&
    !pipeline.tag &&
    !isProbeBranch(pipeline.ref) &&
    pipeline.createdAt >= now() - config.history.retentionDays * DAY
  );
}
