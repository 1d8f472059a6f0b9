import { passedBetween } from '../../diagnosis/gather/later-pass.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { PipelineWalk } from '../../gitlab/pipeline-walk.js';
import { Budget, ProjectReader } from '../../gitlab/project-reader.js';
import { onlyOne } from '../../incidents/our-issue.js';
import { guardedBranches, isMasterBroken, ourMarkerOn } from '../../incidents/selection.js';
import type { Issue } from '../../model/incident.js';
import type { FailedJob, Pipeline, Project } from '../../model/pipeline.js';
import type { Outcome } from '../../model/task.js';
import { DAY, MINUTE } from '../../model/time.js';
import { withoutShard } from '../../model/variant.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { type BrokenPipeline, decideIncident, incidentMarkerSchema, KEPT, type OpenedIncident } from './decide.js';

const RECENT_PIPELINES = 20;
interface Breakage {
  reader: ProjectReader;
  pipeline: Pipeline;
  failed: FailedJob[];
}

/** Sees to it that every recent failure of the project's branches that has not been fixed is in an incident. */
export async function openIncidents(context: Context, projectId: number): Promise<Outcome> {
  const { gitlab, scope, config, now } = context;
  const project = (await context.scope.projectsFor(context.config.openIncidents)).find(({ id }) => id === projectId);
  if (!project) return {};
  const reader = new ProjectReader(gitlab, project, new Budget(Number.POSITIVE_INFINITY));
  const outcome: Outcome = {};

  for (const ref of guardedBranches(context.config, project)) {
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
        failed: walk.failedJobs.filter(({ retry }) => retry === null),
      };
      if (
        breakage.pipeline.tag ||
        (await passedBetween(reader, breakage.pipeline, ownJobs(breakage), id + 1, Number.POSITIVE_INFINITY))
      )
        continue;
      const action = decideIncident(await gatherBroken(context, breakage, incidents), context);
      const [created] = await publish(context.writer, [action]);
      const iid = action.type === 'edit-issue' ? action.issue.iid : created?.iid;
      if (!iid) continue;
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
    await publish(context.writer, onlyOne(ours.filter(({ data }) => data.pipelines[0] === first)).discards);
  return incidents;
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

async function oursAmong({ gitlab, scope }: Context, incidents: Issue[]): Promise<OpenedIncident[]> {
  const [home, identity] = await Promise.all([scope.home(), gitlab.accounts.identity()]);
  return incidents.flatMap((issue) => {
    const data = incidentMarkerSchema.safeParse(ourMarkerOn(issue, identity)?.data).data;
    return data ? [{ ref: { projectId: home.id, iid: issue.iid }, issue, data }] : [];
  });
}

async function gatherBroken(context: Context, breakage: Breakage, incidents: Issue[]): Promise<BrokenPipeline> {
  const { reader, pipeline, failed } = breakage;
  const { project } = reader;
  const readings = await Promise.all(failed.slice(0, KEPT).map((each) => context.logs.read(each)));
  const clusters = [...new Set(readings.flatMap(({ verdict }) => verdict.cluster ?? []))];
  const requests = (await unlessDenied(reader.mergeRequestsWith(pipeline.sha))) ?? [];
  const request = requests.find(({ mergedAt, targetBranch }) => mergedAt && targetBranch === pipeline.ref) ?? null;
  const broken = {
    home: await context.scope.home(),
    project,
    pipeline,
    failed,
    jobs: ownJobs(breakage),
    clusters,
    request,
  };

  for (const continues of (await oursAmong(context, incidents)).reverse()) {
    const { issue, data } = continues;
    if (issue.closed || data.project !== project.id || data.branch !== pipeline.ref) continue;
    const recurs = clusters.some((cluster) => data.clusters.includes(cluster));
    if (recurs || !(await passedBetween(reader, pipeline, data.jobs, Math.max(...data.pipelines), pipeline.id)))
      return { ...broken, continues };
  }
  return { ...broken, continues: null };
}
