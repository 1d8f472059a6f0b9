import type { Finding, Gap, Guess } from '../model/analysis.js';
import { UNKNOWN_CAUSE } from '../model/root-cause.js';
import { CONFIDENCES, type Confidence } from '../model/verdict.js';
import { passedOnRetry } from './rank-findings.js';

const HIDES_FAILURES = new Set<Gap['kind']>(['not_watched', 'forbidden', 'unavailable', 'too_many']);

/** Guesses the root cause from ranked findings. */
export function guessRootCause(findings: Finding[], gaps: Gap[]): Guess {
  const [lead, ...others] = findings;
  if (!lead && gaps.some((gap) => gap.kind === 'invalid_config')) {
    return { cause: 'ci_config', confidence: 'high', basis: 'invalid_config' };
  }
  if (!lead) return { cause: UNKNOWN_CAUSE, confidence: 'low', basis: 'no_evidence' };

  const guess = guessFrom(lead);
  const contested =
    gaps.some((gap) => HIDES_FAILURES.has(gap.kind)) ||
    others.some((other) => passedOnRetry(other) === passedOnRetry(lead) && guessFrom(other).cause !== guess.cause);
  return contested && guess.confidence === 'high' ? { ...guess, confidence: 'medium' } : guess;
}

function guessFrom(finding: Finding): Guess {
  if (finding.family === 'unknown') return { cause: UNKNOWN_CAUSE, confidence: 'low', basis: 'unrecognised' };
  if (finding.transient) return { cause: finding.rootCause, confidence: finding.confidence, basis: 'category' };
  if (passedOnRetry(finding)) {
    return finding.family === 'test'
      ? { cause: 'flaky_test', confidence: finding.confidence === 'low' ? 'medium' : 'high', basis: 'passed_on_retry' }
      : { cause: UNKNOWN_CAUSE, confidence: 'low', basis: 'passed_on_retry' };
  }
  // A log says what failed, and only hints at how that got past review.
  return { cause: finding.rootCause, confidence: oneLower(finding.confidence), basis: 'category' };
}

function oneLower(confidence: Confidence): Confidence {
  return CONFIDENCES[CONFIDENCES.indexOf(confidence) - 1] ?? 'low';
}
