import { expect, it } from 'vitest';
import { SeededRandom } from '../../src/demo/seeded-random.js';
import { DAY, MINUTE } from '../../src/model/time.js';
import { runCli } from '../support/cli.js';
import { breakPlanter, expectedScore } from '../support/planted-year.js';
import { emptyStage } from '../support/stage.js';

const KINDS = [
  ...['reverted', 'reverted', 'reverted', 'pushedAndReverted', 'decoy', 'fixedForward', 'fixedForward'],
  ...['unlabelled', 'overlapping', 'fullDisk', 'flaky', 'erased', 'noClue', 'filledTheDisk'],
];

it('replay agrees with a planted year of 200 breaks', { timeout: 20 * MINUTE }, async () => {
  const stage = await emptyStage({ at: Date.now() - 364 * DAY });
  const random = new SeededRandom(12);
  const { planted, plant, stayGreen } = breakPlanter(stage, random);
  while (planted.length < 199) {
    plant(planted.length === 198 ? 'reverted' : random.pick(KINDS));
    stayGreen(4, 9.5);
  }
  plant('stillFailing');
  const pipelines = stage.gitlab.world.pipelines.filter(({ ref }) => ref === 'main').length;
  expect(pipelines).toBeGreaterThan(1000);
  expect(Math.round((Date.now() - stage.clock.now) / (60 * DAY))).toBe(0);

  const args = ['replay', '--since', '365d', '--json', '--calls-per-minute', '1000000'];
  const report = JSON.parse((await runCli(args, { env: stage.env })).stdout);

  expect(report).toMatchObject({
    ...expectedScore(planted),
    breaks: 200,
    projects: [{ pipelines, unreadPipelines: 0 }],
  });
  expect(stage.gitlab.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});
