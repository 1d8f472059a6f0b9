import { expect, it } from 'vitest';
import { HistoryPlanter, PLANTABLE } from '../../src/demo/planted-history.js';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { analyseAddress } from '../../src/features/explain/explain.js';
import { emptyStage, NO_HISTORY, startBot } from '../support/stage.js';

const CASES = 500;

it('names the planted root cause in 95% of 500 simulated histories, and the culprit first in 90%', {
  timeout: 600_000,
}, async () => {
  const stage = await emptyStage();
  const fork = stage.gitlab.addProject('sample/fork');
  await startBot(stage, NO_HISTORY, { RCA_WATCH: 'sample', GITLAB_WEBHOOK_SECRET: '' });
  const random = new SeededRandom(Number(process.env.PLANTED_SEED ?? 2026));
  const results = [];

  for (let index = 0; index < CASES; index++) {
    const cause = PLANTABLE[index % PLANTABLE.length];
    const planter = new HistoryPlanter(stage, random, {
      project: stage.gitlab.addProject(`sample/case-${index}`),
      fork,
    });
    planter.turnGreen();
    const { pipeline, culprit } = planter.plant(cause);
    const { guess } = await analyseAddress(stage.running.app.context, pipeline.url);
    results.push({
      cause,
      guessed: guess.cause,
      culprit,
      first: guess.suspects[0]?.url ?? null,
      calls: stage.gitlab.requests.splice(0).length,
    });
    stage.gitlab.world.pipelines.length = 0;
  }

  const share = (cases, holds) => cases.filter(holds).length / cases.length;
  const blamed = results.filter(({ culprit }) => culprit);
  const figures = {
    label: share(results, ({ cause, guessed }) => cause === guessed),
    culprit: share(blamed, ({ culprit, first }) => culprit === first),
  };
  console.log({ ...figures, withCulprit: blamed.length, mostCalls: Math.max(...results.map(({ calls }) => calls)) });
  expect(figures.label).toBeGreaterThanOrEqual(0.95);
  expect(figures.culprit).toBeGreaterThanOrEqual(0.9);
  expect(results.filter(({ culprit, first }) => !culprit && first)).toEqual([]);
});
