import { expect, it } from 'vitest';
import { TaskThrottle } from '../../src/queue/task-throttle.js';

it.each([
  [50, 100],
  [1000, 4],
])('at %i webhooks a second, lets %i of 100 tasks start in a second, and all once it is over', (rate, expected) => {
  let now = 0;
  const throttle = new TaskThrottle(() => now);
  let started = 0;
  for (; now < 2000; now++) {
    if (now % (1000 / rate) === 0) throttle.countEvent();
    if (now >= 1000 && now % 10 === 0 && throttle.mayStartTask()) started++;
  }
  now += 250;

  expect([started, throttle.mayStartTask(), throttle.mayStartTask()]).toEqual([expected, true, true]);
});

it('has downloads share one rate, and a lower one in a flood', () => {
  let now = 0;
  const throttle = new TaskThrottle(() => now);
  expect([throttle.pauseAfter(300_000), throttle.pauseAfter(300_000)]).toEqual([12, 24]);

  now = 1000;
  for (let event = 0; event < 25; event++) throttle.countEvent();

  expect(throttle.pauseAfter(300_000)).toBe(25);
});
