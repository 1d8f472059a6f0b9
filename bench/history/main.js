// Usage: npm run bench:history -- [--long] [--cpu] [FAILURES]
// Measures the history and the dashboard on SQLite at a tenth of the size and at the whole, in one run.
// With --cpu it measures CPU time, for a machine that has other work.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { loadConfig } from '../../dist/config/load-config.js';
import { renderPage } from '../../dist/dashboard/render-page.js';
import { historyOf } from '../../dist/diagnosis/gather/symptom-history.js';
import { openStore } from '../../dist/features/store.js';
import { rankClusters } from '../../dist/history/cluster-reports.js';
import { Clusterer } from '../../dist/history/clusters/clusterer.js';
import { recordFailures } from '../../dist/history/records/record-failures.js';
import { peakMemoryFor } from './large-report.js';
import { breakOf, detailsOf, incidents, PROJECT, pipelines } from './synthetic.js';

const options = { long: { type: 'boolean' }, cpu: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const FAILURES = Number(positionals[0] ?? (values.long ? 1_000_000 : 100_000));
const NOW = Date.now();
const TEAMS = { payments: { projects: [], paths: [], jobs: ['rspec q', 'rspec r'] } };

function clockMs() {
  if (!values.cpu) return performance.now();
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function medianMs(work) {
  const times = [];
  for (let run = 0; run < 5; run++) {
    const start = clockMs();
    await work();
    times.push(clockMs() - start);
  }
  return times.sort((a, b) => a - b)[2];
}

async function saveBreak(store, { pipeline, attempts }) {
  const { span, record } = breakOf(pipeline, attempts, NOW);
  await store.redSpans.replace({ projectId: PROJECT.id, ref: 'main' }, [{ ...pipeline, triggered: {} }], [span]);
  await store.breaks.replace(PROJECT.id, 'main', [pipeline.id], [record]);
}

async function fill(store, failures, clusterer) {
  let ms = 0;
  let last;
  for (last of pipelines(failures, NOW)) {
    const start = clockMs();
    await store.pipelines.save(
      last.pipeline,
      recordFailures(last, () => null),
      clusterer,
    );
    ms += clockMs() - start;
    if (last.pipeline.onDefaultBranch) await saveBreak(store, last);
    // The database driver frees its memory between turns of the event loop.
    await new Promise(setImmediate);
  }
  for (const incident of incidents(failures / 50, NOW)) {
    const [ref, { breaks, followUps }] = [{ projectId: PROJECT.id, iid: incident.iid }, detailsOf(incident)];
    await store.incidents.save(PROJECT.id, incident, []);
    await store.incidentBreaks.save(ref, breaks);
    await store.followUps.save(ref, followUps);
    await new Promise(setImmediate);
  }
  return { ms, last };
}

async function measure(failures) {
  const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-bench-'));
  const store = await openStore({ dataDir, databaseUrl: null, notesPerMinute: 1, now: Date.now });
  try {
    const loaded = loadConfig({});
    loaded.config.teams = TEAMS;
    const clusterer = new Clusterer([], [], TEAMS);
    const sources = { ...loaded, store, now: () => NOW };
    const { ms, last } = await fill(store, failures, clusterer);

    const [{ job, failed, failures: failedTests }] = last.attempts;
    const { verdict } = failed;
    const symptom = {
      project: PROJECT,
      cluster: clusterer.byReason(verdict.reason).id,
      jobs: [{ id: job.id, pipelineId: last.pipeline.id }],
    };
    const inquiry = {
      clusterer,
      incident: { projectId: PROJECT.id, iid: failures },
      readers: 'members',
      failedAt: NOW,
    };
    const [largest] = await rankClusters(store, NOW, 20);
    const times = {
      ingest: ms,
      "a thread's history": await medianMs(() => historyOf(sources, symptom, inquiry)),
      ranking: await medianMs(() => rankClusters(store, NOW, 20)),
    };
    const pages = [
      ['overview'],
      ['incidents'],
      ['clusters'],
      ['clusters', { kind: 'test' }],
      ['clusters', { kind: 'category' }],
      ['flaky'],
      ['red'],
      ['breaks'],
      ['teams'],
      ['follow-ups'],
      ['follow-ups', { kind: 'missing' }],
      ['follow-ups', { kind: 'repeats' }],
      ['cluster', { id: largest.id }],
      ['cluster', { id: largest.id, kind: 'blocked' }],
      ['clusters', { kind: 'test', page: '999' }],
      ['breaks', { kind: 'began' }],
      ['break', { id: `${last.pipeline.id - 400}-0` }],
      ...['overview', 'clusters', 'breaks', 'teams', 'follow-ups'].map((page) => [page, { team: 'payments' }]),
      ['clusters', { q: `12:00:01 E   ${verdict.reason}` }, 'a line'],
      ['clusters', { q: failedTests[0].test.id }, 'a test'],
      ['clusters', { q: `${PROJECT.url}/-/jobs/${job.id}` }, 'a job'],
      ['clusters', { q: `${PROJECT.url}/-/pipelines/${last.pipeline.id}` }, 'a pipeline'],
      ['clusters', { q: 'should' }, 'a word of every test'],
    ];
    for (const [page, query = {}, searched] of pages) {
      const { id, ...view } = query;
      const name = searched ? `search for ${searched}` : `page ${page} ${new URLSearchParams(view)}`.trim();
      times[name] = await medianMs(async () => {
        const { status } = await renderPage(sources, page, query);
        if (status !== 200) throw new Error(`${name} answered ${status}`);
      });
    }
    return times;
  } finally {
    await store.close();
    rmSync(dataDir, { recursive: true });
  }
}

const [small, large] = [await measure(FAILURES / 10), await measure(FAILURES)];
console.log(
  `History: ${FAILURES / 10} and ${FAILURES} failures, with ${FAILURES / 500} and ${FAILURES / 50} incidents`,
);
console.table(
  Object.fromEntries(
    Object.keys(large).map((name) => [
      name,
      {
        'a tenth, ms': Math.round(small[name]),
        'the whole, ms': Math.round(large[name]),
        ratio: Number((large[name] / small[name]).toFixed(1)),
      },
    ]),
  ),
);
console.log(`Ingested ${Math.round(FAILURES / (large.ingest / 1000))} failures a second`);
for (const failing of values.long ? [2000, 20_000] : [2000])
  console.log(
    `A test report of 200,000 cases, ${failing} failing: ${Math.round(await peakMemoryFor(200_000, failing))} MB at the peak`,
  );
