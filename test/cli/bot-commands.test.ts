import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { FAILING_SPEC, FULL_DISK } from '../../src/demo/sample-logs.js';
import { HOUR } from '../../src/model/time.js';
import { runCli, startCli } from '../support/cli.js';
import { breakMain, emptyStage, repliesOn, scratchDir, writesTo } from '../support/stage.js';

const PATIENCE = { timeout: 30_000 };
const stageOfToday = (ago = 0) => emptyStage({ at: Date.now() - ago });

describe('sweep', () => {
  it('does the whole job with no server and no saved database, and repeats nothing', async () => {
    const stage = await stageOfToday(5 * HOUR);
    const incident = breakMain(stage);

    const outputs = [];
    for (const _ of [1, 2, 3]) outputs.push(await runCli(['sweep', '--no-history'], stage));

    expect(outputs.map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(outputs[0].stdout).toBe('Done: open a thread on #1.\n');
    expect(outputs[2].stdout).toBe('Nothing to do.\n');
    expect(repliesOn(stage, incident)).toHaveLength(1);
  });

  it('fails with the cause when the token is refused, without printing it', async () => {
    const { env } = await stageOfToday();
    const { code, stderr } = await runCli(['sweep'], { env: { ...env, GITLAB_TOKEN: 'revoked-token' } });

    expect(code).toBe(1);
    expect(stderr).toContain('GITLAB_TOKEN is wrong, expired or revoked');
    expect(stderr).not.toContain('revoked-token');
  });
});

describe('summary', () => {
  it('posts the given week once', async () => {
    const stage = await stageOfToday();
    await runCli(['summary', '--week', '2025-W51'], stage);
    const again = await runCli(['summary', '--week', '2025-W51'], stage);

    expect(again).toMatchObject({ code: 0, stdout: 'The summary of 2025-W51 is up to date.\n' });
    expect(stage.tracker.issues.map(({ title }) => title)).toEqual(['Broken master summary: 2025-W51']);
  });
});

describe('--dry-run', () => {
  it.each([
    ['sweep', 'Would open a thread on #1:\n\n## Root Cause Analysis'],
    ['summary', 'Would create the issue "Broken master summary: '],
    ['serve', 'Would open a thread on #1'],
  ])('makes %s print what it would post, and store nothing', async (command, expected) => {
    const stage = await stageOfToday();
    breakMain(stage);
    const cwd = scratchDir();
    const cli = startCli([command, '--dry-run'], { env: stage.env, cwd });

    await vi.waitFor(() => expect(cli.output.stdout).toContain(expected), PATIENCE);
    if (command === 'serve') cli.child.kill('SIGTERM');
    expect((await cli.done).code).toBe(0);
    expect(writesTo(stage)).toEqual([]);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe('serve', () => {
  it('sweeps on its schedule, keeps its database in ./data, and stops on SIGTERM', async () => {
    const stage = await stageOfToday();
    const cwd = scratchDir();
    writeFileSync(path.join(cwd, 'rca-bot.yml'), 'sweepSchedule: "* * * * * *"');
    const cli = startCli(['serve'], { env: stage.env, cwd });
    await vi.waitFor(() => expect(stage.tracker.issues).toHaveLength(1), PATIENCE);

    const incident = breakMain(stage);
    await vi.waitFor(() => expect(stage.said(incident)).toHaveLength(1), PATIENCE);
    cli.child.kill('SIGTERM');

    expect(await cli.done).toMatchObject({ code: 0, stdout: '' });
    expect(existsSync(path.join(cwd, 'data/rca-bot.sqlite'))).toBe(true);
  });
});

describe('wrong usage or configuration exits with 2', () => {
  it.each([
    [['sweep'], { RCA_PROJECT: '' }, 'RCA_PROJECT: expected the path or id'],
    [['summary', '--week', '2025-W53'], {}, '--week: expected an ISO week'],
    [['summary', '--week', '2999-W01'], {}, 'has not begun'],
    [
      ['setup', '--url', 'https://rca.example.com'],
      { GITLAB_WEBHOOK_SECRET: '' },
      'GITLAB_WEBHOOK_SECRET: expected a secret',
    ],
    [['demo', '--logs', 'nowhere'], {}, '--logs: cannot read nowhere'],
    [['swep'], {}, 'Did you mean sweep?'],
  ])('%j', async (args, env, message) => {
    const stage = await stageOfToday();

    expect(await runCli(args, { env: { ...stage.env, ...env } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('demo', () => {
  it("says that it is a simulation, and tells an incident's whole life", async () => {
    const { code, stdout } = await runCli(['demo']);

    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^This is a simulation.*guess: test selection gap.*is broken.*not your fault.*Other breaks.*no root-cause label yet.*I have opened.*Fixed by the revert.*rebase.*is green again.*is resolved.*guess: merge train needed.*guess: flaky test.*closed without.*Broken master summary.*quarantines the flaky test.*suiteSize: 20.*Release \S+ from quarantine/s,
    );
  });

  it("makes an incident of each of the user's logs", async () => {
    const logs = scratchDir();
    writeFileSync(path.join(logs, 'build.log'), FULL_DISK);
    writeFileSync(path.join(logs, 'unit.txt'), FAILING_SPEC);

    const { stdout } = await runCli(['demo', '--logs', logs]);
    expect(stdout).toMatch(/`disk_full`.*`rspec_failure`.*2 logs became incidents, 2 of them with one thread/s);
  });
});
