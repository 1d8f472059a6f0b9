import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const LONG = ['test/**/*.long.test.ts', 'test/diagnosis/planted-causes.test.ts', 'test/faults/seeded.test.ts'];
/** Whole stories, told through real processes or a browser. */
const END_TO_END = [
  'test/cli/{bot-commands,chat,history-commands,quarantine,replay,rules,setup-and-doctor,team-labels}.test.ts',
  'test/dashboard/{browser,pages}.test.ts',
  'test/faults/process.test.ts',
  'test/scenarios/bisect-for-real.test.ts',
];
// nock takes over the HTTP of its whole process.
const ISOLATED = ['test/gitlab/adapter.test.ts'];

const project = (name, test) => ({ test: { name, testTimeout: 60_000, hookTimeout: 60_000, ...test } });

export default defineConfig({
  test: {
    globalSetup: 'test/support/postgres.ts',
    maxWorkers: availableParallelism(),
    projects: [
      // These files share their processes, so the source is loaded once. A test undoes what it changes globally.
      project('shared', {
        include: ['test/**/*.test.ts'],
        exclude: [...LONG, ...END_TO_END, ...ISOLATED],
        isolate: false,
      }),
      project('e2e', { include: END_TO_END, isolate: false }),
      project('isolated', { include: ISOLATED }),
      project('long', { include: LONG }),
    ],
  },
});
