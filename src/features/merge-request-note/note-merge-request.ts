import { BranchTimelines } from '../../breaks/gather/branch-timelines.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import { storedTimeline } from '../../breaks/gather/timeline-reader.js';
import type { Branch } from '../../breaks/timeline/branch-pipeline.js';
import { incidentsByStreak, isOn } from '../../breaks/timeline/break-links.js';
import { stateFor } from '../../breaks/timeline/origins.js';
import type { TimelineStreak } from '../../breaks/timeline/streaks.js';
import { type TracedRequest, traceOrigins } from '../../diagnosis/gather/trace-origins.js';
import { unlessDenied } from '../../gitlab/errors.js';
import { lastPipelines } from '../../gitlab/last-pipelines.js';
import type { MergeRequestNote } from '../../gitlab/merge-requests.js';
import { Readers } from '../../gitlab/readers.js';
import { peopleAmong } from '../../incidents/mentions.js';
import { type MarkerKind, readMarker } from '../../markdown/marker.js';
import type { MergeRequestRef } from '../../model/change.js';
import { isOurs } from '../../model/incident.js';
import type { Pipeline, PipelineRef } from '../../model/pipeline.js';
import { isFinished, mergeRequestOfRef } from '../../model/pipeline.js';
import type { Outcome, Task } from '../../model/task.js';
import { publish } from '../../publish/actions.js';
import type { Context } from '../context.js';
import { decideNote } from './decide.js';

/** The open merge request that a pipeline tested: by its ref or, for a branch's pipeline, by its source branch. */
export async function mergeRequestsOf(
  { gitlab, scope, config }: Context,
  { projectId, pipelineId }: PipelineRef,
): Promise<Outcome> {
  const project = config.mergeRequestNotes.enabled && (await watchedProject({ scope }, projectId));
  const pipeline = project && (await unlessDenied(gitlab.ci.pipeline({ projectId, pipelineId })));
  if (!pipeline || !isFinished(pipeline.status) || pipeline.tag || pipeline.ref === project.defaultBranch) return {};
  const tested = mergeRequestOfRef(pipeline.ref);
  const requests = tested
    ? [tested]
    : await gitlab.repository.mergeRequests(projectId, { state: 'opened', source_branch: pipeline.ref });
  return { next: requests.map(({ iid }) => ({ kind: 'merge-request', projectId, iid })) };
}

/** Tells a merge request which failures of its latest pipeline are not its own. */
export async function noteMergeRequest(context: Context, ref: MergeRequestRef): Promise<Outcome> {
  const { gitlab, config, store, writer, now } = context;
  const project = config.mergeRequestNotes.enabled && !config.quiet && (await watchedProject(context, ref.projectId));
  const request = project && (await unlessDenied(gitlab.repository.mergeRequest(ref.projectId, ref.iid)));
  const pipelines =
    request && request.state === 'opened' ? await gitlab.repository.mergeRequestPipelines(ref.projectId, ref.iid) : [];
  const branches = new BranchTimelines(context, await context.reads.reader());
  const last = (await lastPipelines(branches.reader, ref.projectId, pipelines)).filter(
    ({ status }) => status !== 'skipped',
  );
  const pipeline = last.find(({ status }) => status !== 'success') ?? last[0];
  // Only at the end: a worker that has lost its lease and then fails must not undo what its successor saved.
  const stopWaiting = (): Promise<Outcome> => store.waitingMergeRequests.remove(ref).then(() => ({}));
  // A pipeline that is still running may yet fail of its own, and one in a fork is out of reach.
  const isKnown = ({ status, projectId }: Pipeline): boolean =>
    isFinished(status) && status !== 'canceled' && (projectId ?? ref.projectId) === ref.projectId;
  if (!project || !request || !pipeline || !last.every(isKnown)) return stopWaiting();

  const all: TracedRequest[] = [];
  for (const each of last.filter(({ status }) => status !== 'success'))
    all.push(await traceOrigins(branches, project, request, each));
  const found = all.findLast(({ origins }) => origins.length > 0);
  const failing = all.flatMap(({ origins }) => origins).filter(({ own }) => !own.fix);
  const watches = found ? await store.incidentPipelines.watching(found.target.branch) : [];
  const readers = Readers.ofMergeRequest(context, project);
  const failures = await Promise.all(
    failing.map(async (each) => {
      const source = await watchedProject(context, each.own.first.attempt.projectId);
      const incident = await incidentOf(context, each.shared, readers);
      return { ...each, project: source, quotable: await readers.mayRead(source, 'logs'), incident };
    }),
  );
  const identity = await gitlab.accounts.identity();
  const ours = (await gitlab.mergeRequests.notes(ref)).filter(({ author }) => isOurs(identity, author));
  const ofKind = (kind: MarkerKind): MergeRequestNote[] => ours.filter(({ body }) => readMarker(body)?.kind === kind);
  const notes = ofKind('merge-request-note');
  const facts = {
    ref,
    notes,
    editable: notes.every(({ author }) => author?.id === identity.id),
    notices: ofKind('rebase-notice'),
    authors: peopleAmong([request.author]),
    state: { target: request.targetBranch, pipeline, failures },
  };
  await publish(writer, decideNote(facts, context));

  if (!found || failing.length === 0) return stopWaiting();
  // A test that was read from a log on one side, and from a report on the other, has two signatures.
  const occurrences = failing.flatMap(({ own, shared }) => [...own.occurrences, ...(shared?.streak.occurrences ?? [])]);
  const signatures = [...new Set(occurrences.map(({ failure }) => failure.signature))];
  await store.waitingMergeRequests.save(
    request.targetBranch,
    { ...ref, signatures, state: stateFor(signatures, found.target.streaks, watches) },
    now(),
  );
  // The target may have changed while this was being written.
  return { branches: [found.target.branch] };
}

/** The merge requests whose notes these branches have outdated. It asks only the database. */
export async function mergeRequestsToWake(context: Context, branches: Branch[]): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const branch of context.config.mergeRequestNotes.enabled
    ? branches.filter((each, index) => branches.findIndex(isOn(each)) === index)
    : []) {
    const waiting = await context.store.waitingMergeRequests.on(branch);
    if (waiting.length === 0) continue;
    const [{ streaks }, watches] = await Promise.all([
      storedTimeline(context, branch),
      context.store.incidentPipelines.watching(branch),
    ]);
    const outdated = waiting.filter(({ signatures, state }) => stateFor(signatures, streaks, watches) !== state);
    tasks.push(...outdated.map(({ projectId, iid }) => ({ kind: 'merge-request' as const, projectId, iid })));
  }
  return tasks;
}

async function incidentOf(
  { gitlab, scope, store }: Context,
  shared: TimelineStreak | null,
  readers: Readers,
): Promise<{ reference: string; url: string } | null> {
  if (!shared) return null;
  const { streaks, branch } = shared.timeline;
  const [ref] = incidentsByStreak(streaks, await store.incidentPipelines.watching(branch)).get(shared.streak) ?? [];
  const [home, issue] = await Promise.all([scope.home(), ref && unlessDenied(gitlab.issues.show(ref))]);
  return issue && (await readers.mayName(issue, home))
    ? { reference: `${home.path}#${issue.iid}`, url: issue.url }
    : null;
}
