import pLimit from 'p-limit';
import { linkedStreaks, watchOver } from '../../breaks/timeline/break-links.js';
import { breaksOf } from '../../breaks/timeline/breaks.js';
import { GitLabError, unlessDenied } from '../../gitlab/errors.js';
import { messageOf } from '../../model/errors.js';
import { groupedBy } from '../../model/grouped.js';
import { isBlocked, type Project, pipelineUrl } from '../../model/pipeline.js';
import { mayReadLogs, type Viewer } from '../../model/viewer.js';
import type { Context } from '../context.js';
import { type BreakSummary, breakSummary, type Status } from './answers.js';
import { diagnoseFor, type OpenIncident, readOpenIncidents } from './open-incidents.js';
import { type BranchReading, readBranch, watchedBranchesOf } from './watched-branches.js';

const PROJECTS_AT_A_TIME = 4;

type BranchStatus = Status['branches'][number] & { breaks: BreakSummary[] };

function unknown(project: string, branch: string | null, problem: unknown): BranchStatus {
  return { project, branch, state: 'unknown', pipeline: null, problem: messageOf(problem), breaks: [] };
}

/** The CI job that asks. Once it has refused to deploy, its own failure would keep the branch red for good. */
export interface AskingJob {
  projectPath: string;
  name: string;
}

/** The watched branches, and what fails on them. What cannot be read is `unknown`, and never green. */
export async function readStatus(context: Context, viewer?: Viewer, asking?: AskingJob): Promise<Status> {
  const { projects, watched, failures } = await context.scope.survey({ enabled: true, groups: true });
  let reading: Promise<OpenIncident[]> | undefined;
  const incidents = (): Promise<OpenIncident[]> => (reading ??= readOpenIncidents(context, viewer));

  const limit = pLimit(PROJECTS_AT_A_TIME);
  const ofProject = async (project: Project): Promise<BranchStatus[]> => {
    const found: BranchStatus[] = [];
    for (const ref of await watchedBranchesOf(context, project)) {
      const ofBranch = statusOf(context, project, ref, incidents, viewer, asking);
      found.push(...(await ofBranch.catch((error) => [unknown(project.path, context.gitlab.redact(ref), error)])));
    }
    return found;
  };
  const read = projects
    .filter(({ id }) => mayReadLogs(viewer, id))
    .map((project) => limit(() => ofProject(project).catch((error) => [unknown(project.path, null, error)])));
  const unread = [
    ...[...failures].map(([entry, error]) => unknown(entry, null, error)),
    ...watched.flatMap(({ kind, entry }) =>
      kind === 'missing' ? unknown(entry, null, 'GitLab has no such project or group that GITLAB_TOKEN can see.') : [],
    ),
  ];
  // An entry's name, and GitLab's words, may tell of a project that the viewer may not read.
  const isNarrowed = viewer !== undefined && !viewer.readsAll;
  const all = [
    ...(await Promise.all(read)).flat(),
    ...(isNarrowed ? unread.slice(0, 1).map((each) => ({ ...each, project: 'RCA_WATCH' })) : unread),
  ].map((each) => (isNarrowed && each.problem ? { ...each, problem: 'Not all of it could be read.' } : each));

  const isGreen = all.length > 0 && all.every(({ state }) => state === 'green');
  return {
    state: all.some(({ state }) => state === 'red') ? 'red' : isGreen ? 'green' : 'unknown',
    branches: all.map(({ breaks: _, ...branch }) => branch),
    breaks: all.flatMap(({ breaks }) => breaks),
  };
}

/** Nothing for a branch without pipelines, such as that of a project which only holds incidents. */
async function statusOf(
  context: Context,
  project: Project,
  ref: string,
  incidents: () => Promise<OpenIncident[]>,
  viewer?: Viewer,
  asking?: AskingJob,
): Promise<BranchStatus[]> {
  const reading = await readBranch(context, project, ref);
  if (asking?.projectPath === project.path)
    reading.failing = reading.failing.filter(({ occurrences }) =>
      occurrences.some(({ attempt }) => attempt.job.name !== asking.name),
    );
  if (reading.listed.length === 0) return [];
  const latest = reading.listed.find(({ status }) => status === 'success' || status === 'failed' || isBlocked(status));
  const branch: BranchStatus = {
    ...{ project: project.path, branch: context.gitlab.redact(ref), state: 'green', problem: null, breaks: [] },
    pipeline: latest ? pipelineUrl(project, latest.id) : null,
  };
  if (reading.failing.length === 0) {
    if (reading.cutShort) return [{ ...branch, state: 'unknown', problem: 'It has too many failures to read.' }];
    return [latest ? branch : { ...branch, state: 'unknown', problem: 'None of its pipelines has finished.' }];
  }

  // It is red whether or not the rest can be read.
  const red: BranchStatus = { ...branch, state: 'red' };
  const note = (error: unknown): [] => {
    if (!(error instanceof GitLabError)) throw error;
    red.problem = error.message;
    return [];
  };
  red.breaks = await failingBreaks(context, reading, (await unlessDenied(incidents()).catch(note)) ?? [], viewer).catch(
    note,
  );
  return [red];
}

async function failingBreaks(
  context: Context,
  { timeline: { branch, streaks: all }, failing }: BranchReading,
  incidents: OpenIncident[],
  viewer?: Viewer,
): Promise<BreakSummary[]> {
  const tracked = breaksOf(failing).map(({ streaks }) => ({
    streaks,
    incident: incidents.find(({ links }) => linkedStreaks(streaks, links, 0).length > 0),
  }));
  const found: BreakSummary[] = [];
  for (const some of groupedBy(tracked, ({ incident }) => incident).values()) {
    const own = some.flatMap(({ streaks }) => streaks);
    const breakLinks = watchOver(branch, own, all, 0).links;
    for (const each of await diagnoseFor(context, { breakLinks }, some[0].incident, viewer))
      if (each.state === 'failing' && !found.some(({ id }) => id === each.id)) found.push(breakSummary.parse(each));
  }
  return found.sort((a, b) => (a.since ?? '').localeCompare(b.since ?? ''));
}
