import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { FAILING_SPEC, failedTrace } from '../../src/demo/sample-logs.js';
import { rankClusters } from '../../src/history/cluster-reports.js';
import { Clusterer, knownIssueId } from '../../src/history/clusters/clusterer.js';
import { currentClusterer } from '../../src/history/sources.js';
import { classify } from '../logs/logs.js';
import { storeAt } from '../support/databases.js';
import { folderWith } from '../support/files.js';
import { failing, passing, specJob } from '../support/history.js';
import { runningStage } from '../support/stage.js';

const EXAMPLE = 'falls back to the username';
const MESSAGE = `Failure/Error: expect(user.display_name).to eq('guest')\n\n  expected: "guest"\n       got: nil\n./spec/models/user_spec.rb:42:in 'block'`;
const ISSUE = 'https://gitlab.example.com/acme/app/-/issues/88';

async function reasonClusters(stage) {
  await stage.sweep();
  const { context } = stage.running.app;
  const clusters = await rankClusters(context.store, await currentClusterer(context), stage.clock.now, 20);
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

it('ties a job with several errors to the issue of any of them', () => {
  const errors = (...names) => {
    const lines = names.map((name) => `src/a.ts(3,1): error TS2304: Cannot find name '${name}'.`);
    const { evidence, ...log } = classify(failedTrace('tsc', lines.join('\n')));
    return { origin: 'job', testId: 'tsc', reason: evidence.text, log, job: { name: 'tsc' } };
  };
  const issuesOf = (tracked, failure) => {
    const { rule } = new Clusterer([], []).clustersOf(tracked)[0];
    return new Clusterer([], [{ id: knownIssueId(rule), rule, issueUrl: ISSUE }]).knownIssuesOf(failure).length;
  };
  const many = Array.from({ length: 26 }, (_, n) => String.fromCharCode(97 + n).repeat(9));

  expect(issuesOf(errors('vat'), errors('cart', 'vat'))).toBe(1);
  expect(issuesOf(errors('vat'), errors('cart'))).toBe(0);
  expect(issuesOf(errors(...many), errors(...many.toReversed()))).toBe(1);
  expect(issuesOf(errors(...many), errors(...many.slice(0, -1)))).toBe(0);
});

// Version 0.1.0 wrote it: a retried RSpec job in two clusters, an issue linked to the log's, and a labelled incident.
describe('the history of version 0.1', () => {
  const NOW = Date.parse('2026-12-15T12:00:00Z');

  async function upgraded() {
    const database = gunzipSync(readFileSync(packageFile('test/fixtures/clusters/0.1.0.sqlite.gz')));
    const store = await storeAt({ RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': database }) }, () => NOW);
    const clusterer = new Clusterer([], await store.knownIssues.all());
    const reasons = async () => (await rankClusters(store, clusterer, NOW, 9)).filter(({ kind }) => kind === 'reason');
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

  it('gives its issue and its label to the same failure of today, which has another cluster', async () => {
    const { store, clusterer } = await upgraded();
    const { evidence, ...log } = classify(FAILING_SPEC);
    const labelled = (clusterIds) =>
      store.incidents.sharing({ projectId: 101, iid: 99 }, { clusterIds, brokenProjectId: 102 }, 9);

    expect(await labelled([log.cluster])).toEqual([]);
    expect(await labelled(clusterer.idsOf(log))).toMatchObject([{ cause: 'infrastructure', labelledByPerson: true }]);
    const failure = { origin: 'log', testId: log.tests[0], reason: evidence.text, log, job: { name: 'rspec' } };
    expect(clusterer.knownIssuesOf(failure)).toMatchObject([{ issueUrl: ISSUE }]);
  });
});
