import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readStorage } from '../../src/config/environment.js';
import { packageFile } from '../../src/config/package-files.js';
import { TASK_KINDS } from '../../src/model/task.js';
import { openDatabase } from '../../src/store/database.js';
import { runCli } from '../support/cli.js';
import { storeAt } from '../support/databases.js';
import { folderWith } from '../support/files.js';
import { newPostgresDatabase, POSTGRES } from '../support/postgres.js';

const FIXTURES = packageFile('test/fixtures/databases');
const WEDNESDAY = Date.parse('2026-12-16T09:00:00Z');

/** Every row of every table, read without migrating. */
async function contents(env, tables?: string[]) {
  const db = await openDatabase(readStorage(env), async () => {});
  const rows = {};
  for (const name of tables ?? (await db.introspection.getTables()).flatMap((each) => (each.isView ? [] : each.name))) {
    const all = await db.selectFrom(name).selectAll().execute();
    rows[name] = all.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  }
  await db.destroy();
  return rows;
}

async function expectTheStoredHistory(env) {
  const store = await storeAt(env, () => WEDNESDAY);
  const failures = [];
  for await (const chunk of store.failures.since(0)) failures.push(...chunk);
  expect(failures.map(({ failure }) => failure.job.name)).toEqual(['rspec', 'build']);
  expect(JSON.stringify(failures[0])).toContain('expected a name, got nil');
  expect(await store.totals.failedJobsByCategory()).toContainEqual({ name: 'disk_full', count: 1 });
  expect(await store.totals.incidentsByCause()).toContainEqual({ name: 'infrastructure', count: 1 });
  expect(await store.knownIssues.all()).toMatchObject([{ issueUrl: 'https://example.com/issues/88' }]);
  expect(await store.problems.all()).toMatchObject([{ message: 'Issue #9 was deleted.' }]);
  // The reminder that was waiting is still due.
  expect((await store.queue.claim({ by: WEDNESDAY, kinds: TASK_KINDS })).task).toMatchObject({ iid: 2 });
}

describe.each(readdirSync(FIXTURES))('the kept database %s', (name) => {
  const unpacked = () => ({
    RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': gunzipSync(readFileSync(path.join(FIXTURES, name))) }),
  });

  it('opens with every row that it had', async () => {
    const env = unpacked();
    const before = await contents(env);
    expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);
    await storeAt(env);

    expect(await contents(env, Object.keys(before))).toMatchObject(before);
    await expectTheStoredHistory(env);
  });

  it.skipIf(!POSTGRES)('moves into PostgreSQL whole, and not a second time', async () => {
    const source = unpacked();
    const env = { ...source, DATABASE_URL: await newPostgresDatabase() };
    const move = () => runCli(['move-to-postgres'], { env });
    expect(await move()).toMatchObject({ code: 0, stdout: expect.stringContaining('pipelines: 3 rows') });
    expect(await move()).toMatchObject({ code: 2, stderr: expect.stringContaining('already has rows') });

    const rows = await contents(source);
    expect(await contents(env, Object.keys(rows))).toEqual(rows);
    await expectTheStoredHistory(env);
  });
});
