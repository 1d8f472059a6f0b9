import { SeededRandom } from '../../src/demo/seeded-random.js';

/** Each model has its source and its one spec. */
export const FLAKY = { model: 'poller', example: 'sends each event once', message: 'expected 1 event, got 2 events' };
export const STEADY = { model: 'ledger', example: 'balances', message: 'expected the ledger to balance' };
const MODELS = Array.from({ length: 60 }, (_, index) => `app/models/model${index}.rb`);
const sourceOf = ({ model }) => `app/models/${model}.rb`;
const SHARED = 'config/initializers/clock.rb';

/** The kinds of real break: in which test, with which error, and which files break and mend it. */
const BREAKS = {
  tied: () => ({ subject: STEADY, breaks: sourceOf(STEADY), mends: sourceOf(STEADY) }),
  untied: () => ({ subject: STEADY, breaks: SHARED, mends: SHARED }),
  package: () => ({ subject: STEADY, breaks: 'docs/guide.md', mends: 'Gemfile.lock' }),
  'mended elsewhere': (word) => ({
    subject: { ...STEADY, message: `KeyError: ${word}` },
    breaks: SHARED,
    mends: MODELS[0],
  }),
  'another error': (word) => ({ subject: { ...FLAKY, message: `KeyError: ${word}` }, breaks: SHARED, mends: SHARED }),
  'another value': () => ({
    subject: { ...FLAKY, message: 'expected 1 event, got 0 events' },
    breaks: SHARED,
    mends: SHARED,
  }),
  'same error, tied': () => ({ subject: FLAKY, breaks: sourceOf(FLAKY), mends: sourceOf(FLAKY) }),
  'same error, untied': () => ({ subject: FLAKY, breaks: MODELS[1], mends: MODELS[1] }),
  'same error, shared file': () => ({ subject: FLAKY, breaks: SHARED, mends: MODELS[0] }),
  'same error, mended elsewhere': () => ({ subject: FLAKY, breaks: MODELS[1], mends: MODELS[0] }),
};

/**
 * A branch's commits, each with the one file that it changes and the attempts of its pipeline's one job. An attempt
 * lists its failures, and each says whether it is a flake or which real break it is. The bot is not told that.
 */
export function flakyHistory(seed, { rate: givenRate, commits: givenLength, breakChance = 0.03 } = {}) {
  const random = new SeededRandom(seed);
  const rate = givenRate ?? 0.01 * 50 ** random.next();
  const length = givenLength ?? Math.max(60, Math.round(6 / rate));
  const retryChance = random.pick([0, 0, 0.3, 0.8]);
  const docsChance = random.pick([0, 0.1, 0.3]);
  const commits = [{ file: 'README.md', attempts: [[]] }];
  let real = null;
  while (commits.length < length || real || commits.at(-1).attempts.at(-1).length > 0) {
    let file = random.chance(docsChance) ? 'docs/guide.md' : random.pick([...MODELS, sourceOf(FLAKY), 'Gemfile.lock']);
    if (real?.left === 0) {
      file = real.mends;
      real = null;
    } else if (!real && commits.length < length && random.chance(breakChance)) {
      const kind = random.pick(Object.keys(BREAKS));
      const word = Array.from({ length: 6 }, () => random.pick([...'ghjklmnpqrst'])).join('');
      real = { ...BREAKS[kind](word), kind, id: commits.length, left: random.between(1, 5) };
      file = real.breaks;
    }
    const attempt = () => [
      ...(real ? [{ subject: real.subject, truth: real.kind, breakId: real.id }] : []),
      ...(real?.subject.model !== FLAKY.model && random.chance(rate) ? [{ subject: FLAKY, truth: 'flake' }] : []),
    ];
    const attempts = [attempt()];
    if (attempts[0].length > 0 && random.chance(retryChance)) attempts.push(attempt());
    commits.push({ file, attempts });
    if (real) real.left--;
  }
  const flakes = commits.filter(({ attempts }) => attempts.flat().some(({ truth }) => truth === 'flake')).length;
  return { rate, commits, flakes };
}
