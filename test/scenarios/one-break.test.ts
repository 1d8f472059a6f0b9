import path from 'node:path';
import Libsql from 'libsql';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { suiteJob } from '../../src/demo/suite-job.js';
import { DAY, MINUTE } from '../../src/model/time.js';
import {
  brokenBranch,
  busyBranch,
  chatServer,
  incidentsOn,
  NO_RUNNER,
  OPEN,
  ORDER,
  paragraphsOf,
  specs,
  tell,
  USER,
} from '../support/busy-branch.js';
import { explained, summaryOfThisWeek } from '../support/every-view.js';
import { throughServeAndSweep } from '../support/modes.js';
import { markerOf, repliesOn, runningStage, scratchDir, threadOf } from '../support/stage.js';

const WITH_HISTORY = { ...OPEN, history: {} };
const PASSWORD = 'correct horse battery staple';
const start = (settings = {}, env = {}) =>
  runningStage({ ...WITH_HISTORY, ...settings }, { RCA_DASHBOARD_PASSWORD: PASSWORD, ...env });
const notesOn = (request) => (request.notes ?? []).map(({ body }) => body);

async function redNow(stage) {
  const headers = { authorization: `Basic ${btoa(`any:${PASSWORD}`)}` };
  const { document } = parseHTML(await (await fetch(stage.running.server.url, { headers })).text());
  return [...document.querySelectorAll('tr[data-break]')].map((row) => ({
    id: row.getAttribute('data-break'),
    suspect: row.querySelector('[data-name="Suspect"]').textContent,
    incident: row.querySelector('[data-name="Incident"]').textContent,
  }));
}

throughServeAndSweep('two merge requests that each break a test, in one job of one pipeline', (startStage) => {
  it.each([
    ['different errors', ORDER],
    ['the same error', { ...ORDER, message: USER.message }],
  ])('are two breaks, each with its own test and suspect: %s', async (_, second) => {
    const stage = await startStage(OPEN);
    const branch = busyBranch(stage);
    branch.land(USER);
    branch.land(second);
    await branch.ran([suiteJob('rspec', [USER, second], [USER, second])]);

    const [headline, , others, other] = paragraphsOf(stage, incidentsOn(stage)[0]);
    expect(headline).toMatch(/^\*\*`user::User falls back to the username` fails.*Most likely \[`acme\/app!1`\]/);
    expect(others).toBe('**Other breaks:**');
    expect(other).toMatch(/^- `order::Order adds tax to the total`.*Most likely \[`acme\/app!2`\]/);
  });

  it('are one break if one merge request changed both', async () => {
    const stage = await startStage(OPEN);
    const branch = busyBranch(stage);
    const files = ['app/models/user.rb', 'app/models/order.rb'];
    stage.gitlab.repositories.merge(
      stage.gitlab.repositories.open(stage.project, { title: 'Both', author: stage.oncall, files }),
    );
    await branch.ran([specs(USER, ORDER)]);

    const [incident] = incidentsOn(stage);
    expect(markerOf(incident).breaks).toHaveLength(1);
    expect(paragraphsOf(stage, incident)[0]).toMatch(/and 1 more test fail.*Most likely \[`acme\/app!1`\]/);
  });
});

it('the thread, `explain` from any pipeline, the dashboard, SQL and the summary have the same two breaks', async () => {
  const dataDir = scratchDir();
  const stage = await start({}, { RCA_DATA_DIR: dataDir });
  const branch = busyBranch(stage);
  branch.land(USER);
  branch.land(ORDER);
  const first = await branch.ran([specs(USER, ORDER)]);
  branch.push();
  const second = await branch.ran([specs(USER, ORDER)]);

  const ids = markerOf(incidentsOn(stage)[0])
    .breaks.map(({ id }) => id)
    .sort();
  const idsOf = (breaks) => breaks.map(({ id }) => id).sort();
  const rows = new Libsql(path.join(dataDir, 'rca-bot.sqlite'))
    .prepare('select * from breaks order by suspect_url')
    .all();
  expect(new Set(ids).size).toBe(2);
  for (const { url } of [first, second]) expect(idsOf((await explained(stage, url)).breaks)).toEqual(ids);
  expect(idsOf(await redNow(stage))).toEqual(ids);
  expect(idsOf(rows)).toEqual(ids);
  expect(rows).toMatchObject([
    { test_id: expect.stringContaining('User'), suspect_url: expect.stringMatching(/\/1$/), incident_iid: 1 },
    { test_id: expect.stringContaining('Order'), suspect_url: expect.stringMatching(/\/2$/), incident_iid: 1 },
  ]);
  expect(await summaryOfThisWeek(stage)).toContain('**2 breaks**');
});

it('the reply and chat name the same change as the one that made the branch green', async () => {
  const chat = await chatServer();
  const { stage, branch, culprit, incident } = await brokenBranch(runningStage, {}, { RCA_CHAT_WEBHOOK_URL: chat.url });
  const second = branch.land(ORDER);
  await branch.ran([specs(USER, ORDER)]);
  branch.revert(culprit);
  await branch.ran([specs(ORDER)]);
  const last = branch.revert(second);
  await branch.ran([specs()]);

  expect(repliesOn(stage, incident).at(-1)).toContain(`Fixed by the revert [\`acme/app!${last.iid}\`]`);
  expect(chat.messages.at(-1).text).toContain(`|acme/app!${last.iid}>`);
});

it('a transient failure that a person corrects is lasting on the dashboard too, and keeps its incident', async () => {
  const stage = await start();
  const branch = busyBranch(stage);
  await branch.ran([NO_RUNNER]);
  expect(await redNow(stage)).toMatchObject([{ suspect: 'the environment', incident: '#1' }]);

  await tell(stage, incidentsOn(stage)[0], 'category rspec_failure');
  await branch.ran([NO_RUNNER]);
  expect(await redNow(stage)).toMatchObject([{ suspect: 'none', incident: '#1' }]);
});

it('a break without an incident has its suspect', async () => {
  const stage = await start({ openIncidents: { enabled: false } });
  const branch = busyBranch(stage);
  branch.land(USER);
  await branch.ran([specs(USER)]);

  expect(await redNow(stage)).toMatchObject([{ suspect: expect.stringContaining('acme/app!1'), incident: 'none' }]);
});

describe.each([300, 1300])('%i failing tests', (count) => {
  const suite = Array.from({ length: count + 1 }, (_, index) => ({ ...USER, example: `case ${index}` }));
  const [extra, ...many] = suite;
  const job = (failing) => ({ ...suiteJob('rspec', suite, failing), log: specs(USER).log });

  async function broken(settings = {}) {
    const stage = await runningStage({ ...OPEN, ...settings });
    const branch = busyBranch(stage);
    branch.land(USER);
    return { stage, branch, red: await branch.ran([job(many)]) };
  }

  it('of which a change mends all but 100 leave a break that began where they did', async () => {
    const { stage, branch, red } = await broken();
    branch.land(ORDER);
    await branch.ran([job(many.slice(-100))]);

    expect(markerOf(incidentsOn(stage)[0]).breaks).toMatchObject([
      { began: { id: red.id }, fixedBy: null, tests: 100 },
      { began: { id: red.id }, fixedBy: { kind: 'change' } },
    ]);
  });

  it('of which all but 20 are removed are named and counted by those that still fail', async () => {
    const { stage, branch } = await broken();
    const left = many.slice(100, 120);
    branch.land(ORDER);
    await branch.ran([{ ...suiteJob('rspec', left, left), log: specs(USER).log }]);

    expect(threadOf(stage, incidentsOn(stage)[0])).toMatch(/case 1[01]\d` and 19 more tests fail/);
  });

  it('do not excuse a merge request that adds one of its own', async () => {
    const { stage } = await broken({ mergeRequestNotes: { enabled: true } });
    const { repositories } = stage.gitlab;
    const request = repositories.open(stage.project, { title: 'Mine', author: stage.oncall, files: ['a.rb'] });
    const { tests, ...rest } = job([...many, extra]);
    repositories.test(request, [{ ...rest, tests: [...tests.slice(1), tests[0]] }], 'merge');
    await stage.settle();

    expect(notesOn(request).join()).not.toContain('not your fault');
  });
});

describe('a test that is not named when another fails first', () => {
  const pytest = (name, command, last = '') => ({
    name: 'pytest',
    log: failedTrace(
      command,
      [
        '=========================== short test summary info ============================',
        `FAILED tests/test_${name}.py::test_${name} - KeyError: '${name}'`,
        last,
        '========================= 1 failed, 3 passed in 0.12s ==========================',
      ].join('\n'),
    ),
  });

  it.each([
    ['pytest -x', '', false],
    ['make test', '!!!!!!!!!!!!!!!!!!!!!!!!!! stopping after 1 failures !!!!!!!!!!!!!!!!!!!!!!!!!!!', false],
    ['pytest', '', true],
  ])('is fixed only if the suite went on: %s %s', async (command, last, fixed) => {
    const stage = await runningStage(OPEN);
    const branch = busyBranch(stage);
    await branch.ran([{ name: 'pytest', status: 'success' }]);
    branch.push('src/tax.py');
    await branch.ran([pytest('tax', command, last)]);
    branch.push('src/cart.py');
    await branch.ran([pytest('cart', command, last)]);

    const tax = markerOf(incidentsOn(stage)[0]).breaks.find(({ symptoms }) => symptoms[0].test.includes('tax'));
    expect(tax.fixedBy !== null).toBe(fixed);
  });

  it('is not fixed by a report that lacks it', async () => {
    const { stage, branch, incident } = await brokenBranch(runningStage);
    const others = Array.from({ length: 30 }, (_, index) => ({ ...ORDER, example: `case ${index}` }));
    branch.land(ORDER);
    await branch.ran([suiteJob('rspec', [...others, ORDER], [ORDER])]);

    expect(threadOf(stage, incident)).not.toContain('Fixed');
  });
});

describe('a red branch', () => {
  async function red() {
    const stage = await start();
    const branch = busyBranch(stage);
    await branch.ran([specs(USER)]);
    return { stage, branch };
  }

  it.each([8, 100])('is still red after %i days in which nothing ran', async (days) => {
    const { stage } = await red();
    await stage.advance(days * DAY);
    await stage.sweep();

    expect(await redNow(stage)).toHaveLength(1);
  });

  it('is not once its pipelines have gone without the job for a week', async () => {
    const { stage, branch } = await red();
    for (const wait of [DAY, 7 * DAY + MINUTE]) {
      await stage.advance(wait);
      await branch.ran([{ name: 'lint', status: 'success' }]);
    }

    expect(await redNow(stage)).toEqual([]);
  });
});

it('`explain` shows all of a log that has a heading of its own', async () => {
  const stage = await runningStage();
  const log = failedTrace('make', 'building\n### Step two\nerror: linking failed\nthe last line');
  const { text } = await explained(stage, stage.gitlab.pipelines.run(stage.project, [{ name: 'build', log }]).url);

  expect(text).toMatch(/### Step two.*the last line/s);
  expect(text).not.toContain('Before closing');
});

it('a test that starts to fail in a job that is red already is named for itself', async () => {
  const stage = await start();
  const branch = busyBranch(stage);
  branch.land(ORDER);
  await branch.ran([specs(ORDER)]);
  branch.land(USER);
  const second = await branch.ran([specs(USER, ORDER)]);
  stage.openIncident(second);
  branch.push();
  await branch.ran([specs(USER, ORDER)]);

  for (const incident of incidentsOn(stage))
    expect(
      markerOf(incident)
        .breaks.map(({ symptoms }) => symptoms[0].test.split('::')[0])
        .sort(),
    ).toEqual(['order', 'user']);
});

it('`explain` on an incident leaves out a change that a person has cleared', async () => {
  const { stage, incident } = await brokenBranch(start);
  const suspects = async () => (await explained(stage, incident.url)).suspects.map(({ iid }) => iid);
  expect(await suspects()).toEqual([1]);
  await tell(stage, incident, 'not !1');

  expect(await suspects()).toEqual([]);
});

it('the dashboard drops the suspect of a break that a person has put down to the environment', async () => {
  const { stage, incident } = await brokenBranch(start, { history: {} });
  expect(await redNow(stage)).toMatchObject([{ suspect: expect.stringContaining('!1') }]);
  await tell(stage, incident, 'category disk_full');

  expect(await redNow(stage)).toMatchObject([{ suspect: expect.not.stringContaining('!1') }]);
});

it('a backfilled break that is still red gets its suspect', async () => {
  const stage = await start();
  stage.gitlab.webhooks.dropping = true;
  const branch = busyBranch(stage);
  branch.land(USER);
  const red = branch.run([specs(USER)]);
  await stage.settle();
  stage.clock.now += 3 * DAY;
  const { queue } = stage.running.app.context.store;
  await queue.enqueue({ kind: 'ingest', projectId: stage.project.id, pipelineId: red.id }, 'background');
  await stage.settle();

  expect(await redNow(stage)).toMatchObject([{ suspect: expect.stringContaining('!1') }]);
});
