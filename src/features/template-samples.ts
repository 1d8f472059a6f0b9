import type { Analysis, Diagnosis, Guess, Symptom } from '../diagnosis/analysis.js';
import { withSymptoms } from '../diagnosis/analysis.js';
import type { Move } from '../diagnosis/moves.js';
import type { Suspect } from '../diagnosis/suspects.js';
import { threadView, unpostedThread } from '../diagnosis/view/thread-view.js';
import { NO_IMPACT } from '../history/types.js';
import { incidentRecord } from '../incidents/incident-record.js';
import { Markdown } from '../markdown/escape.js';
import { REPLY_KINDS } from '../markdown/marker.js';
import type { Sample } from '../markdown/missing-fields.js';
import type { Redacted } from '../model/redacted.js';
import type { LabelScheme } from '../model/root-cause.js';
import { weekOf } from '../reports/week.js';
import { weeklyFigures } from '../reports/weekly-figures.js';
import type { PreventionEvidence, PreventionView } from './incident-thread/view/prevention-view.js';
import { replyView } from './incident-thread/view/reply-view.js';
import type { BrokenPipelineView } from './open-incident/view.js';
import type { AnswerView, NoticeView, RequestView } from './quarantine/view.js';
import { summaryView } from './weekly-summary/view/summary-view.js';

const text = 'sample' as Redacted;
const url = 'https://gitlab.example.com/acme/app';
const link = new Markdown(url);

const followUps = [{ reference: text, url: link, title: text, state: 'open' as const, owner: text }];
const prevention: PreventionView = {
  repeat: { reference: text, url: link, gap: { title: text, job: text }, followedUp: true, followUps },
  prevention: { followUps, offer: { advice: link, url: link } },
};

const symptom: Symptom = {
  key: text,
  project: { id: 1, path: 'acme/app', url },
  category: text,
  family: 'test',
  transient: false,
  confidence: 'high',
  rootCause: 'code_change',
  cluster: null,
  test: null,
  jobs: [{ id: 1, pipelineId: 1, name: text, log: 'read', retry: 'failed' }],
  detail: { description: text, advice: text, quote: { line: text, excerpt: [text, text] }, truncated: true },
};

const plain: Diagnosis = {
  ...{ id: text, inputs: '', failures: [], branch: null, began: { id: 1, url }, since: null, tests: 0, fixedBy: null },
  symptoms: [symptom],
};

/** The plainest views. A template that fails on these has never worked. */
export function plainSamples(scheme: LabelScheme): Sample[] {
  const guess = {
    cause: symptom.rootCause,
    confidence: symptom.confidence,
    basis: 'category' as const,
    suspects: [],
    missing: [],
  };
  const analysis: Analysis = {
    breaks: [{ ...plain, guess }],
    gaps: [{ kind: 'still_running' }],
    guess,

    failedJobs: [],
  };
  return [...threadSamples(analysis, scheme), ...summarySamples(scheme)];
}

/** With everything there that can be. */
export function fullSamples(scheme: LabelScheme): Sample[] {
  const pipeline = { id: 1, url };
  const change = { iid: 1, reference: text, url, author: text, title: text };
  const suspect: Suspect = {
    ...change,
    confidence: 'high',
    fromFork: true,
    ties: [{ kind: 'related_file', file: text, namedFile: text, weight: 1 }],
    review: { kind: 'passed', status: text, pipeline, mergedBetween: { ...change, file: text, exactBase: true } },
  };
  const issue = { reference: text, url, closed: true };
  const history = {
    seen: { times: 2, since: 0 },
    flaky: { flaky: 1, total: 9 },
    knownIssue: issue,
    duplicateOf: issue,
    earlierCauses: [symptom.rootCause],
  };
  const guess: Guess = {
    cause: symptom.rootCause,
    confidence: 'high',
    basis: 'change',
    suspect,
    suspects: [suspect],
    missing: [],
  };
  const move: Move = { kind: 'package', name: text, from: text, to: text, role: 'cause', evidence: 'error' };
  const regression = {
    lastPass: pipeline,
    firstFailure: pipeline,
    unchanged: false,
    ships: false,
    suspects: [suspect],
    moves: [move, { ...move, role: 'unrelated' as const }],
    missing: [],
  };
  const full = withSymptoms({ ...plain, branch: text, since: 0, tests: 2, regression, guess }, [
    { ...symptom, test: text, history },
  ]);
  const fixed = { ...full, id: 'fixed', fixedBy: { kind: 'revert' as const, pipeline, at: 1, change } };
  const moved: Guess = { ...guess, basis: 'moved', suspect: undefined, suspects: [] };
  const analysis: Analysis = { breaks: [full, fixed], gaps: [{ kind: 'still_running' }], guess, failedJobs: [] };
  return [
    ...threadSamples(analysis, scheme, prevention),
    ...threadSamples({ ...analysis, breaks: [fixed] }, scheme, prevention),
    ...threadSamples({ ...analysis, breaks: [{ ...full, guess: moved }], guess: moved }, scheme, prevention),
    ...preventionSamples(scheme),
    ['revert-request', { break: threadView(unpostedThread(analysis), scheme).leading, incidentUrl: link }],
    ...summarySamples(scheme),
    ...issueSamples(),
    ...quarantineSamples(),
  ];
}

function quarantineSamples(): Sample[] {
  const figures = { passes: 1, failures: 1, flakes: 1, runs: 1 };
  const entries = [{ test: text, error: text, owner: text, expires: text }];
  const request: RequestView = { entries, issueUrl: link, release: { figures } };
  const answer: AnswerView = {
    ...{ mentions: link, outcome: 'opened', leftOut: true, issueUrl: text, refusal: text, branch: text },
    link: { reference: text, url: link },
  };
  const notice: NoticeView = { about: 'failing', mentions: link, test: text, figures, expires: text, expired: true };
  return [
    ['quarantine', answer],
    ['quarantine-title', request],
    ['quarantine-request', request],
    ['quarantine-notice', notice],
  ];
}

function preventionSamples(scheme: LabelScheme): Sample[] {
  const evidence: PreventionEvidence = {
    ...{
      project: text,
      branch: text,
      job: text,
      test: text,
      change: text,
      file: text,
      review: text,
      overtakenBy: text,
    },
    cause: scheme.unknown,
    incident: { iid: 1, url: link },
  };
  return [
    ['prevention-advice', evidence],
    ['prevention-issue-title', evidence],
    ['prevention-issue', { ...evidence, advice: link }],
  ];
}

function threadSamples(analysis: Analysis, scheme: LabelScheme, more?: PreventionView): Sample[] {
  const state = { analysis, guess: analysis.guess, awaitsFindings: true, continued: false, mentionAuthors: true };
  const choices = [null, { cause: scheme.unknown, label: scheme.unknown.label, by: null }];
  const reply = replyView({ kind: 'reminder', mentions: [text], data: { hours: 4 } }, analysis, scheme);
  return [
    ...choices.map((chosen): Sample => ['thread', { ...threadView({ ...state, chosen }, scheme), ...more }]),
    ['explanation', { ...threadView({ ...state, chosen: null }, scheme), ...more }],
    ['internal-note', threadView({ ...state, chosen: null }, scheme)],
    ['internal-note-emptied', {}],
    ...REPLY_KINDS.map((name): Sample => [name, { ...reply, command: { verb: 'retry', allowed: true } }]),
  ];
}

function issueSamples(): Sample[] {
  const broken: BrokenPipelineView = {
    time: text,
    project: { path: text, url: link },
    pipeline: { id: 1, url: link, source: text, minutes: 1, user: text },
    branch: text,
    commit: { id: text, url: link },
    mergeRequest: { iid: 1, url: link },
    jobs: [{ id: 1, url: link, name: text }],
    jobCount: 1,
  };
  const noted = {
    origin: 'target_branch',
    name: text,
    url: link,
    fixed: true,
    incident: { reference: text, url: link },
  };
  const cluster = {
    cluster: { id: text, kind: 'test', title: text, rule: text },
    impact: NO_IMPACT,
    examples: [{ job: text, url: link, reason: text }],
    closeBelow: 1,
  };
  const flakyTest = {
    ...{ cluster: cluster.cluster, impact: NO_IMPACT, quietDays: 1 },
    flaky: {
      flakes: 1,
      runs: 2,
      days: 2,
      percent: 50,
      since: text,
      trend: 'rising',
      owner: text,
      mention: text,
      redFor: text,
      quarantined: false,
    },
    examples: [{ job: text, url: link, reason: text, date: text, evidence: 'same_commit' }],
  };
  return [
    ['incident', broken],
    ['incident-title', { ...broken, failure: { test: text, error: text, job: text, moreJobs: 1 } }],
    ['outage-title', { ...broken, projects: 2, cause: text }],
    ['outage-project', { ...broken, first: true }],
    ['on-duty', { mentions: text, assigned: true }],
    ['withheld', {}],
    ['withheld-incident', { project: broken.project, pipeline: { id: 1, url: link } }],
    ['withheld-title', { projects: [text] }],
    [
      'merge-request-note',
      { target: text, pipelineUrl: link, own: [noted], excused: [noted], doubtful: [], testedOthers: false, more: 1 },
    ],
    ['rebase-notice', { mentions: text, target: text, fixed: true }],
    ['cluster-issue', cluster],
    ['cluster-issue-title', cluster],
    ['flaky-test-issue', flakyTest],
    ['flaky-test-issue-title', flakyTest],
  ];
}

function summarySamples(scheme: LabelScheme): Sample[] {
  const issue = {
    iid: 1,
    type: 'incident',
    title: text,
    description: '',
    url,
    confidential: false,
    author: null,
    assignees: [],
    createdAt: 0,
    closed: null,
    commentCount: 0,
  };
  const incidents = [[], [scheme.unknown.label]].map((labels) =>
    incidentRecord({ issue: { ...issue, labels }, labelEvents: [], thread: null }, scheme, []),
  );
  const ranked = [{ id: text, kind: 'test' as const, title: text, rule: text, impact: NO_IMPACT }];
  const history = {
    breaks: [],
    redHours: 1,
    redHoursBefore: 1,
    categories: ranked,
    clusters: ranked,
    flakyTests: ranked.map((each) => ({ ...each, flakes: 1, redHours: 1 })),
    flakyRedHours: 1,
    redHoursByProject: new Map([
      ['acme/app', 1],
      ['acme/api', 1],
    ]),
    withheldProjects: 1,
    quarantined: [],
    quarantine: {
      count: 2,
      owners: [{ owner: text, count: 2 }],
      oldest: [{ test: text, project: text, owner: text, days: 1, expires: text, expired: true, failing: true }],
    },
    mergeRequestsBlocked: 1,
  };
  const figures = weeklyFigures(incidents, weekOf(0, 'UTC'), 'UTC', 1);
  const summary = summaryView({ figures, history, previousUrl: url, notify: [text], now: 0 }, scheme);
  const action: (typeof summary.actions)[number] = {
    ...{ remedy: 'run_job', quarantined: false, project: text, branch: text, job: text, test: text, subject: text },
    ...{ team: text, assignee: text, breaks: 1, hours: 1, time: text, evidence: { name: text, url: link } },
  };
  const digest = { mentions: summary.mentions, unlabelled: summary.unlabelled };
  return [
    ['summary', { ...summary, actions: [action] }],
    ['summary-title', summary],
    ['digest', digest],
    ['digest-title', digest],
  ];
}
