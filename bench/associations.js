// Usage: node bench/associations.js RELEASE [--logs FOLDER] [--to CHECKOUT] [--erased]
// RELEASE, a built checkout, records one failed job for each log, and each of its reason clusters is linked to an issue.
// Then this checkout takes over its database, and every job fails again. How many have lost their issue?
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { loadRecordings } from '../test/recordings/recordings.js';

const START = Date.parse('2026-12-15T09:00:00Z');
const HOUR = 3_600_000;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { logs: { type: 'string' }, to: { type: 'string', default: '.' }, erased: { type: 'boolean' } },
});
const jobs = values.logs
  ? readdirSync(values.logs, { recursive: true })
      .filter((file) => file.endsWith('.log'))
      .map((file) => ({ name: file, log: readFileSync(path.join(values.logs, file), 'utf8') }))
  : loadRecordings().map(({ name, trace }) => ({ name, log: trace }));
const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-associations-'));

/** The simulators of all releases give these pipelines the same ids. */
async function stageOf(checkout) {
  const built = (file) => import(pathToFileURL(path.resolve(checkout, 'dist', file)));
  const stage = await (await built('demo/stage.js')).Stage.create(START);
  const config = (await built('config/schema.js')).configSchema.parse({ summary: { enabled: false } });
  const failAll = () => jobs.map((job) => stage.gitlab.pipelines.run(stage.project, [job], { ref: 'topic' }));
  const start = async () => {
    await stage.startBot({ config, env: { RCA_DATA_DIR: dataDir } });
    await stage.sweep();
    return stage.running.app.context.store;
  };
  return { stage, failAll, start, first: failAll() };
}

async function pipelinesOf(store, cluster) {
  return (await store.clusters.occurrences(cluster, { since: 0 }, 1e6)).map(({ pipelineId }) => pipelineId);
}

const before = await stageOf(positionals[0]);
const oldStore = await before.start();
const associations = [];
for (const [index, { id, rule }] of (await oldStore.clusters.top(['reason'], { since: 0 }, 'jobs', 1e6)).entries()) {
  await oldStore.knownIssues.save({
    id: `rule/${index}`,
    rule,
    issueUrl: `https://gitlab.example.com/a/b/-/issues/${index}`,
  });
  associations.push({ id: `rule/${index}`, pipelines: await pipelinesOf(oldStore, id) });
}
await before.stage.sweep();
await before.stage.close();

const after = await stageOf(values.to);
if (values.erased) for (const pipeline of after.first) pipeline.jobs[0].erased = true;
after.stage.clock.now += HOUR;
const again = after.failAll();
const store = await after.start();
const linked = new Set();
const unlinked = new Set();
for (const { id, pipelines } of associations) {
  const matched = await pipelinesOf(store, id);
  for (const index of pipelines.map((pipelineId) => after.first.findIndex((each) => each.id === pipelineId))) {
    linked.add(jobs[index].name);
    if (!matched.includes(again[index].id)) unlinked.add(jobs[index].name);
  }
}
await after.stage.close();
rmSync(dataDir, { recursive: true });
console.log([...unlinked].join('\n'));
console.log(
  `${unlinked.size} of ${linked.size} linked jobs came unlinked (${((100 * unlinked.size) / linked.size).toFixed(1)}%)`,
);
