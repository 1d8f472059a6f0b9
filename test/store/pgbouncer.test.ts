import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { sql } from 'kysely';
import pg from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { listen } from '../../src/server/listen.js';
import { openDatabase } from '../../src/store/database.js';
import { runCli } from '../support/cli.js';
import { PATIENCE } from '../support/deployment.js';
import { folderWith } from '../support/files.js';
import { newPostgresDatabase, POSTGRES, query } from '../support/postgres.js';
import { incidentWithThread, runningStage } from '../support/stage.js';

/** Where Debian puts it. */
const PGBOUNCER = '/usr/sbin/pgbouncer';

/** A new database behind a PgBouncer that is told only where to listen and whom to let in. */
async function pooledDatabase() {
  const url = new URL(await newPostgresDatabase());
  const spare = await listen(() => {}, '127.0.0.1', 0);
  const { port } = new URL(spare.url);
  await spare.close();
  const cwd = folderWith({
    'users.txt': `"${url.username}" "${url.password}"\n`,
    'pgbouncer.ini': [
      '[databases]',
      `* = host=${url.hostname} port=${url.port || 5432}`,
      '[pgbouncer]',
      'listen_addr = 127.0.0.1',
      `listen_port = ${port}`,
      'unix_socket_dir =',
      'auth_type = trust',
      'auth_file = users.txt',
    ].join('\n'),
  });
  // It refuses to run as root.
  chmodSync(cwd, 0o755);
  const user = process.getuid() === 0 ? ['-u', 'nobody'] : [];
  const bouncer = spawn(PGBOUNCER, [...user, path.join(cwd, 'pgbouncer.ini')], { cwd, stdio: 'ignore' });
  const exited = once(bouncer, 'exit');
  onTestFinished(async () => {
    bouncer.kill('SIGKILL');
    await exited;
  });
  url.host = `127.0.0.1:${port}`;
  await vi.waitFor(() => query(url.href, 'select 1'), PATIENCE);
  return url.href;
}

describe.skipIf(!POSTGRES || !existsSync(PGBOUNCER))('a default PgBouncer', () => {
  it('carries the migrations, a thread and `doctor`', async () => {
    const DATABASE_URL = await pooledDatabase();
    const stage = await runningStage({}, { DATABASE_URL });
    const incident = await incidentWithThread(stage);

    expect(stage.said(incident)).toEqual([expect.stringContaining('Root Cause Analysis')]);
    expect((await runCli(['doctor'], { env: { ...stage.env, DATABASE_URL } })).stdout).toMatch(
      /ok +database .*answers/,
    );
  });

  it('refuses the limit on idle transactions at start-up, and the bot has it all the same', async () => {
    const databaseUrl = await pooledDatabase();
    const client = new pg.Client({ connectionString: databaseUrl, idle_in_transaction_session_timeout: 60_000 });
    await expect(client.connect()).rejects.toThrow('unsupported startup parameter');

    const db = await openDatabase({ dataDir: null, databaseUrl });
    onTestFinished(() => db.destroy());
    expect((await sql`show idle_in_transaction_session_timeout`.execute(db)).rows).toEqual([
      { idle_in_transaction_session_timeout: '1min' },
    ]);
  });
});
