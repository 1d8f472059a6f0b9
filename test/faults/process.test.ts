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
