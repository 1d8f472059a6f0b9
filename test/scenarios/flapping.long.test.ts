import { expect, it } from 'vitest';
import { sourceOf } from '../../src/demo/sample-suite.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { busyBranch, chatServer, incidentsOn, OPEN, ORDER, specs, USER } from '../support/busy-branch.js';
import { mentionsIn, runningStage, startBot } from '../support/stage.js';

async function flapping(settings) {
  const chat = await chatServer();
  const env = { RCA_CHAT_WEBHOOK_URL: `${chat.url}/all` };
  const stage = await runningStage(settings, env);
  const branch = busyBranch(stage);
  const step = (file, ...failing) => {
    branch.push(file);
    return branch.ran([specs(...failing)]);
  };
  const texts = () => incidentsOn(stage).flatMap((each) => [each.description, ...stage.said(each)]);
  const icons = () => chat.messages.map(({ text }) => text.split(' ')[0]);
  return { stage, chat, env, step, texts, icons };
}

const [RED, GREEN, REPEAT] = [':red_circle:', ':large_green_circle:', ':repeat:'];

it('makes 3 chat messages and at most 6 mentions of fifty rounds on changes to the docs', async () => {
  const { stage, step, texts, icons } = await flapping({ ...OPEN, history: {} });
  for (let round = 0; round < 50; round++) {
    await step('docs/guide.md', USER);
    await step('docs/guide.md');
  }

  expect(icons()).toEqual([RED, GREEN, REPEAT]);
  expect(texts().flatMap(mentionsIn).length).toBeLessThanOrEqual(6);
  expect(incidentsOn(stage)).toHaveLength(1);
  expect(texts().join()).not.toContain('Fixed by');
}, 300_000);

it('damps a real break that returns, also with an empty database, and still tells of another', async () => {
  const { stage, env, step, texts, icons } = await flapping(OPEN);
  for (let round = 0; round < 5; round++) {
    if (round === 4) await startBot(stage, OPEN, env);
    await step(sourceOf(USER), USER);
    if (round < 4) await step(sourceOf(USER));
  }
  expect(icons()).toEqual([RED, GREEN, RED, GREEN, REPEAT]);
  expect(texts().filter((text) => text.includes('This is flapping'))).toHaveLength(1);

  await step(sourceOf(ORDER), USER, ORDER);
  await step(sourceOf(ORDER));
  expect(icons().slice(5)).toEqual([RED, GREEN]);
});

it('damps chat where something else opens an incident for each round', async () => {
  const { stage, step, icons } = await flapping({ triagers: ['oncall'] });
  for (let round = 0; round < 5; round++) {
    stage.openIncident(await step('docs/guide.md', USER));
    await stage.settle();
    await step('docs/guide.md');
  }

  expect(icons()).toEqual([RED, GREEN, RED, GREEN, REPEAT]);
});

it('tells when a flapping test stays red', async () => {
  const { step, icons } = await flapping({ ...OPEN, history: {} });
  for (const fails of 'F.F.F.FFF.') await step('docs/guide.md', ...(fails === 'F' ? [USER] : []));

  expect(icons().slice(2)).toEqual([REPEAT, RED, GREEN]);
});

it('says once that a test flakes every three days, and again when it keeps the branch red for four hours', async () => {
  const { stage, step, texts, icons } = await flapping({ ...OPEN, history: {} });
  for (let round = 0; round < 3; round++) {
    await step('docs/guide.md', USER);
    await step('docs/guide.md');
    stage.clock.now += 3 * DAY;
  }
  await step('docs/guide.md', USER);
  await stage.advance(3 * HOUR);
  expect(icons()).toEqual([RED, GREEN]);
  expect(texts().join()).not.toContain('red again');

  await stage.advance(1.5 * HOUR);
  expect(icons()).toEqual([RED, GREEN, RED]);
  expect(texts().join()).toContain('red again');
});

it('makes 6 chat messages of two flaky tests, and still tells of a break beside them', async () => {
  const { step, icons } = await flapping({ ...OPEN, history: {} });
  for (const failing of [[USER], [ORDER], [USER], [ORDER], [USER], [USER, ORDER], [ORDER]]) {
    await step('docs/guide.md', ...failing);
    await step('docs/guide.md');
  }
  expect(icons()).toEqual([RED, GREEN, RED, GREEN, REPEAT, REPEAT]);

  await step(sourceOf(ORDER), USER, ORDER);
  expect(icons().slice(6)).toEqual([RED]);
});
