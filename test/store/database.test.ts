import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { readStorage } from '../../src/config/environment.js';
import { MINUTE, SECOND } from '../../src/model/time.js';
import { openDatabase, sqliteFile } from '../../src/store/database.js';
import { runCli } from '../support/cli.js';
import { onEachDatabase, storeAt } from '../support/databases.js';

onEachDatabase('a shared database', (newDatabase) => {
  const twoStores = async (env, now = Date.now) => [await storeAt(env, now), await storeAt(env, now)];

  it('is set up once by processes that start together', async () => {
    const env = await newDatabase();
    const results = await Promise.all([1, 2, 3].map(() => runCli(['clusters'], { env })));

    expect(results.filter(({ code }) => code !== 0)).toEqual([]);
  });

  it('gives all processes one note budget', async () => {
    let now = 1000;
    const stores = await twoStores({ ...(await newDatabase()), RCA_NOTES_PER_MINUTE: '5' }, () => now);
    const answers = [];
    // SQLite's driver blocks the thread, so within one process only one connection can ask at a time.
    for (const store of stores) answers.push(...(await Promise.all([1, 2, 3, 4].map(() => store.noteBudget.take()))));

    const renewal = now + MINUTE + SECOND;
    expect(answers.toSorted()).toEqual([renewal, renewal, renewal, null, null, null, null, null]);
    now = renewal;
    expect(await stores[1].noteBudget.take()).toBeNull();
  });

  it('lets one process have each scheduled time', async () => {
    const stores = await twoStores(await newDatabase());
    for (const [time, winners] of [
      [9000, 1],
      [10_000, 1],
      [9000, 0],
    ]) {
      const won = await Promise.all(stores.map(({ checkpoints }) => checkpoints.advance('schedule', time)));
      expect(won.filter(Boolean)).toHaveLength(winners);
    }
  });

  it('keeps the text after a NUL', async () => {
    const { knownIssues } = await storeAt(await newDatabase());
    await knownIssues.save({ id: 'a', rule: 'before\0after', issueUrl: 'https://example.com/1' });

    expect(await knownIssues.all()).toMatchObject([{ rule: 'before\ufffdafter' }]);
  });

  it('is refused, untouched, if a newer release wrote it', async () => {
    const env = await newDatabase();
    const db = await openDatabase(readStorage(env));
    await sql`insert into kysely_migration values ('9999-future', '2099-01-01T00:00:00.000Z')`.execute(db);
    if (env.RCA_DATA_DIR) await sql`pragma wal_checkpoint(truncate)`.execute(db);
    const state = async () =>
      env.RCA_DATA_DIR
        ? readFileSync(sqliteFile(env.RCA_DATA_DIR), 'base64')
        : [await db.introspection.getSchemas(), await db.introspection.getTables()];
    const before = await state();
    const { code, stderr } = await runCli(['clusters'], { env });

    expect([code, await state()]).toEqual([2, before]);
    expect(stderr).toContain('written by a newer release of rca-bot (migration 9999-future)');
    await db.destroy();
  });
});

describe('DATABASE_URL', () => {
  it.each([
    ['postgres://rca:hunter2@127.0.0.1:PORT/rca', /cannot use the database 127.0.0.1:\d+\/rca: \w+/],
    ['postgres://rca:1/hunter2@127.0.0.1:PORT/rca', /percent-encoded/],
    ['mysql://rca:hunter2@127.0.0.1:PORT/rca', /expected a URL such as postgres:/],
  ])('%s is refused with the cause and without the password', async (url, cause) => {
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const env = { DATABASE_URL: url.replace('PORT', String(server.address().port)) };
    const { code, stderr } = await runCli(['clusters'], { env }).finally(() => server.close());

    expect(code).toBe(2);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toContain('hunter2');
  });
});
