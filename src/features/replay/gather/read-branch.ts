import { type PipelineReading, readBranchPipeline } from '../../../breaks/gather/read-branch-pipeline.js';
import type { BreakSources } from '../../../breaks/gather/sources.js';
import { isScheduled } from '../../../breaks/timeline/branch-pipeline.js';
import { streaksIn } from '../../../breaks/timeline/streaks.js';
import { GitLabReader } from '../../../gitlab/reader.js';
import { describePipeline, readPipelineResults } from '../../../history/ingest.js';
import type { IngestedFailure, IngestedPipeline } from '../../../history/types.js';
import { isActive, isFinished, type Pipeline, type Project } from '../../../model/pipeline.js';
import type { Instant } from '../../../model/time.js';
import { curedAt } from '../decide/as-of.js';
import type { ProjectTimeline } from '../decide/episodes.js';
import type { Run } from './run.js';

/** How many pipelines from before the period are read, to find the first breaks' last pass and leave out older breaks. */
const LEAD_IN = { any: 30, scheduled: 3 };
const AT_A_TIME = 4;

/** The failures of a pipeline in which a retry cured a job. */
export interface Flakes {
  curedAt: Instant;
  record: IngestedPipeline;
  failures: IngestedFailure[];
}

export interface PastBranch extends ProjectTimeline {
  /** Newest first, as `pipelines` are. */
  listed: Pipeline[];
  flakes: Flakes[];
  /** How many of the period's pipelines were read, and how many could not be. */
  read: number;
  unread: number;
}

/** Newest first. */
export async function listBranch(
  sources: BreakSources,
  { id, defaultBranch }: Project,
  since: Instant,
): Promise<Pipeline[]> {
  const list = async (leadIn: number, source?: string): Promise<Pipeline[]> => {
    const reaches = (some: Pipeline[]): boolean => (some.at(-leadIn)?.createdAt ?? since) < since;
    const listed = await new GitLabReader(sources.gitlab).pipelines(id, { ref: defaultBranch ?? '', source }, reaches);
    return listed.slice(0, listed.findLastIndex(({ createdAt }) => createdAt >= since) + 1 + leadIn);
  };
  const listed = await list(LEAD_IN.any);
  const scheduled = listed.some(isScheduled) ? await list(LEAD_IN.scheduled, 'schedule') : [];
  // A pipeline that starts during the listing pushes another onto two pages.
  return [...new Map([...listed, ...scheduled].map((each) => [each.id, each])).values()].sort((a, b) => b.id - a.id);
}

/** Reads every pipeline, since one that is green now may have failed before a retry. */
export async function readBranch(
  sources: BreakSources,
  run: Run,
  project: Project,
  listed: Pipeline[],
  since: Instant,
): Promise<PastBranch> {
  const ran = listed.filter(({ status }) => isFinished(status) || isActive(status));
  const readings = await run.step(`Reading the pipelines of ${project.path}`, ran, AT_A_TIME, (pipeline) =>
    run.orNull(`${project.url}/-/pipelines/${pipeline.id}`, () =>
      run.kept(
        `pipeline ${pipeline.id}`,
        [sources.version, sources.config.history, pipeline.status, pipeline.updatedAt],
        () => readPipeline(sources, project, pipeline),
        (reading) => !reading.incomplete && !reading.pipeline.running,
      ),
    ),
  );
  const pipelines = readings.flatMap((reading) => reading?.pipeline ?? []);
  return {
    project,
    branch: { projectId: project.id, ref: project.defaultBranch ?? '' },
    listed,
    pipelines,
    streaks: streaksIn(pipelines),
    flakes: readings.flatMap((reading) => reading?.flakes ?? []),
    read: pipelines.filter(({ createdAt }) => createdAt >= since).length,
    unread: ran.length - pipelines.length,
  };
}

async function readPipeline(
  sources: BreakSources,
  project: Project,
  listed: Pipeline,
): Promise<PipelineReading & { flakes: Flakes | null }> {
  const reader = new GitLabReader(sources.gitlab);
  // A walk would pass over a refusal, and the pipeline would seem to have failed without a job.
  await reader.jobs({ projectId: project.id, pipelineId: listed.id });
  const reading = await readBranchPipeline(sources, reader, project, listed);
  const cured = curedAt(reading.pipeline);
  if (cured === null || reading.incomplete || !sources.config.history.enabled) return { ...reading, flakes: null };
  const { failures } = await readPipelineResults(sources, reader, project, listed.id);
  return {
    ...reading,
    flakes: { curedAt: cured, record: await describePipeline(sources, reader, project, listed), failures },
  };
}
