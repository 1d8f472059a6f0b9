import { DateTime } from 'luxon';
import type { FailureOrigin } from '../../breaks/timeline/branch-pipeline.js';
import { outagesAmong, transientCauseOf } from '../../breaks/timeline/outages.js';
import { redact } from '../../logs/redact.js';
import { type Markdown, url } from '../../markdown/escape.js';
import { formatDuration } from '../../model/duration.js';
import { groupedBy } from '../../model/grouped.js';
import { mergeRequestOfRef } from '../../model/pipeline.js';
import type { LabelScheme } from '../../model/root-cause.js';
import { causeById } from '../../model/root-cause.js';
import { shorten } from '../../model/text.js';
import type { Instant } from '../../model/time.js';
import { NO_RUNNER } from '../../model/verdict-kinds.js';
import type { Analysis, FixedBy, OriginTrace } from '../analysis.js';
import { isFixed, type JudgedBreak, symptomsIn } from '../analysis.js';
import { redSince } from '../judge/recovery.js';
import { blamedMoves } from '../moves.js';
import { isAccused } from '../suspects.js';
import { type AttributionView, attributionView, type BisectView, bisectView } from './bisect-view.js';
import type { CauseView } from './cause-view.js';
import { causeView } from './cause-view.js';
import type { ChangeView, ReasonView, SuspectView } from './guess-view.js';
import { changeView, reasonView } from './guess-view.js';
import type { FailureView } from './symptom-view.js';
import { failureView, jobLinks } from './symptom-view.js';

const NAME_LENGTH = 100;
const PROJECTS_LISTED = 30;

export interface FixView extends Pick<FixedBy, 'kind'> {
  change: ChangeView | null;
  pipelineUrl: Markdown;
  /** Such as `25 min`. */
  took: string;
}

export type NextStep =
  | 'wait'
  | 'await_run'
  | 'retry'
  | 'quarantine'
  | 'merge_revert'
  | 'revert'
  | 'pin'
  | 'mend_date'
  | 'bisect'
  | 'bisecting'
  | 'look_outside'
  | 'read_internal_note'
  | 'investigate';

export interface OriginView {
  kind: FailureOrigin;
  target: string;
  /** The target's break is over. */
  fixed: boolean;
  /** It fails on the target too, but there is no error to compare. */
  unsure: boolean;
  noMergeRequest: boolean;
  lastRun: { url: Markdown; merges: number } | null;
}

export function originView(kind: FailureOrigin, trace: OriginTrace): OriginView {
  const { target, fixed, unsure = false, noMergeRequest = false, lastRun } = trace;
  return {
    kind,
    target: redact(target),
    fixed,
    unsure,
    noMergeRequest,
    lastRun: lastRun ? { ...lastRun, url: url(lastRun.url) } : null,
  };
}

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
  /** What a bisection or a person has settled. */
  attribution: AttributionView | null;
  bisect: BisectView | null;
  cause: CauseView;
  next: NextStep | null;
  /** The failure's advice, where there is no better next step. */
  nextAdvice: string | null;
  /** Only in a merge request's pipeline. */
  origin?: OriginView | undefined;
  fixed: boolean;
  fix: FixView | null;
  /** The projects that the same outage has hit, if they are several. */
  outage: { projects: string[]; more: number } | null;
}

/** The breaks as they are told of: each by itself, but those of an outage together. */
export function tellingsOf({ breaks, outage }: Pick<Analysis, 'breaks' | 'outage'>): Telling[] {
  // A finished incident's branches are not read again, so only its own breaks show that they were an outage.
  const inOutage = outagesAmong(breaks, ({ symptoms: [lead], since, fixedBy }) => ({
    projectId: lead.project.id,
    transientCause: since === null ? null : transientCauseOf(lead),
    since: since ?? 0,
    lastFailedAt: fixedBy?.at ?? since ?? 0,
    fixedAt: fixedBy?.at ?? null,
  })).flat();
  const together = groupedBy(breaks, (each) => {
    const [lead] = each.symptoms;
    const cause = (outage?.projectIds.includes(lead.project.id) || inOutage.includes(each)) && transientCauseOf(lead);
    return cause ? `${cause} ${isFixed(each)}` : each;
  });
  return [...together.values()];
}

export type Telling = [JudgedBreak, ...JudgedBreak[]];

export function breakView(
  telling: Telling,
  analysis: Analysis,
  scheme: LabelScheme,
  mentionAuthors: boolean,
): BreakView {
  const [judged] = telling;
  const { guess, since, fixedBy, tests, branch } = judged;
  const [lead] = judged.symptoms;
  const symptoms = symptomsIn(telling);
  const reason = reasonView(judged, guess, mentionAuthors);
  const jobs = new Set(jobLinks(symptoms).map(({ baseName }) => baseName));
  const failed = failureView(lead);
  // What the category says of such failures in general adds nothing to a known cause.
  const failure = failed && reason.blamed?.sure ? { ...failed, obvious: true } : failed;
  const accused = guess.suspects.slice(0, 1).some(isAccused) ? (reason.changes[0] ?? null) : null;
  const bisect = bisectView(judged, analysis);
  const next = fixedBy
    ? null
    : isPickedUp(judged, analysis)
      ? 'await_run'
      : nextStep(judged, analysis, accused !== null, bisect, reason.range?.touchingCode === 0);
  const name = lead.test ?? failure?.job.baseName ?? null;
  const projects = [...new Set(symptoms.map(({ project }) => project.path))];
  return {
    name: name && shorten(name, NAME_LENGTH),
    more: Math.max(0, (lead.test ? tests : jobs.size) - 1),
    isTest: lead.test !== null,
    branch: branch && !mergeRequestOfRef(branch) ? redact(branch) : null,
    since: since === null ? null : timeOf(Math.min(...telling.map((each) => each.since ?? since))),
    failure,
    reason,
    accused,
    attribution: attributionView(judged),
    bisect,
    next,
    nextAdvice: next === 'investigate' && reason.changes.length === 0 ? (failure?.advice ?? null) : null,
    cause: causeView(causeById(scheme, guess.cause)),
    origin: judged.origin && judged.trace && originView(judged.origin, judged.trace),
    fixed: fixedBy !== null,
    fix: fixedBy && since !== null ? fixView(fixedBy, since) : null,
    outage:
      projects.length > 1 && transientCauseOf(lead)
        ? { projects: projects.sort().slice(0, PROJECTS_LISTED), more: Math.max(0, projects.length - PROJECTS_LISTED) }
        : null,
  };
}

/** The fix that ended the red: that of the break which was fixed last. */
export function lastFixOf({ breaks }: Analysis): { fixedBy: FixedBy; since: Instant } | null {
  const fixes = breaks.flatMap(({ fixedBy, since }) => (fixedBy && since !== null ? fixedBy : []));
  const fixedBy = fixes.sort((a, b) => a.at - b.at).at(-1);
  return fixedBy ? { fixedBy, since: Math.min(fixedBy.at, redSince(breaks.filter(isFixed)) ?? fixedBy.at) } : null;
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

/** Its jobs were stuck, and a runner has now taken each of them. */
function isPickedUp({ symptoms }: JudgedBreak, { runningJobs = [] }: Analysis): boolean {
  return symptoms.every(
    ({ category, jobs }) =>
      category === NO_RUNNER &&
      jobs.every(
        ({ name, pipelineId, retry }) =>
          retry === 'passed' || runningJobs.some((job) => job.pipelineId === pipelineId && job.name === name),
      ),
  );
}

function nextStep(
  { symptoms: [lead], guess, regression }: JudgedBreak,
  { outage, openRevert, gaps }: Analysis,
  accuses: boolean,
  bisect: BisectView | null,
  hasSameCode: boolean,
): NextStep {
  if (bisect?.running) return 'bisecting';
  if (accuses) return openRevert ? 'merge_revert' : 'revert';
  const [move] = guess.basis === 'moved' ? blamedMoves(regression) : [];
  if (move?.role === 'cause' && move.kind !== 'runner') return move.kind === 'date' ? 'mend_date' : 'pin';
  if (regression?.attribution?.culprit === null) return 'look_outside';
  // On code that has passed, a retry tells a flake from what moved.
  const isUntried = lead.family === 'test' && lead.jobs.every(({ retry }) => !retry);
  const mayHaveFlaked =
    isUntried &&
    (guess.basis === 'unchanged' || (guess.basis === 'not_the_code' && hasSameCode && !regression?.confirmed));
  if (bisect && !mayHaveFlaked) return 'bisect';
  if (guess.basis === 'flaky_history' || (guess.cause === 'flaky_test' && guess.confidence !== 'low'))
    return 'quarantine';
  if (lead.transient && guess.basis !== 'labelled_before') return outage && !outage.seemsOver ? 'wait' : 'retry';
  if (guess.cause === 'flaky_test' || mayHaveFlaked) return 'retry';
  return gaps.some((gap) => gap.kind === 'less_visible' && gap.inInternalNote) ? 'read_internal_note' : 'investigate';
}
