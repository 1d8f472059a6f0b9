import { once } from 'node:events';
import { closeSync, copyFileSync, openSync, writeSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { Kysely, sql } from 'kysely';
import Libsql from 'libsql';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sqliteFile } from '../../src/store/database.js';
import { postgresDialect } from '../../src/store/postgres.js';
import { runCli } from '../support/cli.js';
import { storeAt } from '../support/databases.js';
import { newPostgresDatabase, POSTGRES } from '../support/postgres.js';
import { emptyStage, scratchDir, startBot } from '../support/stage.js';

/** A sound database, with some bytes overwritten at the place that `where` picks. */
async function damaged(where, bytes) {
  const [sound, RCA_DATA_DIR] = [scratchDir(), scratchDir()];
  await storeAt({ RCA_DATA_DIR: sound });
  const database = new Libsql(sqliteFile(sound));
  database.exec('pragma wal_checkpoint(truncate)');
  const [{ rootpage }] = database.prepare("select rootpage from sqlite_master where name = 'test_sets'").all();
  database.close();
  copyFileSync(sqliteFile(sound), sqliteFile(RCA_DATA_DIR));
  const file = openSync(sqliteFile(RCA_DATA_DIR), 'r+');
  writeSync(file, bytes, 0, bytes.length, where((rootpage - 1) * 4096));
  closeSync(file);
  return { RCA_DATA_DIR };
}

describe("SQLite's file", () => {
  it('fails the readiness check and doctor if a page that few queries touch is corrupt', async () => {
    const env = await damaged((page) => page, Buffer.alloc(4096, 0xff));
    const stage = await emptyStage();
    await startBot(stage, { history: { enabled: false } }, env);
    const ready = await fetch(`${stage.running.server.url}/readyz`);

    expect([ready.status, await ready.json()]).toEqual([503, { error: 'The database is corrupt.' }]);
    expect((await runCli(['doctor'], { env: { ...stage.env, ...env } })).stdout).toMatch(
      /failed +database .*rca-bot\.sqlite: .*(corrupt|malformed)/,
    );
  });

  it('fails doctor if it is read-only', async () => {
    // Permissions do not bind root. A write version above 2, in the header, binds everybody.
    const env = await damaged(() => 18, Buffer.from([3]));
    const stage = await emptyStage();

    expect((await runCli(['doctor'], { env: { ...stage.env, ...env } })).stdout).toMatch(
      /failed +database .*rca-bot\.sqlite: .*readonly/,
    );
  });
});

describe.skipIf(!POSTGRES)('PostgreSQL', () => {
  it('is given up when it falls silent, is waited for while it works, and is found again', async () => {
    const url = new URL(await newPostgresDatabase());
    const target = { host: url.hostname, port: Number(url.port) };
    const sockets = [];
    const relay = createServer((socket) => {
      const onward = connect(target);
      for (const end of [socket, onward]) sockets.push(end.on('error', () => {}));
      socket.pipe(onward).pipe(socket);
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    url.host = `127.0.0.1:${relay.address().port}`;
    const db = new Kysely({ dialect: postgresDialect(url.href, 2000) });
    onTestFinished(async () => {
      await db.destroy();
      for (const socket of sockets) socket.destroy();
      relay.close();
    });

    await sql`select pg_sleep(3)`.execute(db);
    for (const socket of sockets) socket.unpipe();
    await expect(sql`select 1`.execute(db)).rejects.toThrow('no answer within 2 s');
    expect((await sql`select 1 as one`.execute(db)).rows).toEqual([{ one: 1 }]);
  });
});
