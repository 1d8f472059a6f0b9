// Of two failures in one log, one is often only the effect of the other.
import type { Family } from '../../model/verdict.js';
import type { Step } from '../dialects/steps.js';
import { tailOf } from '../excerpt/excerpt.js';
import { nestedError } from '../excerpt/nested-error.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { findLikelyLine } from './likely-line.js';
import { type MatchScorer, OUTSIDE_THE_CODE } from './match-scorer.js';
import type { Candidate } from './matches.js';
import { POINTS, SCORES } from './points.js';
import { silentCommand } from './silence.js';
import { firstIndex, lastIndex } from './test-output.js';

const OF_THE_CODE: Family[] = ['test', 'build', 'lint'];
/** A report that ends this close to the end of a command's output is its last word. */
const LAST_LINES = 25;
/** A symptom must be closer, since a program that prints more has survived it. */
const LAST_LINES_OF_A_SYMPTOM = 4;
const MAX_STEPS_BACK = 4;
/** GitHub's runner reports these within the step that it stops. */
const STOPS_A_STEP = ['runner_lost', 'job_canceled'];
const EXITED = /^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) (?!137|143)\d/;
/** What a script prints when the runner takes it down. */
const KILLED =
  /\b(?:Killed|Terminated|Interrupt(?:ed)?|SIG(?:TERM|KILL|INT)|signal:? (?:9|15|killed|terminated)|(?:Error|code|status):? (?:137|143))\b/;

function putAhead(cause: Candidate, score: number): void {
  cause.score = Math.max(cause.score, score + POINTS.causeOverEffect);
}

/** A tool's own report of a fault in the code, in the command that failed. */
function reportsFault({ category, strength, lead, score }: Candidate): boolean {
  const isOwnReport = strength === 'specific' && !category.transient && score >= SCORES.high;
  return isOwnReport && lead.role === 'failed' && OF_THE_CODE.includes(category.family);
}

/** The runner went on to `after_script`, or said how the script ended. */
function scriptEnded({ outline, lines }: ScannedLog, script: Step): boolean {
  const later = outline.steps.filter(({ start }) => start > script.start);
  return (
    later.some(({ phase, command }) => phase === 'after' && command !== null) ||
    later.some(({ phase, start }) => phase === 'closing' && EXITED.test(lines.text(start)))
  );
}

/** The script had failed by itself, whatever happened to the runner afterwards. */
export function scriptHadFailed(log: ScannedLog, candidates: Candidate[]): boolean {
  const { step } = log.focus;
  if (step?.phase !== 'script') return false;
  const stops = candidates.filter(({ category, lead }) => STOPS_A_STEP.includes(category.id) && lead.step === step);
  const end = Math.min(step.end, ...stops.map(firstIndex));
  const lastWords = tailOf(log.lines, { start: step.start, end }, LAST_LINES_OF_A_SYMPTOM);
  if (lastWords.some((index) => KILLED.test(log.lines.text(index)))) return false;
  const ended = scriptEnded(log, step);
  const endsScript = (candidate: Candidate) => {
    const { lead, category, strength, score, matches } = candidate;
    if (lead.step !== step || category.transient || end - lastIndex(candidate) > LAST_LINES) return false;
    const concludes = matches.some(({ pattern }) => pattern.summary);
    if (lastWords.includes(lastIndex(candidate)) && (concludes || strength !== 'symptom')) return true;
    return strength !== 'wrapper' && score >= SCORES.medium && (ended || (reportsFault(candidate) && concludes));
  };
  if (candidates.some(endsScript)) return true;
  const isOutage = candidates.some(({ lead, category }) => lead.step === step && category.transient);
  const from = (ended ? lastWords.at(-1) : lastWords[0]) ?? end;
  return !isOutage && findLikelyLine(log.lines, from, end)?.isExplicit === true;
}

/** A process that was killed says only that. A full disk anywhere in the job says why. */
function promoteCausesOfKills(candidates: Candidate[]): void {
  const resources = candidates.filter(({ category }) => category.family === 'resources');
  const effect = resources.find(({ strength, lead }) => strength !== 'decisive' && lead.role === 'failed');
  for (const cause of resources.filter(({ strength }) => strength === 'decisive')) {
    if (effect && cause.score > 0) putAhead(cause, effect.score);
  }
}

/** A loop, a pipe or `|| true` hid a failure, and a later command misses what the failed one was to make. */
function promoteSwallowedCause(log: ScannedLog, candidates: Candidate[], scorer: MatchScorer): void {
  const best = candidates.reduce((a, b) => (b.score > a.score ? b : a));
  const missesOutput = best.lead.role === 'failed' && best.category.traits.includes('missingOutput');
  if (!missesOutput && (best.score >= SCORES.verdict || silentCommand(log) === null)) return;
  const { steps } = log.outline;
  const position = log.focus.step ? steps.indexOf(log.focus.step) : 0;
  const recent = steps
    .slice(Math.max(0, position - MAX_STEPS_BACK), position)
    .filter(({ phase }) => phase === 'script');
  const causes = candidates.filter((candidate) => {
    const { lead, strength, category } = candidate;
    const { step } = lead;
    if (
      !step ||
      !recent.includes(step) ||
      category.family === 'lint' ||
      strength === 'generic' ||
      strength === 'wrapper'
    )
      return false;
    const reach = strength === 'symptom' ? LAST_LINES_OF_A_SYMPTOM : LAST_LINES;
    const isLastWord = step.end - lastIndex(candidate) <= reach && !scorer.succeededAfter(lastIndex(candidate), step);
    return isLastWord && !category.traits.includes('missingOutput');
  });
  const [cause] = causes.sort((a, b) => b.score - a.score);
  if (cause) putAhead(cause, Math.max(best.score, SCORES.medium));
}

/** A package's build failed because its own download did. */
function promoteNestedOutage(log: ScannedLog, candidates: Candidate[]): void {
  for (const outer of candidates.filter(({ category }) => category.traits.includes('wrapsOutput'))) {
    const error = outer.lead.step && nestedError(log, outer, outer.lead.step);
    const cause = candidates.find(
      ({ category, matches }) => category.transient && matches.some(({ index }) => index === error?.index),
    );
    if (cause) putAhead(cause, outer.score);
  }
}

function discountAftermath(log: ScannedLog, candidates: Candidate[]): void {
  const faults = candidates.filter((candidate) => reportsFault(candidate) && candidate.category.family !== 'lint');
  const script = log.focus.step;
  const hadFailed = script !== null && scriptHadFailed(log, candidates);
  for (const later of candidates) {
    const { lead, category, strength } = later;
    // A job that hangs after an error has only failed by it if its script came to an end.
    const stopsJob = hadFailed && (category.family === 'timeout' ? scriptEnded(log, script) : category.transient);
    const isRunners = lead.step?.phase === 'closing' || (lead.step === script && STOPS_A_STEP.includes(category.id));
    if (stopsJob && isRunners && !lead.pattern.summary) {
      later.score = Math.min(later.score, SCORES.verdict - SCORES.clearLead);
    } else if (strength === 'specific' && OUTSIDE_THE_CODE.includes(category.family)) {
      const hadEnded = ({ matches, lead: { step } }: Candidate) =>
        step === lead.step && matches.at(-1)?.pattern.summary && (matches.at(-1)?.index ?? 0) < firstIndex(later);
      if (faults.some(hadEnded)) later.score += POINTS.afterFailure;
    }
  }
}

export function putCausesFirst(log: ScannedLog, candidates: Candidate[], scorer: MatchScorer): void {
  if (candidates.length === 0) return;
  promoteCausesOfKills(candidates);
  promoteNestedOutage(log, candidates);
  discountAftermath(log, candidates);
  promoteSwallowedCause(log, candidates, scorer);
}
