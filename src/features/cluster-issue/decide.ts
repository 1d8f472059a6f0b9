import { hash } from 'node:crypto';
import { changeState, type OurIssue } from '../../incidents/our-issue.js';
import { withMarker, withoutMarker } from '../../markdown/marker.js';
import { type BotIdentity, isOurs } from '../../model/incident.js';
import type { Project } from '../../model/pipeline.js';
import { DAY, dayOf, type Instant } from '../../model/time.js';
import type { Action } from '../../publish/actions.js';
import type { Settings } from '../context.js';
import { issueText, type Subject } from './view.js';

export interface FiledIssue extends OurIssue {
  /** In the last 7 days. */
  jobsLost: number;
  flakes: number;
  /** Its test has not failed for long, by a history that reaches back so far. */
  isQuiet: boolean;
  /** Set while it is about a flaky test. */
  present: Subject | null;
}

export interface ClusterFacts {
  filed: FiledIssue[];
  /** The costliest cluster that deserves an issue and has none. A failure is in two clusters, hence one a run. */
  next: (Subject & { confidential: boolean }) | null;
  /** A history younger than the period is no sign that a failure has gone. */
  coversPeriod: boolean;
  identity: BotIdentity;
  home: Project;
  now: Instant;
}

export function decideClusterIssues(facts: ClusterFacts, settings: Settings): Action[] {
  const { filed, next } = facts;
  return [
    ...filed.flatMap((each) => closeOrReopen(each, facts, settings) ?? keepCurrent(each, facts, settings) ?? []),
    ...(next ? [file(next, facts, settings)] : []),
  ];
}

export function mayFileMore(filed: OurIssue[], now: Instant, { config }: Settings): boolean {
  return filed.filter(({ issue }) => issue.createdAt > now - DAY).length < config.history.fileIssues.maxPerDay;
}

/** The gap between the thresholds keeps an issue from flapping, and whatever a person did to it stands. */
function closeOrReopen(
  filed: FiledIssue,
  { identity, coversPeriod }: ClusterFacts,
  { config }: Settings,
): Action | null {
  const { issue, data, jobsLost, flakes, isQuiet } = filed;
  const { openAt, closeBelow, flakesAt } = config.history.fileIssues;
  if (!issue.closed) {
    const isOver = data.test ? isQuiet : jobsLost < closeBelow && coversPeriod;
    return !data.closed && isOver ? changeState(filed, 'cluster-issue', 'close') : null;
  }
  const isBack = jobsLost >= openAt || flakes >= flakesAt;
  return data.closed && isOurs(identity, issue.closed.by) && isBack
    ? changeState(filed, 'cluster-issue', 'reopen')
    : null;
}

/** After each flake, and otherwise once a day. What a person added stays, and a text that they changed is theirs. */
function keepCurrent(
  { ref, issue, data, present }: FiledIssue,
  { now }: ClusterFacts,
  settings: Settings,
): Action | null {
  if (!present || issue.closed || data.figures === figuresOf(present, now)) return null;
  const whole = withoutMarker(issue.description).replaceAll('\r\n', '\n');
  const written = whole.slice(0, Number(data.length));
  const { text } = issueText(present, settings);
  if (digestOf(written) !== data.digest || text.trimEnd() === written) return null;
  const marker = { ...data, ...markerOf(present, text, now) };
  const description = withMarker('cluster-issue', marker, text.trimEnd() + whole.slice(written.length));
  return { type: 'edit-issue', issue: ref, change: { description } };
}

function file(next: NonNullable<ClusterFacts['next']>, { home, now }: ClusterFacts, settings: Settings): Action {
  const { title, text } = issueText(next, settings);
  const issue = {
    title,
    description: withMarker('cluster-issue', markerOf(next, text, now), text),
    labels: settings.config.history.fileIssues.labels,
    confidential: next.confidential,
  };
  return { type: 'create-issue', projectId: home.id, issue };
}

function markerOf(subject: Subject, text: string, now: Instant): object {
  const { cluster, flaky } = subject;
  const written = text.trimEnd();
  return {
    ...{ cluster: cluster.id, rule: cluster.rule, length: written.length, digest: digestOf(written) },
    ...(flaky && { project: flaky.projectId, test: flaky.testId, figures: figuresOf(subject, now) }),
  };
}

function figuresOf({ flaky }: Subject, now: Instant): string {
  return [dayOf(now), flaky?.flakes, flaky?.examples[0].pipelineId, flaky?.quarantined].join();
}

const digestOf = (text: string): string => hash('sha256', text).slice(0, 12);
