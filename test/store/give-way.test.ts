import { expect, it } from 'vitest';
import { stepThrough } from '../../src/store/give-way.js';

function* computation(name, steps) {
  for (const step of [1, 2]) yield void steps.push(`${name}${step}`);
  if (name === 'broken') throw new Error('A bug.');
  return name;
}

it('computations take turns, and one that fails does not stop the others', async () => {
  const steps = [];
  const ends = await Promise.allSettled(['broken', 'whole'].map((name) => stepThrough(computation(name, steps))));

  expect(steps).toEqual(['broken1', 'whole1', 'broken2', 'whole2']);
  expect(ends).toMatchObject([{ reason: { message: 'A bug.' } }, { value: 'whole' }]);
});
