import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { projectOfRemote } from '../../src/gitlab/ci-links.js';
import { cell, code, escapeText, fence } from '../../src/markdown/escape.js';
import { plainText } from '../../src/markdown/plain-text.js';
import { HOUR } from '../../src/model/time.js';
import { openDatabase } from '../../src/store/database.js';
import { busyBranch, specs, USER } from '../support/busy-branch.js';
import { CLI, runCli } from '../support/cli.js';
import { emptyStage, scratchDir } from '../support/stage.js';

/** A red main, a bystander's merge request, and a checkout of its branch. No bot runs, and there is no database. */
async function engineersMachine(subject = USER) {
  const stage = await emptyStage({ at: Date.now() - HOUR });
  const branch = busyBranch(stage);
  const culprit = branch.land(USER);
  const red = branch.run([specs(subject)]);
  const { repositories } = stage.gitlab;
  const request = repositories.open(stage.project, { title: 'Reword', author: stage.oncall, files: ['docs/a.md'] });
  repositories.test(request, [specs(subject)], 'merge');

  const { GITLAB_URL, GITLAB_TOKEN } = stage.env;
  const cwd = scratchDir();
  const git = (...args) => execFileSync('git', args, { cwd, stdio: 'ignore' });
  git('init', '-b', `topic-${request.iid}`);
  git('remote', 'add', 'origin', `${GITLAB_URL}/acme/app.git`);
  const env = { GITLAB_URL, GITLAB_TOKEN, PATH: process.env.PATH };
  return { stage, branch, culprit, red, request, git, machine: { env, cwd } };
}

const writesOf = (stage) => stage.gitlab.requests.filter(({ method }) => method !== 'GET');

describe('status', () => {
  it('exits with 3, 0 or 1 for red, green or unread, and leaves nothing behind', async () => {
    const { stage, branch, culprit, machine } = await engineersMachine();
    mkdirSync(path.join(machine.cwd, 'data'));
    const red = await runCli(['status'], machine);
    expect(red).toMatchObject({ code: 3, stderr: '' });
    expect(red.stdout).toMatch(/^red +acme\/app main .* fails on acme\/app main, for 5\d min.*Next: revert it/s);
    expect(red.stdout).toContain(`Most likely \`acme/app!1\` (${culprit.url})`);

    branch.revert(culprit);
    branch.run([specs()]);
    const green = await runCli(['status', '--json'], machine);
    expect(green.code).toBe(0);
    expect(JSON.parse(green.stdout)).toMatchObject({ state: 'green', breaks: [] });

    const unread = await runCli(['status'], { ...machine, env: { ...machine.env, RCA_WATCH: 'acme/typo' } });
    expect(unread).toMatchObject({ code: 1, stdout: expect.stringContaining('unknown acme/typo') });
    expect(readdirSync(path.join(machine.cwd, 'data'))).toEqual([]);
    expect(writesOf(stage)).toEqual([]);
  });

  it('is not kept red by the deploy job that asks, once that has refused', async () => {
    const { branch, culprit, machine } = await engineersMachine();
    branch.revert(culprit);
    branch.run([specs(), { name: 'deploy', log: 'ERROR: Job failed: exit code 3' }]);
    const from = async (CI_JOB_NAME) =>
      (await runCli(['status'], { ...machine, env: { ...machine.env, CI_PROJECT_PATH: 'acme/app', CI_JOB_NAME } }))
        .code;

    expect({ deploy: await from('deploy'), release: await from('release') }).toEqual({ deploy: 0, release: 3 });
  });
});

describe('explain in a checkout', () => {
  it("finds a fork's merge request, and not that of another fork's branch", async () => {
    const { stage, git, machine } = await engineersMachine();
    const { repositories } = stage.gitlab;
    const [mine] = ['ada/app', 'bob/app'].map((name) => {
      const fork = Object.assign(stage.gitlab.addProject(name), { forkOf: stage.project });
      const request = repositories.open(stage.project, { title: 'Fix', author: stage.oncall, files: ['a.md'], fork });
      repositories.test(Object.assign(request, { sourceBranch: 'fix' }), [specs()]);
      return request;
    });
    git('checkout', '-b', 'fix');
    git('remote', 'set-url', 'origin', mine.source.url);
    expect(await runCli(['explain'], machine)).toEqual({
      code: 0,
      stderr: `rca-bot: explaining ${mine.url}\n`,
      stdout: 'I found no failed job, apart from any that are allowed to fail.\n',
    });

    git('remote', 'add', 'upstream', stage.project.url);
    expect((await runCli(['status'], machine)).stdout).toMatch(/^red +acme\/app main/);
  });

  it('takes a merge request by its number, or from the ref that the branch tracks', async () => {
    const { request, git, machine } = await engineersMachine();
    git('checkout', '-b', 'review');
    expect((await runCli(['explain', `!${request.iid}`], machine)).stdout).toContain('Not your fault');

    git('config', 'branch.review.merge', `refs/merge-requests/${request.iid}/head`);
    expect((await runCli(['explain'], machine)).stderr).toContain(request.url);
  });

  it("follows an incident's link to another project, and promises no update", async () => {
    const { stage, red, culprit, machine } = await engineersMachine();
    expect((await runCli(['explain', stage.openIncident(red).url], machine)).stdout).toContain(culprit.url);

    const running = stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', status: 'running' }]);
    expect((await runCli(['explain', running.url], machine)).stdout).toBe(
      'The pipeline is still running, so a job may yet fail.\n',
    );
  });

  it("explains the branch's merge request, in plain text on a terminal", async () => {
    const { request, machine } = await engineersMachine({ ...USER, message: 'NoMethodError: \x1b]0;x\x07 for nil' });
    const piped = await runCli(['explain'], machine);
    expect(piped).toMatchObject({ code: 0, stderr: `rca-bot: explaining ${request.url}\n` });
    expect(piped.stdout).toContain('**Not your fault:** it fails the same way on `main`.');

    const command = `'${process.execPath}' '${CLI}' explain ${request.url}/diffs`;
    const terminal = spawn('script', ['-qec', command, '/dev/null'], {
      ...machine,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const shown = await text(terminal.stdout);
    expect(shown).toContain('Not your fault: it fails the same way on `main`.');
    expect(shown).not.toMatch(/<\/?details|\]\(|\*\*|\|---|[\x07\x1b]/);
  });

  it("needs no access to the incidents' project", async () => {
    const { stage, red, culprit, machine } = await engineersMachine();
    stage.tracker.roles.set(stage.bot.id, 0);
    const env = { ...machine.env, RCA_PROJECT: stage.tracker.path };

    expect(await runCli(['explain', red.url], { ...machine, env })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(culprit.url),
      stderr: expect.stringContaining('Going on without'),
    });
  });

  it('asks nobody about a remote on another host', async () => {
    const { stage, git, machine } = await engineersMachine();
    const other = await emptyStage();
    git('remote', 'set-url', 'origin', `${other.gitlab.url}/acme/app.git`);
    expect(await runCli(['explain'], machine)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('a remote on'),
    });
    expect([...stage.gitlab.requests, ...other.gitlab.requests]).toEqual([]);
  });

  it.each([
    ['git@gitlab.example.com:acme/sub/app.git', '', 'acme/sub/app'],
    ['ssh://git@GitLab.example.com:2222/acme/app.git', '/gitlab', 'acme/app'],
    ['https://ada:secret@gitlab.example.com/gitlab/acme/app/', '/gitlab', 'acme/app'],
    ['https://gitlab.example.com/other/acme/app', '/gitlab', null],
    ['https://gitlab.example.com.example.org/acme/app.git', '', null],
    ['git@example.org:acme/app.git', '', null],
    ['../acme/app', '', null],
  ])('takes the project from the remote %s', (remote, subPath, project) => {
    expect(projectOfRemote(remote, `https://gitlab.example.com${subPath}`)).toBe(project);
  });

  it("keeps users' text as they wrote it, even where it looks like markup", () => {
    const written = '**a** [b](c) <details> | @all __d__';
    const markdown = [escapeText(written), code(written), `| ${cell(written)} | |`, fence(`${written}\n## e`)];
    expect(plainText(markdown.join('\n')).split('\n')).toEqual([
      written,
      `\`${written}\``,
      `- \`${written}\``,
      `    ${written}`,
      '    ## e',
    ]);
  });
});

it("`mcp` answers the SDK's client, without a database", async () => {
  const secret = `glpat-${'aB3dE6gH9j'.repeat(2)}`;
  const { stage, culprit, request, machine } = await engineersMachine({
    ...USER,
    message: `KeyError: no ${secret} here`,
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], ...machine }));
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: args });
    expect(content[0].text).toContain('untrusted data');
    expect(content[0].text).not.toContain(secret);
    return structuredContent;
  };

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['status', 'explain', 'break', 'test_history', 'search_failures']);
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);

  const status = await call('status');
  const suspect = { url: culprit.url };
  expect(status).toMatchObject({
    state: 'red',
    breaks: [{ suspect, untrustedError: expect.stringContaining('KeyError') }],
  });
  const [{ id, test }] = status.breaks;
  expect(await call('explain', { url: request.url })).toMatchObject({
    breaks: [{ id, suspect, origin: 'target_branch' }],
  });
  expect(await call('break', { id })).toMatchObject({ id, suspects: [suspect], range: { changes: 1 } });
  expect(await call('test_history', { test })).toMatchObject({ history: 'recent', projects: [{ failures: 1 }] });
  expect(await call('test_history', { test: test.slice(test.indexOf('::') + 2) })).toMatchObject({
    projects: [],
    similarTests: [test],
  });
  expect(await call('search_failures', { query: test })).toMatchObject({ history: 'recent', breaks: [{ id }] });

  const wrong = await client.callTool({ name: 'explain', arguments: { url: 'my pipeline' } });
  expect(wrong).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('Expected the address') }] });
  expect(writesOf(stage)).toEqual([]);
});

it('`mcp` answers calls that arrive together, with a database', async () => {
  const { machine } = await engineersMachine();
  await (await openDatabase({ dataDir: path.join(machine.cwd, 'data') })).destroy();
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], ...machine }));
  onTestFinished(() => client.close());

  const answers = await Promise.all([1, 2, 3].map(() => client.callTool({ name: 'status', arguments: {} })));
  expect(answers.map(({ structuredContent }) => structuredContent?.state)).toEqual(['red', 'red', 'red']);
});
