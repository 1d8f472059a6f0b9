import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { giveWay, takeRightOfWay } from '../../src/store/give-way.js';

async function takeALongStep() {
  await nextTurn();
  await giveWay();
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 50);
  onTestFinished(() => clock.mockRestore());
}

it.each([
  ['a task waits for later turns', () => {}, ['next turn', 'query']],
  ['a webhook goes ahead', takeRightOfWay, ['query', 'next turn']],
])('after a long step %s', async (_name, before, expected) => {
  await takeALongStep();
  const order = [];

  before();
  await Promise.all([nextTurn().then(() => order.push('next turn')), giveWay().then(() => order.push('query'))]);

  expect(order).toEqual(expected);
});

it('tasks that gave way together resume apart, so that their long steps do not add up', async () => {
  await takeALongStep();
  const order = [];

  const first = giveWay().then(async () => {
    order.push('first task');
    await nextTurn();
    order.push('webhook');
  });
  await Promise.all([first, giveWay().then(() => order.push('second task'))]);

  expect(order).toEqual(['first task', 'webhook', 'second task']);
});
