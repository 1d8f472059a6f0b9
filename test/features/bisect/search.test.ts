import { describe, expect, it } from 'vitest';
import { SeededRandom } from '../../../src/demo/seeded-random.js';
import { nextMove } from '../../../src/features/bisect/decide/search.js';

const MOST_RUNS = 15;
const EVEN = Array(10).fill(1);

function search(odds, resultAt) {
  const runs = [];
  for (;;) {
    const move = nextMove(odds, runs);
    if (move.kind !== 'run' || runs.length === MOST_RUNS) return { ...move, steps: runs.map(({ step }) => step) };
    runs.push({ step: move.step, result: resultAt(move.step, runs) });
  }
}

const brokenFrom = (culprit) => (step) => (step >= culprit ? 'failed' : 'passed');

/** Ten changes, of which the ranking gives one two thirds of the odds, or none. The culprit is drawn by those odds. */
function seededSearches(highestFlakeRate, ranked, lowestFlakeRate = 0) {
  const random = new SeededRandom(1);
  const searches = Array.from({ length: 500 }, () => {
    const favourite = random.between(1, 10);
    const odds = EVEN.map((_, index) => (ranked && index + 1 === favourite ? 18 : 1));
    const culprit = random.pick(odds.flatMap((each, index) => Array(each).fill(index + 1)));
    const flakeRate = lowestFlakeRate + random.next() * (highestFlakeRate - lowestFlakeRate);
    return { culprit, ...search(odds, (step) => (step >= culprit || random.chance(flakeRate) ? 'failed' : 'passed')) };
  });
  const confirmed = searches.filter(({ kind }) => kind === 'confirmed');
  const figures = {
    right: confirmed.filter(({ step, culprit }) => step === culprit).length / confirmed.length,
    wronglyExcused: searches.filter(({ kind }) => kind === 'no_change').length / searches.length,
    gaveUp: searches.filter(({ kind }) => kind !== 'confirmed' && kind !== 'no_change').length / searches.length,
    runs: searches.reduce((all, { steps }) => all + steps.length, 0) / searches.length,
  };
  if (process.env.SHOW_FIGURES) console.log({ lowestFlakeRate, highestFlakeRate, ranked, ...figures });
  return figures;
}

describe('500 seeded searches among ten changes', () => {
  it.each([true, false])('confirm the right one 99 times in 100, with flake rates up to 0.3 (ranked: %s)', (ranked) => {
    const { right, gaveUp, wronglyExcused } = seededSearches(0.3, ranked);
    expect(right).toBeGreaterThanOrEqual(0.99);
    expect(gaveUp).toBeLessThan(0.03);
    expect(wronglyExcused).toBeLessThan(0.02);
  });

  it('confirm the right one 95 times in 100 where every test flakes at 0.3, and nothing is ranked', () => {
    expect(seededSearches(0.3, false, 0.3).right).toBeGreaterThanOrEqual(0.95);
  });

  it.each([
    { ranked: true, mostRuns: 6.5 },
    { ranked: false, mostRuns: 8 },
  ])('take under $mostRuns runs without flakes (ranked: $ranked)', ({ ranked, mostRuns }) => {
    const { runs, ...outcomes } = seededSearches(0, ranked);
    expect(outcomes).toEqual({ right: 1, gaveUp: 0, wronglyExcused: 0 });
    expect(runs).toBeLessThan(mostRuns);
  });
});

describe('a search', () => {
  it('begins with the two controls, and runs both the culprit and its parent', () => {
    const { kind, step, steps } = search(EVEN, brokenFrom(7));
    expect({ kind, step, controls: steps.slice(0, 2) }).toEqual({ kind: 'confirmed', step: 7, controls: [10, 0] });
    expect(steps).toEqual(expect.arrayContaining([6, 7]));
  });

  it('has the only change of a range fail twice', () => {
    expect(search([1], brokenFrom(1))).toEqual({ kind: 'confirmed', step: 1, steps: [1, 0, 1] });
  });

  it('ends when the bad commit passes, at once or later', () => {
    expect(search(EVEN, () => 'passed')).toEqual({ kind: 'not_reproduced', steps: [10] });
    expect(search(EVEN, (_, runs) => (runs.length === 0 ? 'failed' : 'passed')).kind).toBe('not_reproduced');
  });

  it('excuses every change only when the last good commit keeps failing', () => {
    expect(search(EVEN, brokenFrom(0))).toEqual({ kind: 'no_change', steps: [10, 0, 0, 0] });
    const flakesOnce = (step, runs) => (runs.length === 1 ? 'failed' : brokenFrom(4)(step));
    expect(search(EVEN, flakesOnce)).toMatchObject({ kind: 'confirmed', step: 4 });
  });

  it.each(['unclear', 'test_not_run'])('goes around a commit whose result is %s, or confirms nothing', (result) => {
    const except = (untestable) => (step) => (step === untestable ? result : brokenFrom(8)(step));
    expect(search(EVEN, except(5))).toMatchObject({ kind: 'confirmed', step: 8 });
    expect(search(EVEN, except(7))).toMatchObject({ kind: 'narrowed', after: 6, upTo: 8 });
    expect(search(EVEN, except(10)).kind).toBe('bad_untestable');
  });

  it('finds where a new test begins to fail, and confirms that only if it passed before', () => {
    const addedAt = (added) => (step) => (step < added ? 'test_not_run' : brokenFrom(6)(step));
    expect(search(EVEN, addedAt(6))).toMatchObject({ kind: 'new_test', step: 6 });
    expect(search(EVEN, addedAt(2))).toMatchObject({ kind: 'confirmed', step: 6 });
  });
});
