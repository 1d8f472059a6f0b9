import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../src/model/time.js';
import { incidentsOn, OPEN, tell } from '../support/busy-branch.js';
import { probeBranches, probesOn } from '../support/probes.js';
import { realCi } from '../support/real-ci.js';
import { repliesOn, runningStage, scratchDir, threadOf } from '../support/stage.js';

const PROJECT = {
  '.gitlab-ci.yml': `
include: [{ local: ci/tests.yml }]
stages: [build, test, deploy]
install:
  stage: build
  script: [mkdir -p vendor, cp "$OUTSIDE/money.js" vendor/]
  artifacts: { paths: [vendor] }
unit:
  extends: .node-test
rollout:
  stage: deploy
  needs: []
  environment: production
  script: [echo deployed >> "$OUTSIDE/production"]
`,
  'ci/tests.yml': `
.node-test:
  stage: test
  script:
    - node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml
  artifacts: { when: always, paths: [junit.xml], reports: { junit: junit.xml } }
`,
  'lib/factors.js': 'exports.a = 2;\n',
  'lib/words.js': "exports.hello = 'hi';\n",
  'lib/cart.js':
    "exports.total = (net) => require('../vendor/money.js').round(net * require('./fact' + 'ors.js').a);\n",
  'test/cart.test.js': `const assert = require('node:assert');
require('node:test')('doubles the price', () => assert.strictEqual(require('../lib/cart.js').total(20.3), 41));
`,
};

/** Has the bot bisect a branch that passed once, and then failed after the story. */
async function bisected(story) {
  const stage = await runningStage({ ...OPEN, bisect: { jobs: ['unit'] } });
  const OUTSIDE = scratchDir();
  const release = (round) => writeFileSync(path.join(OUTSIDE, 'money.js'), `exports.round = ${round};\n`);
  const deployments = () => readFileSync(path.join(OUTSIDE, 'production'), 'utf8').split('\n').length - 1;
  const ci = realCi(stage, { OUTSIDE });
  release('Math.round');
  await ci.begin(PROJECT);
  await ci.runMain();
  await stage.advance(MINUTE);
  story(ci, release);
  await ci.runMain();
  await stage.settle();

  const [incident] = incidentsOn(stage);
  const before = threadOf(stage, incident);
  await tell(stage, incident, 'bisect');
  const ran = new Set();
  for (const probe of eachProbe(stage)) {
    for (const name of await ci.runProbe(probe)) ran.add(name);
    await stage.settle();
  }
  expect({ ran, deployments: deployments(), branches: probeBranches(stage.project) }).toEqual({
    ran: new Set(['install', 'unit']),
    // One for each of the default branch's pipelines.
    deployments: 2,
    branches: [],
  });
  return { before, after: threadOf(stage, incident), replies: repliesOn(stage, incident) };
}

function* eachProbe({ gitlab }) {
  for (let index = 0; index < probesOn(gitlab).length; index++) yield probesOn(gitlab)[index];
}

// gitlab-ci-local copies the project with rsync.
describe.skipIf(spawnSync('rsync', ['--version']).error)(
  'a bisection beside a deploy job',
  { timeout: 5 * MINUTE },
  () => {
    it('confirms a culprit that nothing in the failure points at', async () => {
      const { before, after, replies } = await bisected((ci) => {
        ci.land('Greet warmly', { 'lib/words.js': "exports.hello = 'welcome';\n" });
        ci.land('Tune a factor', { 'lib/factors.js': 'exports.a = 3;\n' });
        ci.land('Say goodbye', { 'lib/parting.js': "exports.bye = 'bye';\n" });
      });

      expect(before).toContain('**Next: bisect**');
      expect(after).toContain('Confirmed: [`acme/app!2`]');
      expect(replies).toEqual([expect.stringContaining('**Confirmed: [`acme/app!2`]')]);
    });

    it('finds that no change did it when a dependency has moved', async () => {
      const { after, replies } = await bisected((ci, release) => {
        ci.land('Greet warmly', { 'lib/words.js': "exports.hello = 'welcome';\n" });
        release('Math.floor');
      });

      expect(after).toContain('No change did this: the last good commit now [fails in the same way]');
      expect(replies).toEqual([expect.stringContaining('**No change did this**')]);
    });
  },
);
