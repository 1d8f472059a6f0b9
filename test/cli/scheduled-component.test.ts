import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { CLI } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { breakMain, emptyStage } from '../support/stage.js';

const PIPELINE = `
spec:
  inputs:
    rca-run: { default: "" }
---
include:
  - local: component.yml
    inputs:
      run: $[[ inputs.rca-run ]]
      command: node ${CLI}
`;

// gitlab-ci-local copies the project with rsync.
describe.skipIf(spawnSync('rsync', ['--version']).error)('the scheduled CI component', () => {
  it('sweeps and summarises, each on its own schedule, set by an input or a variable', {
    timeout: 120_000,
  }, async () => {
    const stage = await emptyStage({ at: Date.now() });
    const incident = breakMain(stage);
    const cwd = folderWith({
      '.gitlab-ci.yml': PIPELINE,
      'component.yml': readFileSync(packageFile('templates/scheduled.yml')),
    });
    for (const command of ['init -q', 'add .']) execFileSync('git', command.split(' '), { cwd });
    const schedule = (...setting: string[]) => {
      const variables = Object.entries({ ...stage.env, CI_PIPELINE_SOURCE: 'schedule' });
      const args = [
        '--force-shell-executor',
        ...setting,
        ...variables.flatMap((pair) => ['--variable', pair.join('=')]),
      ];
      const env = { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd };
      return promisify(execFile)(packageFile('node_modules/.bin/gitlab-ci-local'), args, { cwd, env });
    };
    const summaries = () => stage.tracker.issues.filter(({ title }) => title.startsWith('Broken master summary'));

    await schedule('--input', 'rca-run=sweep');
    expect([stage.said(incident).length, summaries().length]).toEqual([1, 0]);
    await schedule('--variable', 'RCA_RUN=summary');
    expect([stage.said(incident).length, summaries().length]).toEqual([1, 1]);
  });
});
