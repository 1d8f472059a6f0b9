import { expect, it } from 'vitest';
import { engines } from '../../package.json';
import { checkNode } from '../../src/features/doctor/node-version.js';

it('doctor accepts the versions of Node.js that the package declares', () => {
  const statuses = ['18.20.8', '20.9.0', '20.18.3', '20.19.0', '22.0.0', '24.1.0'].map(
    (each) => checkNode(each).status,
  );

  expect(statuses).toEqual(['failed', 'failed', 'failed', 'ok', 'ok', 'ok']);
  expect(checkNode('18.0.0').fix).toBe(`Install ${engines.node.replace('>=', '')} or later.`);
});
