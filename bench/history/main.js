// Usage: npm run bench:history -- [--long] [--cpu] [--keep FOLDER] [--only PATTERN] [FAILURES]
// Measures the history and the dashboard on SQLite at a tenth of the size and at the whole, in one run.
//   --cpu    measures CPU time, for a machine that has other work
//   --keep   keeps the filled databases in this folder, and uses them again
//   --only   measures only the rows whose names match this regular expression
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { storedTimeline } from '../../dist/breaks/gather/timeline-reader.js';
import { breaksOf } from '../../dist/breaks/timeline/breaks.js';
import { loadConfig } from '../../dist/config/load-config.js';
import { renderPage } from '../../dist/dashboard/render-page.js';
import { historyOf } from '../../dist/diagnosis/gather/symptom-history.js';
import { openStore } from '../../dist/features/store.js';
import { rankClusters } from '../../dist/history/cluster-reports.js';
import { Clusterer } from '../../dist/history/clusters/clusterer.js';
import { loadTemplates } from '../../dist/markdown/templates.js';
import { fill } from './fill.js';
import { peakMemoryFor } from './large-report.js';
import { PROJECTS, TEAMS, VERSION } from './synthetic.js';

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
const options = { long: flag, cpu: flag, keep: text, only: text };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const FAILURES = Number(positionals[0] ?? (values.long ? 1_000_000 : 100_000));
const [PROJECT] = PROJECTS;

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

/** Gives the pipeline's record the id of a break on the timeline, so that its page has all its parts. */
async function breakBegunIn(sources, { projectId, ref, id: pipelineId }) {
  const { breaks } = sources.store;
  const { streaks } = await storedTimeline(sources, { projectId, ref });
  const [{ id }] = breaksOf(streaks.filter(({ first }) => first.pipeline.id === pipelineId));
  const [record] = await breaks.find('pipelineId', [pipelineId], {});
  await breaks.replace(projectId, ref, [pipelineId], [{ ...record, breakId: id }]);
  return id;
}

/** By the name of each row, what to time. */
async function casesOf(sources, clusterer, { pipeline, attempt }) {
  const { store, now } = sources;
  const { job, failed, failures } = attempt;
  const symptom = {
    project: PROJECT,
    cluster: clusterer.byReason(failed.verdict.reason).id,
    jobs: [{ id: job.id, pipelineId: pipeline.id }],
  };
  const incident = { projectId: PROJECT.id, iid: FAILURES };
  const largest = async (kind) => (await store.clusters.top([kind], { since: 0 }, 'jobs', 1))[0].id;
  const hundredthTest = async () => (await store.clusters.top(['test'], { since: 0 }, 'jobs', 100)).at(-1).id;
  const pages = [
    ...['overview', 'incidents', 'clusters', 'flaky', 'red', 'breaks', 'teams', 'follow-ups'].flatMap((page) => [
      [page],
      [page, { team: 'payments' }],
    ]),
    ['overview', { project: PROJECT.path }],
    ['clusters', { kind: 'test' }],
    ['clusters', { kind: 'test', team: 'payments' }],
    ['clusters', { kind: 'test', page: '60' }],
    ['clusters', { kind: 'test', page: '999' }],
    ['clusters', { kind: 'category' }],
    ['breaks', { kind: 'began' }],
    ['follow-ups', { kind: 'missing' }],
    ['follow-ups', { kind: 'repeats' }],
    ['quarantine'],
    ['cluster', { id: await largest('reason') }, 'page of the largest reason'],
    ['cluster', { id: await largest('reason'), kind: 'blocked' }, 'page of its merge requests'],
    ['cluster', { id: await largest('test') }, 'page of the largest test'],
    ['cluster', { id: await hundredthTest() }, 'page of the hundredth test'],
    ['cluster', { id: await largest('category') }, 'page of the largest category'],
    ['break', { id: await breakBegunIn(sources, pipeline) }, 'page of a break'],
    ...Object.entries({
      'a line': `12:00:01 E   ${failed.verdict.reason}`,
      'a test': failures[0].test.id,
      'a file': failures[0].file,
      'a job': `${PROJECT.url}/-/jobs/${job.id}`,
      'a pipeline': `${PROJECT.url}/-/pipelines/${pipeline.id}`,
      'a merge request': `${PROJECT.path}!100`,
      'a word of every test': 'should',
    }).map(([what, q]) => ['clusters', { q }, `search for ${what}`]),
  ];
  const pageCase = ([page, query = {}, name = `page ${page} ${new URLSearchParams(query)}`.trim()]) => [
    name,
    async () => {
      const { status } = await renderPage(sources, page, query);
      if (status !== 200) throw new Error(`${name} answered ${status}`);
    },
  ];
  return {
    "a thread's history": () =>
      historyOf(sources, symptom, { clusterer, incident, readers: 'members', failedAt: now() }),
    ranking: () => rankClusters(store, now(), 20),
    ...Object.fromEntries(pages.map(pageCase)),
  };
}

async function measure(folder, failures) {
  const dataDir = path.join(folder, String(failures));
  const note = path.join(dataDir, 'filled.json');
  const kept = existsSync(note) && JSON.parse(readFileSync(note, 'utf8'));
  // A fill that was interrupted.
  if (!kept) rmSync(dataDir, { recursive: true, force: true });
  const store = await openStore({ dataDir, databaseUrl: null, notesPerMinute: 1, now: Date.now });
  try {
    const clusterer = new Clusterer([], [], TEAMS);
    const filled = kept || (await fill({ store, now: Date.now() }, clusterer, failures, clockMs));
    writeFileSync(note, JSON.stringify(filled));

    const loaded = loadConfig({});
    loaded.config.teams = TEAMS;
    // No log is kept, so a break's page has no excerpt.
    const logs = { recall: async () => null };
    const sources = { ...loaded, store, logs, version: VERSION, templates: loadTemplates(null), now: () => filled.now };
    const times = { ingest: filled.ingestMs };
    for (const [name, work] of Object.entries(await casesOf(sources, clusterer, filled.last)))
      if (name.match(values.only ?? '')) times[name] = await medianMs(work);
    return times;
  } finally {
    await store.close();
  }
}

const folder = values.keep ?? mkdtempSync(path.join(tmpdir(), 'rca-bench-'));
try {
  const [small, large] = [await measure(folder, FAILURES / 10), await measure(folder, FAILURES)];
  const rowOf = (name) => ({
    'a tenth, ms': Math.round(small[name]),
    'the whole, ms': Math.round(large[name]),
    ratio: Number((large[name] / small[name]).toFixed(1)),
  });
  console.log(
    `History: ${FAILURES / 10} and ${FAILURES} failures, with ${FAILURES / 500} and ${FAILURES / 50} incidents`,
  );
  console.table(Object.fromEntries(Object.keys(large).map((name) => [name, rowOf(name)])));
  console.log(`Ingested ${Math.round(FAILURES / (large.ingest / 1000))} failures a second`);
} finally {
  if (!values.keep) rmSync(folder, { recursive: true });
}
for (const failing of values.only ? [] : values.long ? [2000, 20_000] : [2000])
  console.log(
    `A test report of 200,000 cases, ${failing} failing: ${Math.round(await peakMemoryFor(200_000, failing))} MB at the peak`,
  );
