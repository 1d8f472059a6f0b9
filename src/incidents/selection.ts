import picomatch from 'picomatch';
import type { Config } from '../config/schema.js';
import { type Marker, readMarker } from '../markdown/marker.js';
import { type BotIdentity, type Issue, isOurs } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import { mergeRequestOfRef } from '../model/pipeline.js';
import { isProbeBranch } from '../model/probe.js';
import { causeOfLabel, hasAnyLabel, type LabelScheme } from '../model/root-cause.js';
import { DAY, type Instant } from '../model/time.js';

type Selection = Config['incidents'];

// "Broken main menu" and "Redis master is broken" are production incidents.
const NOT_A_BRANCH_AFTER =
  'menu|page|nav|navigation|screen|window|site|website|database|db|node|server|cluster|replica|key|password|data|summary';
const NOT_A_BRANCH_BEFORE = 'database|db|redis|postgres|postgresql|mysql|jenkins|kubernetes|k8s|puppet|salt';

const CI_WORD = '(?:branch|pipelines?|builds?|ci|tests?|specs?|jobs?)';
const FAILING = '(?:broken|red|failing|fails?|failed|failures?)\\b';

export function titleSaysBroken(title: string, branches: readonly string[]): boolean {
  if (branches.length === 0) return false;
  const branch = `(?:${branches.map((name) => name.replace(/[^\w]/g, '\\$&')).join('|')})`;
  const wholeBranch = `${branch}(?![\\w/])(?![ -](?:${NOT_A_BRANCH_AFTER})s?\\b|\\.\\w)`;
  const brokenFirst = `\\bbroken[ :-]+(?:the |branch )?${wholeBranch}`;
  const subject = `(?<![\\w.])(?<!\\b(?:${NOT_A_BRANCH_BEFORE})[ -])${branch}`;
  const being = `(?:['’]s| is| are| was| went| has been| seems| looks| keeps)?(?: still| now)?[ :-]+`;
  const branchFirst = `${subject}(?:[ -]${CI_WORD})*${being}(?:broken|red)\\b`;
  // "Main is failing" could be said of a server, so failing needs a word of CI.
  const branchFailing = `${subject}(?:[ -]${CI_WORD})+${being}${FAILING}`;
  const ciFirst = `\\b${CI_WORD}${being}${FAILING}(?: again)? (?:on|in|for) (?:the )?${wholeBranch}`;
  const failingFirst = `\\b(?:${FAILING}) ${CI_WORD} (?:on|in|for) (?:the )?${wholeBranch}`;
  const words = title.replace(/[`*"“”]|'(?!s\b)/g, '').replace(/\s+/g, ' ');
  return new RegExp([brokenFirst, branchFirst, branchFailing, ciFirst, failingFirst].join('|'), 'i').test(words);
}

export function ourMarkerOn(issue: Issue, identity: BotIdentity): Marker | null {
  return isOurs(identity, issue.author) ? readMarker(issue.description) : null;
}

function isOurReport(issue: Issue, identity: BotIdentity): boolean {
  return ['summary', 'digest', 'cluster-issue'].includes(ourMarkerOn(issue, identity)?.kind ?? '');
}

export function isMasterBroken(issue: Issue, selection: Selection, identity: BotIdentity): boolean {
  if (ourMarkerOn(issue, identity)?.kind === 'incident') return !hasAnyLabel(issue.labels, selection.ignoreLabels);
  if (!selection.types.some((type) => type === issue.type)) return false;
  if (isOurReport(issue, identity) || hasAnyLabel(issue.labels, selection.ignoreLabels)) return false;
  return (
    (selection.all && issue.type === 'incident') ||
    hasAnyLabel(issue.labels, selection.labels) ||
    titleSaysBroken(issue.title, selection.titleBranches)
  );
}

export function hasRcaLabel(issue: Issue, scheme: LabelScheme): boolean {
  return issue.labels.some((label) => causeOfLabel(scheme, label));
}

/** Keeps the bot out of a tracker's past: old incidents, and those that were finished before it came. */
export function deservesNewThread(issue: Issue, selection: Selection, scheme: LabelScheme, now: Instant): boolean {
  const recent = now - issue.createdAt <= selection.maxAgeDays * DAY;
  return recent && !(issue.closed && (issue.closed.superseded || hasRcaLabel(issue, scheme)));
}

/** Whether the incident was closed in a way that needs no root cause of its own. */
export function isExcused(issue: Issue, exemptLabels: readonly string[]): boolean {
  return issue.closed !== null && (issue.closed.superseded || hasAnyLabel(issue.labels, exemptLabels));
}

export function isGuarded({ openIncidents: { branches } }: Config, { defaultBranch }: Project, ref: string): boolean {
  if (branches.length === 0) return ref === defaultBranch;
  // As in GitLab's protected branches, a star also stands for slashes.
  return (
    !mergeRequestOfRef(ref) &&
    !isProbeBranch(ref) &&
    branches.some((name) => name === ref || picomatch.isMatch(ref, name, { bash: true, dot: true }))
  );
}
