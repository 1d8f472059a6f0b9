import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import express from 'express';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { listen } from '../../src/server/listen.js';
import { folderWith } from '../support/files.js';
import { scratchDir } from '../support/stage.js';

const JOB_TOKEN = 'token-of-this-job';
const CREDENTIALS = `Basic ${btoa(`gitlab-ci-token:${JOB_TOKEN}`)}`;

const git = (cwd, command) =>
  execFileSync('git', ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', ...command.split(' ')], { cwd });

/** Serves a package over git's HTTP to the job's token alone. It stands in for the bot, whose dependencies need a registry. */
async function privateRepository() {
  const folder = folderWith({
    'package.json': JSON.stringify({ name: 'gitlab-rca-bot', version: '1.0.0', bin: { 'rca-bot': 'main.js' } }),
    'main.js': "#!/usr/bin/env node\nconsole.log('Installed, and asked to', process.argv[2]);\n",
  });
  for (const command of ['init -q', 'add .', 'commit -qm Start', 'update-server-info']) git(folder, command);
  const offered = [];
  const routes = express()
    .use(({ headers: { authorization } }, response, next) => {
      offered.push(authorization);
      if (authorization === CREDENTIALS) next();
      else response.status(401).set('www-authenticate', 'Basic').end();
    })
    .use('/acme/rca-bot.git', express.static(path.join(folder, '.git'), { dotfiles: 'allow' }));
  const server = await listen(routes, '127.0.0.1', 0);
  onTestFinished(() => server.close());
  return { url: server.url, offered };
}

function runSchedule(repository, CI_SERVER_URL) {
  const inputs = { run: 'sweep', package: `git+${repository.url}/acme/rca-bot.git` };
  const cwd = folderWith({
    '.gitlab-ci.yml': JSON.stringify({ include: [{ local: 'component.yml', inputs }] }),
    'component.yml': readFileSync(packageFile('templates/scheduled.yml')),
  });
  for (const command of ['init -q', 'add .']) git(cwd, command);
  const variables = Object.entries({ CI_PIPELINE_SOURCE: 'schedule', CI_SERVER_URL, CI_JOB_TOKEN: JOB_TOKEN });
  const args = ['--force-shell-executor', ...variables.flatMap((pair) => ['--variable', pair.join('=')])];
  const env = {
    PATH: process.env.PATH,
    HOME: scratchDir(),
    TMPDIR: scratchDir(),
    GIT_TERMINAL_PROMPT: '0',
    npm_config_registry: repository.url,
    npm_config_update_notifier: 'false',
  };
  return promisify(execFile)(packageFile('node_modules/.bin/gitlab-ci-local'), args, { cwd, env });
}

// gitlab-ci-local copies the project with rsync.
describe.skipIf(spawnSync('rsync', ['--version']).error)('the scheduled CI component', () => {
  it("installs from a private repository with the job's token, and does not print it", async () => {
    const repository = await privateRepository();
    const { stdout, stderr } = await runSchedule(repository, repository.url);

    expect(stdout).toContain('Installed, and asked to sweep');
    expect(stdout + stderr).not.toContain(JOB_TOKEN);
  });

  it('gives the token to no other server', async () => {
    const [gitlab, elsewhere] = [await privateRepository(), await privateRepository()];

    await expect(runSchedule(elsewhere, gitlab.url)).rejects.toThrow();
    expect(elsewhere.offered).not.toEqual([]);
    expect(elsewhere.offered).not.toContain(CREDENTIALS);
  });
});
