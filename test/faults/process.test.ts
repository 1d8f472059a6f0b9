import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import Libsql from 'libsql';
import { expect, it, vi } from 'vitest';
import { LEASE_MS } from '../../src/queue/queue.js';
import { onEachDatabase, storeAt } from '../support/databases.js';
import { deployment, PATIENCE } from '../support/deployment.js';
import { newPostgresDatabase, POSTGRES, query } from '../support/postgres.js';
import { breakMain, scratchDir } from '../support/stage.js';

const eventually = (check) => vi.waitFor(check, PATIENCE);
/** With this, no sweep can make up for a lost task. */
const NO_LISTING = { method: 'GET', path: /\/issues\?/, status: 400 };

async function stuckOnAnIncident(database) {
  const site = await deployment(database);
  const { stage } = site;
  const hang = { path: /\/issues\/1$/, status: 'hang', times: 1 };
  stage.gitlab.faults.push(NO_LISTING, hang);
  const replica = await site.serve();
  const incident = breakMain(stage);
  await eventually(() => expect([replica.deliveries, hang.times]).toEqual([['202', '202'], 0]));
  return { ...site, replica, incident };
}

function report(url: string, projectId: number, iid: number) {
  const body = JSON.stringify({ object_kind: 'issue', project: { id: projectId }, object_attributes: { iid } });
  const headers = { 'x-gitlab-token': 'simulated-webhook-secret' };
  return fetch(`${url}/webhook`, { method: 'POST', headers, body }).then(({ status }) => status);
}

onEachDatabase('the process', (newDatabase) => {
  it('acts on an acknowledged webhook after kill -9, once the lease has run out', async () => {
    const { stage, incident, serve, killAll, jump } = await stuckOnAnIncident(await newDatabase());
    await killAll();
    await jump(LEASE_MS);
    await serve();

    await eventually(() => expect(stage.said(incident)).toHaveLength(1));
  });

  it('hands a stuck task back on SIGTERM, as no failure, and exits cleanly', async () => {
    const database = await newDatabase();
    const { stage, replica } = await stuckOnAnIncident(database);
    replica.child.kill('SIGTERM');

    // It would give up with 1 at nine seconds.
    expect((await replica.done).code).toBe(0);
    const { queue } = await storeAt(database, () => stage.clock.now);
    expect(await queue.claim({ by: stage.clock.now, kinds: ['incident'] })).toMatchObject({ failures: 0 });
  });
});

/** The task thread does this when GitLab is asked for incident 1. */
function inTaskThread(action: string) {
  const script = path.join(scratchDir(), 'hook.mjs');
  writeFileSync(
    script,
    `import { subscribe } from 'node:diagnostics_channel';
    import { existsSync, writeFileSync } from 'node:fs';
    subscribe('undici:request:create', ({ request }) => { if (request.path.endsWith('/issues/1')) { ${action} } });`,
  );
  return { NODE_OPTIONS: `--import ${pathToFileURL(script)}` };
}

onEachDatabase('the listener', (newDatabase) => {
  it('stores webhooks and stays ready while a task computes', async () => {
    const [began, mayEnd] = ['began', 'may-end'].map((name) => path.join(scratchDir(), name));
    const { stage, serve } = await deployment(await newDatabase(), { at: Date.now() });
    stage.gitlab.faults.push(NO_LISTING);
    const { url } = await serve({
      env: inTaskThread(`writeFileSync('${began}', ''); while (!existsSync('${mayEnd}'));`),
    });
    const first = breakMain(stage);
    await eventually(() => expect(existsSync(began)).toBe(true));
    const second = breakMain(stage);
    await stage.gitlab.webhooks.delivered();

    expect({
      webhook: await report(url, stage.tracker.id, second.iid),
      ready: (await fetch(`${url}/readyz`)).status,
      said: stage.said(first),
    }).toEqual({ webhook: 202, ready: 200, said: [] });
    writeFileSync(mayEnd, '');
    await eventually(() => expect(stage.said(second)).toHaveLength(1));
  });

  it('exits with 1 and says why when the task thread crashes, and the next start does the work', async () => {
    const { stage, serve, jump } = await deployment(await newDatabase(), { at: Date.now() });
    stage.gitlab.faults.push(NO_LISTING);
    const { done } = await serve({ env: inTaskThread("setImmediate(() => { throw new Error('a bug'); });") });
    const incident = breakMain(stage);

    expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining('The task thread has ended: a bug') });
    await jump(LEASE_MS);
    await serve();
    await eventually(() => expect(stage.said(incident)).toHaveLength(1));
  });

  it("serves the dashboard, and both threads' metrics", async () => {
    const { stage, serve } = await deployment(await newDatabase());
    const { url } = await serve({ env: { RCA_DASHBOARD_PASSWORD: 'a-test-password' } });
    const incident = breakMain(stage);
    await eventually(() => expect(stage.said(incident)).toHaveLength(1));
    const headers = { authorization: `Basic ${btoa(':a-test-password')}` };
    const read = async (address) => (await fetch(url + address, { headers })).text();

    expect(await read('/incidents?period=7')).toContain('<h1');
    const metrics = await read('/metrics');
    for (const name of ['rca_webhooks_total{status="202"}', 'rca_gitlab_calls_total{', 'rca_database_up 1'])
      expect(metrics).toContain(name);
  });
});

it('prints in a dry run what a webhook would lead to, and posts nothing', async () => {
  const { stage, serve } = await deployment({});
  stage.gitlab.faults.push(NO_LISTING);
  const { output, child, done } = await serve({ args: ['--dry-run'] });
  const incident = breakMain(stage);
  await eventually(() => expect(output.stdout).toContain('Root Cause Analysis'));
  child.kill('SIGTERM');

  expect({ code: (await done).code, said: stage.said(incident) }).toEqual({ code: 0, said: [] });
});

it("answers 503 while another program holds SQLite's write lock, and commits what it acknowledges afterwards", async () => {
  const database = { RCA_DATA_DIR: scratchDir() };
  const { stage, serve } = await deployment(database);
  stage.gitlab.faults.push({ path: /./, status: 'hang' });
  const { url } = await serve();
  const other = new Libsql(`${database.RCA_DATA_DIR}/rca-bot.sqlite`);
  other.exec('pragma busy_timeout = 5000; begin immediate');
  const [ready, webhook] = await Promise.all([fetch(`${url}/readyz`), report(url, 1, 7)]);
  other.exec('rollback');

  expect({ ready: ready.status, webhook }).toEqual({ ready: 503, webhook: 503 });
  expect(await report(url, 1, 8)).toBe(202);
  expect(other.prepare("select key from tasks where kind = 'incident'").all()).toEqual([{ key: 'incident:1:8' }]);
  other.close();
});

it('answers 503 while the disk is full, and keeps every webhook that it acknowledged', async () => {
  const database = { RCA_DATA_DIR: scratchDir() };
  const { stage, serve, killAll } = await deployment(database);
  stage.gitlab.faults.push({ path: /./, status: 'hang' });
  const { url } = await serve({ maxFileBlocks: 2000 });

  const statuses = [];
  while (statuses.length < 2000 && !statuses.includes(503)) statuses.push(await report(url, 1, statuses.length + 1));
  expect(new Set(statuses)).toEqual(new Set([202, 503]));
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  await killAll();

  const store = await storeAt(database, () => stage.clock.now);
  expect(await store.totals.backlog()).toContainEqual(
    expect.objectContaining({ kind: 'incident', due: statuses.length - 1 }),
  );
  const file = new Libsql(`${database.RCA_DATA_DIR}/rca-bot.sqlite`);
  expect(file.prepare('pragma integrity_check').all()).toEqual([{ integrity_check: 'ok' }]);
  file.close();
});

it.skipIf(!POSTGRES)('is not ready while PostgreSQL is away, and goes on when it is back', async () => {
  const DATABASE_URL = await newPostgresDatabase();
  const name = new URL(DATABASE_URL).pathname.slice(1);
  const { stage, serve } = await deployment({ DATABASE_URL });
  const { url } = await serve();
  const readiness = async () => (await fetch(`${url}/readyz`)).status;
  await eventually(async () => expect(await readiness()).toBe(200));

  await query(POSTGRES, `alter database ${name} allow_connections false`);
  await eventually(async () => {
    await query(POSTGRES, `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
    expect([await readiness(), await report(url, stage.tracker.id, 99)]).toEqual([503, 503]);
  });

  await query(POSTGRES, `alter database ${name} allow_connections true`);
  await eventually(async () => expect(await readiness()).toBe(200));
  const incident = breakMain(stage);
  await eventually(() => expect(stage.said(incident)).toHaveLength(1));
});
