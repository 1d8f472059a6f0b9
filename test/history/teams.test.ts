import { expect, it } from 'vitest';
import { teamSettingsSchema } from '../../src/config/team-settings.js';
import { teamFinder } from '../../src/history/teams.js';

it('a team by path or job goes before CODEOWNERS, and that before a team by project', () => {
  const teamOf = teamFinder(
    teamSettingsSchema.parse({
      shop: { projects: 'Acme/Shop' },
      tax: { paths: ['/src/tax/'] },
      release: { jobs: 'deploy*' },
    }),
  );
  const finding = { projectPath: 'acme/shop/web', file: './src/cart.py', job: 'pytest', owners: null };
  const changes = [
    {},
    { owners: 'ada@example.com @ada @acme/cart' },
    { owners: '@ada', file: './src/tax/vat.py' },
    { file: '/builds/acme/shop/web/src/tax/vat.js' },
    { job: 'deploy: [eu/1]' },
    { projectPath: 'acme/shopping' },
  ];

  expect(changes.map((change) => teamOf({ ...finding, ...change }))).toEqual([
    'shop',
    'acme/cart',
    'tax',
    'tax',
    'release',
    null,
  ]);
  expect(teamSettingsSchema.safeParse({ idle: {} }).error.issues[0].message).toContain('`projects`, `paths` or `jobs`');
});
