import { passedByItself } from '../../history/break-record.js';
import { UNKNOWN_CAUSE } from '../../model/root-cause.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Conclusion, Diagnosis, Symptom } from '../analysis.js';
import { blamedMoves, type Move } from '../moves.js';
import { isAccused, isTied, type Review, type Suspect, type Tie } from '../suspects.js';
import { rulesOutFlake } from './flaky.js';
import { deploys } from './remedy.js';

/** A break, with its leading symptom. */
type Facts = Diagnosis & Symptom;

type Check = (facts: Facts) => Conclusion | null;

function accused({ regression }: Facts): Suspect[] {
  return regression?.suspects.filter(isAccused) ?? [];
}

/** The accused, or failing that the likeliest change if something ties it to the failure. */
function blamable(facts: Facts): Suspect[] {
  const sure = accused(facts);
  return sure.length > 0 ? sure : (facts.regression?.suspects.slice(0, 1).filter(isTied) ?? []);
}

/** A root cause that blames a change is as sure as its suspect. */
function blaming(
  facts: Facts,
  fits: (suspect: Suspect) => boolean,
  cause: (suspect: Suspect) => string,
  basis: Conclusion['basis'],
): Conclusion | null {
  const suspect = blamable(facts).find(fits);
  return suspect ? { cause: cause(suspect), basis, suspect, confidence: suspect.confidence } : null;
}

const reviewed =
  (...kinds: Review['kind'][]) =>
  (suspect: Suspect): boolean =>
    kinds.includes(suspect.review.kind);
const changing =
  (kind: Tie['kind']) =>
  (suspect: Suspect): boolean =>
    suspect.ties.some((tie) => tie.kind === kind);

const environment: Check = (facts) =>
  blamesEnvironment(facts) ? { cause: facts.rootCause, confidence: facts.confidence, basis: 'category' } : null;

const CAUSE_OF_MOVE: Partial<Record<Move['kind'], string>> = { date: 'date_passed', runner: 'infrastructure' };

const movedOutside: Check = (facts) => {
  const [move, another] = blamedMoves(facts.regression);
  if (!move || accused(facts).length > 0 || blamesEnvironment(facts)) return null;
  const isPlain = move.evidence === 'error' && move.kind !== 'date' && !another;
  const confidence = move.role === 'possible' ? 'low' : isPlain ? 'high' : 'medium';
  return { cause: CAUSE_OF_MOVE[move.kind] ?? 'dependency_upgrade', confidence, basis: 'moved' };
};

/** An error that names the package is no flake, even if the next release cures it. Nor is a failure that repeats. */
const plainlyMovedOutside: Check = (facts) => {
  const conclusion = movedOutside(facts);
  const lasts = conclusion?.confidence === 'medium' && facts.regression?.confirmed && !passedUnchanged(facts);
  return conclusion?.confidence === 'high' || lasts ? conclusion : null;
};

function passedUnchanged({ fixedBy }: Facts): boolean {
  return fixedBy?.kind === 'retry' || fixedBy?.kind === 'same_commit';
}

const passedOnSameCommit: Check = (facts) => {
  if (!passedUnchanged(facts)) return null;
  const basis = 'passed_on_retry';
  return facts.family === 'test'
    ? { cause: 'flaky_test', confidence: facts.confidence === 'low' ? 'medium' : 'high', basis }
    : { cause: UNKNOWN_CAUSE, confidence: 'low', basis };
};

const flakyHistory: Check = ({ history, regression, fixedBy }) => {
  if (!history?.flaky || rulesOutFlake(regression)) return null;
  // Until it has passed by itself, a real break looks the same, unless there was no change that could be one.
  const isUnprovoked =
    !fixedBy && !regression?.confirmed && (regression?.unchanged || regression?.range?.touchingCode === 0);
  const confidence =
    fixedBy?.across === 'harmless_change' ? 'high' : fixedBy?.kind === 'flake' || isUnprovoked ? 'medium' : 'low';
  return { cause: 'flaky_test', confidence, basis: 'flaky_history' };
};

const passedUnaffected: Check = ({ fixedBy, regression }) =>
  fixedBy?.kind === 'flake' && !rulesOutFlake(regression)
    ? { cause: 'flaky_test', confidence: 'medium', basis: 'passed_unaffected' }
    : null;

const mergedUntested: Check = (facts) =>
  blaming(facts, reviewed('pushed', 'no_pipeline', 'not_green'), () => 'pipeline_skipped_before_merge', 'review');

const notSelected: Check = (facts) => {
  if (deploys({ name: facts.jobs[0]?.name ?? '', family: facts.family }, facts.regression)) return null;
  const cause = ({ fromFork }: Suspect): string => (fromFork ? 'fork_repo_test_gap' : 'test_selection_gap');
  return blaming(facts, reviewed('job_not_run', 'test_not_run', 'allowed_to_fail'), cause, 'review');
};

const dependenciesChanged: Check = (facts) => {
  const cause = 'dependency_upgrade';
  const mover = blaming(facts, changing('moved'), () => cause, 'change');
  if (mover || facts.family !== 'dependency') return mover;
  if (facts.regression?.unchanged) return { cause, confidence: 'high', basis: 'unchanged' };
  return blaming(facts, changing('dependencies'), () => cause, 'change');
};

const ciFilesChanged: Check = (facts) =>
  facts.family === 'config' || facts.family === 'dependency'
    ? blaming(facts, changing('ci'), () => 'ci_config', 'change')
    : null;

const asksForUnreachable: Check = (facts) =>
  facts.tied
    ? blaming(
        facts,
        () => true,
        () => 'ci_config',
        'change',
      )
    : null;

const staleBase: Check = (facts) => {
  const conclusion = blaming(
    facts,
    ({ review }) => review.mergedBetween !== null,
    () => 'need_merge_train',
    'stale_base',
  );
  return conclusion?.confidence === 'high' && !conclusion.suspect?.review.mergedBetween?.exactBase
    ? { ...conclusion, confidence: 'medium' }
    : conclusion;
};

const labelledBefore: Check = ({ history, regression, fixedBy }) => {
  // A test that people have called flaky can still break.
  const isBreak = rulesOutFlake(regression) || (regression?.confirmed && !passedByItself(fixedBy?.kind));
  const causes =
    history?.earlierCauses.filter((cause) => cause !== UNKNOWN_CAUSE && !(isBreak && cause === 'flaky_test')) ?? [];
  const times = (cause: string): number => causes.filter((other) => other === cause).length;
  const [cause] = causes.toSorted((a, b) => times(b) - times(a));
  return cause && times(cause) >= 2 ? { cause, confidence: 'medium', basis: 'labelled_before' } : null;
};

/** What people have said of a failure outranks a guess from its log, but not the evidence against a change. */
const labelledAndUnblamed: Check = (facts) => (accused(facts).length === 0 ? labelledBefore(facts) : null);

const nothingChanged: Check = (facts) => {
  if (!facts.regression?.unchanged) return null;
  // Under another image or service, a first failure is no sign of a flake.
  const hasNewImage = facts.regression.moves?.some(({ kind }) => kind === 'image' || kind === 'service');
  const hasRepeated = facts.regression.confirmed || facts.jobs.some((job) => job.retry === 'failed');
  const flaky = facts.family === 'test' && !hasNewImage && !hasRepeated;
  return { cause: flaky ? 'flaky_test' : UNKNOWN_CAUSE, confidence: 'low', basis: 'unchanged' };
};

/** Runs have cleared every change, or none touches code. A linter reads docs and comments too. */
const notTheCode: Check = (facts) => {
  const { regression, rootCause, family } = facts;
  const isProven = regression?.attribution?.culprit === null;
  const isHarmless = regression?.range?.touchingCode === 0 && family !== 'lint' && blamable(facts).length === 0;
  if (rootCause !== 'code_change' || !(isProven || isHarmless)) return null;
  const hasNewInputs = isProven && regression.moves?.some(({ kind }) => kind !== 'runner');
  return { cause: hasNewInputs ? 'dependency_upgrade' : UNKNOWN_CAUSE, confidence: 'low', basis: 'not_the_code' };
};

/** The first that applies wins. To add a root cause, add a check here and its sentence to templates/reason.md.liquid. */
const CHECKS: Check[] = [
  plainlyMovedOutside,
  labelledAndUnblamed,
  environment,
  passedOnSameCommit,
  flakyHistory,
  passedUnaffected,
  movedOutside,
  mergedUntested,
  notSelected,
  dependenciesChanged,
  ciFilesChanged,
  asksForUnreachable,
  staleBase,
  labelledBefore,
  nothingChanged,
  notTheCode,
];

export function conclusionFor(diagnosis: Diagnosis): Conclusion {
  const facts = { ...diagnosis, ...diagnosis.symptoms[0] };
  for (const check of CHECKS) {
    const conclusion = check(facts);
    if (conclusion) return conclusion;
  }
  const [suspect] = accused(facts);
  if (facts.family === 'unknown') return { cause: facts.rootCause, confidence: 'low', basis: 'unrecognised', suspect };
  // A log says what failed, and only hints at how that got past review.
  return {
    cause: facts.rootCause,
    confidence: facts.confidence === 'high' ? 'medium' : 'low',
    basis: 'category',
    suspect,
  };
}
