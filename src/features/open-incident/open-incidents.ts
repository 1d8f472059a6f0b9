import { z } from 'zod';
import { watchedProject } from '../../breaks/gather/sources.js';
import { WHOLE_PIPELINE } from '../../breaks/timeline/branch-pipeline.js';
import type { BreakLink } from '../../breaks/timeline/break-links.js';
import { breakLinkSchema, stateOf } from '../../breaks/timeline/break-links.js';
import type { Timeline, TimelineStreak } from '../../breaks/timeline/streaks.js';
import { analyse } from '../../diagnosis/gather/analyse.js';
import { FROM_SCRATCH } from '../../diagnosis/gather/analysis-request.js';
import { threadView, unpostedThread } from '../../diagnosis/view/thread-view.js';
import { ROLES } from '../../gitlab/administration.js';
import { findCiLinks } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { NewIssue } from '../../gitlab/issues.js';
import { botRoleIn, Readers } from '../../gitlab/readers.js';
import { codeOwnersOf } from '../../history/ingest.js';
import { incidentMarkerOn } from '../../incidents/incident-marker.js';
import { isGuarded, isMasterBroken } from '../../incidents/selection.js';
import { readMarker } from '../../markdown/marker.js';
import { type Issue, possibleAuthors } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import type { Outcome } from '../../model/task.js';
import type { Instant } from '../../model/time.js';
import { DAY, earliest, HOUR, MINUTE } from '../../model/time.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import type { DescribedBreaks } from './decide/decide.js';
import { decideIncidents } from './decide/decide.js';
import { whoHears } from './decide/on-duty.js';
import type { KnownIncident, NewBreaks } from './decide/unreported.js';
import { surfacedIn, unreportedBreaks, withBranches } from './decide/unreported.js';
import { areKnownFlakes, failAlone, knownFlakesAmong, silenceEndsAt } from './known-flakes.js';
import { mayNameOwners, readLogAudiences } from './read-audience.js';
import { timelinesWithTies } from './timelines-with-ties.js';

/** The failing breaks that were last found to be in incidents. */
const REPORTED = 'reported-breaks';
/** Closed incidents are looked for this far back at most. */
const LONGEST_LOOK_BACK = 30 * DAY;
/** An incident that is opened as confidential stays so, which a passing fault of GitLab's should not decide. */
const WAIT_FOR_MEMBERS = 10 * MINUTE;

/** The guards of a retry belong to the thread's feature. False if they hold it back. */
type RetryFlakes = (context: Context, flakes: TimelineStreak[]) => Promise<boolean>;

/** Sees to it that every failing break of a guarded branch is in an incident. One task does all, so that an outage is one. */
export async function openIncidents(context: Context, retryFlakes: RetryFlakes): Promise<Outcome> {
  const { scope, config, store, writer, now } = context;
  const { projects: guarded, failures } = await scope.survey(config.openIncidents);
  // No event says that a project answers again.
  const lookAgainAt = failures.size > 0 ? now() + MINUTE : null;
  const timelines = (await timelinesWithTies(context)).flatMap((timeline) => {
    const project = guarded.find(({ id }) => id === timeline.branch.projectId);
    return project && isGuarded(config, project, timeline.branch.ref) ? [{ ...timeline, project }] : [];
  });
  const failing = timelines.flatMap(({ streaks }) => streaks.filter((each) => surfacedIn(each, config, now())));
  const state = `${context.fingerprint} ${stateOf(failing, true)} ${failing.length}`;
  if (failing.length === 0 || state === (await store.checkpoints.get(REPORTED, z.string()))) return { lookAgainAt };

  const home = await scope.home();
  const incidents = await knownIncidents(context, timelines, Math.min(...failing.map(({ since }) => since)));
  const left: NewBreaks[] = [];
  for (const each of unreportedBreaks(timelines, incidents, config, now())) {
    const areFlakes = await areKnownFlakes(context, each);
    const own = each.streaks.map((streak) => ({ timeline: each.timeline, streak }));
    if (areFlakes && failAlone(each) && (await retryFlakes(context, own))) continue;
    left.push({ ...each, mayWait: areFlakes && now() < silenceEndsAt(each) });
  }
  const waitsUntil = earliest(...left.filter(({ mayWait }) => mayWait).map(silenceEndsAt));
  const news = await Promise.all(left.map((each) => describe(context, each)));
  const audiences = await readLogAudiences(context, home, news, incidents);
  const ready = news.filter(
    ({ timeline, streaks }) =>
      !audiences.get(timeline.project.id)?.unknown || streaks.some(({ since }) => now() >= since + WAIT_FOR_MEMBERS),
  );
  const askAgainAt = ready.length < news.length ? now() + MINUTE : null;
  const actions = decideIncidents(ready, incidents, { home, audiences }, context);
  const opens = actions.some(({ type }) => type === 'create-issue');
  if (opens) await checkRole(context, home);
  const created = await publish(
    writer,
    actions.map((action) =>
      action.type === 'create-issue' ? { ...action, sequel: () => threadOf(context, action.issue, home) } : action,
    ),
  );
  if (!opens && waitsUntil === null && askAgainAt === null) await store.checkpoints.set(REPORTED, state);

  const edited = actions.flatMap((action) => (action.type === 'edit-issue' ? [action.issue] : []));
  return {
    next: [...created, ...edited].map(({ iid }) => ({ kind: 'incident', projectId: home.id, iid })),
    // An earlier attempt whose outcome is unknown may still land.
    lookAgainAt: askAgainAt ?? (opens ? now() + 2 * MINUTE : earliest(lookAgainAt, waitsUntil)),
  };
}

/** Whoever opened them: a team that has its own automation should not get two for one break. */
async function knownIncidents(context: Context, timelines: Timeline[], since: Instant): Promise<KnownIncident[]> {
  const { gitlab, scope, config, store, now } = context;
  const [home, identity, addresses] = await Promise.all([scope.home(), gitlab.accounts.identity(), scope.addresses()]);
  const updatedAfter = Math.max(Math.min(since - HOUR, now() - 2 * DAY), now() - LONGEST_LOOK_BACK);
  const ownOpen = possibleAuthors(identity).map((author) => ({ state: 'opened', author }) as const);
  const found = new Map<number, Issue>();
  for (const type of new Set(['incident', ...config.incidents.types])) {
    for (const query of [{ updatedAfter }, ...ownOpen]) {
      for await (const issue of gitlab.issues.list(home.id, { type, ...query })) found.set(issue.iid, issue);
    }
  }
  const watches = (await Promise.all(timelines.map(({ branch }) => store.incidentPipelines.watching(branch)))).flat();
  const linksIn = ({ iid, description }: Issue): BreakLink[] => [
    ...findCiLinks(description, addresses).map(({ kind, id }) => ({
      projectId: 0,
      ref: '',
      pipelineId: id,
      jobIds: kind === 'job' ? [id] : null,
      apartFrom: [],
    })),
    ...watches.flatMap(({ incident, links }) => (incident.iid === iid ? links : [])),
  ];
  return [...found.values()]
    .filter((issue) => isMasterBroken(issue, config.incidents, identity))
    .sort((a, b) => a.iid - b.iid)
    .map((issue) => {
      const marker = incidentMarkerOn(issue, identity);
      const links = marker ? withBranches(marker.breaks, timelines) : linksIn(issue);
      return { ref: { projectId: home.id, iid: issue.iid }, issue, marker, links };
    });
}

async function describe(context: Context, news: NewBreaks): Promise<DescribedBreaks> {
  const reader = await context.reads.reader();
  const {
    timeline: { project, branch },
    pipeline,
    streaks,
  } = news;
  const [details, requests] = await Promise.all([
    unlessDenied(reader.pipeline({ projectId: project.id, pipelineId: pipeline.id })),
    unlessDenied(reader.mergeRequestsWith(project.id, pipeline.sha)),
  ]);
  const here = streaks.flatMap(({ occurrences }) =>
    occurrences.filter((each) => each.pipeline === pipeline && each.job !== WHOLE_PIPELINE),
  );
  const attempts = [...new Set(here.map(({ attempt }) => attempt))]
    .filter(({ retry }) => retry === null)
    .sort((a, b) => a.job.id - b.job.id);
  const projects = await Promise.all(attempts.map(({ projectId }) => watchedProject(context, projectId)));
  const file =
    context.config.openIncidents.codeOwners &&
    (await mayNameOwners(context, project)) &&
    here.find(({ failure, attempt }) => failure.file && attempt.projectId === project.id)?.failure.file;
  const owners = (file && (await codeOwnersOf(context, project))(file)?.match(/(?<=^@| @)[\w./-]+/g)) || [];
  return {
    ...news,
    knownFlakes: streaks.length > 1 ? await knownFlakesAmong(context, news) : [],
    hears: whoHears(owners, context.config, context.now()),
    // The pipeline may have been deleted since it was read.
    details: details ?? { ...pipeline, ref: branch.ref, finishedAt: null, seconds: null, username: null },
    failed: attempts.map(({ job }, index) => ({ job, project: projects[index] ?? project })),
    request: requests?.find(({ mergedAt, targetBranch }) => mergedAt && targetBranch === branch.ref) ?? null,
  };
}

/** GitLab would make a plain issue of it, which no later look for incidents finds. */
async function checkRole(context: Context, home: Project): Promise<void> {
  if ((await botRoleIn(context, home)) < ROLES.reporter)
    throw new Error(`Opening an incident needs the Reporter role in ${home.path}, which GITLAB_TOKEN lacks.`);
}

async function threadOf(context: Context, { description, confidential }: NewIssue, home: Project): Promise<string> {
  const breakLinks = breakLinkSchema.array().parse(readMarker(description)?.data.breaks);
  const readers = Readers.ofIssue(context, home, { confidential: Boolean(confidential), assignees: [] });
  const analysis = await analyse(context, { ...FROM_SCRATCH, breakLinks, readers });
  return context.templates.render('thread', threadView(unpostedThread(analysis), context.scheme));
}
