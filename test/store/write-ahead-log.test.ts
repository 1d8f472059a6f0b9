import { statSync } from 'node:fs';
import { sql } from 'kysely';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readStorage } from '../../src/config/environment.js';
import { openDatabase, sqliteFile } from '../../src/store/database.js';
import { inTurn } from '../../src/store/in-turn.js';
import { scratchDir } from '../support/stage.js';

const MB = 2 ** 20;

async function withFullLog() {
  const dataDir = scratchDir();
  const db = await openDatabase(readStorage({ RCA_DATA_DIR: dataDir }));
  onTestFinished(() => db.destroy());
  const megabytes = () => ['', '-wal'].map((end) => Math.floor(statSync(sqliteFile(dataDir) + end).size / MB));
  const write = (bytes) =>
    inTurn(db, 'test', (turn) => sql`insert into filler values (zeroblob(${bytes}))`.execute(turn));
  await sql`create table filler (bytes blob)`.execute(db);

  await write(20 * MB);
  expect(megabytes()).toEqual([0, 20]);
  return { db, write, megabytes };
}

it('a full write-ahead log is copied into the database before the next transaction, and starts over', async () => {
  const { db, write, megabytes } = await withFullLog();
  await write(1);
  expect(megabytes()).toEqual([20, 16]);
  expect((await sql`select count(*) as count from filler`.execute(db)).rows).toEqual([{ count: 2 }]);
});

it('it starts over although a webhook is stored during the copy', async () => {
  const { db, write, megabytes } = await withFullLog();
  const writes = Promise.all([write(1), write(1)]);
  await vi.waitUntil(() => megabytes()[0] > 0, { interval: 1, timeout: 30_000 });
  await sql`insert into filler values ('webhook')`.execute(db);
  await writes;
  expect(megabytes()).toEqual([20, 16]);
});
