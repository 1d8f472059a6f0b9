import { expect, it } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';
import { LEASE_MS } from '../../src/queue/queue.js';
import { TaskThrottle } from '../../src/queue/task-throttle.js';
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
    const worker = new Worker({ store, log, now: () => 1000 }, stallingTask, new Counters(), new TaskThrottle());

    expect(await worker.drain(['sweep'])).toEqual([]);
    expect(project.issues.map(({ title }) => title)).toEqual(['before']);
  });
});

it('a one-off command downloads at full speed', async () => {
  const [store, throttle] = [await storeAt({ RCA_DATA_DIR: scratchDir() }), new TaskThrottle(() => 0)];
  const pauses = [throttle.pauseAfter(25_000_000)];
  async function download() {
    pauses.push(throttle.pauseAfter(25_000_000));
    return {};
  }
  await store.queue.enqueue({ kind: 'sweep' }, 'prompt');
  await new Worker({ store, log, now: Date.now }, download, new Counters(), throttle).drain(['sweep']);

  expect(pauses).toEqual([1000, 0]);
});
