import type { Confidence, Family } from '../../model/verdict.js';
import type { Category } from '../../rules/rule.js';
import { type Citation, citeByGuess, citeByRule, NO_CITATION } from '../excerpt/citation.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt } from './command-family.js';
import { familyOf, guessFamily } from './guess-family.js';
import { isIncidental } from './incidental.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './matches.js';
import { withOtherFailures } from './other-failures.js';
import { SCORES } from './points.js';
import { outranksBuiltIn, rank } from './rank.js';

export type Subject = Pick<Category, 'id' | 'description' | 'advice' | 'family' | 'rootCause' | 'transient'>;

/** A verdict that still points at lines instead of quoting them. */
export interface Judgement extends Citation {
  subject: Subject;
  confidence: Confidence;
  pattern: string | null;
  runnersUp: Candidate[];
}

const MAX_RUNNERS_UP = 3;
const CAN_STOP_A_RUNNER: Family[] = ['resources', 'network', 'config', 'auth', 'timeout', 'artifacts'];

const UNKNOWN: Subject = {
  id: 'unknown',
  description: 'No rule explains this failure.',
  advice: null,
  family: 'unknown',
  rootCause: 'unknown',
  transient: false,
};
const PASSED: Subject = { ...UNKNOWN, id: 'passed', family: 'passed', description: 'The job succeeded.' };
const CUT: Subject = {
  ...UNKNOWN,
  id: 'log_truncated',
  description: "The log was cut at the runner's size limit, before the job failed.",
  advice: "Make the job print less, or raise the runner's `output_limit`, and run it again.",
};

/** Tests and checkers print other programs' errors all the time, and may fail in words that no rule knows. */
function isNetworkErrorInACheck(log: ScannedLog, { lead, category }: Candidate): boolean {
  const family = lead.step && familyAt(log, lead.step, lead.index);
  return (family === 'test' || family === 'lint') && category.family === 'network';
}

function confidenceOf(log: ScannedLog, winner: Candidate, others: Candidate[]): Confidence {
  const { score, strength, category } = winner;
  if (outranksBuiltIn(winner)) return strength === 'generic' || strength === 'wrapper' ? 'medium' : 'high';
  if (score < SCORES.medium) return 'low';
  const rival = others.find((other) => other.category.family !== category.family);
  if (category.familyFromCommand || (rival && score - rival.score < SCORES.clearLead)) return 'medium';
  const isHigh =
    strength === 'symptom'
      ? score >= SCORES.highForSymptom && !isNetworkErrorInACheck(log, winner)
      : score >= SCORES.high;
  return isHigh ? 'high' : 'medium';
}

/** A catch-all that matches the winner's own lines is no second opinion. */
function merelyRepeats(other: Candidate, winner: Candidate): boolean {
  return other.strength === 'generic' && winner.matches.some(({ index }) => index === other.lead.index);
}

function byRule(log: ScannedLog, winner: Candidate, others: Candidate[]): Judgement {
  const citation = citeByRule(log, winner);
  const confidence = confidenceOf(log, winner, others);
  const { category } = winner;
  return {
    ...citation,
    // Promising that a retry will help takes more than a weak match.
    subject: {
      ...category,
      family: familyOf(log, winner, citation.evidence),
      transient: category.transient && confidence !== 'low',
    },
    confidence,
    pattern: winner.lead.pattern.match.source,
    runnersUp: others.filter((other) => !merelyRepeats(other, winner)).slice(0, MAX_RUNNERS_UP),
  };
}

function byGuess(log: ScannedLog, candidates: Candidate[]): Judgement {
  const { step } = log.focus;
  const guess = step && findLikelyLine(log.lines, step.start, step.end);
  const family = step && guessFamily(log, step, guess?.index ?? null, guess?.index ?? step.end);
  return {
    ...(guess ? citeByGuess(log, step, guess) : NO_CITATION),
    subject: { ...UNKNOWN, family: family ?? 'unknown' },
    confidence: 'low',
    pattern: null,
    runnersUp: candidates.slice(0, MAX_RUNNERS_UP),
  };
}

function byLog(log: ScannedLog, candidates: Candidate[]): Judgement {
  const [winner, ...others] = candidates;
  const { cutAt } = log.outline;
  if (
    winner &&
    !isIncidental(log, winner) &&
    (outranksBuiltIn(winner) || winner.score >= (cutAt === null ? SCORES.verdict : SCORES.high))
  ) {
    return byRule(log, winner, others);
  }
  const guessed = byGuess(log, candidates);
  if (cutAt === null) return guessed;
  return { ...guessed, ...NO_CITATION, subject: CUT, evidence: cutAt, excerpt: [cutAt] };
}

/** GitLab knows why it ended a job. The log overrules it only by being more precise about the same thing. */
function refines({ subject, confidence }: Judgement, named: Category): boolean {
  if (confidence !== 'high') return false;
  return subject.family === named.family || (named.family === 'runner' && CAN_STOP_A_RUNNER.includes(subject.family));
}

export function judge(log: ScannedLog): Judgement {
  const reason = log.hints.failureReason ?? null;
  const named =
    reason === null ? undefined : log.categories.find(({ failureReasons }) => failureReasons.includes(reason));
  if (log.outline.ending === 'passed' && !named) {
    return { ...NO_CITATION, subject: PASSED, confidence: 'high', pattern: null, runnersUp: [] };
  }
  const candidates = rank(log).filter((candidate) => candidate.score > 0 || outranksBuiltIn(candidate));
  const judgement = withOtherFailures(log, byLog(log, candidates), candidates);
  if (!named || candidates.some(outranksBuiltIn) || refines(judgement, named)) return judgement;
  if (judgement.subject.id === named.id) return { ...judgement, subject: named, confidence: 'high' };
  const runnersUp = candidates.filter(({ category }) => category !== named).slice(0, MAX_RUNNERS_UP);
  return { ...NO_CITATION, excerpt: judgement.excerpt, subject: named, confidence: 'high', pattern: null, runnersUp };
}
