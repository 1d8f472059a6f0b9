import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { readCsvJobs } from '../../src/cli/logs/csv-jobs.js';
import { ciProject, TOKEN } from '../support/ci-project.js';
import { runCli } from '../support/cli.js';
import { folderWith, jsonLines } from '../support/files.js';
import { DISK_FULL, failedLog, NO_SPACE, PASSED, SPEC_FAILED } from '../support/job-logs.js';

async function classify(urls: string[], env: object) {
  const { stdout, ...rest } = await runCli(['classify', '--json', ...urls], { env });
  return { results: jsonLines(stdout), ...rest };
}

describe('classify, on a job URL', () => {
  it("weighs the log with the job's status and failure reason", async () => {
    const { gitlab, project, env } = await ciProject();
    const { jobs } = gitlab.pipelines.run(project, [
      { name: 'build', log: failedLog(`${NO_SPACE} for ${TOKEN}`) },
      { name: 'slow', log: SPEC_FAILED.replace(/ERROR.*/, ''), failureReason: 'job_execution_timeout' },
      { name: 'fine', log: NO_SPACE, status: 'success', failureReason: null },
      { name: 'two-faced', log: PASSED },
      { name: 'erased', erased: true },
      { name: 'busy', status: 'running' },
    ]);
    const { code, results } = await classify([`${jobs[0].url}#L3`, ...jobs.slice(1).map(({ url }) => url)], env);
    expect(code).toBe(1);
    expect(results).toMatchObject([
      { source: `${jobs[0].url}#L3`, category: 'disk_full', job: { id: jobs[0].id, name: 'build' } },
      { family: 'timeout' },
      { family: 'passed' },
      { family: 'unknown' },
      { error: "The job's log has been erased." },
      { error: 'The job has not finished: its status is running.' },
    ]);
    expect(JSON.stringify(results)).not.toContain(TOKEN);
  });

  it('sends nothing to another host, and says what is wrong with each URL', async () => {
    const [{ gitlab, project, env }, other] = [await ciProject(), await ciProject()];
    const urls = [`${other.project.url}/-/jobs/1`, `${project.url}/-/issues/1`, `${project.url}/-/jobs/999`];
    const { results } = await classify(urls, env);
    expect(other.gitlab.requests).toEqual([]);
    expect(results.map(({ error }) => error)).toEqual([
      `The URL is on ${new URL(other.gitlab.url).host}, and the token is only sent to ${gitlab.url} (GITLAB_URL).`,
      expect.stringContaining('Expected the URL of a job or a pipeline'),
      expect.stringContaining('does not exist, or GITLAB_TOKEN may not read it'),
    ]);
  });

  it('stops sending a token that was refused', async () => {
    const { gitlab, project, env } = await ciProject();
    const urls = [1, 2, 3].map((id) => `${project.url}/-/jobs/${id}`);
    const { results } = await classify([...urls, '--concurrency', '1'], { ...env, GITLAB_TOKEN: 'expired' });
    expect(results.map(({ error }) => error)).toEqual(Array(3).fill(expect.stringContaining('expired or revoked')));
    expect(gitlab.requests).toHaveLength(1);
  });
});

describe('classify, on a pipeline URL', () => {
  it('gives a result for each job that fails it, in child and downstream pipelines too', async () => {
    const { gitlab, project, env } = await ciProject();
    const { pipelines } = gitlab;
    const parent = pipelines.run(project, [
      { name: 'build', log: DISK_FULL },
      { name: 'flaky', log: SPEC_FAILED },
      { name: 'optional', log: SPEC_FAILED, allowFailure: true },
    ]);
    pipelines.retry(parent.jobs[1], { status: 'success' });
    const child = pipelines.run(project, [{ name: 'rspec', log: SPEC_FAILED }]);
    const downstream = pipelines.run(gitlab.addProject('other/deploy'), [{ name: 'ship', log: DISK_FULL }]);
    pipelines.trigger(parent, { name: 'child' }, child);
    pipelines.trigger(child, { name: 'deploy' }, downstream);

    const { code, results } = await classify([parent.url], env);
    expect(code).toBe(0);
    expect(results.map(({ source, pipeline, category }) => [source, pipeline, category])).toEqual([
      [parent.jobs[0].url, parent.url, 'disk_full'],
      [child.jobs[0].url, parent.url, 'rspec_failure'],
      [downstream.jobs[0].url, parent.url, 'disk_full'],
    ]);
  });

  it('names a downstream project that it may not read, and a configuration that GitLab refused', async () => {
    const { gitlab, project, user, env } = await ciProject();
    const closed = gitlab.addProject('other/closed');
    closed.roles.set(user.id, 0);
    const parent = gitlab.pipelines.run(project, []);
    gitlab.pipelines.trigger(parent, { name: 'deploy' }, gitlab.pipelines.run(closed, [{ name: 'ship' }]));
    const invalid = gitlab.pipelines.run(project, [], { yamlErrors: 'jobs config should contain a job' });
    expect((await classify([parent.url, invalid.url], env)).results).toEqual([
      { source: parent.url, error: expect.stringContaining('other/closed') },
      { source: invalid.url, error: expect.stringContaining('jobs config should contain a job') },
    ]);
  });

  it('says so when nothing failed', async () => {
    const { gitlab, project, env } = await ciProject();
    const { url } = gitlab.pipelines.run(project, [{ name: 'build', status: 'success' }]);
    expect(await classify([url], env)).toEqual({
      code: 0,
      results: [],
      stderr: expect.stringContaining('no job fails'),
    });
  });
});

describe('classify --csv', () => {
  it('writes a row per job, with progress and a count per category on stderr', async () => {
    const { gitlab, project, env } = await ciProject();
    const logs = [DISK_FULL, SPEC_FAILED, DISK_FULL].map((log, index) => ({ name: `job ${index}`, log }));
    const urls = gitlab.pipelines.run(project, logs).jobs.map(({ url }) => url);
    const rows = [...urls, 'see above'].map((url, index) => `2026-12-0${index + 1},${url}`);
    const cwd = folderWith({ 'jobs.csv': ['CREATED_AT,JOB_URL', ...rows].join('\n') });

    const { code, stdout, stderr } = await runCli(['classify', '--csv', 'jobs.csv', '--format', 'csv'], { env, cwd });
    expect(code).toBe(1);
    expect(parse(stdout, { columns: true })).toMatchObject([
      { CREATED_AT: '2026-12-01', JOB_URL: urls[0], CATEGORY: 'disk_full', TRANSIENT: 'true', ERROR: '' },
      { CREATED_AT: '2026-12-02', JOB_URL: urls[1], CATEGORY: 'rspec_failure', TRANSIENT: 'false' },
      { CREATED_AT: '2026-12-03', JOB_URL: urls[2], CATEGORY: 'disk_full' },
      { JOB_URL: 'see above', CATEGORY: '', ERROR: 'Line 5 of jobs.csv has no URL in its JOB_URL column.' },
    ]);
    expect(stderr).toContain('Classified 4 of 4\n4 logs by category:\n  2   50%  disk_full\n  1   25%  rspec_failure');
  });

  const JOB = 'https://gitlab.example.com/acme/app/-/jobs/7';
  const read = (content: string | Uint8Array) =>
    readCsvJobs(path.join(folderWith({ 'jobs.csv': content }), 'jobs.csv'));

  it.each([
    ['a BOM and CRLF', `\ufeffCREATED_AT,JOB_URL\r\nMonday,${JOB}\r\n`],
    ['semicolons, announced', `sep=;\nCREATED_AT;JOB_URL\nMonday;${JOB}\n;\n`],
    ['UTF-16 with tabs', Buffer.from(`\ufeffCREATED_AT\tJOB_URL\r\nMonday\t${JOB}\r\n`, 'utf16le')],
    [
      'a title and other columns',
      `Failed jobs; job URL list,,\n\n"Job URL",Note,Created at\n" ${JOB} ","a,\nb",Monday`,
    ],
    ['a link formula', `CREATED_AT,JOB_URL\nMonday,"=HYPERLINK(""${JOB}"",""job 7"")"`],
    ['an unquoted comma', `CREATED_AT,JOB_URL\nMonday, 1 Dec,${JOB}`],
    ['a comment, and a number sign that is none', `ID,CREATED_AT,JOB_URL\n# week 51\n#7,Monday,${JOB}`],
    ['Windows-1252 in a column that is not read', Buffer.from(`CREATED_AT,JOB_URL,BY\nMonday,${JOB},Zoë`, 'latin1')],
    ['two exports joined', `CREATED_AT,JOB_URL\nCREATED_AT,JOB_URL\nMonday,${JOB}`],
  ])('reads %s', async (_, content) => {
    expect(await read(content)).toMatchObject([{ url: JOB, createdAt: 'Monday' }]);
  });

  it.each([
    ['CREATED_AT,ID\nMonday,7', 'found no JOB_URL column'],
    [Buffer.from(`CREATED_AT,JOB_URL\n1. März,${JOB}`, 'latin1'), 'line 2 is not valid text. Save the file as UTF-8.'],
    ['PK\x03\x04', 'Save the sheet as CSV'],
    [`CREATED_AT,JOB_URL\n"Monday,${JOB}`, 'Quote Not Closed'],
  ])('refuses %j', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });
});
