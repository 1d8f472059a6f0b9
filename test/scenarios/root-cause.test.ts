import { describe, expect, it } from 'vitest';
import { FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { SUSPECT_BUDGET } from '../../src/diagnosis/gather/ranges.js';
import { branchOf, GREEN, LINT, MISSING_COMMAND, RED, TEST, UNRESOLVABLE } from '../support/branch.js';
import { passing } from '../support/history.js';
import {
  emptyStage,
  guessIn,
  mentionsIn,
  NO_HISTORY,
  RCA,
  runningStage,
  startBot,
  threadOf,
} from '../support/stage.js';

const USER = 'app/models/user.rb';
const SPEC = 'spec/models/user_spec.rb';
const AT_THE_FAILING_LINE = {
  [SPEC]: { diff: "@@ -42 +42 @@\n-expect(user.name).to be_nil\n+expect(user.display_name).to eq('guest')\n" },
};

async function greenBranch(settings = NO_HISTORY, env = {}) {
  const stage = await runningStage(settings, env);
  return { stage, branch: branchOf(stage) };
}

describe('a failure of the environment', () => {
  it.each([
    ['infrastructure', { log: FULL_DISK }],
    [
      'job_timeout',
      { log: 'ERROR: Job failed: execution took longer than 1h0m0s seconds', failureReason: 'job_execution_timeout' },
    ],
    [
      'external_dependency_unavailable',
      { log: failedTrace('curl -f https://example.com/x', 'curl: (22) The requested URL returned error: 503') },
    ],
  ])('is %s, and names no suspect', async (cause, job) => {
    const { branch } = await greenBranch();
    branch.land([USER], { jobs: null });
    const result = await branch.breaks([{ name: 'rspec 1/2', ...job }]);

    expect(result.cause).toBe(cause);
    expect(result.text).not.toContain('!1');
  });

  it('is outranked by a lasting one beside it', async () => {
    const { branch } = await greenBranch();
    branch.land([USER], { jobs: null });

    expect((await branch.breaks([{ name: 'docs', log: FULL_DISK }, RED])).cause).toBe('pipeline_skipped_before_merge');
  });
});

describe('a flaky test', () => {
  it('is one that passes on retry, and its suspect is then withdrawn', async () => {
    const { stage, branch } = await greenBranch();
    branch.land([USER], { jobs: null });
    const { incident, text } = await branch.breaks();
    expect(text).toContain('acme/app!1');

    stage.gitlab.pipelines.retry(stage.gitlab.world.pipelines.at(-1).jobs[0], GREEN);
    await stage.settle();
    expect(guessIn(threadOf(stage, incident))).toBe(`${RCA}flaky_test`);
    expect(threadOf(stage, incident)).not.toContain('acme/app!1');
  });

  it.each([
    ['the same commit', [], 'flaky_test'],
    ['a later commit', [USER], 'code_change'],
  ])('is one that passes in another pipeline of %s?', async (_, fix, cause) => {
    const { stage, branch } = await greenBranch();
    branch.land([USER]);
    const { incident } = await branch.breaks();
    if (fix.length > 0) branch.push(fix);
    branch.run();
    await stage.settle();

    expect(guessIn(threadOf(stage, incident))).toBe(RCA + cause);
  });

  it.each([
    ['no change touches it', 'docs/a.md', 'flaky_test'],
    ['a change touches it', USER, 'test_selection_gap'],
  ])('with a flaky history, when %s', async (_, file, cause) => {
    const { stage, branch } = await greenBranch({});
    stage.gitlab.pipelines.retry(branch.run([RED]).jobs[0], GREEN);
    branch.land([file], { jobs: [LINT] });

    expect((await branch.breaks()).cause).toBe(cause);
  });
});

describe('a change that was merged untested', () => {
  it.each([
    ['without a pipeline', null, 'It was merged without a pipeline'],
    ['over a failed pipeline', [RED], 'It was merged when [its pipeline] had failed'],
    ['over a skipped pipeline', [{ ...GREEN, status: 'skipped' }], 'had been skipped'],
    ['over a running pipeline', [{ ...GREEN, status: 'running' }], 'had not finished'],
  ])('%s is blamed at the top', async (_, jobs, sentence) => {
    const { branch } = await greenBranch();
    branch.land(['docs/a.md'], { jobs: null });
    branch.land([USER], { jobs });
    const { text, cause, confidence } = await branch.breaks();

    expect([cause, confidence]).toEqual(['pipeline_skipped_before_merge', 'high']);
    expect(text.split('\n')[2]).toContain('Most likely [`acme/app!2`]');
    expect(text.split('\n')[2]).toContain(`changed \`${USER}\`, and the failure names \`${SPEC}\``);
    expect(text.split('\n')[4]).toContain(sentence);
    expect(text).not.toContain('!1');
  });

  it('may have been pushed directly', async () => {
    const { branch } = await greenBranch();
    const { sha } = branch.push([SPEC]);

    const { text } = await branch.breaks();
    expect(text).toContain(`commit [\`${sha.slice(0, 8)}\`] "A push"`);
    expect(text).toContain(`it changed \`${SPEC}\`, which the failure names.`);
    expect(text).toContain('It was pushed without a merge request.');
  });

  it('is judged by the last pipeline from before the merge, as it stood then', async () => {
    const { stage, branch } = await greenBranch();
    const request = branch.open([USER]);
    branch.test(request);
    const unfinished = branch.test(request, [{ ...GREEN, status: 'running' }]);
    branch.merge(request);
    stage.gitlab.pipelines.update(unfinished.jobs[0], { status: 'success' });
    branch.test(request);

    expect((await branch.breaks()).thread).toContain(`[its pipeline](${unfinished.url}) had not finished`);
  });

  it('is not one whose earlier pipeline failed and whose last passed', async () => {
    const { branch } = await greenBranch();
    const request = branch.open([USER]);
    branch.test(request, [RED]);
    branch.test(request);
    branch.merge(request);

    expect(await branch.breaks()).toMatchObject({
      cause: 'code_change',
      confidence: 'medium',
      text: expect.stringContaining('acme/app!1'),
    });
  });

  it('is not blamed for merely being alone in the range', async () => {
    const { branch } = await greenBranch();
    branch.land(['docs/a.md'], { jobs: null });

    expect(await branch.breaks()).toMatchObject({
      cause: 'unknown',
      confidence: 'low',
      text: expect.stringContaining('is the only change'),
    });
  });

  it('is not a fork whose pipelines cannot be seen', async () => {
    const { stage, branch } = await greenBranch();
    const fork = stage.gitlab.addProject('someone/app');
    fork.roles.set(stage.bot.id, 0);
    branch.land([USER], { fork });

    expect(await branch.breaks()).toMatchObject({
      cause: 'code_change',
      confidence: 'low',
      text: expect.stringContaining('a fork whose pipelines I cannot read'),
    });
  });
});

describe('a selection gap', () => {
  it.each([
    ['the job did not run', [LINT], '`rspec` did not run in [its pipeline]'],
    ['the job was manual', [LINT, { ...GREEN, status: 'manual' }], '`rspec` did not run'],
    ['the test did not run', [{ ...GREEN, tests: [passing('other')] }], 'The failing test did not run'],
    ['the job was allowed to fail', [{ ...RED, allowFailure: true }], 'but was allowed to'],
  ])('is when %s', async (_, jobs, sentence) => {
    const { branch } = await greenBranch();
    branch.land([USER], { jobs });

    expect(await branch.breaks()).toMatchObject({
      cause: 'test_selection_gap',
      confidence: 'high',
      text: expect.stringContaining(sentence),
    });
  });

  it('is not when another shard, or a child pipeline, ran it', async () => {
    const { stage, branch } = await greenBranch();
    const request = branch.open([USER]);
    const parent = branch.test(request, [LINT]);
    const child = stage.gitlab.pipelines.run(stage.project, [{ ...GREEN, name: 'rspec 5/8' }], { ref: parent.ref });
    stage.gitlab.pipelines.trigger(parent, { name: 'specs' }, child);
    branch.merge(request);

    expect((await branch.breaks()).cause).toBe('code_change');
  });

  it('is never a deploy job', async () => {
    const { branch } = await greenBranch();
    branch.run([{ ...GREEN, name: 'deploy:staging' }]);
    branch.land([USER], { jobs: [LINT] });

    expect((await branch.breaks([{ ...RED, name: 'deploy:staging' }])).cause).toBe('code_change');
  });

  it("is the fork's when the merge request came from one", async () => {
    const stage = await emptyStage();
    const fork = stage.gitlab.addProject('someone/app');
    await startBot(stage, NO_HISTORY, { RCA_WATCH: 'acme/app,someone' });
    const branch = branchOf(stage);
    branch.land([USER], { fork, jobs: [LINT] });

    expect((await branch.breaks()).cause).toBe('fork_repo_test_gap');
  });
});

describe('two changes that passed alone', () => {
  function race(branch, { other = USER, mode, method, tests = GREEN.tests } = {}) {
    const late = branch.open([other === SPEC ? USER : SPEC]);
    branch.test(late, [{ ...GREEN, tests }], mode);
    branch.land([other]);
    branch.land(['docs/a.md']);
    branch.run();
    branch.merge(late, method);
  }

  it.each([
    ['merge', 'merge', 'high'],
    ['merge', 'squash', 'high'],
    ['head', 'merge', 'medium'],
  ])('need a merge train, with a %s pipeline and a %s', async (mode, method, confidence) => {
    const { branch } = await greenBranch();
    race(branch, { mode, method });
    const result = await branch.breaks();

    expect(result).toMatchObject({ cause: 'need_merge_train', confidence });
    expect(result.text).toMatch(/acme\/app!1.*passed, but without \[`acme\/app!2`\], which was merged in between/s);
  });

  it('are no selection gap when the other one brought the failing test', async () => {
    const { branch } = await greenBranch();
    race(branch, { other: SPEC, tests: [passing('other')] });

    expect((await branch.breaks()).cause).toBe('need_merge_train');
  });

  it('are not claimed when what came in between is unrelated', async () => {
    const { branch } = await greenBranch();
    race(branch, { other: 'app/models/order.rb' });

    expect((await branch.breaks()).cause).toBe('code_change');
  });

  it('are not claimed when the tested base is unknown', async () => {
    const { stage, branch } = await greenBranch();
    race(branch);
    stage.gitlab.faults.push({ path: /repository\/commits\/\w+$/, status: 404 });

    expect(await branch.breaks()).toMatchObject({
      cause: 'code_change',
      confidence: 'low',
      text: expect.stringContaining('cannot tell which base'),
    });
  });
});

describe('dependencies and CI files', () => {
  it.each([
    ['dependency_upgrade', UNRESOLVABLE, 'package-lock.json'],
    ['ci_config', MISSING_COMMAND, '.gitlab-ci.yml'],
  ])('give %s after a change to them, even on a stale base', async (cause, log, file) => {
    const { branch } = await greenBranch();
    const late = branch.open([file]);
    branch.test(late);
    branch.land([file]);
    branch.run();
    branch.merge(late);

    expect(await branch.breaks([{ name: GREEN.name, log }])).toMatchObject({
      cause,
      confidence: 'high',
      text: expect.stringContaining('acme/app!1'),
    });
  });

  it('give dependency_upgrade when nothing has changed at all', async () => {
    const { branch } = await greenBranch();

    expect(await branch.breaks([{ name: GREEN.name, log: UNRESOLVABLE }])).toMatchObject({
      cause: 'dependency_upgrade',
      confidence: 'high',
    });
  });

  it.each(['package-lock.json', '.gitlab-ci.yml'])('only list a change to %s for a failing spec', async (file) => {
    const { branch } = await greenBranch();
    branch.land([file]);
    branch.land(['docs/a.md']);
    const { cause, text } = await branch.breaks();

    expect(cause).toBe('code_change');
    expect(text).toContain('No clear suspect');
  });
});

describe('what people chose before', () => {
  it.each([
    [2, 'oncall', 'state_leak'],
    [1, 'oncall', 'unknown'],
    [2, 'automation', 'unknown'],
  ])('%i times, by %s, gives %s', async (times, labeller, cause) => {
    const { stage, branch } = await greenBranch();
    for (let count = 0; count < times; count++) {
      branch.land(['docs/a.md']);
      stage.gitlab.tracker.label((await branch.breaks()).incident, stage[labeller], `${RCA}state_leak`);
      await stage.settle();
    }

    expect((await branch.breaks()).cause).toBe(cause);
  });
});

describe('suspects', () => {
  it('come from between the last pass, which a skipped job is not, and the first failure of this kind', async () => {
    const { branch } = await greenBranch();
    branch.land([USER], { jobs: [LINT], method: 'fast-forward', commits: 3 });
    branch.run([{ ...GREEN, status: 'skipped' }, LINT]);
    branch.run([{ name: GREEN.name, log: FULL_DISK }]);
    branch.land(['docs/a.md'], { method: 'squash' });
    branch.run([RED]);
    branch.land([SPEC], { jobs: null });
    const { cause, text } = await branch.breaks();

    expect(cause).toBe('test_selection_gap');
    expect([...new Set(text.match(/acme\/app!\d/g))]).toEqual(['acme/app!1']);
  });

  it('are three at most, best first, and their authors are mentioned only if configured', async () => {
    const { stage, branch } = await greenBranch();
    for (const file of [USER, SPEC, USER, USER])
      branch.land([file], file === SPEC ? { diffs: AT_THE_FAILING_LINE, jobs: [LINT] } : {});
    const { text, incident } = await branch.breaks();
    expect(text.match(/(?<=^- \[`acme\/app!)\d/gm)).toEqual(['2', '4', '3']);
    expect(mentionsIn(text)).toEqual([]);

    await startBot(stage, { mentionAuthors: true });
    expect(mentionsIn(threadOf(stage, incident))).toContain('@oncall');
  });

  it('are found among 500 commits within the budget, and not looked for twice', async () => {
    const { stage, branch } = await greenBranch();
    stage.gitlab.webhooks.dropping = true;
    for (let count = 1; count <= 500; count++)
      branch.land([count === 137 ? USER : `docs/${count}.md`], { jobs: null, method: 'squash' });
    stage.gitlab.webhooks.dropping = false;
    stage.gitlab.requests.length = 0;
    const { text, incident } = await branch.breaks();
    expect(text).toContain('acme/app!137');
    expect(stage.gitlab.requests.length).toBeLessThan(SUSPECT_BUDGET / 2);

    stage.gitlab.requests.length = 0;
    stage.gitlab.tracker.comment(incident, stage.oncall, 'Looking.');
    await stage.settle();
    expect(stage.gitlab.requests.filter(({ path }) => path.includes('/repository/'))).toEqual([]);
  });

  it('are not named from a project that is less visible than the incident', async () => {
    const stage = await emptyStage();
    stage.tracker.visibility = 'public';
    await startBot(stage, NO_HISTORY);
    const branch = branchOf(stage);
    branch.land([USER], { jobs: null });

    expect((await branch.breaks()).text).not.toMatch(new RegExp(`!1|user\\.rb|${TEST}`));
  });
});
