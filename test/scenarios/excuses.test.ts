import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { readStatus } from '../../src/features/explain/status.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { MINUTE } from '../../src/model/time.js';
import { brokenBranch, busyBranch, incidentsOn, LINT, OPEN, specs, tell, USER } from '../support/busy-branch.js';
import { runCli } from '../support/cli.js';
import { explained } from '../support/every-view.js';
import { NO_HISTORY, runningStage, threadOf } from '../support/stage.js';

const NOTES = { ...NO_HISTORY, mergeRequestNotes: { enabled: true } };
const adding = (path, line) => ({ files: [path], diffs: { [path]: { diff: `@@ -1,0 +1,1 @@\n+${line}\n` } } });
const open = (stage, fields = {}) =>
  stage.gitlab.repositories.open(stage.project, {
    title: 'Tidy',
    author: stage.oncall,
    files: ['lib/a.js'],
    ...fields,
  });

/** Fails the branch with `onTarget`. The function that it returns tests a merge request, and says what that is told. */
async function target(onTarget) {
  const stage = await runningStage(NOTES);
  const branch = busyBranch(stage);
  branch.land(USER);
  await branch.ran(onTarget);
  return async (jobs, change = {}) => {
    const request = open(stage, change);
    stage.clock.now += MINUTE;
    stage.gitlab.repositories.test(request, jobs, 'merge');
    await stage.settle();
    const { breaks, text } = await explained(stage, request.url);
    const note = withoutMarker(request.notes?.[0]?.body ?? '');
    return {
      origins: breaks.map(({ origin }) => origin),
      isExcused: { note: /not your fault/i.test(note), explain: /not your fault/i.test(text) },
      note,
    };
  };
}

const OWN = { origins: ['own'], isExcused: { note: false, explain: false } };
const excusedAs = (...origins) => ({ origins, isExcused: { note: true, explain: true } });
const SHARED = excusedAs('target_branch');

describe('a commit status', () => {
  const scanner = (description) => ({ name: 'scanner', external: { targetUrl: 'https://example.com/7', description } });

  it("is the target's only with the same description", async () => {
    const told = await target([LINT, scanner('Quality gate failed: 3 issues')]);
    expect(await told([LINT, scanner('Quality gate failed: 3 issues')])).toMatchObject(SHARED);
    expect(await told([LINT, scanner('Quality gate failed: 5 issues')])).toMatchObject(OWN);
    expect(await told([LINT, scanner('Licence not allowed')])).toMatchObject(OWN);
  });

  it("is the target's where it fails there beside a job", async () => {
    const jobs = [specs(USER), scanner('Quality gate failed')];
    expect(await (await target(jobs))(jobs)).toMatchObject(excusedAs('target_branch', 'target_branch'));
  });

  it('that gives no error is neither excused nor called its own', async () => {
    const told = await target([LINT, scanner('Build #71 failed')]);
    expect(await told([LINT, scanner('Build #74 failed')])).toEqual({
      ...OWN,
      origins: ['target_branch'],
      note: expect.stringMatching(/may not be yours.*fails on `main` too/s),
    });
  });
});

describe('a job that fails as on the target is not excused', () => {
  const report = (message) =>
    `Failure/Error: expect(order).to be_valid\n\n  OrderError:\n${message.replace(/^/gm, '    ')}\n# ./spec/order_spec.rb:4:in 'block'`;
  const output = (message, examples = 9) =>
    `Failures:\n\n  1) Order is valid\n${report(message).replace(/^(?=.)/gm, '     ')}\n\n${examples} examples, 1 failure\n\nFailed examples:\n\nrspec ./spec/order_spec.rb:3 # Order is valid\n`;
  const rspec = (text) => ({ name: 'rspec', log: failedTrace('bundle exec rspec', text) });
  const command = (text) => `\x1b[32;1m$ ${text}\x1b[0;m`;
  const plain = output('the order has no lines');

  it.each(['log', 'report'])('if its error differs after the sixth line, by its %s', async (source) => {
    const job = (last) => {
      const message = `the order is invalid\n${['name', 'city', 'street', 'zip', 'phone', last].map((each) => `${each} is blank`).join('\n')}`;
      const test = { classname: 'spec.order_spec', name: 'Order is valid', status: 'failed' };
      return source === 'log'
        ? rspec(output(message))
        : { ...rspec('Tests failed'), tests: [{ ...test, system_output: report(message) }] };
    };
    const told = await target([job('country')]);
    expect(await told([job('country')])).toMatchObject(SHARED);
    expect(await told([job('currency')])).toMatchObject(OWN);
  });

  it('if a further command says something new, or the exit code is new', async () => {
    const withCheck = (said) => {
      const lines = [said, command('bundle exec rspec || code=1'), plain, command('exit $code')];
      return { name: 'rspec', log: failedTrace('./check.sh || code=1', lines.join('\n')) };
    };
    const told = await target([withCheck('12 locales are complete')]);
    expect(await told([withCheck('13 locales are complete')])).toMatchObject(SHARED);
    expect(await told([withCheck('de.yml lacks a key')])).toMatchObject(OWN);
    const { name, log } = withCheck('12 locales are complete');
    expect(await told([{ name, log: log.replace('exit code 1', 'exit code 3') }])).toMatchObject(OWN);
  });

  it('if something follows the tests in the same command', async () => {
    const told = await target([rspec(plain)]);
    expect(await told([rspec(`${plain}\nde.yml lacks a key`)])).toMatchObject(OWN);
  });

  it('if an RSpec example may have called exit', async () => {
    const told = await target([rspec(plain)]);
    expect(await told([rspec(output('the order has no lines', 10))])).toMatchObject(SHARED);
    expect(await told([rspec(output('the order has no lines', 4))])).toMatchObject(OWN);
    expect(await told([rspec(plain)], adding('spec/cli_spec.rb', "  it('quits') { exit 1 }"))).toMatchObject(OWN);
  });
});

it('a host that cannot be reached is no excuse if the change may name it through a variable', async () => {
  const told = await target([LINT]);
  const jobs = [
    { name: 'fetch', log: failedTrace('./fetch.sh', 'curl: (6) Could not resolve host: eu-7.example.com') },
  ];
  for (const line of ['  - curl -f "$ASSETS/a.tgz"', '  MIRROR_HOST: $OTHER', '  REGION: eu-7'])
    expect(await told(jobs, adding('.gitlab-ci.yml', line))).toMatchObject(OWN);
  expect(await told(jobs, adding('lib/a.js', 'const SECURITY = new URL(link);'))).toMatchObject(
    excusedAs('environment'),
  );
});

describe('`explain`', () => {
  it('does not say that a pipeline fails on a branch whose status it does not decide', async () => {
    const stage = await runningStage(NO_HISTORY);
    const branch = busyBranch(stage);
    const dangling = branch.run([specs(USER)], { source: 'security_orchestration_policy' });
    const [unwaited, waited] = [{ status: 'success' }, {}].map((fields) => {
      const [parent, child] = [branch.run([LINT]), branch.run([specs(USER)])];
      stage.gitlab.pipelines.trigger(parent, { name: 'child', ...fields }, child);
      return child;
    });
    for (const { url } of [dangling, unwaited]) expect((await explained(stage, url)).text).toContain('` fails**');
    expect((await explained(stage, waited.url)).text).toContain('fails on `main`');
  });

  it('takes a merge request whose pipeline ran in a fork that is not watched', async () => {
    const { stage } = await brokenBranch(runningStage);
    const request = open(stage, { fork: stage.gitlab.addProject('ada/app') });
    const pipeline = stage.gitlab.repositories.test(request, [specs(USER)], 'head');
    const { stdout } = await runCli(['explain', '--json', request.url], { env: stage.env });

    expect(pipeline.project.path).toBe('ada/app');
    expect(JSON.parse(stdout).breaks).toMatchObject([{ origin: 'target_branch', suspects: [{ iid: 1 }] }]);
  });

  it('does not search the target for a job that merged changes ran only before their merge', async () => {
    const stage = await runningStage(NO_HISTORY, { GITLAB_WEBHOOK_SECRET: '' });
    const branch = busyBranch(stage);
    for (let count = 0; count < 20; count++) {
      branch.land(USER);
      branch.run([specs()]);
    }
    stage.gitlab.world.pipelines.find(({ ref }) => ref === 'main').jobs.splice(1, 1);
    const request = open(stage);
    stage.gitlab.repositories.test(request, [{ ...specs(USER), name: LINT.name }], 'merge');
    stage.gitlab.requests.length = 0;

    expect((await explained(stage, request.url)).breaks).toMatchObject([{ origin: 'own' }]);
    expect(stage.gitlab.requests.filter(({ path }) => path.includes('/jobs?')).length).toBeLessThan(10);
  });
});

it('`status` and `explain` point at a revert that is open', async () => {
  const { stage, incident } = await brokenBranch(runningStage);
  await tell(stage, incident, 'revert');
  const { breaks } = await readStatus(stage.running.app.context);

  expect(breaks).toMatchObject([{ next: expect.stringMatching(/^Next: merge its revert, `acme\/app!2`/) }]);
  expect((await explained(stage, incident.url)).text).toContain('merge its revert');
});

it('a job that was stuck does not show as failing while it runs', async () => {
  const stage = await runningStage(OPEN);
  const { jobs } = await busyBranch(stage).ran([LINT, { name: 'rspec', status: 'pending' }]);
  stage.clock.now += 31 * MINUTE;
  await stage.sweep();
  const [incident] = incidentsOn(stage);
  expect(threadOf(stage, incident)).toContain('fails on `main`');

  stage.gitlab.pipelines.update(jobs[1], { status: 'running' });
  stage.clock.now += MINUTE;
  expect((await readStatus(stage.running.app.context)).breaks).toEqual([]);
  await stage.sweep();
  expect(threadOf(stage, incident)).toMatch(/got stuck on `main`.*A runner has now taken it/);
});
