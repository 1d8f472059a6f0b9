import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { FAILING_SPEC, failedTrace } from '../../src/demo/sample-logs.js';
import { rankClusters } from '../../src/history/cluster-reports.js';
import { Clusterer, knownIssueId } from '../../src/history/clusters/clusterer.js';
import { HOUR } from '../../src/model/time.js';
import { storeAt } from '../support/databases.js';
import { folderWith } from '../support/files.js';
import { failing, passing, specJob } from '../support/history.js';
import { incidentWithThread, runningStage, threadOf } from '../support/stage.js';

const EXAMPLE = 'falls back to the username';
const MESSAGE = `Failure/Error: expect(user.display_name).to eq('guest')\n\n  expected: "guest"\n       got: nil\n./spec/models/user_spec.rb:42:in 'block'`;
const ISSUE = 'https://gitlab.example.com/acme/app/-/issues/88';

const advisories = (ids) =>
  [
    ...ids.map((id) => `Crate:     h2\nVersion:   0.3.1\nTitle:     A flaw\nID:        RUSTSEC-${id}\n`),
    `error: ${ids.length} vulnerabilities found!`,
  ].join('\n');
const lintErrors = (names) =>
  [...names.map((name) => `app/tax.py:1:8: F401 [*] \`${name}\` imported but unused`), 'Found 2 errors.'].join('\n');
const compileErrors = (names) =>
  names.map((name) => `src/a.ts(3,1): error TS2304: Cannot find name '${name}'.`).join('\n');

async function reasonClusters(stage) {
  await stage.sweep();
  const { context } = stage.running.app;
  const clusters = await rankClusters(context.store, stage.clock.now, 20);
  return clusters.filter(({ kind }) => kind === 'reason');
}

describe('an RSpec failure', () => {
  const reported = (message = MESSAGE) => specJob([failing(EXAMPLE, message)]);
  const retried = (stage, retry, log = FAILING_SPEC) =>
    stage.gitlab.pipelines.retry(stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', log }]).jobs[0], retry);
  const jobsLost = async (stage) => (await reasonClusters(stage)).map(({ impact }) => impact['1d'].jobsLost);

  it('is one cluster when its retry fails too, however the report words it', async () => {
    const stage = await runningStage();
    retried(stage, reported('expected a name'));
    expect(await jobsLost(stage)).toEqual([2]);
  });

  it('is one cluster when its retry passes, and a later report has it', async () => {
    const stage = await runningStage();
    retried(stage, specJob([passing(EXAMPLE)]));
    stage.gitlab.pipelines.run(stage.project, [reported()]);
    expect(await jobsLost(stage)).toEqual([2]);
  });

  it('is two when its retry fails otherwise', async () => {
    const stage = await runningStage();
    retried(stage, reported(), FAILING_SPEC.replace(/expected: "guest"\s+got: nil/, 'KeyError:\n         no such key'));
    expect(await jobsLost(stage)).toEqual([1, 1]);
  });
});

it("clusters a log's tests by their own reasons", async () => {
  const stage = await runningStage();
  const summary = ["FAILED a.py::test_tax - KeyError: 'vat'", 'FAILED a.py::test_cart - OSError: cart is locked'];
  stage.gitlab.pipelines.run(stage.project, [{ name: 'pytest', log: failedTrace('pytest', summary.join('\n')) }]);
  expect((await reasonClusters(stage)).map(({ title }) => title).sort()).toEqual([
    "KeyError: 'vat'",
    'OSError: cart is locked',
  ]);
});

describe('a test that fails once with a retry that passes, and once without', () => {
  const log = failedTrace('pytest', "FAILED tests/test_tax.py::test_total - KeyError: 'vat'");
  const total = { classname: 'tests.test_tax', name: 'test_total', file: 'tests/test_tax.py' };
  const message = "def test_total():\n>   assert total(cart)\nE   KeyError: 'vat'";
  const runs = {
    retried: ({ gitlab, project }) =>
      gitlab.pipelines.retry(gitlab.pipelines.run(project, [{ name: 'pytest', log }]).jobs[0], {
        status: 'success',
        tests: [{ ...total, status: 'success' }],
      }),
    'retried without a report': ({ gitlab, project }) =>
      gitlab.pipelines.retry(gitlab.pipelines.run(project, [{ name: 'pytest', log }]).jobs[0], { status: 'success' }),
    reported: ({ gitlab, project }) =>
      gitlab.pipelines.run(project, [
        { name: 'pytest', log, tests: [{ ...total, status: 'failed', system_output: message }] },
      ]),
  };

  it.each([
    ['retried', 'reported'],
    ['reported', 'retried'],
    ['retried without a report', 'reported'],
    ['reported', 'retried without a report'],
  ])("is one cluster, the report's, when it is %s and then %s", async (...order) => {
    const stage = await runningStage();
    for (const name of order) {
      runs[name](stage);
      await stage.advance(HOUR);
    }
    expect(await reasonClusters(stage)).toMatchObject([
      { title: "KeyError: 'vat'", impact: { '1d': { jobsLost: 2, flakes: 1 } } },
    ]);
  });
});

describe.each([
  ['an advisory', 'cargo audit', advisories, ['2024-0003', '2023-0071']],
  ['a lint error', 'ruff check', lintErrors, ['os', 'sys']],
  ['a compile error', 'tsc', compileErrors, ['vat', 'cart']],
])('a job with %s that gains a second', (_, command, output, [first, second]) => {
  const run = async (stage, ...names) => {
    stage.gitlab.pipelines.run(stage.project, [{ name: 'check', log: failedTrace(command, output(names)) }]);
    await stage.advance(HOUR);
  };

  it('keeps the history and the cost of the first', async () => {
    const stage = await runningStage();
    await run(stage, first);
    await run(stage, second, first);
    await run(stage, first, second);
    expect(await reasonClusters(stage)).toMatchObject([
      { title: expect.stringContaining(first), impact: { '1d': { jobsLost: 3 } } },
      { title: expect.stringContaining(second), impact: { '1d': { jobsLost: 2 } } },
    ]);
  });

  it('keeps the issue of the first, which the second does not get', async () => {
    const stage = await runningStage();
    await run(stage, first);
    const [{ rule }] = await reasonClusters(stage);
    await stage.running.app.context.store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl: ISSUE });
    await run(stage, second, first);
    expect((await reasonClusters(stage)).map(({ issue }) => issue)).toEqual([ISSUE, null]);
  });

  it('is not called new in its thread', async () => {
    const stage = await runningStage();
    await run(stage, first);
    stage.gitlab.pipelines.run(stage.project, [{ name: 'check', status: 'success' }]);
    await stage.advance(HOUR);
    const jobs = [{ name: 'check', log: failedTrace(command, output([first, second])) }];
    expect(threadOf(stage, await incidentWithThread(stage, {}, jobs))).toMatch(/Seen once before/);
  });
});

// Version 0.1.0 wrote it: a retried RSpec job in two clusters, an issue linked to the log's, and a labelled incident.
describe('the history of version 0.1', () => {
  const NOW = Date.parse('2026-12-15T12:00:00Z');

  async function upgraded() {
    const database = gunzipSync(readFileSync(packageFile('test/fixtures/clusters/0.1.0.sqlite.gz')));
    const store = await storeAt({ RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': database }) }, () => NOW);
    const clusterer = new Clusterer([], await store.knownIssues.all());
    const reasons = async () => (await rankClusters(store, NOW, 9)).filter(({ kind }) => kind === 'reason');
    return { store, clusterer, reasons };
  }

  it("is clustered anew, under the report's id and with its issue", async () => {
    const { store, clusterer, reasons } = await upgraded();
    expect(await reasons()).toHaveLength(2);

    expect(await store.pipelines.recluster(clusterer, 9)).toBe(1);

    expect(await reasons()).toMatchObject([
      { id: 'reason-v1/75004514842c53855063e7c348e71eee', issue: ISSUE, impact: { '1d': { jobsLost: 2 } } },
    ]);
  });
});
