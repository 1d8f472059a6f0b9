import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { FAILING_SPEC } from '../../dist/demo/sample-logs.js';
import { Stage } from '../../dist/demo/stage.js';
import { openUnchanged } from '../../dist/store/inspect.js';
import { withFaults } from '../../test/support/faults.js';

export const here = (file) => fileURLToPath(new URL(file, import.meta.url));
export const POSTGRES = process.env.TEST_DATABASE_URL;

/** Returns the milliseconds that it took. */
export async function until(condition, limitSeconds = 120) {
  const start = performance.now();
  while (!(await condition())) {
    if (performance.now() - start > limitSeconds * 1000)
      throw new Error(`Not so after ${limitSeconds} s: ${condition}`);
    await sleep(10);
  }
  return performance.now() - start;
}

/** Starts a script that says where it listens. */
export async function startServer(args, options = {}) {
  const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let url;
  let said = '';
  child.stderr.on('data', (text) => {
    if (url) return;
    said += text;
    url = /Listening on (http:[\d/.:]+)/.exec(said)?.[1];
  });
  await until(() => url || child.exitCode !== null);
  if (!url) throw new Error(said);
  return { url, stop: (signal = 'SIGKILL') => Promise.all([exited, child.kill(signal)]) };
}

async function administer(statement) {
  const client = new pg.Client(POSTGRES);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Runs a measurement against the simulator, with the real `serve` on a new database. */
export async function withSite(measure, { settings = {}, variables = {} } = {}) {
  const stage = await Stage.create(0);
  withFaults(stage.gitlab);
  Object.defineProperty(stage.clock, 'now', { get: Date.now });
  stage.gitlab.limits.notesPerMinute = Number.POSITIVE_INFINITY;
  const cwd = mkdtempSync(path.join(tmpdir(), 'rca-load-'));
  // A scheduled sweep would fall into some runs and not into others.
  writeFileSync(
    path.join(cwd, 'rca-bot.yml'),
    JSON.stringify({ summary: { enabled: false }, sweepSchedule: '0 0 1 1 *', ...settings }),
  );
  const env = { ...stage.env, ...variables, RCA_NOTES_PER_MINUTE: '1000000', RCA_DASHBOARD_PASSWORD: 'bench-password' };
  const database = `rca_bench_${randomUUID().slice(0, 8)}`;
  if (POSTGRES) {
    await administer(`create database ${database}`);
    env.DATABASE_URL = Object.assign(new URL(POSTGRES), { pathname: database }).href;
  }

  const site = {
    stage,
    async start() {
      site.bot = await startServer([here('../../dist/cli/main.js'), 'serve'], { cwd, env });
      const events = { issues_events: true, note_events: true, pipeline_events: true, job_events: true };
      const settings = { url: `${site.bot.url}/webhook`, token: env.GITLAB_WEBHOOK_SECRET, ...events };
      for (const project of [stage.tracker, stage.project]) project.hooks = [{ id: 1, settings, deliveries: [] }];
    },
    breakMain: (jobs = [{ name: 'rspec', log: FAILING_SPEC }]) =>
      stage.openIncident(stage.gitlab.pipelines.run(stage.project, jobs)),
    /** As a team would. Every pipeline of a branch wakes the incidents that still wait on it. */
    mend(incidents) {
      for (const incident of incidents)
        stage.gitlab.tracker.label(incident, stage.oncall, 'master_broken::rca::code_change');
      stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec', status: 'success' }]);
    },
    thread: (incident) => until(() => incident.discussions.length > 0),
    /** The sum of the series that start so. */
    async metric(start) {
      const headers = { authorization: `Basic ${btoa(`:${env.RCA_DASHBOARD_PASSWORD}`)}` };
      const lines = (await (await fetch(`${site.bot.url}/metrics`, { headers })).text()).split('\n');
      return lines.filter((line) => line.startsWith(start)).reduce((sum, line) => sum + Number(line.split(' ')[1]), 0);
    },
    async withDatabase(use) {
      const db = await openUnchanged({ dataDir: path.join(cwd, 'data'), databaseUrl: env.DATABASE_URL });
      return use(db).finally(() => db.destroy());
    },
    async idle() {
      await stage.gitlab.webhooks.delivered();
      await until(async () => (await site.metric('rca_queue_depth')) === 0 || (await sleep(50)));
    },
  };
  try {
    await site.start();
    await site.idle();
    return await measure(site);
  } finally {
    await site.bot?.stop();
    await stage.close();
    rmSync(cwd, { recursive: true, force: true });
    if (POSTGRES) await administer(`drop database ${database} with (force)`);
  }
}

export function report(what, figure, target, met) {
  console.log(`${met ? 'met   ' : 'MISSED'} ${what}: ${figure} (target: ${target})`);
  if (!met) process.exitCode = 1;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
