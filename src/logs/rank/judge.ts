import type { Confidence, Family } from '../../model/verdict.js';
import type { Category } from '../../rules/rule.js';
import {
  type Citation,
  citeByGuess,
  citeByRule,
  citeCommand,
  including,
  isVague,
  NO_CITATION,
} from '../excerpt/citation.js';
import { reasonOfReply } from '../excerpt/server-error.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { scriptHadFailed } from './causes.js';
import { checkerOf, familyAt } from './command-family.js';
import { familyOf, guessFamily } from './guess-family.js';
import { isIncidental } from './incidental.js';
import { findLikelyLine, lastResort } from './likely-line.js';
import type { Candidate } from './matches.js';
import { withOtherFailures } from './other-failures.js';
import { readWording } from './plain-wording.js';
import { SCORES } from './points.js';
import { outranksBuiltIn, rank } from './rank.js';
import { commandBehind, silentCommand, stepToQuote } from './silence.js';
import { CUT, PASSED, SILENT, type Subject, UNKNOWN } from './subjects.js';

/** A verdict that still points at lines instead of quoting them. */
export interface Judgement extends Citation {
  subject: Subject;
  confidence: Confidence;
  pattern: string | null;
  runnersUp: Candidate[];
}

const MAX_RUNNERS_UP = 3;
const MAX_LASTING_LINES = 5;
const CAN_STOP_A_RUNNER: Family[] = ['resources', 'network', 'config', 'auth', 'timeout', 'artifacts'];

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

/** A refused connection to localhost, say: the category's usual cause passes, and this one will not. */
function ifLasting(log: ScannedLog, category: Category, indexes: number[]): Partial<Subject> {
  const { lasting } = category;
  if (!lasting) return {};
  // Some tools put the address on a line of its own.
  const isLasting = indexes
    .slice(-MAX_LASTING_LINES)
    .flatMap((index) => [index, index + 1, index - 1])
    .some((near) => log.scanner.exec(lasting.when, log.lines.text(near)));
  return isLasting ? { transient: false, rootCause: 'ci_config', advice: lasting.advice } : {};
}

function byRule(log: ScannedLog, winner: Candidate, others: Candidate[]): Judgement {
  const { category, lead } = winner;
  const silent = category.userSupplied ? null : commandBehind(log, lead);
  const citation =
    silent === null ? citeByRule(log, winner) : { ...citeCommand(silent), excerpt: [silent, lead.index] };
  const confidence = confidenceOf(log, winner, others);
  return {
    ...citation,
    // Promising that a retry will help takes more than a weak match.
    subject: {
      ...category,
      family: familyOf(log, winner, citation.evidence),
      transient: category.transient && confidence !== 'low',
      ...ifLasting(
        log,
        category,
        winner.matches.map(({ index }) => index),
      ),
    },
    confidence,
    pattern: lead.pattern.match.source,
    runnersUp: others.filter((other) => !merelyRepeats(other, winner)).slice(0, MAX_RUNNERS_UP),
  };
}

function byGuess(log: ScannedLog, candidates: Candidate[]): Judgement {
  const step = stepToQuote(log);
  const silent = silentCommand(log);
  const guess =
    step && silent === null ? (findLikelyLine(log.lines, step.start, step.end) ?? lastResort(log.lines, step)) : null;
  const family = step && guessFamily(log, step, guess?.index ?? null, guess?.index ?? step.end);
  // A known checker that fails has most likely found something, in whatever format it was told to print.
  const checker = family === 'lint' ? checkerOf(log, step?.command ?? '') : undefined;
  const citation = step && guess ? citeByGuess(log, step, guess) : silent === null ? NO_CITATION : citeCommand(silent);
  return {
    ...citation,
    subject: checker
      ? { ...checker, rootCause: UNKNOWN.rootCause }
      : { ...(silent === null ? UNKNOWN : SILENT), family: family ?? 'unknown' },
    confidence: 'low',
    pattern: null,
    runnersUp: candidates.slice(0, MAX_RUNNERS_UP),
  };
}

/** Where no rule says why the command failed, the plain wording of its error may. */
function byWording(log: ScannedLog, vague: Judgement, winner?: Candidate): Judgement {
  const found = readWording(log, vague.evidence, winner?.lead.index ?? null);
  const namesChecker = vague.subject.id !== UNKNOWN.id && !winner && vague.subject.family === 'lint';
  if (!found || (namesChecker && found.category.family === 'lint')) return vague;
  const { category, pattern, index } = found;
  return {
    ...vague,
    evidence: index,
    excerpt: including(index, vague.excerpt),
    reason: index === vague.evidence && vague.reason.lines.length > 0 ? vague.reason : { lines: [index] },
    subject: { ...category, ...ifLasting(log, category, [index]) },
    confidence: 'medium',
    pattern: pattern.match.source,
    runnersUp: [...(winner ? [winner] : []), ...vague.runnersUp].slice(0, MAX_RUNNERS_UP),
  };
}

function byLog(log: ScannedLog, candidates: Candidate[]): Judgement {
  const [winner, ...others] = candidates;
  const { cutAt } = log.outline;
  const needed = cutAt === null ? SCORES.verdict : SCORES.high;
  if (winner && !isIncidental(log, winner) && (outranksBuiltIn(winner) || winner.score >= needed)) {
    const judgement = byRule(log, winner, others);
    return isVague(winner) ? byWording(log, judgement, winner) : judgement;
  }
  const guessed = byGuess(log, candidates);
  if (cutAt === null) return byWording(log, guessed);
  return { ...guessed, ...NO_CITATION, subject: CUT, evidence: cutAt, excerpt: [cutAt] };
}

function withReply(log: ScannedLog, judgement: Judgement): Judgement {
  const { subject, evidence } = judgement;
  const reason = subject.family === 'network' && subject.transient && evidence !== null && reasonOfReply(log, evidence);
  return reason ? { ...judgement, reason } : judgement;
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
  const judgement = withOtherFailures(log, withReply(log, byLog(log, candidates)), candidates);
  if (!named || candidates.some(outranksBuiltIn) || refines(judgement, named)) return judgement;
  const mayFollowFailure = named.family === 'runner' || named.id === 'job_timeout';
  const isOverruled = mayFollowFailure && judgement.subject.family !== named.family && log.outline.ending === 'failed';
  if (isOverruled && scriptHadFailed(log, candidates)) return judgement;
  if (judgement.subject.id === named.id) return { ...judgement, subject: named, confidence: 'high' };
  const runnersUp = candidates.filter(({ category }) => category !== named).slice(0, MAX_RUNNERS_UP);
  return { ...NO_CITATION, excerpt: judgement.excerpt, subject: named, confidence: 'high', pattern: null, runnersUp };
}
