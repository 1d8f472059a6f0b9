import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { KINDS, leaks, randomOf } from '../logs/secrets/seeded.js';
import { branchOf, GREEN } from '../support/branch.js';
import { chatServer, incidentsOn, OPEN } from '../support/busy-branch.js';
import { incidentWithThread, markerOf, NO_HISTORY, runningStage, scratchDir, threadOf } from '../support/stage.js';

const generated = (seed, kind = 'base62') => KINDS[kind](randomOf(seed), 24);
const pytest = (error, name = GREEN.name) => ({
  name,
  log: failedTrace(
    'pytest',
    `tests/test_pay.py:12: in test_pay\nE   ${error}\nFAILED tests/test_pay.py::test_pay - ${error}`,
  ),
});

describe('a secret of no known shape', () => {
  it('reaches no title, thread, marker, chat message, database or log of the bot', async () => {
    const [inLog, inJob, inTitle, inTest] = ['base64', 'base62', 'hex', 'base64url'].map((kind) => generated(1, kind));
    const [chat, dataDir] = [await chatServer(), scratchDir()];
    const stage = await runningStage(OPEN, { RCA_CHAT_WEBHOOK_URL: `${chat.url}/all`, RCA_DATA_DIR: dataDir });
    const branch = branchOf(stage);
    branch.land(['tests/test_pay.py'], { title: `Pay with ${inTitle}` });
    const log = failedTrace(
      'pytest',
      `FAILED tests/test_pay.py::test_pay[${inTest}] - ValueError: gateway rejected ${inLog}`,
    );
    const pipeline = branch.run([{ name: `pay ${inJob}`, log }]);
    await stage.settle();
    const [incident] = incidentsOn(stage);
    await stage.stopBot();

    const stored = readdirSync(dataDir).map((file) => readFileSync(path.join(dataDir, file), 'latin1'));
    const posted = [incident.title, incident.description, ...stage.said(incident), JSON.stringify(markerOf(incident))];
    const everything = [...posted, JSON.stringify(chat.messages), ...stored, ...stage.logged].join('\n');
    expect(threadOf(stage, incident)).toContain('gateway rejected [REDACTED]');
    expect(threadOf(stage, incident)).toContain(String(pipeline.jobs[0].id));
    expect(chat.messages).toHaveLength(1);
    expect([inLog, inJob, inTitle, inTest].filter((secret) => leaks(secret, everything))).toEqual([]);
  });

  it('leaves a commit and a word-like name in the thread', async () => {
    const stage = await runningStage(NO_HISTORY);
    const error = `LookupError: OAuth2TokenStore has no commit ${generated(1, 'uuid').replaceAll('-', '').padEnd(40, 'ab')}`;
    const incident = await incidentWithThread(stage, {}, [pytest(error, 'e2e:k8s-arm64')]);

    expect(threadOf(stage, incident)).toContain(error);
    expect(threadOf(stage, incident)).toContain('e2e:k8s-arm64');
  });
});

describe('jobs whose names differ only in a masked value', () => {
  const [failing, other] = [1, 2].map((seed) => `pay: [${generated(seed)}]`);

  async function threadWith(afterwards) {
    const stage = await runningStage(NO_HISTORY);
    const pipeline = stage.gitlab.pipelines.run(stage.project, [
      pytest('KeyError: 1', failing),
      { name: other, status: 'success' },
    ]);
    const incident = stage.openIncident(pipeline);
    afterwards(stage.gitlab.pipelines, pipeline.jobs[0]);
    await stage.settle();
    return threadOf(stage, incident);
  }

  it('are not taken for attempts of one job', async () => {
    const thread = await threadWith(() => {});

    expect(thread).toContain('KeyError');
    expect(thread).not.toContain('passed on retry');
  });

  it('can still pass on retry', async () => {
    expect(await threadWith((pipelines, job) => pipelines.retry(job, { status: 'success' }))).toContain(
      'passed on retry',
    );
  });
});

describe('a masked value', () => {
  const adding = (value) => ({ diff: `@@ -1,1 +1,2 @@\n PLANS = [\n+  '${value}',\n` });

  it('ties the diff that adds it, and not one that adds another', async () => {
    const branch = branchOf(await runningStage(NO_HISTORY));
    branch.land(['src/plans.py'], { diffs: { 'src/plans.py': adding(generated(1)) } });
    branch.land(['src/tiers.py'], { diffs: { 'src/tiers.py': adding(generated(2)) } });
    const { text } = await branch.breaks([pytest(`KeyError: '${generated(1)}'`)]);

    expect(text).toContain('added `[REDACTED]` at `src/plans.py:2`');
    expect(text).not.toContain('at `src/tiers.py');
    expect(leaks(generated(1), text)).toBe(false);
  });

  it("ties the file that has it in its name, and not that file's sibling", async () => {
    const branch = branchOf(await runningStage(NO_HISTORY));
    const [named, sibling] = [1, 2].map((seed) => `fixtures/${generated(seed)}.json`);
    branch.land([named], { title: 'First' });
    branch.land([sibling], { title: 'Second' });
    const { text } = await branch.breaks([pytest(`ValueError: /builds/acme/app/${named}:3: bad comma`)]);

    expect(text).toMatch(/likely.*"First"/i);
    expect(leaks(generated(1), text)).toBe(false);
  });
});
