import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { packageFile } from '../../src/config/package-files.js';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { scratchDir } from './stage.js';

const CI_PATH = '.gitlab-ci.yml';

/** A real git repository behind the simulator's project, whose pipelines gitlab-ci-local runs. */
export function realCi({ gitlab, project, oncall }, variables) {
  const cwd = scratchDir();
  const env = { PATH: process.env.PATH, HOME: scratchDir(), NODE_COMPILE_CACHE: scratchDir() };
  const identity = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  git('init', '--initial-branch=main');

  function commit(title, files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      writeFileSync(path.join(cwd, name), text);
    }
    git('add', ...Object.keys(files));
    git('commit', '--message', title);
    return git('rev-parse', 'HEAD').trim();
  }

  /** Gives the simulator's commit the id and the diffs that git has. */
  function mirror(simulated, sha) {
    const hunksOf = (file) => git('show', '--format=', sha, '--', file).replace(/^[\s\S]*?(?=^@@)/m, '');
    const diffs = Object.fromEntries(simulated.files.map((file) => [file, { diff: hunksOf(file) }]));
    project.commits.set(sha, Object.assign(simulated, { sha, diffs }));
  }

  async function local(...args) {
    const given = Object.entries(variables).flatMap(([key, value]) => ['--variable', `${key}=${value}`]);
    const command = packageFile('node_modules/.bin/gitlab-ci-local');
    const { stdout } = await promisify(execFile)(command, [...args, ...given], { cwd, env }).catch((error) => error);
    return stripVTControlCharacters(stdout);
  }

  /** Every job that gitlab-ci-local ran on the commit that is checked out, as the simulator takes it. */
  async function runJobs() {
    git('clean', '-fdx');
    const output = await local('--shell-isolation');
    const read = (...parts) => {
      const file = path.join(cwd, '.gitlab-ci-local', ...parts);
      return existsSync(file) ? readFileSync(file) : null;
    };
    const ran = [...output.matchAll(/^ (PASS|FAIL) {2}(\S+)/gm)];
    if (ran.length === 0) throw new Error(`gitlab-ci-local ran no job:\n${output}`);
    return ran.map(([, result, name]) => {
      const log = stripVTControlCharacters(String(read('output', `${name}.log`)));
      const junit = read('artifacts', name, 'junit.xml');
      return result === 'PASS'
        ? { name, junit, status: 'success', log }
        : { name, junit, status: 'failed', log: failedTrace('node --test', log) };
    });
  }

  return {
    /** The simulator resolves no includes, so gitlab-ci-local stands in for GitLab's lint too. */
    async begin(files) {
      mirror(gitlab.repositories.push(project, 'Start', Object.keys(files)), commit('Start', files));
      project.head.ciFile = await local('--preview');
    },
    land(title, files) {
      const request = gitlab.repositories.open(project, { title, author: oncall, files: Object.keys(files) });
      gitlab.repositories.merge(request, 'squash');
      mirror(project.head, commit(title, files));
      return request;
    },
    runMain: async () => gitlab.pipelines.run(project, await runJobs()),
    /** Commits the file that the bot wrote on top of the commit that it chose, and runs whatever that holds. */
    async runProbe(probe) {
      const { parents, ciFile, title } = project.commits.get(probe.sha);
      git('checkout', '-b', probe.ref, parents[0].sha);
      commit(title, { [CI_PATH]: ciFile });
      const jobs = await runJobs();
      git('checkout', 'main');
      for (const job of probe.jobs)
        gitlab.pipelines.update(job, jobs.find(({ name }) => name === job.name) ?? { status: 'skipped' });
      return jobs.map(({ name }) => name);
    },
  };
}
