import type { Gap } from '../../model/pipeline.js';
import { UNKNOWN_CAUSE } from '../../model/root-cause.js';
import { CONFIDENCES, type Confidence } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import {
  type Analysis,
  type Conclusion,
  type Diagnosis,
  type Guess,
  passedOnRetry,
  withSymptoms,
} from '../analysis.js';
import { conclusionFor } from './checks.js';

const HIDES_FAILURES = new Set<Gap['kind']>(['not_watched', 'forbidden', 'unavailable', 'too_many']);

const NO_GUESS: Guess = { cause: UNKNOWN_CAUSE, confidence: 'low', basis: 'no_evidence', suspects: [], missing: [] };

interface Concluded {
  diagnosis: Diagnosis;
  conclusion: Conclusion;
}

export function hidesFailures(gaps: Gap[]): boolean {
  return gaps.some((gap) => HIDES_FAILURES.has(gap.kind));
}

/** Guesses each break's root cause. The worst break that still fails comes first, and its guess is the incident's. */
export function judge({
  breaks,
  gaps,
}: {
  breaks: Diagnosis[];
  gaps: Gap[];
}): Pick<Analysis, 'breaks' | 'gaps' | 'guess'> {
  const ranked = breaks.map(concluded).sort((a, b) => byUrgency(a.diagnosis, b.diagnosis));
  const failing = ranked.filter(({ diagnosis }) => !diagnosis.fixedBy);
  // In a merge request, what its author must mend comes first.
  const own = failing.filter(({ diagnosis }) => diagnosis.origin === 'own');
  const candidates = withoutSecondary([own, failing].find(({ length }) => length > 0) ?? ranked);
  const lead =
    candidates.find((each) => isLasting(each) && each.conclusion.basis !== 'category') ??
    candidates.find(isLasting) ??
    candidates[0];
  if (!lead) return { breaks: [], gaps, guess: NO_GUESS };

  const first = { ...lead.diagnosis, guess: guessFor(lead, candidates, gaps) };
  const others = ranked.filter((each) => each !== lead);
  return {
    breaks: [first, ...others.map((each) => ({ ...each.diagnosis, guess: guessFor(each, [], gaps) }))],
    gaps,
    guess: first.guess,
  };
}

/** A known flake does not speak for a break that has a real failure too. */
function concluded(diagnosis: Diagnosis): Concluded {
  const conclusion = conclusionFor(diagnosis);
  const real = conclusion.basis === 'flaky_history' && diagnosis.symptoms.find(({ history }) => !history?.flaky);
  if (!real) return { diagnosis, conclusion };
  const reordered = withSymptoms(diagnosis, [real, ...diagnosis.symptoms.filter((each) => each !== real)]);
  return { diagnosis: reordered, conclusion: conclusionFor(reordered) };
}

/** What will still fail after a retry comes first, and what a retry has already cured comes last. */
function urgencyOf(diagnosis: Diagnosis): number {
  const [{ family, transient }] = diagnosis.symptoms;
  if (passedOnRetry(diagnosis)) return family === 'unknown' ? 0 : 1;
  if (family === 'unknown') return 2;
  return transient ? 3 : 4;
}

function byUrgency(a: Diagnosis, b: Diagnosis): number {
  const [[one], [other]] = [a.symptoms, b.symptoms];
  return (
    Number(a.fixedBy !== null) - Number(b.fixedBy !== null) ||
    Number(b.origin === 'own') - Number(a.origin === 'own') ||
    urgencyOf(b) - urgencyOf(a) ||
    CONFIDENCES.indexOf(other.confidence) - CONFIDENCES.indexOf(one.confidence) ||
    a.began.id - b.began.id ||
    Number(one.secondary ?? 0) - Number(other.secondary ?? 0) ||
    other.jobs.length - one.jobs.length ||
    (one.jobs[0]?.id ?? 0) - (other.jobs[0]?.id ?? 0)
  );
}

/** A failure that no log leads with does not speak for the log that it began with. */
function withoutSecondary(all: Concluded[]): Concluded[] {
  const beginningOf = ({ diagnosis }: Concluded): string => `${diagnosis.began.id} ${diagnosis.origin}`;
  const isSecondary = ({ diagnosis }: Concluded): boolean => diagnosis.symptoms.every(({ secondary }) => secondary);
  const led = new Set(all.filter((each) => !isSecondary(each)).map(beginningOf));
  return all.filter((each) => !(isSecondary(each) && led.has(beginningOf(each))));
}

function guessFor(own: Concluded, rivals: Concluded[], gaps: Gap[]): Guess {
  const { diagnosis, conclusion } = own;
  const passing = isPassing(own);
  const isOutside = conclusion.basis === 'moved' && conclusion.confidence !== 'low';
  const isSearched = !isOutside && !blamesEnvironment(diagnosis.symptoms[0]) && conclusion.basis !== 'passed_on_retry';
  const missing = (isSearched && diagnosis.regression?.missing) || [];
  const contested = rivals.some(
    (other) =>
      other.conclusion.cause !== conclusion.cause &&
      passedOnRetry(other.diagnosis) === passedOnRetry(diagnosis) &&
      (passing || (other.conclusion.confidence === 'high' && isLasting(other))),
  );
  const capped =
    conclusion.confidence === 'high' && (contested || hidesFailures(gaps)) ? 'medium' : conclusion.confidence;
  const { suspect } = conclusion;
  const suspects =
    passing || isOutside
      ? []
      : (diagnosis.regression?.suspects ?? []).toSorted((a, b) => Number(b === suspect) - Number(a === suspect));
  // Beside a list of suspects, the confidence reads as the first one's.
  const confidence = lowerOf(missing.length > 0 ? oneLower(capped) : capped, suspects[0]?.confidence ?? 'high');
  return { ...conclusion, confidence, suspects, missing };
}

function isLasting(each: Concluded): boolean {
  return each.conclusion.cause !== UNKNOWN_CAUSE && !isPassing(each);
}

/** Transient or flaky: nobody's change is named for it, and a lasting failure outranks it. */
function isPassing({ diagnosis, conclusion: { cause, basis } }: Concluded): boolean {
  return blamesEnvironment(diagnosis.symptoms[0]) || cause === 'flaky_test' || basis === 'passed_on_retry';
}

function oneLower(confidence: Confidence): Confidence {
  return CONFIDENCES[CONFIDENCES.indexOf(confidence) - 1] ?? 'low';
}

function lowerOf(one: Confidence, other: Confidence): Confidence {
  return CONFIDENCES.indexOf(one) < CONFIDENCES.indexOf(other) ? one : other;
}
