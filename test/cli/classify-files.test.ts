import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { runCli, startCli } from '../support/cli.js';
import { folderWith, jsonLines } from '../support/files.js';
import { DISK_FULL, failedLog, NO_SPACE, PASSED, SPEC_FAILED } from '../support/job-logs.js';

const ownRule = (pattern: string) =>
  `categories:\n  ours: { description: Ours., family: build, rootCause: caching, patterns: ['${pattern}'] }\n`;

describe('classify, on files', () => {
  it('shows the category, its advice, the pattern and the line', async () => {
    const { code, stdout, stderr } = await runCli(['classify', 'job.log'], {
      cwd: folderWith({ 'job.log': DISK_FULL }),
    });
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(
      /^job\.log\ndisk_full \(family resources, high confidence, a retry will probably pass\)\n\w/,
    );
    expect(stdout).toContain(`> 3 │ ${NO_SPACE}`);
    expect(stdout).toMatch(/Advice +\w.*\n +Pattern +.*space left on device/);
  });

  it('keeps the order of files, folders and stdin, and goes on past what it cannot read', async () => {
    const cwd = folderWith({
      'logs/b/spec.log.gz': gzipSync(SPEC_FAILED),
      'logs/a.log': `${'compiling\n'.repeat(100_000)}${PASSED}`,
      'logs/.DS_Store': 'x',
      'empty/.keep': '',
      'app.bin': '\x7fELF',
    });
    const { child, done } = startCli(['classify', '--json', 'logs', 'gone.log', '-', 'app.bin', 'empty'], { cwd });
    child.stdin.end(DISK_FULL);
    const { code, stdout } = await done;
    expect(code).toBe(1);
    expect(jsonLines(stdout)).toMatchObject([
      { source: 'logs/a.log', family: 'passed' },
      { source: 'logs/b/spec.log.gz', category: 'rspec_failure' },
      { source: 'gone.log', error: 'There is no such file or folder.' },
      { source: '-', category: 'disk_full', label: 'master_broken::rca::infrastructure' },
      { source: 'app.bin', error: expect.stringContaining('binary') },
      { source: 'empty', error: 'The folder holds no files.' },
    ]);
  });

  it('loads no dependency that files do not need', async () => {
    const hooks = `export function resolve(name, context, next) {
      if (/^(zod|yaml|express|kysely|libsql|@gitbeaker)/.test(name)) throw new Error('loaded ' + name);
      return next(name, context);
    }`;
    const register = "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);";
    const cwd = folderWith({
      'job.log': DISK_FULL,
      'hooks.mjs': hooks,
      'register.mjs': register,
      'own.yml': ownRule('x'),
    });
    const env = { NODE_OPTIONS: '--import ./register.mjs' };
    const unbundled = { cwd, env, cli: packageFile('dist/cli/main.js') };
    expect(await runCli(['classify', 'job.log'], unbundled)).toMatchObject({ code: 0, stderr: '' });
    expect((await runCli(['classify', '--rules', 'own.yml', 'job.log'], unbundled)).stderr).toMatch(
      /loaded (zod|yaml)/,
    );
  });

  it("applies rca-bot.yml's rules and labels, and --rules before them", async () => {
    const cwd = folderWith({
      'job.log': DISK_FULL,
      'rca-bot.yml': 'rules: { paths: [team.yml] }\nlabels: { causes: { caching: cache-trouble } }',
      'team.yml': ownRule('error writing'),
      'mine.yml': ownRule('app.tar').replace('ours:', 'mine:'),
    });
    const resultOf = async (...args: string[]) =>
      JSON.parse((await runCli(['classify', '--json', 'job.log', ...args], { cwd })).stdout);
    expect(await resultOf()).toMatchObject({ category: 'ours', rootCause: 'caching', label: 'cache-trouble' });
    expect(await resultOf('--rules', 'mine.yml')).toMatchObject({ category: 'mine' });
  });

  it('uses colour only when asked to, off a terminal', async () => {
    const cwd = folderWith({ 'job.log': DISK_FULL });
    const isColoured = async (env: object) =>
      (await runCli(['classify', 'job.log'], { cwd, env })).stdout.includes('\x1b[');
    expect([await isColoured({}), await isColoured({ FORCE_COLOR: '1' })]).toEqual([false, true]);
  });

  it.each(['text', 'json', 'csv'])('lets no log or file name steer the terminal, as %s', async (format) => {
    const cwd = folderWith({ 'logs/\x1b[2J.log': failedLog(`${NO_SPACE} \x1b]0;title\x07 \x9b2J \u202e \x0e`) });
    const { stdout } = await runCli(['classify', '--format', format, 'logs'], { cwd });
    expect(stdout).toContain(NO_SPACE);
    expect(stdout).not.toMatch(/[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/);
  });

  it('keeps a formula as text in CSV', async () => {
    const cwd = folderWith({ '@job.log': failedLog('  =1+1, "quoted": No space left on device') });
    const { stdout } = await runCli(['classify', '--format', 'csv', '@job.log'], { cwd });
    expect(parse(stdout, { columns: true })).toMatchObject([
      { SOURCE: "'@job.log", CATEGORY: 'disk_full', LINE: '3', EVIDENCE: `'=1+1, "quoted": No space left on device` },
    ]);
  });

  it('ends quietly when its reader goes away', async () => {
    const cwd = folderWith({ 'job.log': DISK_FULL });
    const { child, done } = startCli(['classify', '--json', 'job.log', '-'], { cwd });
    await once(child.stdout, 'data');
    await once(child.stdout.destroy(), 'close');
    child.stdin.end(DISK_FULL);
    expect(await done).toMatchObject({ code: 0, stderr: '' });
  });

  it.each([
    [[], 'Give a job or pipeline URL'],
    [['-', '-'], 'stdin can be read only once'],
    [['a.log', '--format', 'xml'], 'text, json, csv'],
    [['a.log', '--format', 'csv', '--rules', 'gone.yml'], 'gone.yml: cannot read the rules'],
    [['https://gitlab.example.com/acme/app/-/jobs/1'], 'GITLAB_URL'],
  ])('refuses %j with exit code 2', async (args, cause) => {
    expect(await runCli(['classify', ...args])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});
