import { expect, it, vi } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';
import { LEASE_MS } from '../../src/queue/queue.js';
import { Worker } from '../../src/queue/worker.js';
import { Counters } from '../../src/telemetry/counters.js';
import { createLogger } from '../../src/telemetry/logger.js';
import { ciProject, TOKEN } from '../support/ci-project.js';
import { onEachDatabase, storeAt } from '../support/databases.js';
import { ageLeases } from '../support/postgres.js';
import { scratchDir } from '../support/stage.js';

const log = createLogger([], { write() {} });

onEachDatabase('a worker', (newDatabase) => {
  it('that has lost its lease writes nothing more', async () => {
    const { gitlab, project } = await ciProject();
    const { issues } = connectGitLab({ url: gitlab.url, token: TOKEN });
    const create = (title) => issues.create(project.id, { title, description: '', labels: [] });
    const env = await newDatabase();
    const [store, rival] = [await storeAt(env, () => 1000), await storeAt(env, () => 1000 + LEASE_MS)];
    async function stallingTask() {
      await create('before');
      if (env.DATABASE_URL) await ageLeases(env.DATABASE_URL, LEASE_MS);
      await rival.queue.finish(await rival.queue.claim({ by: 1000, kinds: ['sweep'] }), null);
      await create('after');
      return {};
    }
    await store.queue.enqueue({ kind: 'sweep' }, 'prompt');
    const worker = new Worker({ store, log, now: () => 1000 }, stallingTask, new Counters());

    expect(await worker.drain(['sweep'])).toEqual([]);
    expect(project.issues.map(({ title }) => title)).toEqual(['before']);
  });
});

it('does not start a task twice whose lease ran out during a long computation', async () => {
  const clock = { now: 1000 };
  const now = () => clock.now;
  const store = await storeAt({ RCA_DATA_DIR: scratchDir() }, now);
  const started = [];
  async function task({ kind }) {
    started.push(kind);
    if (started.length > 1) return {};
    clock.now += 2 * LEASE_MS;
    await vi.waitUntil(() => started.length > 1, { timeout: 50_000 });
    return {};
  }
  await store.queue.enqueue({ kind: 'sweep' }, 'prompt');
  await store.queue.enqueue({ kind: 'upkeep' }, 'background');
  await new Worker({ store, log, now }, task, new Counters()).drain(['sweep', 'upkeep']);

  expect(started).toEqual(['sweep', 'upkeep']);
});
