// Of two failures in one log, one is often only the effect of the other.
import type { Family } from '../../model/verdict.js';
import type { ScannedLog } from '../scan/scanned-log.js';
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

function putAhead(cause: Candidate, score: number): void {
  cause.score = Math.max(cause.score, score + POINTS.causeOverEffect);
}

/** A tool's own report of a fault in the code, in the command that failed. */
function reportsFault({ category, strength, lead, score }: Candidate): boolean {
  const isOwnReport = strength === 'specific' && !category.transient && score >= SCORES.high;
  return isOwnReport && lead.role === 'failed' && OF_THE_CODE.includes(category.family);
}

function followingSteps(log: ScannedLog, { lead }: Candidate) {
  return log.outline.steps.filter(({ start }) => start > lead.index);
}

/** The script had ended with this failure, whatever happened to the runner afterwards. */
export function endedScript(log: ScannedLog, candidate: Candidate): boolean {
  const { lead, category, strength, score } = candidate;
  if (!lead.step || lead.step !== log.focus.step || lead.step.phase !== 'script') return false;
  if (category.transient || strength === 'wrapper' || score < SCORES.medium) return false;
  if (lead.step.end - lastIndex(candidate) > LAST_LINES) return false;
  const wentOn = followingSteps(log, candidate).some(({ phase, command }) => phase === 'after' && command !== null);
  return wentOn || (reportsFault(candidate) && candidate.matches.some(({ pattern }) => pattern.summary));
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

function discountAftermath(log: ScannedLog, candidates: Candidate[]): void {
  const faults = candidates.filter((candidate) => reportsFault(candidate) && candidate.category.family !== 'lint');
  const endings = candidates.filter((candidate) => endedScript(log, candidate));
  for (const later of candidates) {
    const { lead, category, strength } = later;
    if (lead.step?.phase === 'closing' && category.family === 'runner' && endings.length > 0) {
      later.score = Math.min(later.score, ...endings.map(({ score }) => score - SCORES.clearLead));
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
  discountAftermath(log, candidates);
  promoteSwallowedCause(log, candidates, scorer);
}
