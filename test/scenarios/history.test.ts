import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { FAILING_SPEC, FULL_DISK, failedTrace } from '../../src/demo/sample-logs.js';
import { rankClusters } from '../../src/history/cluster-reports.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { failing, passing, recorded, specJob } from '../support/history.js';
import { emptyStage, runningStage, scratchDir, startBot } from '../support/stage.js';

const junit = (cases) => `<?xml version="1.0"?><testsuite>${cases}</testsuite>`;
const failedCase = (name, text) =>
  `<testcase classname="User" name="${name}"><failure message="short">${text}</failure></testcase>`;

async function ranked(stage) {
  const { context } = stage.running.app;
  return rankClusters(context.store, stage.clock.now, 20);
}

function mergeRequest(stage, author = stage.oncall) {
  return stage.gitlab.repositories.open(stage.project, { title: 'A change', author, files: ['app/a.rb'] });
}

describe('ingesting', () => {
  it("records a test's failure under all of LUCI's fields", async () => {
    const stage = await runningStage({ triagers: ['oncall'] });
    stage.project.files['.gitlab/CODEOWNERS'] = '* @acme/all\n/spec/models/ @acme/backend';
    const request = mergeRequest(stage, stage.automation);
    const job = {
      ...specJob([passing('is valid'), failing('saves', 'expected 2\n  got 3\n  # ./spec/a.rb:4:in x')]),
      name: 'rspec: [pg, 16] 2/4',
    };
    const pipeline = stage.gitlab.repositories.test(request, [job], 'merge');
    const jobId = pipeline.jobs[0].id;

    expect(await recorded(stage)).toEqual([
      {
        test_result_id: { system: 'gitlab', id: expect.stringContaining(`acme/app/jobs/${jobId}/`) },
        partition_time: '2026-12-15T09:00:00.000Z',
        chunk_index: 1,
        realm: 'acme/app',
        test_id: 'User::saves',
        variant: { job: 'rspec', matrix: 'pg, 16' },
        // printf 'job:rspec\nmatrix:pg, 16\n' | sha256sum
        variant_hash: 'cd008cb6c3c32178059ca2c7d18b8c2484b194d0730c9a5bee20cd29dc898c8f',
        tags: expect.arrayContaining([
          { key: 'category', value: 'rspec_failure' },
          { key: 'stage', value: 'test' },
          { key: 'runner', value: 'shared-runner-1' },
        ]),
        failure_reason: { primary_error_message: 'expected 2 got 3' },
        bug_tracking_component: { system: 'codeowners', component: '@acme/backend' },
        start_time: '2026-12-15T09:00:00.000Z',
        duration: 1.5,
        exonerations: [],
        presubmit_run: {
          presubmit_run_id: { system: 'gitlab', id: `${pipeline.id}` },
          owner: 'automation',
          mode: 'merged_result',
          status: 'failed',
        },
        build_status: 'failed',
        build_critical: true,
        changelists: [{ host: new URL(stage.gitlab.url).host, change: 1, patchset: pipeline.sha }],
        ingested_invocation_id: `${pipeline.id}`,
        ingested_invocation_result_index: 0,
        ingested_invocation_result_count: 1,
        is_ingested_invocation_blocked: true,
        test_run_id: `${jobId}`,
        test_run_result_index: 0,
        test_run_result_count: 1,
        is_test_run_blocked: true,
        sources: { ref: 'refs/merge-requests/1/merge', commit: pipeline.sha },
        build_gardener_rotations: ['oncall'],
        test_variant_branch: { flaky_verdicts_24h: 0, unexpected_verdicts_24h: 0, total_verdicts_24h: 0 },
        job_url: pipeline.jobs[0].url,
        clusters: [expect.stringMatching(/^reason-v\d+\//), expect.stringMatching(/^testname-v1\//)],
      },
    ]);
  });

  it('names a failure after its job when no test failed, and leaves running pipelines alone', async () => {
    const stage = await runningStage();
    stage.gitlab.pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK, tests: [passing('is valid')] }]);
    stage.gitlab.pipelines.run(stage.project, [specJob([failing('saves')]), { name: 'slow', status: 'running' }]);

    expect(await recorded(stage)).toMatchObject([
      { test_id: 'build', failure_reason: { primary_error_message: expect.stringContaining('No space left') } },
    ]);
  });

  it.each([
    [
      'its JUnit artifact',
      {
        junit: Buffer.concat([
          gzipSync(junit('<testcase name="other"/>')),
          gzipSync(junit(failedCase('falls back to the username', 'boom'))),
        ]),
      },
      {},
    ],
    [
      'the archive that an older GitLab sends instead',
      { junit: zipSync({ 'out/r.xml': Buffer.from(junit(failedCase('falls back to the username', 'boom'))) }) },
      {},
    ],
    [
      'a configured file in its artifacts',
      { archive: { 'out/r.xml': junit(failedCase('falls back to the username', 'boom')) } },
      { junitPaths: ['out/r.xml'] },
    ],
    ['its log', {}, {}],
  ])('finds the failure of a retried attempt in %s, and sees that the retry passed', async (_, artifacts, history) => {
    const stage = await runningStage({ history });
    stage.gitlab.webhooks.dropping = true;
    const pipeline = stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', log: FAILING_SPEC, ...artifacts }]);
    stage.gitlab.pipelines.retry(pipeline.jobs[0], specJob([passing('falls back to the username')]));
    await stage.sweep();

    expect(await recorded(stage)).toMatchObject([
      {
        test_id: 'User::falls back to the username',
        is_test_run_blocked: true,
        is_ingested_invocation_blocked: false,
        ingested_invocation_result_count: 2,
      },
    ]);
  });

  it('gives a test to the shard whose log names it', async () => {
    const stage = await runningStage();
    const { jobs } = stage.gitlab.pipelines.run(stage.project, [
      { name: 'rspec 1/2', log: FULL_DISK },
      { ...specJob([failing('falls back to the username')]), name: 'rspec 2/2' },
    ]);

    expect((await recorded(stage)).map((each) => [each.test_run_id, each.test_id])).toEqual([
      [`${jobs[0].id}`, 'rspec 1/2'],
      [`${jobs[1].id}`, 'User::falls back to the username'],
    ]);
  });

  it('loses only the malformed file or report, with a warning', async () => {
    const stage = await runningStage();
    stage.gitlab.faults.push({ path: /test_report/, status: 500 });
    const files = junit(failedCase('cut', 'short')).slice(0, -20) + junit(failedCase('whole', 'boom'));
    stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', log: FAILING_SPEC, junit: Buffer.from(files) }]);

    expect((await recorded(stage)).map((each) => each.test_id)).toEqual(['User::whole']);
    expect(stage.logged.join('')).toMatch(
      /test report of pipeline \d+ could not be read.*JUnit file of job \d+ is malformed/s,
    );
  });

  it('changes nothing the second time, and downloads no log twice', async () => {
    const stage = await runningStage();
    const pipeline = stage.gitlab.pipelines.run(stage.project, [
      specJob([failing('saves')]),
      { name: 'build', log: FULL_DISK },
    ]);
    stage.openIncident(pipeline);
    const before = [await recorded(stage), await ranked(stage)];

    stage.gitlab.webhooks.pipelineEvent(pipeline);
    await stage.sweep();
    expect([await recorded(stage), await ranked(stage)]).toEqual(before);
    expect(stage.gitlab.requests.filter(({ path }) => path.includes('/trace'))).toHaveLength(2);
  });

  it('keeps secrets out of the records', async () => {
    const stage = await runningStage();
    stage.gitlab.pipelines.run(stage.project, [
      specJob([
        failing('connects[https://ci:tr0ub4dor@example.com]', { message: 'refused DB_PASSWORD=hunter2hunter2' }),
      ]),
    ]);

    const text = JSON.stringify([await recorded(stage), await ranked(stage)]);
    expect(text).toContain('refused DB_PASSWORD=');
    expect(text).not.toMatch(/tr0ub4dor|hunter2/);
  });

  it('stores a message that is cut in the middle of a character', async () => {
    const stage = await runningStage();
    stage.gitlab.pipelines.run(stage.project, [specJob([failing('saves', `widget ${'z'.repeat(1016)}\u{1f600}`)])]);
    await stage.settle();

    expect((await ranked(stage)).find(({ kind }) => kind === 'reason').title).toMatch(/^widget z+\ufffd$/);
  });

  it("covers a watched group's projects only when asked", async () => {
    const stage = await emptyStage();
    stage.gitlab.pipelines.run(stage.gitlab.addProject('acme/libs/parser'), [{ name: 'build', log: FULL_DISK }]);

    await startBot(stage, {}, { RCA_WATCH: 'acme/libs' });
    expect(await recorded(stage)).toEqual([]);
    await startBot(stage, { history: { groups: true } }, { RCA_WATCH: 'acme/libs' });
    expect(await recorded(stage)).toMatchObject([{ realm: 'acme/libs/parser' }]);
  });

  it('forgets failures after the retention', async () => {
    const stage = await runningStage({ history: { retentionDays: 5 } });
    for (const name of ['old', 'new']) {
      stage.gitlab.pipelines.run(stage.project, [specJob([failing(name, `${name} trouble`)])]);
      await stage.advance(3 * DAY);
    }
    await stage.sweep();

    expect((await recorded(stage)).map((each) => each.test_id)).toEqual(['User::new']);
    expect((await ranked(stage)).map(({ title }) => title).sort()).toEqual(['User::new', 'new trouble']);
  });
});

describe('the day around a failure', () => {
  it('counts the verdicts of the preceding 24 hourly buckets, leaving out skips', async () => {
    const stage = await runningStage();
    const run = (test) => stage.gitlab.pipelines.run(stage.project, [specJob([test, passing('other')])]);
    run(failing('saves'));
    await stage.advance(HOUR);
    stage.gitlab.pipelines.retry(
      run(failing('falls back to the username')).jobs[0],
      specJob([passing('falls back to the username')]),
    );
    for (const test of [failing, passing, passing, (name) => ({ ...passing(name), status: 'skipped' })]) {
      await stage.advance(HOUR);
      run(test('falls back to the username'));
    }
    const countsAfter = async (wait) => {
      await stage.advance(wait);
      run(failing('falls back to the username'));
      return Object.values((await recorded(stage)).at(-1).test_variant_branch);
    };

    expect(await countsAfter(19 * HOUR + 59 * MINUTE)).toEqual([1, 1, 4]);
    expect(await countsAfter(MINUTE)).toEqual([0, 2, 4]);
  });

  it('exonerates what may fail, fails on the target branch too, or fails on other merge requests', async () => {
    const stage = await runningStage();
    const { repositories, pipelines } = stage.gitlab;
    const [first, second] = [mergeRequest(stage), mergeRequest(stage)];
    for (const step of [
      () => repositories.test(first, [specJob([failing('saves')])]),
      () => repositories.test(first, [specJob([failing('saves')])]),
      () => repositories.test(second, [specJob([failing('saves')])]),
      () => pipelines.run(stage.project, [specJob([failing('loads')])]),
      () => repositories.test(second, [{ ...specJob([failing('loads')]), allowFailure: true }]),
      () => repositories.test(first, [{ name: 'build', log: FULL_DISK }]),
      () =>
        repositories.test(second, [
          {
            name: 'build',
            log: FAILING_SPEC.replace(
              /Failures:.*(?=section_end:\d+:step)/s,
              'fatal: unable to frobnicate the widget\n',
            ),
          },
        ]),
    ]) {
      step();
      await stage.advance(MINUTE);
    }

    expect((await recorded(stage)).map((each) => each.exonerations.map(({ reason }) => reason))).toEqual([
      [],
      [],
      ['OCCURS_ON_OTHER_CLS'],
      [],
      ['NOT_CRITICAL', 'OCCURS_ON_MAINLINE'],
      [],
      [],
    ]);
  });
});

describe('clusters', () => {
  it('are ranked by impact over 1, 7 and 28 days, counting each thing once', async () => {
    const stage = await runningStage();
    const { repositories, pipelines } = stage.gitlab;
    const request = mergeRequest(stage);
    const timeouts = (seconds) =>
      specJob([failing('a', `timed out after ${seconds} s`), failing('b', `timed out after ${seconds + 1} s`)]);
    pipelines.run(stage.project, [timeouts(10)]);
    await stage.advance(20 * DAY);
    repositories.test(request, [timeouts(20)]);
    repositories.test(request, [timeouts(30)]);
    await stage.advance(25 * HOUR);
    repositories.test(mergeRequest(stage), [{ ...timeouts(40), allowFailure: true }]);
    pipelines.retry(pipelines.run(stage.project, [{ name: 'build', log: FULL_DISK, seconds: 60 }]).jobs[0], {
      status: 'success',
    });
    await stage.advance(23 * HOUR);

    const reasons = (await ranked(stage)).filter(({ kind }) => kind === 'reason');
    const figures = ({ mergeRequestsBlocked, pipelinesBroken, jobsLost, minutesWasted }) => [
      mergeRequestsBlocked,
      pipelinesBroken,
      jobsLost,
      minutesWasted,
    ];
    expect(reasons.map(({ title, impact }) => [title, ...Object.values(impact).map(figures)])).toEqual([
      ['timed out after %', [0, 0, 1, 5], [1, 0, 3, 15], [1, 1, 4, 20]],
      [expect.stringContaining('No space left'), [0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]],
    ]);
  });

  it('are never formed by a generic line', async () => {
    const stage = await runningStage();
    stage.gitlab.pipelines.run(stage.project, [{ name: 'check', log: failedTrace('./check', '1 test failed') }]);

    expect(await recorded(stage)).toMatchObject([{ clusters: [] }]);
    expect(await ranked(stage)).toEqual([]);
  });

  it('are redone, in chunks, when the masks change', async () => {
    const env = { RCA_DATA_DIR: scratchDir() };
    const stage = await runningStage({}, env);
    for (let count = 0; count < 30; count++) {
      stage.gitlab.pipelines.run(stage.project, [
        specJob([failing('saves', `tenant ${count % 2 ? 'red' : 'blue'} is locked`)]),
      ]);
    }
    const reasons = async () =>
      (await ranked(stage))
        .filter(({ kind }) => kind === 'reason')
        .map(({ title, impact }) => `${title}: ${impact['7d'].jobsLost}`)
        .sort();
    await stage.settle();
    expect(await reasons()).toEqual(['tenant blue is locked: 15', 'tenant red is locked: 15']);

    await startBot(stage, { history: { masks: ['tenant (\\w+)'] } }, env);
    expect(await reasons()).toEqual(['tenant % is locked: 30']);
  });
});
