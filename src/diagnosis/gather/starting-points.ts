import type { BranchTimelines } from '../../breaks/gather/branch-timelines.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import type { TimelineReader } from '../../breaks/gather/timeline-reader.js';
import type { BranchPipeline } from '../../breaks/timeline/branch-pipeline.js';
import { isScheduled } from '../../breaks/timeline/branch-pipeline.js';
import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { linkToStreaks } from '../../breaks/timeline/break-links.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import type { Streak, Timeline } from '../../breaks/timeline/streaks.js';
import { endOf } from '../../breaks/timeline/streaks.js';
import type { ChangeLink } from '../../gitlab/ci-links.js';
import { findChangeLinks, findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import type { PipelineRef, Project } from '../../model/pipeline.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import type { AnalysisRequest } from './analysis-request.js';

const MOST_CHANGE_LINKS = 5;
const MOST_BRANCHES = 20;
/** Of the pipelines before a time, enough to have run every job of a push and of a schedule. */
const READ_BEFORE = { pushed: 5, scheduled: 2 };

/** Walks the pipelines that an incident is about. Returns the links to their breaks, and whether its text had any link. */
export async function findStartingPoints(
  branches: BranchTimelines,
  walk: PipelineWalk,
  request: AnalysisRequest,
): Promise<{ links: BreakLink[]; linked: boolean }> {
  const { scope } = branches.sources;
  if (request.breakLinks.length > 0) {
    await walkTo(branches, walk, request.breakLinks);
    const links = await Promise.all(request.breakLinks.map((link) => withBranch(branches, link)));
    return { links: links.flat(), linked: true };
  }
  const addresses = await scope.addresses();
  const linksByText = request.texts.map((text) => findCiLinks(text, addresses));
  for (const links of linksByText) {
    if (walk.failedJobs.length === 0) await walk.follow(links);
  }
  if (linksByText.flat().length > 0 || !request.incident)
    return { links: await linksToFailedJobs(branches, walk), linked: true };

  const changes = request.texts.flatMap((text) => findChangeLinks(text, addresses)).slice(0, MOST_CHANGE_LINKS);
  const ofChanges = (
    await Promise.all(changes.map((change) => linksOfChange(branches, change, request.incident?.createdAt ?? 0)))
  ).flat();
  const links = ofChanges.length > 0 ? ofChanges : await linksOfRedBranches(branches, request.incident);
  await walkTo(branches, walk, links);
  return { links, linked: links.length > 0 };
}

async function withBranch({ sources, reader }: BranchTimelines, link: BreakLink): Promise<BreakLink[]> {
  if (link.ref !== '') return [link];
  const pipeline = (await watchedProject(sources, link.projectId)) && (await unlessDenied(reader.pipeline(link)));
  return pipeline ? [{ ...link, ref: pipeline.ref }] : [];
}

export async function walkTo(
  { sources }: BranchTimelines,
  walk: PipelineWalk,
  pipelines: PipelineRef[],
): Promise<void> {
  for (const { projectId, pipelineId } of pipelines) {
    const project = await watchedProject(sources, projectId);
    await walk.follow([{ kind: 'pipeline', projectPath: project?.path ?? String(projectId), id: pipelineId }]);
  }
}

/** A break belongs to the branch of the pipeline at the top, whatever that one triggered. */
async function linksToFailedJobs({ reader }: BranchTimelines, walk: PipelineWalk): Promise<BreakLink[]> {
  const byTop = new Map<number, { project: Project; jobIds: number[] }>();
  for (const { project, job } of walk.failedJobs) {
    const top = walk.visited.find(({ pipelineId }) => pipelineId === job.pipelineId)?.linked ?? {
      project,
      pipelineId: job.pipelineId,
    };
    byTop.set(top.pipelineId, { project: top.project, jobIds: [...(byTop.get(top.pipelineId)?.jobIds ?? []), job.id] });
  }
  const links: BreakLink[] = [];
  for (const [pipelineId, { project, jobIds }] of byTop) {
    const pipeline = await unlessDenied(reader.pipeline({ projectId: project.id, pipelineId }));
    if (!pipeline || pipeline.tag || mergeRequestOfRef(pipeline.ref)) continue;
    const { ref, sha, source } = pipeline;
    // GitLab does not say whose child a pipeline is, but they share their commit.
    const tops =
      source === 'parent_pipeline' ? (await reader.pipelines(project.id, { ref, sha })).slice(0, 3) : [pipeline];
    links.push(...tops.map(({ id }) => ({ projectId: project.id, ref, pipelineId: id, jobIds, apartFrom: [] })));
  }
  return links;
}

/** The breaks of the commit's pipelines or, if it had none that failed, of its branch when the incident was opened. */
async function linksOfChange(branches: BranchTimelines, link: ChangeLink, openedAt: Instant): Promise<BreakLink[]> {
  const { scope } = branches.sources;
  const project = link.projectPath === null ? await scope.home() : await scope.locate({ path: link.projectPath });
  if (typeof project === 'string') return [];
  const request = 'iid' in link ? await unlessDenied(branches.reader.mergeRequest(project.id, link.iid)) : null;
  const commit = 'sha' in link ? await unlessDenied(branches.reader.commit(project.id, link.sha)) : null;
  const sha =
    commit?.sha ??
    request?.mergeCommitSha ??
    request?.squashCommitSha ??
    (request?.mergedAt ? request.diff?.head : null);
  const ref = request?.targetBranch ?? project.defaultBranch;
  if (!ref || !(request ?? commit)) return [];

  const timeline = await branches.of(project, ref);
  await timeline.read(sha ? await branches.reader.pipelines(project.id, { ref, sha }) : []);
  const ofCommit = linksWhere(timeline.timeline, ({ pipeline }) => pipeline.sha === sha);
  return ofCommit.length > 0 ? ofCommit : linksAt(timeline, openedAt);
}

/** In the projects that the title names, or else in every named one. */
async function linksOfRedBranches(
  branches: BranchTimelines,
  { title, createdAt }: NonNullable<AnalysisRequest['incident']>,
): Promise<BreakLink[]> {
  const projects = await branches.sources.scope.namedProjects();
  const words = new Set(title.toLowerCase().split(/[^\w./+-]+/));
  const named = projects.filter(
    ({ path }) => words.has(path.toLowerCase()) || words.has(path.toLowerCase().replace(/.*\//, '')),
  );
  const links: BreakLink[] = [];
  for (const project of (named.length > 0 ? named : projects).slice(0, MOST_BRANCHES)) {
    const timeline = project.defaultBranch && (await unlessDenied(branches.of(project, project.defaultBranch)));
    if (timeline) links.push(...(await linksAt(timeline, createdAt)));
  }
  return links;
}

async function linksAt(reader: TimelineReader, at: Instant): Promise<BreakLink[]> {
  const before = reader.listed.filter(({ createdAt }) => createdAt <= at);
  await reader.read([
    ...before.filter((each) => !isScheduled(each)).slice(0, READ_BEFORE.pushed),
    ...before.filter(isScheduled).slice(0, READ_BEFORE.scheduled),
  ]);
  const { pipelines } = reader.timeline;
  const wasFailing = (each: Streak): boolean => each.first.pipeline.createdAt <= at && endOf(each, { pipelines }) > at;
  const timeline = await reader.follow((streaks) => streaks.filter(wasFailing));
  return linksWhere(timeline, (occurrence, each) => wasFailing(each) && occurrence === each.first);
}

function linksWhere(
  { branch, streaks }: Timeline,
  wanted: (occurrence: Occurrence, each: Streak) => boolean,
): BreakLink[] {
  const byPipeline = new Map<BranchPipeline, Streak[]>();
  for (const each of streaks) {
    const pipeline = each.occurrences.find((occurrence) => wanted(occurrence, each))?.pipeline;
    if (pipeline) byPipeline.set(pipeline, [...(byPipeline.get(pipeline) ?? []), each]);
  }
  return [...byPipeline].map(([pipeline, some]) => linkToStreaks(branch, pipeline, some, streaks));
}
