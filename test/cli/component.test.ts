import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import type { Call } from '../../src/simulator/call.js';
import { ciProject, TOKEN } from '../support/ci-project.js';
import { CLI } from '../support/cli.js';
import { folderWith } from '../support/files.js';

const PIPELINE = `
include:
  - local: component.yml
    inputs:
      command: node ${CLI}
      rules: our rules.yml
      track: true
broken:
  extends: .classify-failure
  script: [sh build.sh]
sound:
  extends: .classify-failure
  script: [echo built]
`;
const RULES =
  'categories:\n  widget_broke: { description: Ours., family: build, rootCause: unknown, patterns: [widget broke] }';

/** Runs a shell job with gitlab-ci-local, and serves what it prints as the job's log. */
async function runJob(name: string) {
  let log = '';
  const events: string[] = [];
  const { gitlab } = await ciProject({
    'GET /projects/:project/jobs/:job/trace': () => Buffer.from(log.replace(/^\w+ +(?:> |(?=\$ ))/gm, '')),
    'POST /usage_data/track_event': ({ request }: Call) => [events.push(request.body.additional_properties.property)],
  });
  const cwd = folderWith({
    '.gitlab-ci.yml': PIPELINE,
    'component.yml': readFileSync(packageFile('templates/classify-failure.yml')),
    'our rules.yml': RULES,
    'build.sh': 'echo "the widget broke"; exit 1',
  });
  for (const command of ['init -q', 'add .']) execFileSync('git', command.split(' '), { cwd });

  const variables = { GITLAB_URL: gitlab.url, GITLAB_TOKEN: TOKEN, CI_PROJECT_NAMESPACE_ID: 9 };
  const args = Object.entries(variables).flatMap(([key, value]) => ['--variable', `${key}=${value}`]);
  const env = { PATH: process.env.PATH, HOME: cwd };
  const child = spawn(packageFile('node_modules/.bin/gitlab-ci-local'), [name, ...args], { cwd, env });
  onTestFinished(() => void child.kill());
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      log += stripVTControlCharacters(String(chunk));
    });
  }
  const [code] = await once(child, 'close');
  return { code, log, events, requests: gitlab.requests };
}

// gitlab-ci-local copies the project with rsync.
describe.skipIf(spawnSync('rsync', ['--version']).error)('the CI component', () => {
  it('prints the verdict into a job that failed, and leaves it failed', async () => {
    const { code, log, events } = await runJob('broken');
    expect(log).toContain('widget_broke (family build, high confidence)');
    expect([code, events]).toEqual([1, ['widget_broke']]);
  });

  it('does nothing in a job that passed', async () => {
    expect(await runJob('sound')).toMatchObject({ code: 0, requests: [] });
  });
});
