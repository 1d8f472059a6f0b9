import { z } from 'zod';
import type { Sighting } from '../../diagnosis/analysis.js';
import { passedBetween } from '../../diagnosis/gather/later-pass.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import { Budget, ProjectReader } from '../../gitlab/project-reader.js';
import { onlyOne } from '../../incidents/gather/our-issues.js';
import { isMasterBroken, ourMarkerOn } from '../../incidents/selection.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import type { Issue } from '../../model/incident.js';
import { isNarrower, type Pipeline, type Project } from '../../model/pipeline.js';
import { DAY, MINUTE } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import type { Context, Outcome } from '../context.js';
import { brokenPipelineView } from './view.js';

const RECENT_PIPELINES = 20;
/** Later ones are only noted in the marker, which keeps the description and the thread's reading short. */
const PIPELINES_DESCRIBED = 10;
const KEPT = 50;

const markerSchema = z.looseObject({
  project: z.int(),
  branch: z.string(),
  /** Oldest first. */
  pipelines: z.array(z.int()),
  /** The jobs that failed in the newest of them. */
  jobs: z.array(z.string()),
  clusters: z.array(z.string()),
});
type Covered = { issue: Issue; data: z.output<typeof markerSchema> };

interface Breakage {
  reader: ProjectReader;
  pipeline: Pipeline;
  failed: Sighting[];
}

/** The projects for which the bot opens incidents. */
export async function guardedProjects({ scope, config }: Context): Promise<Project[]> {
  if (!config.openIncidents.enabled) return [];
  return config.openIncidents.groups ? scope.allProjects() : scope.namedProjects();
}

export function guardedBranches({ config }: Context, { defaultBranch }: Project): string[] {
  const { branches } = config.openIncidents;
  return branches.length > 0 || !defaultBranch ? branches : [defaultBranch];
}

/** Sees to it that every recent failure of the project's branches that has not been fixed is in an incident. */
export async function openIncidents(context: Context, projectId: number): Promise<Outcome> {
  const { gitlab, scope, config, now } = context;
  const project = (await guardedProjects(context)).find(({ id }) => id === projectId);
  if (!project) return {};
  const reader = new ProjectReader(gitlab, project, new Budget(Number.POSITIVE_INFINITY));
  const outcome: Outcome = {};

  for (const ref of guardedBranches(context, project)) {
    const recent: Pipeline[] = [];
    for await (const pipeline of gitlab.ci.pipelines(project.id, { ref, updatedAfter: now() - DAY })) {
      if (recent.push(pipeline) === RECENT_PIPELINES) break;
    }
    const broken = recent.filter(
      ({ status, source }) => status === 'failed' && config.openIncidents.sources.includes(source ?? 'push'),
    );
    let incidents: Issue[] | null = null;
    for (const { id } of broken.sort((a, b) => a.id - b.id)) {
      incidents ??= await recentIncidents(context);
      if (await isCovered(context, incidents, project, id)) continue;
      const walk = new PipelineWalk(gitlab.ci, scope, () => false);
      await walk.follow([{ kind: 'pipeline', projectPath: project.path, id }]);
      // A job that runs in a failed pipeline is a retry, which may yet pass.
      if (walk.gaps.some(({ kind }) => kind === 'still_running' || kind === 'unavailable'))
        return { ...outcome, lookAgainAt: now() + MINUTE };

      const breakage = {
        reader,
        pipeline: await reader.pipeline(id),
        failed: walk.sightings.filter(({ retry }) => retry === null),
      };
      if (
        breakage.pipeline.tag ||
        (await passedBetween(reader, breakage.pipeline, ownJobs(breakage), id + 1, Number.POSITIVE_INFINITY))
      )
        continue;
      const iid = await record(context, breakage, incidents);
      if (iid === null) continue;
      await context.store.queue.enqueue({ kind: 'incident', projectId: (await scope.home()).id, iid }, 'prompt');
      outcome.queuedMore = true;
      incidents = null;
    }
  }
  return outcome;
}

/** Whoever opened them: a team that has its own automation should not get two for one pipeline. */
async function recentIncidents(context: Context): Promise<Issue[]> {
  const { gitlab, scope, config, now } = context;
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  const found = new Map<number, Issue>();
  for (const type of new Set(['incident', ...config.incidents.types])) {
    for (const query of [{ updatedAfter: now() - 2 * DAY }, { state: 'opened', author: identity.id } as const]) {
      for await (const issue of gitlab.issues.list(home.id, { type, ...query })) found.set(issue.iid, issue);
    }
  }

  const incidents = [...found.values()]
    .filter((issue) => isMasterBroken(issue, config.incidents, identity))
    .sort((a, b) => a.iid - b.iid);
  const ours = await oursAmong(context, incidents);
  for (const first of new Set(ours.map(({ data }) => data.pipelines[0])))
    await onlyOne(
      context,
      ours.filter(({ data }) => data.pipelines[0] === first),
    );
  return incidents;
}

async function oursAmong({ gitlab }: Context, incidents: Issue[]): Promise<Covered[]> {
  const identity = await gitlab.accounts.identity();
  return incidents.flatMap((issue) => {
    const data = markerSchema.safeParse(ourMarkerOn(issue, identity)?.data).data;
    return data ? [{ issue, data }] : [];
  });
}

async function isCovered(context: Context, incidents: Issue[], project: Project, pipelineId: number): Promise<boolean> {
  const addresses = await context.scope.addresses();
  const links = incidents.flatMap(({ description }) => findCiLinks(description, addresses));
  const linked = links.some(
    ({ kind, id, projectPath }) =>
      kind === 'pipeline' && id === pipelineId && projectPath.toLowerCase() === project.path.toLowerCase(),
  );
  return (
    linked ||
    (await oursAmong(context, incidents)).some(
      ({ data }) => data.project === project.id && data.pipelines.includes(pipelineId),
    )
  );
}

/** The names of the failed jobs in the pipeline itself, and not in those that it triggered. */
function ownJobs({ pipeline, failed }: Breakage): string[] {
  const own = failed.filter(({ job, hasLog }) => job.pipelineId === pipeline.id && hasLog);
  return [...new Set(own.map(({ job }) => withoutShard(job.name)))];
}

/** Adds the pipeline to the open incident that it belongs to, or opens one. Returns the incident's iid. */
async function record(context: Context, breakage: Breakage, incidents: Issue[]): Promise<number | null> {
  const { scope, config, templates, writer, logs } = context;
  const { reader, pipeline, failed } = breakage;
  const { project } = reader;
  const home = await scope.home();
  const readings = await Promise.all(failed.slice(0, KEPT).map((sighting) => logs.read(sighting)));
  const clusters = [...new Set(readings.flatMap(({ verdict }) => verdict.cluster ?? []))];
  const jobs = ownJobs(breakage);
  const requests = (await unlessDenied(reader.mergeRequestsWith(pipeline.sha))) ?? [];
  const lessVisible = (each: Project): boolean =>
    !config.quoteLessVisibleLogs && isNarrower(each.logAudience, home.issueAudience);
  const nameable = failed.filter((sighting) => lessVisible(project) || !lessVisible(sighting.project));
  const view = brokenPipelineView(
    project,
    pipeline,
    nameable,
    requests.find(({ mergedAt, targetBranch }) => mergedAt && targetBranch === pipeline.ref) ?? null,
  );

  const open = (await oursAmong(context, incidents)).filter(
    ({ issue, data }) => !issue.closed && data.project === project.id && data.branch === pipeline.ref,
  );
  for (const { issue, data } of open.reverse()) {
    const recurs = clusters.some((cluster) => data.clusters.includes(cluster));
    if (!recurs && (await passedBetween(reader, pipeline, data.jobs, Math.max(...data.pipelines), pipeline.id)))
      continue;
    const joined = {
      ...data,
      pipelines: [...data.pipelines, pipeline.id],
      jobs,
      clusters: [...new Set([...data.clusters, ...clusters])].slice(0, KEPT),
    };
    const described = data.pipelines.length < PIPELINES_DESCRIBED && (issue.confidential || !lessVisible(project));
    const text =
      withoutMarker(issue.description) + (described ? `\n\n${templates.render('broken-pipeline', view)}` : '');
    await writer.editIssue(
      { projectId: home.id, iid: issue.iid },
      { description: withMarker('incident', joined, text) },
    );
    return issue.iid;
  }

  const data = { project: project.id, branch: pipeline.ref, pipelines: [pipeline.id], jobs, clusters };
  const issue = await writer.createIssue(home.id, {
    type: 'incident',
    title: templates.renderTitle('incident-title', view),
    description: withMarker('incident', data, templates.render('incident', view)),
    labels: config.openIncidents.labels,
    confidential: lessVisible(project),
  });
  if (issue && issue.type !== 'incident')
    throw new Error(`GitLab made #${issue.iid} a plain issue: opening an incident needs the Reporter role.`);
  return issue?.iid ?? null;
}
