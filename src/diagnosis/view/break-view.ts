import { DateTime } from 'luxon';
import { redact } from '../../logs/redact.js';
import { type Markdown, url } from '../../markdown/escape.js';
import { formatDuration } from '../../model/duration.js';
import type { LabelScheme } from '../../model/root-cause.js';
import { causeById } from '../../model/root-cause.js';
import { shorten } from '../../model/text.js';
import type { Instant } from '../../model/time.js';
import type { Analysis, FixedBy } from '../analysis.js';
import type { JudgedBreak } from '../judge/judge-breaks.js';
import { isAccused } from '../suspects.js';
import type { CauseView } from './cause-view.js';
import { causeView } from './cause-view.js';
import type { FailureView } from './finding-view.js';
import { failureView, jobLinks } from './finding-view.js';
import type { ChangeView, ReasonView, SuspectView } from './guess-view.js';
import { changeView, reasonView } from './guess-view.js';

const NAME_LENGTH = 100;
const PROJECTS_LISTED = 30;

export interface FixView extends Pick<FixedBy, 'kind'> {
  change: ChangeView | null;
  pipelineUrl: Markdown;
  /** Such as `25 min`. */
  took: string;
}

export type NextStep =
  'wait' | 'retry' | 'quarantine' | 'merge_revert' | 'revert' | 'read_internal_note' | 'investigate';

export interface BreakView {
  /** The failing test or, without one, the job. Null where only links may be posted. */
  name: string | null;
  /** How many more tests or jobs fail with it. */
  more: number;
  isTest: boolean;
  branch: string | null;
  /** Such as `09:14 UTC on 15 Dec`. */
  since: string | null;
  failure: FailureView | null;
  reason: ReasonView;
  /** The first suspect, if it is likely enough to be named. */
  accused: SuspectView | null;
  cause: CauseView;
  next: NextStep | null;
  /** The failure's advice, where there is no better next step. */
  nextAdvice: string | null;
  fixed: boolean;
  fix: FixView | null;
  /** The projects that the same outage has hit, if they are several. */
  outage: { projects: string[]; more: number } | null;
}

export function breakView(
  judged: JudgedBreak,
  analysis: Analysis,
  scheme: LabelScheme,
  mentionAuthors: boolean,
): BreakView {
  const { findings, guess, fixed } = judged;
  const [lead] = findings;
  const { course } = lead;
  const reason = reasonView({ ...analysis, guess, findings }, mentionAuthors);
  const jobs = [...new Set(jobLinks(findings).map(({ baseName }) => baseName))];
  const failure = failureView(lead);
  const accused = guess.suspects.slice(0, 1).some(isAccused) ? (reason.changes[0] ?? null) : null;
  const next = fixed ? null : nextStep(judged, analysis, accused !== null);
  const name = course?.test ?? failure?.job.baseName ?? null;
  const tests = findings.reduce((sum, each) => sum + (each.course?.tests ?? 0), 0);
  const projects = [...new Set(findings.map(({ project }) => project.path))];
  return {
    name: name && shorten(name, NAME_LENGTH),
    more: Math.max(0, (course?.test ? tests : jobs.length) - 1),
    isTest: Boolean(course?.test),
    branch: lead.branch ? redact(lead.branch) : null,
    since: course ? timeOf(Math.min(...findings.map((each) => each.course?.since ?? course.since))) : null,
    failure,
    reason,
    accused,
    next,
    nextAdvice: next === 'investigate' && reason.changes.length === 0 ? (failure?.advice ?? null) : null,
    cause: causeView(causeById(scheme, guess.cause)),
    fixed,
    fix: course?.fixedBy ? fixView(course.fixedBy, course.since) : null,
    outage:
      projects.length > 1 && lead.transient
        ? { projects: projects.sort().slice(0, PROJECTS_LISTED), more: Math.max(0, projects.length - PROJECTS_LISTED) }
        : null,
  };
}

export function fixView({ kind, change, pipeline, at }: FixedBy, since: Instant): FixView {
  return {
    kind,
    change: change && changeView(change),
    pipelineUrl: url(pipeline.url),
    took: formatDuration(Math.max(0, at - since)),
  };
}

function timeOf(instant: Instant): string {
  return DateTime.fromMillis(instant, { zone: 'UTC', locale: 'en' }).toFormat("HH:mm 'UTC on' d LLL");
}

function nextStep(
  { findings: [lead], guess }: JudgedBreak,
  { outage, openRevert, gaps }: Analysis,
  accuses: boolean,
): NextStep {
  if (accuses) return openRevert ? 'merge_revert' : 'revert';
  if (guess.cause === 'flaky_test' && guess.confidence !== 'low') return 'quarantine';
  if (lead.transient && guess.basis !== 'labelled_before') return outage && !outage.seemsOver ? 'wait' : 'retry';
  if (guess.cause === 'flaky_test') return 'retry';
  return gaps.some((gap) => gap.kind === 'less_visible' && gap.inInternalNote) ? 'read_internal_note' : 'investigate';
}
