import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { DAY } from '../../src/model/time.js';
import { branchOf, LINT, RED } from '../support/branch.js';
import { runCli } from '../support/cli.js';
import { failing, specJob } from '../support/history.js';
import { breakMain, emptyStage, RCA, scratchDir, writesTo } from '../support/stage.js';

const jsonLines = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Ten days ago: a labelled incident, and three pipelines. Reading them back needs no GitLab. */
async function backfilled() {
  const stage = await emptyStage({ at: Date.now() - 10 * DAY });
  breakMain(stage, { title: '=cmd|x', labels: ['master:broken', `${RCA}infrastructure`] }, [
    { name: 'build', log: FULL_DISK },
  ]);
  for (const shard of [7, 12]) {
    const frobnicate = {
      name: 'assets',
      log: failedTrace('./frobnicate', `frobnicator (v2): error: widget ${shard} is out of alignment`),
    };
    stage.gitlab.pipelines.run(stage.project, [
      specJob([failing('saves', '=HYPERLINK("x") is not a name')]),
      frobnicate,
    ]);
  }
  const cwd = scratchDir();
  const backfill = () => runCli(['backfill', '--since', '30d'], { env: stage.env, cwd });
  return { stage, cwd, backfill, first: await backfill(), run: (...args) => runCli(args, { cwd }) };
}

describe('the history commands', () => {
  it('backfill loads pipelines and incidents, writes nothing to GitLab, and resumes where it failed', async () => {
    const { stage, backfill, first, run } = await backfilled();
    expect(first).toMatchObject({ code: 0, stdout: 'Loaded 3 pipelines and 1 incident.\n' });
    expect(writesTo(stage)).toEqual([]);

    const { id } = stage.gitlab.pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK }]);
    stage.gitlab.faults.push({ path: new RegExp(`pipelines/${id}/jobs`), status: 400, times: 1 });
    expect((await backfill()).code).toBe(1);
    expect((await backfill()).stdout).toContain('Loaded 1 pipeline ');
    expect(jsonLines(await run('export', 'failures'))).toHaveLength(6);
    expect((await run('export', 'failures', '--since', '5d')).stdout).toBe('');
  });

  it('clusters ranks, shows and links', async () => {
    const { run } = await backfilled();
    const clusters = jsonLines(await run('clusters', '--json'));
    const { id, impact } = clusters.find(({ title }) => title.includes('widget %'));
    expect([impact['7d'].jobsLost, impact['28d']]).toMatchObject([
      0,
      { jobsLost: 2, pipelinesBroken: 2, minutesWasted: 10 },
    ]);
    const shortId = id.slice(0, id.indexOf('/') + 9);
    expect((await run('clusters')).stdout).toMatch(new RegExp(`${shortId} +0/0/0 +0/0/2 +0/0/2 +0/0/10 +frobnicator`));

    const issue = 'https://gitlab.example.com/acme/app/-/issues/88';
    expect((await run('clusters', 'link', shortId, issue)).stdout).toContain('It matches 2 recorded failures');
    const [shown] = jsonLines(await run('clusters', 'show', id, '--json'));
    expect(shown).toMatchObject({
      issue,
      variants: [{ name: 'assets', pipelines: 2 }],
      examples: { length: 2 },
      firstSeen: expect.stringMatching(/^20/),
    });

    expect(await run('clusters', 'link', 'test = ', issue)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('column 7'),
    });
    expect(await run('clusters', 'show', 'abcdef99')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('There is no cluster'),
    });
    await run('clusters', 'unlink', jsonLines(await run('clusters', 'links', '--json'))[0].id);
    expect(jsonLines(await run('clusters', '--json'))).toEqual(clusters);
  });

  it('clusters finds a pasted line, also one that looks like an option', async () => {
    const { run } = await backfilled();
    const line = '--- frobnicator (v3): error: widget 4711 is out of alignment';
    const found = jsonLines(await run('clusters', line, '--json'));

    expect(found[0]).toMatchObject({ kind: 'reason', title: expect.stringContaining('widget %'), failures: 2 });
    expect(found.at(-1)).toMatchObject({ kind: 'break', project: 'acme/app', branch: 'main' });
    expect((await run('clusters', found.at(-1).url)).stdout).toMatch(/widget %.*Break +Branch/s);
    expect(await run('clusters', 'never', 'seen')).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('No recorded failure'),
    });
    expect(await run('clusters', '--jsno')).toMatchObject({ code: 2, stderr: expect.stringContaining('--jsno') });
  });

  it('export keeps a formula as text in CSV', async () => {
    const { run } = await backfilled();
    const [failures, incidents] = await Promise.all(
      ['failures', 'incidents'].map(async (what) =>
        parse((await run('export', what, '--format', 'csv')).stdout, { columns: true }),
      ),
    );

    expect(failures.find((row) => row.test_id === 'User::saves').failure_reason).toBe(`'=HYPERLINK("x") is not a name`);
    expect(incidents).toMatchObject([
      { iid: '1', title: "'=cmd|x", root_cause: 'infrastructure', labelled_by_person: 'false' },
    ]);
  });

  it('rules suggest drafts a rule that can be pasted, and then suggests it no more', async () => {
    const { cwd, run } = await backfilled();
    const { stdout } = await run('rules', 'suggest');
    expect(stdout).toMatch(/# 2 jobs.*widget \\d\+ is out of alignment/s);
    expect(stdout).not.toMatch(/No space left|HYPERLINK/);

    writeFileSync(path.join(cwd, 'mine.yml'), stdout);
    writeFileSync(
      path.join(cwd, 'job.log'),
      failedTrace('./frobnicate', 'frobnicator (v3): error: widget 99 is out of alignment'),
    );
    expect(jsonLines(await run('classify', '--json', '--rules', 'mine.yml', 'job.log'))[0].category).toMatch(
      /^frobnicator_/,
    );
    expect((await run('rules', 'suggest', '--rules', 'mine.yml')).stdout).toBe('');
  });
});

describe('explain', () => {
  it('prints the diagnosis of a pipeline or of its incident, and posts nothing', async () => {
    const stage = await emptyStage();
    const branch = branchOf(stage);
    const request = branch.land(['app/models/user.rb'], { jobs: [LINT] });
    const pipeline = branch.run([RED]);
    const incident = stage.openIncident(pipeline);
    const { GITLAB_URL, GITLAB_TOKEN } = stage.env;

    const [ofPipeline] = jsonLines(
      await runCli(['explain', '--json', pipeline.url], { env: { GITLAB_URL, GITLAB_TOKEN } }),
    );
    expect(ofPipeline).toMatchObject({
      rootCause: 'test_selection_gap',
      label: `${RCA}test_selection_gap`,
      confidence: 'high',
      reasons: [expect.stringContaining('`rspec` did not run in'), expect.stringContaining('In [`rspec 1/2`]')],
      suspects: [
        {
          iid: 1,
          url: request.url,
          reasons: expect.arrayContaining([expect.stringContaining('changed `app/models/user.rb`')]),
        },
      ],
      jobs: [{ source: pipeline.jobs[0].url, category: 'rspec_failure', label: `${RCA}code_change` }],
    });
    expect(jsonLines(await runCli(['explain', '--json', incident.url], stage))).toEqual([ofPipeline]);
    expect((await runCli(['explain', incident.url], stage)).stdout).toContain(
      '**Best guess: test selection gap** (high confidence).',
    );
    expect(await runCli(['explain', 'https://other.example.com/a/b/-/pipelines/1'], stage)).toMatchObject({ code: 2 });
    expect(writesTo(stage)).toEqual([]);
  });
});
