import type { Gap } from '../../model/pipeline.js';
import { UNKNOWN_CAUSE } from '../../model/root-cause.js';
import { CONFIDENCES, type Confidence } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Conclusion, Finding, Guess } from '../analysis.js';
import { conclusionFor } from './checks.js';
import { passedOnRetry } from './rank-findings.js';

const HIDES_FAILURES = new Set<Gap['kind']>(['not_watched', 'forbidden', 'unavailable', 'too_many']);

export function hidesFailures(gaps: Gap[]): boolean {
  return gaps.some((gap) => HIDES_FAILURES.has(gap.kind));
}

/** Guesses the root cause from ranked findings, and puts the finding that it rests on first. */
export function guessRootCause(ranked: Finding[], gaps: Gap[]): { guess: Guess; findings: Finding[] } {
  const judged = ranked.map((finding) => ({ finding, conclusion: conclusionFor(finding) }));
  const isLasting = ({ finding, conclusion }: (typeof judged)[number]): boolean =>
    finding.detail !== null && conclusion.cause !== UNKNOWN_CAUSE && !isPassing(finding, conclusion);
  const lead =
    judged.find((each) => isLasting(each) && each.conclusion.basis !== 'category') ??
    judged.find(isLasting) ??
    judged[0];
  if (!lead) return { guess: withoutFindings(gaps), findings: ranked };

  const { finding, conclusion } = lead;
  const others = judged.filter((each) => each !== lead);
  const passing = isPassing(finding, conclusion);
  const missing =
    blamesEnvironment(finding) || conclusion.basis === 'passed_on_retry' ? [] : (finding.regression?.missing ?? []);
  const contested = others.some(
    (other) =>
      other.conclusion.cause !== conclusion.cause &&
      passedOnRetry(other.finding) === passedOnRetry(finding) &&
      (passing || (other.conclusion.confidence === 'high' && isLasting(other))),
  );
  const capped =
    conclusion.confidence === 'high' && (contested || hidesFailures(gaps)) ? 'medium' : conclusion.confidence;
  const { suspect } = conclusion;
  const suspects = passing
    ? []
    : (finding.regression?.suspects ?? []).toSorted((a, b) => Number(b === suspect) - Number(a === suspect));
  // Beside a list of suspects, the confidence reads as the first one's.
  const confidence = lowerOf(missing.length > 0 ? oneLower(capped) : capped, suspects[0]?.confidence ?? 'high');
  return {
    guess: { ...conclusion, confidence, suspects, missing },
    findings: [finding, ...others.map((other) => other.finding)],
  };
}

/** Transient or flaky: nobody's change is named for it, and a lasting failure outranks it. */
function isPassing(finding: Finding, { cause, basis }: Conclusion): boolean {
  return blamesEnvironment(finding) || cause === 'flaky_test' || basis === 'passed_on_retry';
}

function withoutFindings(gaps: Gap[]): Guess {
  return gaps.some((gap) => gap.kind === 'invalid_config')
    ? { cause: 'ci_config', confidence: 'high', basis: 'invalid_config', suspects: [], missing: [] }
    : { cause: UNKNOWN_CAUSE, confidence: 'low', basis: 'no_evidence', suspects: [], missing: [] };
}

function oneLower(confidence: Confidence): Confidence {
  return CONFIDENCES[CONFIDENCES.indexOf(confidence) - 1] ?? 'low';
}

function lowerOf(one: Confidence, other: Confidence): Confidence {
  return CONFIDENCES.indexOf(one) < CONFIDENCES.indexOf(other) ? one : other;
}
