import { expect, it } from 'vitest';
import { FloodGate } from '../../src/tasks/flood-gate.js';

it.each([
  [50, 100],
  [1000, 10],
])('at %i webhooks a second, lets %i of 100 tasks start in a second, and all once it is over', (rate, expected) => {
  let now = 0;
  const gate = new FloodGate(() => now);
  let started = 0;
  for (; now < 2000; now++) {
    if (now % (1000 / rate) === 0) gate.countEvent();
    if (now >= 1000 && now % 10 === 0 && gate.mayStartTask()) started++;
  }
  now += 250;

  expect([started, gate.mayStartTask(), gate.mayStartTask()]).toEqual([expected, true, true]);
});
