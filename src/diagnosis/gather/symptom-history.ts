import { findIssueLink } from '../../gitlab/ci-links.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { Readers } from '../../gitlab/readers.js';
import { type Clusterable, type Clusterer, logClusterId } from '../../history/clusters/clusterer.js';
import { testCluster } from '../../history/clusters/test-cluster.js';
import type { IncidentRecord } from '../../history/incident-record.js';
import type { Sources } from '../../history/sources.js';
import type { Issue, IssueRef } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import type { Instant } from '../../model/time.js';
import type { Symptom, SymptomHistory } from '../analysis.js';
import { historyOrNull } from '../analysis.js';
import type { Corrections } from '../judge/corrections.js';
import type { AnalysisRequest } from './analysis-request.js';

const TESTS_IN_JOB = 50;
const TESTS_LOOKED_UP = 5;
const EARLIER_INCIDENTS = 10;

export interface HistoryLookup extends Pick<AnalysisRequest, 'earlierIncidents'> {
  clusterer: Clusterer;
  incident: IssueRef | null;
  readers: Readers;
  corrections?: Corrections;
  /** When the failing job was created. Only what came before counts, so the note does not change with every pipeline. */
  failedAt: Instant;
  /** Its break has no other failing test. */
  isOneTest: boolean;
}

/** What the database knows of this failure in the same project. Null if it knows nothing either way. */
export async function historyOf(
  sources: Sources,
  symptom: Symptom,
  lookup: HistoryLookup,
): Promise<SymptomHistory | null> {
  const { store } = sources;
  const [job] = symptom.jobs;
  const projectId = symptom.project.id;
  const ofJob = job
    ? await store.failures.find({ projectId, pipelineId: job.pipelineId }, { jobId: job.id, limit: TESTS_IN_JOB })
    : [];
  const { clusterer } = lookup;
  const clues = symptom.detail?.clues;
  const ownIds = [
    symptom.cluster ?? [],
    (clues && clusterer.byReason(clues.ownReason ?? clues.reason)?.id) ?? [],
  ].flat();
  // The job's other tests and errors may belong to other breaks.
  const named = ofJob.filter(({ failure }) =>
    failure.origin === 'job'
      ? clusterer.reasonClustersOf(failure).some(({ id }) => ownIds.includes(id))
      : failure.testId === symptom.test && lookup.isOneTest,
  );
  const stored = named.length > 0 ? named : ofJob.slice(0, TESTS_LOOKED_UP);
  const failures =
    stored.length > 0 ? stored.map(({ failure }) => failure) : failuresFromLog(symptom, lookup.isOneTest);
  const clusterIds = await store.associations.withEarlierIds(ownIds);
  const sharing = lookup.earlierIncidents ?? store.incidents.sharing.bind(store.incidents);
  const earlier = lookup.incident
    ? await sharing(lookup.incident, { clusterIds, brokenProjectId: projectId }, EARLIER_INCIDENTS)
    : [];

  const history: SymptomHistory = {
    seen: await timesSeen(sources, symptom, clusterIds, failures, lookup.failedAt),
    flaky: symptom.history?.flaky ?? null,
    knownIssue: await knownIssueOf(sources, failures, lookup, lookup.corrections?.tracked[symptom.key]),
    duplicateOf: lookup.incident && (await stillOpen(sources, earlier, lookup.readers)),
    earlierCauses: earlier.flatMap(({ leads, cause, labelledByPerson, excused }) =>
      leads && cause && labelledByPerson && !excused ? [cause] : [],
    ),
  };
  return historyOrNull(history);
}

/** A pipeline is ingested when it has finished, and a thread does not wait for that. */
export function failuresFromLog(
  { detail, category, confidence, jobs, test }: Symptom,
  isOneTest: boolean,
): Clusterable[] {
  const name = jobs[0]?.name;
  if (!detail?.clues || !name) return [];
  const { reason, ownReason } = detail.clues;
  const tests = test && isOneTest ? [test] : detail.clues.tests;
  const shared = {
    reason: detail.quote?.line ?? reason,
    log: { category, confidence, reason, ownReason },
    job: { name },
  };
  return tests.length > 0
    ? tests.map((testId) => ({ ...shared, origin: 'log', testId }))
    : [{ ...shared, origin: 'job', testId: name }];
}

async function timesSeen(
  { store }: Sources,
  symptom: Symptom,
  clusterIds: string[],
  failures: Clusterable[],
  failedAt: Instant,
): Promise<SymptomHistory['seen']> {
  const before = { since: 0, until: failedAt + 1, projectIds: [symptom.project.id] };
  const ownPipelines = [...new Set(symptom.jobs.map((job) => job.pipelineId))];
  const ids = [
    ...clusterIds.map(logClusterId),
    ...failures.flatMap(({ origin, testId }) => (origin === 'job' ? [] : [testCluster(testId).id])),
  ];
  // A failure too generic to have a cluster, or one in a project without history, is not known to be new.
  if (ids.length === 0 || !(await store.pipelines.covers(before, ownPipelines))) return null;

  const counts = await Promise.all([...new Set(ids)].map((id) => store.clusters.lostJobs(id, before, ownPipelines)));
  const most = counts.reduce((a, b) => (b.jobs > a.jobs ? b : a));
  return { times: most.jobs, since: most.first };
}

async function knownIssueOf(
  sources: Sources,
  failures: Clusterable[],
  { clusterer, readers }: HistoryLookup,
  tracked?: string,
): Promise<SymptomHistory['knownIssue']> {
  const { scope } = sources;
  const urls = new Set(failures.flatMap((failure) => clusterer.knownIssuesOf(failure)).map(({ issueUrl }) => issueUrl));
  const found: NonNullable<SymptomHistory['knownIssue']>[] = [];
  for (const url of tracked ? [tracked] : [...urls].slice(0, 3)) {
    const link = findIssueLink(url, await scope.addresses());
    const project = link && (await scope.locate({ path: link.projectPath }));
    if (!project || typeof project === 'string') continue;
    const issue = await nameableIssue(sources, project, link.iid, readers);
    const prefix = project.id === (await scope.home()).id ? '' : project.path;
    if (issue) found.push({ reference: `${prefix}#${issue.iid}`, url: issue.url, closed: issue.closed !== null });
  }
  return found.find(({ closed }) => !closed) ?? found[0] ?? null;
}

/** The oldest of them that is open, by GitLab's word, since the database may be behind. */
async function stillOpen(
  sources: Sources,
  earlier: IncidentRecord[],
  readers: Readers,
): Promise<SymptomHistory['duplicateOf']> {
  for (const { iid } of earlier
    .filter(({ closedAt, confidential }) => closedAt === null && !confidential)
    .reverse()
    .slice(0, 2)) {
    const issue = await nameableIssue(sources, await sources.scope.home(), iid, readers);
    if (issue && !issue.closed) return { reference: `#${iid}`, url: issue.url };
  }
  return null;
}

async function nameableIssue(
  { gitlab }: Sources,
  project: Project,
  iid: number,
  readers: Readers,
): Promise<Issue | null> {
  const issue = await unlessDenied(gitlab.issues.show({ projectId: project.id, iid }));
  return issue && (await readers.mayName(issue, project)) ? issue : null;
}
