import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { CLI, runCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { ENTRY } from '../support/junit.js';

const PYTEST = 'pytest-3 -q -p no:cacheprovider --junitxml=reports/pytest.xml';
const VITEST = `${packageFile('node_modules/.bin/vitest')} run --globals --reporter=default --reporter=junit --outputFile=reports/vitest.xml`;
const PROJECT = {
  'component.yml': readFileSync(packageFile('templates/quarantine.yml')),
  'ci.sh': `${PYTEST}\nmypy .\n`,
  Makefile: `test:\n\t${PYTEST}\nkilled:\n\t${PYTEST}; exit 137\n`,
  'test_mail.py': `import os, random
def test_send():
    raise TimeoutError(f"no reply on port {random.randint(40000, 50000)}")
def test_queue():
    if os.environ.get("CRASH"): os.kill(os.getpid(), 9)
`,
  'mail.test.js': `test('sends', () => expect(503).toBe(200));
test('queues', () => { if (process.env.LEAK) Promise.reject(new Error('leak')); });
`,
};
const lacks = (program: string) => Boolean(spawnSync(program, ['--version']).error);

/** A project whose flaky test was listed from the report of a real run. */
async function projectListing(command: string): Promise<string> {
  const cwd = folderWith(PROJECT);
  spawnSync('sh', ['-c', command], { cwd, env: { PATH: process.env.PATH } });
  const { stdout } = await runCli(['quarantine', 'add', '--junit', 'reports/*.xml', '--issue', ENTRY.issue], { cwd });
  expect(stdout).toMatch(/^Listed /);
  rmSync(path.join(cwd, 'reports'), { recursive: true });
  return cwd;
}

function runPipeline(cwd: string, pipeline: object): string {
  writeFileSync(path.join(cwd, '.gitlab-ci.yml'), JSON.stringify(pipeline));
  for (const command of ['init -q', 'add .']) execFileSync('git', command.split(' '), { cwd });
  const args = ['--force-shell-executor', '--shell-isolation', '--no-artifacts-to-source'];
  const env = { PATH: process.env.PATH, HOME: cwd, NO_COLOR: '1' };
  const { stdout, stderr } = spawnSync(packageFile('node_modules/.bin/gitlab-ci-local'), args, { cwd, env });
  return `${stdout}${stderr}`;
}

const outcomesIn = (log: string) =>
  Object.fromEntries(
    Array.from(log.matchAll(/^ (PASS|WARN|FAIL) +(\S+(?: \[\d\/\d\])?)/gm), ([, is, job]) => [job, is]),
  );

// gitlab-ci-local copies the project with rsync.
describe.skipIf(lacks('rsync'))('a quarantine in a pipeline', { timeout: 240_000 }, () => {
  it("excuses Vitest's listed failure, but not beside an unhandled error", async () => {
    const job = {
      script: `node ${CLI} quarantine run --junit 'reports/*.xml' --excused-code 75 -- ${VITEST}`,
      allow_failure: { exit_codes: [75] },
    };
    const log = runPipeline(await projectListing(VITEST), {
      flaked: job,
      leaked: { ...job, variables: { LEAK: '1' } },
    });

    expect(outcomesIn(log), log).toEqual({ flaked: 'WARN', leaked: 'FAIL' });
    expect(log).toContain('Nothing is excused: an error occurred outside the tests ("Vitest caught 1');
  });

  it.skipIf(lacks('pytest-3'))('judges pytest in a later job, which knows of a kill and of every shard', async () => {
    const jobs = {
      flaked: PYTEST,
      killed: `CRASH=1 ${PYTEST}`,
      stopped: `${PYTEST} -x`,
      chained: `${PYTEST}\nfalse`,
      made: 'make test',
      unmade: 'make killed',
      scripted: 'sh -e ci.sh',
      sharded: `[ "$CI_NODE_INDEX" = 2 ] || exit 0\n${PYTEST}`,
    };
    const include = Object.entries(jobs).map(([job, run]) => ({
      local: 'component.yml',
      inputs: { job, run, junit: 'reports/**/*.xml', command: `node ${CLI}` },
    }));
    const leavesOldReport = 'mkdir reports && echo "<testsuite/>" > reports/old.xml';
    const log = runPipeline(await projectListing(PYTEST), {
      include,
      sharded: { parallel: 2, before_script: [leavesOldReport] },
    });

    expect(outcomesIn(log), log).toEqual({
      flaked: 'WARN',
      'flaked:quarantine': 'PASS',
      killed: 'FAIL',
      'killed:quarantine': 'FAIL',
      stopped: 'FAIL',
      'stopped:quarantine': 'FAIL',
      chained: 'FAIL',
      'chained:quarantine': 'FAIL',
      made: 'WARN',
      'made:quarantine': 'PASS',
      unmade: 'FAIL',
      'unmade:quarantine': 'FAIL',
      scripted: 'WARN',
      'scripted:quarantine': 'FAIL',
      'sharded: [1/2]': 'PASS',
      'sharded: [2/2]': 'WARN',
      'sharded:quarantine': 'FAIL',
    });
    expect(log).toContain('reports/old.xml is stale');
  });
});
