import { expect, it } from 'vitest';
import { LEASE_MS } from '../../src/queue/queue.js';
import { onEachDatabase, storeAt } from '../support/databases.js';
import { ageLeases, newPostgresDatabase, POSTGRES } from '../support/postgres.js';

const incident = (iid) => ({ kind: 'incident', projectId: 1, iid });

onEachDatabase('the queue', (newDatabase) => {
  async function twoQueues() {
    const clock = { now: 1000 };
    const env = await newDatabase();
    const [one, other] = [await storeAt(env, () => clock.now), await storeAt(env, () => clock.now)].map(
      ({ queue }) => queue,
    );
    const claim = (queue, kinds = ['incident']) => queue.claim({ by: clock.now, kinds });
    return { env, clock, claim, one, other };
  }

  it('gives a task to one worker at a time, and reruns it once for the events that came meanwhile', async () => {
    const { claim, one, other } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    const lease = await claim(one);
    await other.enqueue(incident(1), 'prompt');
    await other.enqueue(incident(1), 'prompt');
    expect(await claim(other)).toBeNull();

    await one.finish(lease, null);
    const rerun = await claim(other);
    expect(rerun.task).toEqual(incident(1));
    await other.finish(rerun, null);
    expect(await claim(one)).toBeNull();
  });

  it("takes a silent worker's task away, and ignores what that worker says later", async () => {
    const { env, clock, claim, one, other } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    const lost = await claim(one);
    // PostgreSQL's clock runs on meanwhile, so the test stays well short of the lease's end there.
    const nearly = env.DATABASE_URL ? LEASE_MS / 2 : LEASE_MS - 1;
    const pass = async (ms) => {
      clock.now += ms;
      if (env.DATABASE_URL) await ageLeases(env.DATABASE_URL, ms);
    };
    await pass(nearly);
    await one.extend(lost);
    await pass(nearly);
    expect(await claim(other)).toBeNull();

    await pass(LEASE_MS - nearly);
    expect((await claim(other))?.task).toEqual(incident(1));
    await one.finish(lost, null);
    expect(await one.hasDue({ by: clock.now, kinds: ['incident'] })).toBe(true);
  });

  it('remembers when to look again, and an event brings that forward', async () => {
    const { claim, one } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    await one.finish(await claim(one), 9000);
    expect(await claim(one)).toBeNull();
    expect(await one.hasDue({ by: 9000, kinds: ['incident'] })).toBe(true);

    await one.enqueue(incident(1), 'routine');
    expect((await claim(one)).task).toEqual(incident(1));
  });

  it('gives each of many tasks to just one of the workers that ask at once', async () => {
    const { claim, one, other } = await twoQueues();
    const iids = Array.from({ length: 40 }, (_, index) => index);
    await Promise.all(iids.flatMap((iid) => [one, other].map((queue) => queue.enqueue(incident(iid), 'prompt'))));

    const claimed = [];
    await Promise.all(
      [one, other, one, other].map(async (queue) => {
        for (let lease = await claim(queue); lease; lease = await claim(queue)) claimed.push(lease.task.iid);
      }),
    );
    expect(claimed.sort((a, b) => a - b)).toEqual(iids);
  });

  it('puts a rerun behind what was already waiting', async () => {
    const { clock, claim, one } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    const lease = await claim(one);
    for (const iid of [2, 1]) {
      clock.now++;
      await one.enqueue(incident(iid), 'prompt');
    }
    await one.finish(lease, null);

    expect([(await claim(one)).task, (await claim(one)).task]).toEqual([incident(2), incident(1)]);
  });

  it('gives out only the kinds that are asked for', async () => {
    const { claim, one } = await twoQueues();
    await one.enqueue({ kind: 'sweep' }, 'prompt');

    expect(await claim(one)).toBeNull();
    expect((await claim(one, ['sweep'])).task).toEqual({ kind: 'sweep' });
  });

  it('holds a failed task back, with its count, until it is retried', async () => {
    const { claim, one, other } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    await one.release(await claim(one), 9000, 3);
    expect(await claim(other)).toBeNull();

    await other.retryFailed();
    expect(await claim(other)).toMatchObject({ task: incident(1), failures: 3 });
  });

  it("puts what a webhook reports before a sweep's finds", async () => {
    const { clock, claim, one } = await twoQueues();
    await one.enqueue(incident(1), 'routine');
    clock.now++;
    await one.enqueue(incident(2), 'prompt');

    expect((await claim(one)).task).toEqual(incident(2));
  });
});

it.skipIf(!POSTGRES)("keeps a lease on PostgreSQL, however far apart the replicas' clocks are", async () => {
  const env = { DATABASE_URL: await newPostgresDatabase() };
  const [behind, ahead] = [await storeAt(env, () => 0), await storeAt(env, () => Date.now() + 100 * LEASE_MS)];
  const due = { by: 0, kinds: ['incident'] };
  await behind.queue.enqueue(incident(1), 'prompt');

  expect(await behind.queue.claim(due)).not.toBeNull();
  expect(await ahead.queue.claim(due)).toBeNull();
});
