// Fits the weights in src/diagnosis/judge/suspects/signals.ts, and checks them by leaving out one repository at a time.
// Usage: node bench/suspects/fit.js CASES.jsonl LOG_DIR [--ablate]
import { rankSuspects } from '../../dist/diagnosis/judge/suspects/rank.js';
import { NOBODY, SIGNALS } from '../../dist/diagnosis/judge/suspects/signals.js';
import { readCases } from './cases.js';

/** Where the fit starts, and what it is drawn back to: with so few cases, a signal that is seldom seen stays near it. */
const PRIOR = {
  failingLine: 4,
  addedOrRemovedFile: 3,
  namedFile: 3,
  relatedFile: 3,
  testFile: 1,
  identifier: 3,
  phrase: 2,
  dependencies: 3,
  ciFile: 3,
  wordOverlap: 2,
  topic: 2,
  sourceCode: 1,
};
const PULL = 0.3;
/** A case that no signal explains must not bend the weights, so each has this likelihood whatever they are. */
const UNEXPLAINED = 0.005;
const STEPS = 150;

const [casesFile, logDir] = process.argv.slice(2);
if (!logDir) {
  console.error('usage: node bench/suspects/fit.js CASES.jsonl LOG_DIR [--ablate]');
  process.exit(2);
}

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** A conditional logit over each case's changes and "nobody", whose log odds are the last weight. */
function fitWeights(cases, without) {
  const prior = [...SIGNALS.map(({ name }) => (name === without ? 0 : PRIOR[name])), 3];
  const weights = [...prior];
  const velocity = prior.map(() => 0);
  const nobody = prior.map((_, index) => Number(index === SIGNALS.length));
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, index) => (nobody[index] ? 0 : PULL * (prior[index] - weight)));
    for (const { weighed, culprit } of cases.filter(({ environmental }) => !environmental)) {
      const rows = [...weighed.map(({ strengths }) => strengths), nobody];
      const odds = rows.map((row) => Math.exp(dot(row, weights)));
      const total = odds.reduce((sum, each) => sum + each);
      const right = culprit < 0 ? weighed.length : culprit;
      const trust = odds[right] / (odds[right] + UNEXPLAINED * total);
      for (const [choice, row] of rows.entries()) {
        const surprise = trust * (Number(choice === right) - odds[choice] / total);
        for (const [index, strength] of row.entries()) gradient[index] += surprise * strength;
      }
    }
    for (const index of weights.keys()) {
      velocity[index] = 0.85 * velocity[index] + 0.05 * gradient[index];
      // Every signal speaks against a change, however little.
      if (SIGNALS[index] === undefined || SIGNALS[index].name !== without)
        weights[index] = Math.max(0.5, weights[index] + velocity[index]);
    }
  }
  return weights;
}

function judge({ weighed, culprit, outside, environmental }, weights) {
  const candidates = weighed.map((each, index) => ({ ...each, index, score: dot(each.strengths, weights) }));
  const ranked = environmental
    ? []
    : rankSuspects(candidates, { all: true, changes: weighed.length, outside }, weights.at(-1));
  const confidence = ranked[0]?.confidence ?? 'low';
  const rank = ranked.findIndex(({ index }) => index === culprit) + 1;
  return { guilty: culprit >= 0, rank, accused: confidence !== 'low', high: confidence === 'high' };
}

function figures(rows) {
  const share = (among, holds) => Number((among.filter(holds).length / among.length).toFixed(3));
  const guilty = rows.filter((row) => row.guilty);
  const first = ({ rank }) => rank === 1;
  return {
    top1: share(guilty, first),
    top3: share(guilty, ({ rank }) => rank >= 1 && rank <= 3),
    rightlyAccused: share(guilty, (row) => row.accused && first(row)),
    accusationsRight: share(
      rows.filter((row) => row.accused),
      first,
    ),
    rightAtHigh: share(
      rows.filter((row) => row.high),
      first,
    ),
    blamelessSpared: share(
      rows.filter((row) => !row.guilty),
      (row) => !row.accused,
    ),
  };
}

function leavingOneOut(cases, without) {
  return [...new Set(cases.map(({ repo }) => repo))].flatMap((repo) => {
    const weights = fitWeights(
      cases.filter((each) => each.repo !== repo),
      without,
    );
    return cases.filter((each) => each.repo === repo).map((each) => judge(each, weights));
  });
}

const cases = await readCases(casesFile, logDir);
const fitted = fitWeights(cases);
const inUse = [...SIGNALS.map(({ weight }) => weight), NOBODY];
const names = [...SIGNALS.map(({ name }) => name), 'NOBODY'];
console.table(
  Object.fromEntries(
    names.map((name, index) => [name, { fitted: Number(fitted[index].toFixed(1)), 'in use': inUse[index] }]),
  ),
);
const ablated = process.argv.includes('--ablate') ? SIGNALS.map(({ name }) => name) : [];
console.table({
  'weights in use': figures(cases.map((each) => judge(each, inUse))),
  'fitted to all': figures(cases.map((each) => judge(each, fitted))),
  'one repository left out': figures(leavingOneOut(cases)),
  ...Object.fromEntries(ablated.map((name) => [`… without ${name}`, figures(leavingOneOut(cases, name))])),
});
