import { execFile, spawn } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sqliteFile } from '../../src/store/database.js';
import { CLI } from '../support/cli.js';
import { PATIENCE } from '../support/deployment.js';
import { emptyStage, scratchDir } from '../support/stage.js';

/** Permissions bind root only in a process that has given up the right to override them. */
const BOUND = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

it('a SQLite file that loses its write permission fails /readyz and doctor, until it has it again', async () => {
  const stage = await emptyStage();
  const RCA_DATA_DIR = scratchDir();
  const options = { cwd: scratchDir(), env: { ...stage.env, RCA_DATA_DIR, PATH: process.env.PATH } };
  const [command, ...args] = [...BOUND, process.execPath, CLI];
  const server = spawn(command, [...args, 'serve'], options);
  onTestFinished(() => void server.kill('SIGKILL'));
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const url = await vi.waitFor(() => /Listening on ([^"]+)/.exec(log)[1], PATIENCE);
  const readiness = () => fetch(`${url}/readyz`).then(async (response) => [response.status, await response.json()]);

  chmodSync(sqliteFile(RCA_DATA_DIR), 0o444);
  expect(await readiness()).toEqual([503, { error: 'The database is read-only.' }]);
  await expect(promisify(execFile)(command, [...args, 'doctor'], options)).rejects.toMatchObject({
    stdout: expect.stringMatching(/failed +database .*rca-bot\.sqlite/),
  });

  chmodSync(sqliteFile(RCA_DATA_DIR), 0o644);
  expect(await readiness()).toEqual([200, { status: 'ok' }]);
});
