import type { BranchPipeline, FailedAttempt } from '../../breaks/timeline/branch-pipeline.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import { FORGOTTEN_BREAK, type StoredBreak, storedBreak } from '../../diagnosis/gather/stored-break.js';
import { isAccused, isProven, type PipelineLink, type Suspect } from '../../diagnosis/suspects.js';
import { tieView } from '../../diagnosis/view/guess-view.js';
import { passedByItself } from '../../history/break-record.js';
import { testCluster } from '../../history/clusters/test-cluster.js';
import { mergeRequestsBlockedBy } from '../../history/history-figures.js';
import type { IncidentBreak } from '../../history/incident-record.js';
import { groupedBy } from '../../model/grouped.js';
import { causeTitle } from '../../model/root-cause.js';
import { mayOpen, mayReadLogs, type Viewer } from '../../model/viewer.js';
import { distinctFollowUps } from '../../reports/follow-ups.js';
import { breakRows, type ListedBreak, listed, nameOf } from '../break-rows.js';
import {
  followUpLink,
  incidentLink,
  localTime,
  mergeRequestLink,
  type Page,
  type PageRequest,
  WrongAddress,
  webLink,
  withBothEnds,
  wordsOf,
} from '../page.js';

const IN_SIGHT = { failures: 20, jobs: 8, pipelinesAtEachEnd: 15 };

export const oneBreak: Page = async (request) => {
  const { store, selection } = request;
  const { readable } = selection;
  const id = selection.query.id ?? '';
  const [record] = await store.breaks.find('breakId', [id], readable);
  const told = await store.incidentBreaks.of([id]);
  const known = record ?? told[0];
  if (!known) throw new WrongAddress(404, 'There is no such break. New rules may have given it another id.', 'breaks');

  const broken = listed(known);
  const whole = record ? await storedBreak(request, record) : FORGOTTEN_BREAK;
  const stored = storedBreakSeenBy(request.viewer, whole, broken);
  const { regression, fixedBy } = stored.investigation ?? {};
  const passedUnchanged = passedByItself(broken.fixedBy);
  const suspects = passedUnchanged || broken.transientCause ? [] : (regression?.suspects ?? []);
  const attribution = regression?.attribution;
  const [summary] = await breakRows(request, [broken]);
  return {
    heading: 'Break',
    subject: nameOf(broken),
    unfiltered: true,
    summary,
    category: broken.category && { name: broken.category, href: searchFor(request, `category/${broken.category}`) },
    fix: broken.fixedAt !== null && {
      at: localTime(request, broken.fixedAt),
      pipeline: fixedBy && pipelineLink(fixedBy.pipeline),
      change: fixedBy?.change && { ...fixedBy.change, url: webLink(fixedBy.change.url) },
    },
    ...(await evidenceOf(request, broken, stored)),
    suspects: suspects.map((suspect) => suspectView(request, suspect)),
    suspectsWithheld: whole.investigation !== stored.investigation,
    accuses: suspects.some(isAccused),
    passedUnchanged,
    timeline: timelineOf(request, broken, stored),
    retries: retriesOf(request, stored),
    bisection: attribution?.failedIn && {
      hasCulprit: attribution.culprit !== null,
      failed: pipelineLink(attribution.failedIn),
      passed: attribution.passedIn && pipelineLink(attribution.passedIn),
    },
    incidents: await incidentsOf(request, told),
    blocked: await blockedBy(request, broken, stored, told),
  };
};

/** An investigation quotes its suspects' code, and the logs of all the break's jobs. */
function storedBreakSeenBy(viewer: Viewer | undefined, whole: StoredBreak, { job }: ListedBreak): StoredBreak {
  if (!viewer) return whole;
  const occurrences = whole.occurrences.filter(({ attempt }) => mayReadLogs(viewer, attempt.projectId));
  const { regression, fixedBy } = whole.investigation ?? {};
  const changes = [...(regression?.suspects ?? []), ...(fixedBy?.change ? [fixedBy.change] : [])];
  // With its pipelines forgotten, only the record tells whether they may read the job.
  const readsJobs = occurrences.length === whole.occurrences.length && job !== null;
  const readsChanges = changes.every(({ url }) => mayOpen(viewer, 'code', url));
  return { ...whole, occurrences, investigation: readsJobs && readsChanges ? whole.investigation : null };
}

/** A break outlives its clusters, so a link to one might lead nowhere. */
function searchFor({ selection }: PageRequest, q: string): string {
  return selection.link('clusters', { q });
}

function pipelineLink({ id, url }: PipelineLink): object {
  return { id, url: webLink(url) };
}

function jobLink({ projects }: PageRequest, { projectId, job, retry }: FailedAttempt): object {
  const base = projects.find(({ id }) => id === projectId)?.url;
  return { name: job.name, url: base ? webLink(`${base}/-/jobs/${job.id}`) : null, retry };
}

function attemptsIn(occurrences: Occurrence[]): FailedAttempt[] {
  return [...new Set(occurrences.map(({ attempt }) => attempt))];
}

/** Each failure once, where it first showed. */
function distinct({ occurrences }: StoredBreak): Occurrence[] {
  return [...groupedBy(occurrences, ({ failure }) => failure.signature).values()].map(([first]) => first);
}

async function evidenceOf(request: PageRequest, { test, line }: ListedBreak, stored: StoredBreak): Promise<object> {
  const searchable = (text: string | null | undefined): object | null =>
    text ? { text: withBothEnds(text), href: searchFor(request, text) } : null;
  const all = distinct(stored);
  const failures = all.slice(0, IN_SIGHT.failures).map(({ failure, attempt }) => ({
    test: searchable(failure.test?.id),
    line: searchable(failure.line),
    job: jobLink(request, attempt),
  }));
  const [lead] = all;
  // A log's excerpt is about the failure that the log leads with.
  const verdict = lead?.failure.leading ? await request.logs.recall(lead.attempt.job.id) : null;
  return {
    failures: lead ? failures : [{ test: searchable(test), line: searchable(line) }],
    moreFailures: all.length - failures.length,
    excerpt: verdict?.excerpt.join('\n'),
  };
}

function suspectView({ templates }: PageRequest, { reference, url, title, author, confidence, ties }: Suspect): object {
  const reasons = ties.map((tie) => wordsOf(templates.render('tie', { tie: tieView(tie) })));
  return { reference, url: webLink(url), title, author, confidence, proven: isProven({ ties }), reasons };
}

function timelineOf(request: PageRequest, { fixPipelineId }: ListedBreak, stored: StoredBreak): object[] {
  const failuresIn = groupedBy(stored.occurrences, ({ pipeline }) => pipeline);
  const stepOf = (pipeline: BranchPipeline): object => {
    const byJob = groupedBy(attemptsIn(failuresIn.get(pipeline) ?? []), ({ job }) => `${job.pipelineId} ${job.name}`);
    const attempts = [...byJob.values()].map(([first]) => first);
    const passed = pipeline.id === fixPipelineId ? 'fixed' : pipeline === stored.lastPass ? 'last pass' : null;
    return {
      ...pipelineLink(pipeline),
      at: localTime(request, pipeline.createdAt),
      commit: pipeline.sha.slice(0, 8),
      state: attempts.length > 0 ? 'failed' : (passed ?? (pipeline.running ? 'running' : 'not shown')),
      jobs: attempts.slice(0, IN_SIGHT.jobs).map((attempt) => jobLink(request, attempt)),
      moreJobs: attempts.length - IN_SIGHT.jobs,
    };
  };
  const { pipelines } = stored;
  const end = IN_SIGHT.pipelinesAtEachEnd;
  const leftOut = pipelines.length - 2 * end;
  if (leftOut <= 1) return pipelines.map(stepOf);
  return [...pipelines.slice(0, end).map(stepOf), { leftOut }, ...pipelines.slice(-end).map(stepOf)];
}

/** For each job that was retried in a pipeline, how that ended. */
function retriesOf(request: PageRequest, { occurrences }: StoredBreak): object[] {
  const retried = attemptsIn(occurrences).filter(({ retry }) => retry !== null);
  return [...groupedBy(retried, ({ job }) => `${job.pipelineId} ${job.name}`).values()]
    .slice(0, IN_SIGHT.jobs)
    .map(([first]) => ({ ...jobLink(request, first), pipelineId: first.job.pipelineId }));
}

async function incidentsOf({ store, scheme }: PageRequest, told: IncidentBreak[]): Promise<object[]> {
  const incidents = await store.incidents.numbered(told.map(({ iid }) => iid));
  const followUps = await store.followUps.of(incidents.map(({ iid }) => iid));
  return incidents
    .sort((a, b) => Number(a.excused) - Number(b.excused) || a.iid - b.iid)
    .map((each) =>
      each.confidential
        ? { confidential: true }
        : {
            ...incidentLink(each),
            open: each.closedAt === null,
            cause: each.cause && causeTitle(scheme, each.cause),
            writeUpUrl: each.writeUpNoteId && webLink(`${each.url}#note_${each.writeUpNoteId}`),
            followUps: distinctFollowUps(followUps.filter(({ incidentIid }) => incidentIid === each.iid)).map(
              followUpLink,
            ),
          },
    );
}

async function blockedBy(
  request: PageRequest,
  { test, since, endsAt, projectId, branch }: ListedBreak,
  stored: StoredBreak,
  told: IncidentBreak[],
): Promise<object[]> {
  const ways = [
    { test, clusterId: null },
    ...told,
    ...distinct(stored)
      .slice(0, IN_SIGHT.failures)
      .map(({ failure }) => ({ test: failure.test?.id ?? null, clusterId: failure.error })),
  ];
  const symptoms = [...groupedBy(ways, (way) => (way.test ? testCluster(way.test).id : way.clusterId)).values()].map(
    ([way]) => ({
      ...way,
      since,
      fixedAt: endsAt && Math.min(endsAt, request.now()),
      brokenProjectId: projectId,
      branch: branch || null,
    }),
  );
  return (await mergeRequestsBlockedBy(request.store, symptoms, request.now())).map(({ iid, last }) => ({
    request: mergeRequestLink(request, projectId, iid),
    last: localTime(request, last),
  }));
}
