import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { vi } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { startCli } from './cli.js';
import { ageLeases } from './postgres.js';
import { emptyStage, scratchDir, TUESDAY } from './stage.js';

/** Long enough for a busy machine. No test passes or fails by being quick. */
export const PATIENCE = { timeout: 50_000, interval: 50 };

/** Real `rca-bot` processes on one database, against the simulator, on a running clock that can jump. */
export async function deployment(database, { at = TUESDAY, settings = {} } = {}) {
  const stage = await emptyStage();
  let shift = at - Date.now();
  Object.defineProperty(stage.clock, 'now', { get: () => Date.now() + shift });
  const cwd = scratchDir();
  writeFileSync(path.join(cwd, 'rca-bot.yml'), JSON.stringify({ summary: { enabled: false }, ...settings }));
  const running = new Set();

  function start(args, options = {}) {
    const clock = `--import ${pathToFileURL(packageFile('test/support/shifted-clock.js'))}`;
    const NODE_OPTIONS = `${clock} ${options.env?.NODE_OPTIONS ?? ''}`;
    const env = { ...stage.env, ...database, CLOCK_SHIFT_MS: String(shift), ...options.env, NODE_OPTIONS };
    const started = startCli(args, { ...options, env, cwd });
    running.add(started);
    started.done.then(() => running.delete(started));
    return started;
  }

  /** Starts a replica, which the hooks call for as long as it lives. */
  async function serve({ args = [], ...options } = {}) {
    const started = start(['serve', ...args], options);
    const url = await vi.waitFor(() => {
      const [, found] = /Listening on ([^"]+)/.exec(started.output.stderr) ?? [];
      if (!found) throw new Error(`It is not listening. ${started.output.stderr}`);
      return found;
    }, PATIENCE);
    const events = { issues_events: true, note_events: true, pipeline_events: true };
    const settings = { url: `${url}/webhook`, token: stage.env.GITLAB_WEBHOOK_SECRET, ...events };
    const hook = { id: stage.gitlab.world.nextId(), settings, deliveries: [] };
    for (const project of [stage.tracker, stage.project]) project.hooks.push(hook);
    // Another test may get the port next.
    started.child.once('exit', () => Object.assign(settings, { url: '' }));
    return { ...started, url, deliveries: hook.deliveries };
  }

  async function killAll() {
    for (const { child } of running) child.kill('SIGKILL');
    await Promise.all([...running].map(({ done }) => done));
    for (const project of [stage.tracker, stage.project]) project.hooks.length = 0;
  }

  /** Only while nothing runs. */
  async function jump(ms: number) {
    shift += ms;
    if (!database.DATABASE_URL) return;
    await ageLeases(database.DATABASE_URL, ms).catch((error) => {
      // Undefined table: the processes were killed before they had made it.
      if (error.code !== '42P01') throw error;
    });
  }

  return { stage, start, serve, killAll, jump };
}
