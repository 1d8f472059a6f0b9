import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { addEntry, parseQuarantine } from '../../src/quarantine/file.js';
import { ciProject } from '../support/ci-project.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith } from '../support/files.js';
import { ENTRY, FLAKED, FLAKY, fails, junit, passes, suite, TIMEOUT } from '../support/junit.js';
import { emptyStage } from '../support/stage.js';

const FILE = 'rca-quarantine.yml';
const LIST = addEntry('', ENTRY);
const env = { PATH: process.env.PATH };
const FLAKE = 'cp flaked out.xml';
const RUNNER = `sh -c '${FLAKE}; exit 1' --junit`;

function start(script: string, { files = {}, flags = [] as string[], variables = {} } = {}) {
  const cwd = folderWith({ [FILE]: LIST, flaked: FLAKED, ...files });
  return startCli(['quarantine', 'run', '--junit', '*.xml', ...flags, '--', 'sh', '-c', script], {
    cwd,
    env: { ...env, ...variables },
  });
}

describe('quarantine run', () => {
  it('passes input and output through, and says what it excused', async () => {
    const { child, done } = start(`cat; echo oops > /dev/stderr; ${FLAKE}; exit 1`, { files: { 'out.xml': FLAKED } });
    child.stdin.end('typed');
    const { code, stdout, stderr } = await done;

    expect({ code, stdout }).toEqual({ code: 0, stdout: 'typed' });
    expect(stderr).toMatch(
      /^oops\nrca-bot: Excused 1 quarantined failure:\n.*test_send: TimeoutError.*@ada.*issues\/7/,
    );
  });

  it.each([
    ['a crash', `${FLAKE}; exit 3`, 3, 'exited with 3'],
    ['a kill', `${FLAKE}; kill -KILL $$`, 137, 'SIGKILL'],
    ['a missing report', 'exit 1', 1, 'the report *.xml is missing'],
    ['a stale report', 'exit 1', 1, 'out.xml is stale', { 'out.xml': FLAKED }],
    [
      'a stale report beside a fresh one',
      `${FLAKE}; exit 1`,
      1,
      'old.xml is stale',
      { 'old.xml': junit(suite(passes(3))) },
    ],
    ['a report from a cache', `${FLAKE}; touch -t 202001010000 out.xml; exit 1`, 1, 'out.xml is stale'],
    ['low coverage', `${FLAKE}; printf 'Coverage failure: total of 8' >&2; exit 1`, 1, 'coverage is too low'],
    ['a script that ends early', 'sh -e ci.sh', 1, 'keep "./lint" from running', { 'ci.sh': `${RUNNER}\n./lint\n` }],
    ['a malformed list', `${FLAKE}; exit 1`, 1, `${FILE}:9: tests.1`, { [FILE]: `${LIST}  - test: x\n` }],
  ])("keeps the command's code after %s", async (_, script, expected, reason, files = {}) => {
    const { code, stderr } = await start(script, { files }).done;
    expect(stderr).toContain(reason);
    expect(code).toBe(expected);
  });

  it.each([
    ['passed', 'true', 0],
    ['were excused', `${FLAKE}; exit 100`, 75],
    ['crashed with that very code', `${FLAKE}; exit 75`, 1],
  ])('with a code for allow_failure, when the tests %s', async (_, script, expected) => {
    const { code } = await start(script, { flags: ['--excused-code', '75', '--failure-code', '100'] }).done;
    expect(code).toBe(expected);
  });

  it('excuses a script whose last step is the tests', async () => {
    const { code } = await start('sh -e ci.sh', { files: { 'ci.sh': `ls\n${RUNNER}\necho done\n` } }).done;
    expect(code).toBe(0);
  });

  it.skipIf(spawnSync('make', ['--version']).error).each([
    ['make test lint', 2],
    ['make lint test', 0],
    ['make outer', 0],
    ['make test END=137', 2],
    ['make -k test broken', 2],
    ['make test', 0, ['--failure-code', '2']],
    ['make test END=3', 2, ['--failure-code', '2']],
  ])('after %s exits with %i', async (command, expected, flags = []) => {
    const others = 'lint:\n\ttest -f Makefile\nouter:\n\t$(MAKE) test\nbroken:\n\texit 1\n';
    const Makefile = `END = 1\ntest:\n\t${FLAKE}; exit $(END)\n${others}`;
    const { code } = await start(command, { files: { Makefile }, flags }).done;
    expect(code).toBe(expected);
  });

  it("takes PHPUnit's code for a test that threw", async () => {
    expect((await start(`${FLAKE}; echo 'ERRORS!'; exit 2`).done).code).toBe(0);
  });

  it("finds the list at the checkout's root", async () => {
    const root = folderWith({ [FILE]: LIST, '.git/HEAD': '', 'api/flaked': FLAKED });
    const args = ['quarantine', 'run', '--junit', 'out.xml', '--', 'sh', '-c', `${FLAKE}; exit 1`];
    expect((await runCli(args, { cwd: path.join(root, 'api'), env })).code).toBe(0);
  });

  it('passes a signal on, and excuses nothing after it', async () => {
    const { child, done } = start(`trap 'echo bye; exit 1' TERM; ${FLAKE}; echo ready; while :; do sleep 0.05; done`);
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await done).toMatchObject({ code: 1, stdout: 'ready\nbye\n', stderr: expect.stringContaining('SIGTERM') });
  });

  it('does not wait for a process that the tests left behind', async () => {
    const { code, stdout } = await start(`sleep 300 & echo $!; ${FLAKE}; exit 1`).done;
    expect({ code, wasRunning: process.kill(Number(stdout)) }).toEqual({ code: 0, wasRunning: true });
  });

  it("keeps a failure's code when nobody reads the output", async () => {
    const { child, done } = start('seq 100000; exit 4');
    child.stdout.destroy();
    expect((await done).code).toBe(4);
  });

  it("loads neither GitLab's client, the store nor the server", async () => {
    const folder = folderWith({});
    await start(`${FLAKE}; exit 1`, { variables: { NODE_V8_COVERAGE: folder } }).done;
    const loaded = readdirSync(folder)
      .flatMap((file) => JSON.parse(readFileSync(path.join(folder, file), 'utf8')).result)
      .map(({ url }) => url);

    expect(loaded).toContainEqual(expect.stringContaining('dist/quarantine/judge.js'));
    expect(loaded.filter((url) => /dist\/(?:store|server|gitlab(?!\/test-reports))\/|@gitbeaker/.test(url))).toEqual(
      [],
    );
  });

  it('exits as a shell does without the command', async () => {
    const { code, stderr } = await runCli(['quarantine', 'run', '--junit', 'a.xml', '--', 'no-such-runner'], { env });
    expect(stderr).toContain('no-such-runner could not be started');
    expect(code).toBe(127);
  });
});

describe('quarantine add', () => {
  const TWO = junit(suite(fails(FLAKY, TIMEOUT) + fails('tests.test_tax::test_total', 'KeyError') + passes(18)));
  const add = (cwd: string, ...flags: string[]) =>
    runCli(['quarantine', 'add', '--junit', 'out.xml', '--issue', ENTRY.issue, ...flags], {
      cwd,
      env: { GITLAB_USER_LOGIN: 'ada' },
    });

  it('lists each failing test once, and list shows them', async () => {
    const cwd = folderWith({ 'out.xml': TWO });
    await add(cwd, '--test', 'tests/test_mail.py::test_send', '--owner', '@grace');
    expect(parseQuarantine(readFileSync(path.join(cwd, FILE), 'utf8'))).toMatchObject([{ test: FLAKY, suiteSize: 20 }]);
    await add(cwd);

    const rows = (await runCli(['quarantine', 'list'], { cwd })).stdout.trim().split('\n').slice(1);
    expect(rows).toEqual([expect.stringMatching(/test_send +@grace/), expect.stringMatching(/test_total +@ada/)]);
  });

  it.each([
    [['--test', 'test_3'], 'test_3 did not fail in this report'],
    [['--issue', '#7'], "--issue: expected the issue's full address"],
    [['--expires', '2020-01-01'], '2020-01-01 has passed'],
  ])('writes nothing with %j', async (flags, message) => {
    const cwd = folderWith({ 'out.xml': TWO });
    const { code, stderr } = await add(cwd, ...flags);
    expect(stderr).toContain(message);
    expect({ code, wrote: existsSync(path.join(cwd, FILE)) }).toEqual({ code: 2, wrote: false });
  });
});

describe('quarantine judge', () => {
  const flaked = { 'records/1/result': 'tests-failed 2\n', 'records/1/fresh/out.xml': FLAKED, [FILE]: LIST };

  it.each([
    ['passed', { 'records/2/result': 'passed 2\n' }, 0, 'Excused 1 quarantined failure'],
    ['left no result', {}, 1, 'records/2 holds no result'],
    ['failed without a report', { 'records/2/result': 'tests-failed 2\n' }, 1, 'the report out.xml is missing'],
  ])('when one shard flaked and the other %s', async (_, other, expected, message) => {
    const cwd = folderWith({ ...flaked, ...other });
    const { code, stderr } = await runCli(['quarantine', 'judge', 'records', '--junit', 'out.xml'], { cwd });
    expect(stderr).toContain(message);
    expect(code).toBe(expected);
  });
});

describe('doctor', () => {
  const WRAPPED = 'rca-bot quarantine run --junit out.xml -- pytest';

  it.each([
    [
      'that no job reads',
      { '.gitlab-ci.yml': `# ${WRAPPED}\ntest: { script: pytest }` },
      /warning +quarantine .*no job/,
    ],
    ['that a job reads', { '.gitlab-ci.yml': `test: { script: ${WRAPPED} }` }, /ok +quarantine/],
    ['that a script reads', { '.gitlab-ci.yml': 'test: { script: ci/t.sh }', 'ci/t.sh': WRAPPED }, /ok +quarantine/],
    ['that is malformed', { [FILE]: 'tests: 3' }, /failed +quarantine +acme\/app: rca-quarantine.yml:1: /],
  ])('knows a list %s', async (_, files, finding) => {
    const stage = await emptyStage({ at: Date.now() });
    Object.assign(stage.project.files, { [FILE]: LIST, ...files });
    expect((await runCli(['doctor'], { env: stage.env })).stdout).toMatch(finding);
  });

  it('finds the job that reads a list in an included file', async () => {
    const { project, env } = await ciProject({
      'GET /projects/:project/ci/lint': () => ({ jobs: [{ name: 'test', script: [WRAPPED] }] }),
    });
    Object.assign(project.files, { [FILE]: LIST, '.gitlab-ci.yml': 'include: { project: acme/ci }' });
    const { stdout } = await runCli(['doctor'], { env: { ...env, RCA_PROJECT: project.path } });
    expect(stdout).toMatch(/ok +quarantine/);
  });
});
