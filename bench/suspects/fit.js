// Fits the weights in src/diagnosis/judge/suspects/signals.ts, and checks them by leaving out one repository at a time.
// Usage: node bench/suspects/fit.js CASES.jsonl LOG_DIR [CASES.jsonl LOG_DIR]... [--ablate]
import { rankSuspects } from '../../dist/diagnosis/judge/suspects/rank.js';
import { NOBODY, SIGNALS } from '../../dist/diagnosis/judge/suspects/signals.js';
import { readCases } from './cases.js';

/** Where the fit starts, and what it is drawn back to: with so few cases, a signal that is seldom seen stays near it. */
const PRIOR = {
  failingLine: 4,
  addedOrRemovedFile: 3,
  namedFile: 3,
  fileInStack: 3,
  relatedFile: 3,
  importedFile: 3,
  difference: 3,
  failingTestLine: 3,
  identifier: 3,
  dependencies: 3,
  ciFile: 3,
  besideTheTest: 1,
  testText: 1,
  testFile: 1,
  sourceCode: 1,
};
const USUAL_PRIOR = 2;
/** In a short range these must be enough to accuse, and the cases, all of ten changes, cannot show that. */
const AT_LEAST = { relatedFile: 3.5, namedFile: 3 };
const PULL = 0.3;
/** A case that no signal explains must not bend the weights, so each has this likelihood whatever they are. */
const UNEXPLAINED = 0.005;
const STEPS = 150;

const paths = process.argv.slice(2).filter((arg) => arg !== '--ablate');
if (paths.length === 0 || paths.length % 2 !== 0) {
  console.error('usage: node bench/suspects/fit.js CASES.jsonl LOG_DIR [CASES.jsonl LOG_DIR]... [--ablate]');
  process.exit(2);
}

/** Each change, and then "nobody", as the few signals that it has. */
function choicesOf({ weighed }) {
  const seen = (strengths) => strengths.flatMap((strength, index) => (strength > 0 ? { index, strength } : []));
  return [...weighed.map(({ strengths }) => seen(strengths)), [{ index: SIGNALS.length, strength: 1 }]];
}

function scoreOf(choice, weights) {
  let score = 0;
  for (const { index, strength } of choice) score += strength * weights[index];
  return score;
}

/** A conditional logit over each case's changes and "nobody", whose log odds are the last weight. */
function fitWeights(cases, without) {
  const prior = [...SIGNALS.map(({ name }) => (name === without ? 0 : (PRIOR[name] ?? USUAL_PRIOR))), 3];
  const weights = [...prior];
  const velocity = prior.map(() => 0);
  const fitted = cases.filter(({ environmental }) => !environmental);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, index) => (index === SIGNALS.length ? 0 : PULL * (prior[index] - weight)));
    for (const { choices, culprit } of fitted) {
      const odds = choices.map((choice) => Math.exp(scoreOf(choice, weights)));
      const total = odds.reduce((sum, each) => sum + each);
      const right = culprit < 0 ? choices.length - 1 : culprit;
      const trust = odds[right] / (odds[right] + UNEXPLAINED * total);
      for (let choice = 0; choice < choices.length; choice++) {
        const surprise = trust * (Number(choice === right) - odds[choice] / total);
        for (const { index, strength } of choices[choice]) gradient[index] += surprise * strength;
      }
    }
    for (const index of weights.keys()) {
      velocity[index] = 0.85 * velocity[index] + 0.04 * gradient[index];
      // Every signal speaks against a change, however little.
      if (SIGNALS[index] === undefined || SIGNALS[index].name !== without)
        weights[index] = Math.max(AT_LEAST[SIGNALS[index]?.name] ?? 0.5, weights[index] + velocity[index]);
    }
  }
  return weights;
}

function judge({ collection, weighed, choices, culprit, outside, environmental }, weights) {
  const candidates = weighed.map((each, index) => ({ ...each, index, score: scoreOf(choices[index], weights) }));
  const ranked = environmental
    ? []
    : rankSuspects(candidates, { all: true, changes: weighed.length, outside }, weights.at(-1));
  const confidence = ranked[0]?.confidence ?? 'low';
  const rank = ranked.findIndex(({ index }) => index === culprit) + 1;
  const odds = choices.map((choice) => Math.exp(scoreOf(choice, weights)));
  const likelihood = environmental ? 1 : odds.at(culprit) / odds.reduce((sum, each) => sum + each);
  return {
    collection,
    guilty: culprit >= 0,
    rank,
    likelihood,
    accused: confidence !== 'low',
    high: confidence === 'high',
  };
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
    // The others move by whole cases. This shows smaller gains too, and lower is better.
    logLoss: Number(
      (rows.reduce((sum, row) => sum - Math.log(row.likelihood + UNEXPLAINED), 0) / rows.length).toFixed(3),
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

const cases = [];
for (let index = 0; index < paths.length; index += 2) cases.push(...(await readCases(paths[index], paths[index + 1])));
for (const each of cases) each.choices = choicesOf(each);
const fitted = fitWeights(cases);
const inUse = [...SIGNALS.map(({ weight }) => weight), NOBODY];
const names = [...SIGNALS.map(({ name }) => name), 'NOBODY'];
console.table(
  Object.fromEntries(
    names.map((name, index) => [name, { fitted: Number(fitted[index].toFixed(1)), 'in use': inUse[index] }]),
  ),
);
const ablated = process.argv.includes('--ablate') ? SIGNALS.map(({ name }) => name) : [];
const judged = Object.entries({
  'weights in use': cases.map((each) => judge(each, inUse)),
  'fitted to all': cases.map((each) => judge(each, fitted)),
  'one repository left out': leavingOneOut(cases),
  ...Object.fromEntries(ablated.map((name) => [`… without ${name}`, leavingOneOut(cases, name)])),
});
for (const name of new Set(cases.map(({ collection }) => collection))) {
  const ofCollection = (rows) => figures(rows.filter(({ collection }) => collection === name));
  console.log(name);
  console.table(Object.fromEntries(judged.map(([title, rows]) => [title, ofCollection(rows)])));
}
