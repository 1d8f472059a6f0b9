import type { ProbeResult } from '../../../diagnosis/bisection.js';
import { sum } from '../../../model/sum.js';

/**
 * Step 0 is the last good commit, and step N is the branch after the range's Nth change. The model is that a broken
 * step always fails, and a sound one fails at the test's flake rate. So a pass clears all before it, and a failure only
 * shifts the odds.
 */
export interface StepRun {
  step: number;
  result: ProbeResult;
}

export type Move =
  /** `left` counts the changes that no run has ruled out. */
  | { kind: 'run'; step: number; left: number }
  /** With `new_test`, the failing test does not run before that step. */
  | { kind: 'confirmed' | 'new_test'; step: number }
  /** The steps between these two cannot be tested. */
  | { kind: 'narrowed'; after: number; upTo: number }
  | { kind: 'no_change' | 'not_reproduced' | 'bad_untestable' | 'good_untestable' };

/** The test's own rate is not known. Each of these is taken to be as likely, until the runs tell. */
const FLAKE_RATES = [0.02, 0.1, 0.2, 0.3];
/** The odds that no step is broken, and the failure was a flake, against 1 for all the changes together. */
const ONLY_A_FLAKE = 0.1;
/** The share of the odds that is spread evenly, since the ranking may be wrong. */
const DOUBT = 0.3;
/** Over 0.99, every search would take about one run more. */
const CERTAINTY = 0.98;
/** However likely a change was, one failure may be a flake. */
export const FAILURES_TO_CONFIRM = 2;
/** A test that flakes 3 times in 10 does this less than 3 times in 100. */
const FAILURES_TO_EXCUSE = 3;
/** A runner's trouble passes, and a commit that does not build stays so. */
const TRIES = 2;

/** The changes after one step that can be tested, up to the next. */
interface Stretch {
  after: number;
  upTo: number;
  probability: number;
}

/** What to run next, or what the runs have shown. `odds` has an entry for each change, oldest first. */
export function nextMove(odds: readonly number[], given: readonly StepRun[]): Move {
  const bad = odds.length;
  const isNewTest = given.some(({ step, result }) => step === 0 && result === 'test_not_run');
  const runs = given.map((run) =>
    isNewTest && run.result === 'test_not_run' && run.step < bad ? { ...run, result: 'passed' as const } : run,
  );
  const count = (step: number, result: ProbeResult): number =>
    runs.filter((run) => run.step === step && run.result === result).length;
  const isTestable = (step: number): boolean =>
    count(step, 'passed') > 0 || (count(step, 'test_not_run') === 0 && count(step, 'unclear') < TRIES);
  const control = (step: number): Move => ({ kind: 'run', step, left: bad });

  if (count(bad, 'passed') > 0) return { kind: 'not_reproduced' };
  if (!isTestable(bad)) return { kind: 'bad_untestable' };
  if (count(bad, 'failed') === 0) return control(bad);
  if (count(0, 'passed') === 0) {
    if (count(0, 'failed') >= FAILURES_TO_EXCUSE) return { kind: 'no_change' };
    return isTestable(0) ? control(0) : { kind: 'good_untestable' };
  }

  const stretches = stretchesOf(odds, runs, isTestable);
  const { after, upTo, probability } = stretches.reduce((a, b) => (b.probability > a.probability ? b : a));
  const run = (step: number): Move => ({ kind: 'run', step, left: changesLeft(runs, bad) });
  if (probability < CERTAINTY) return run(mostTelling(stretches));
  if (count(after, 'passed') === 0) return run(after);
  if (count(upTo, 'failed') < FAILURES_TO_CONFIRM) return run(upTo);
  if (upTo - after > 1) return { kind: 'narrowed', after, upTo };
  const ranBefore = given.some(({ step, result }) => step === after && result === 'passed');
  return { kind: ranBefore ? 'confirmed' : 'new_test', step: upTo };
}

/** How likely it is that the culprit is in each stretch after the last pass. What is missing from 1 is a flake's. */
function stretchesOf(odds: readonly number[], runs: StepRun[], isTestable: (step: number) => boolean): Stretch[] {
  const passes = runs.filter(({ result }) => result === 'passed').length;
  const likelihoodIfSoundBefore = (broken: number): number => {
    const flakes = runs.filter(({ step, result }) => result === 'failed' && step < broken).length;
    return sum(FLAKE_RATES.map((rate) => rate ** flakes * (1 - rate) ** passes));
  };
  const allOdds = sum(odds);
  const priors = odds.map((each) => ((1 - DOUBT) * each) / allOdds + DOUBT / odds.length);

  const stretches: Stretch[] = [];
  let after = lastPassOf(runs);
  for (let upTo = after + 1; upTo <= odds.length; upTo++) {
    if (!isTestable(upTo)) continue;
    stretches.push({ after, upTo, probability: sum(priors.slice(after, upTo)) * likelihoodIfSoundBefore(upTo) });
    after = upTo;
  }
  const flake = ONLY_A_FLAKE * likelihoodIfSoundBefore(odds.length + 1);
  const total = flake + sum(stretches.map(({ probability }) => probability));
  return stretches.map((each) => ({ ...each, probability: each.probability / total }));
}

/** The step whose result is expected to tell most about where the culprit is. */
function mostTelling(stretches: Stretch[]): number {
  const flakeRate = sum(FLAKE_RATES) / FLAKE_RATES.length;
  const entropy = (chance: number): number => -chance * Math.log(chance) - (1 - chance) * Math.log(1 - chance);
  let sound = 1;
  const gains = stretches.map(({ upTo, probability }) => {
    sound -= probability;
    return { step: upTo, gain: entropy(sound * (1 - flakeRate)) - sound * entropy(flakeRate) };
  });
  return gains.reduce((a, b) => (b.gain > a.gain ? b : a)).step;
}

function lastPassOf(runs: StepRun[]): number {
  return Math.max(0, ...runs.flatMap(({ step, result }) => (result === 'passed' ? step : [])));
}

function changesLeft(runs: StepRun[], bad: number): number {
  const lastPass = lastPassOf(runs);
  const failing = runs.flatMap(({ step, result }) => (result === 'failed' && step > lastPass ? step : []));
  return Math.min(bad, ...failing) - lastPass;
}
