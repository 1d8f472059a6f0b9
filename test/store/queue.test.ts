import { describe, expect, it, onTestFinished } from 'vitest';
import { LEASE_MS } from '../../src/store/queue.js';
import { openStore } from '../../src/store/store.js';
import { scratchDir } from '../support/stage.js';

const incident = (iid) => ({ kind: 'incident', projectId: 1, iid });

/** Two connections to one database, as two processes would have. */
async function twoQueues() {
  const clock = { now: 1000 };
  const options = { dataDir: scratchDir(), notesPerMinute: 1, now: () => clock.now };
  const stores = [await openStore(options), await openStore(options)];
  onTestFinished(() => Promise.all(stores.map((store) => store.close())));
  const claim = (queue) => queue.claim({ by: clock.now, kinds: ['incident'] });
  return { clock, claim, one: stores[0].queue, other: stores[1].queue };
}

describe('the queue', () => {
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
    const { clock, claim, one, other } = await twoQueues();
    await one.enqueue(incident(1), 'prompt');
    const lost = await claim(one);
    clock.now += LEASE_MS - 1;
    await one.extend(lost);
    clock.now += LEASE_MS - 1;
    expect(await claim(other)).toBeNull();

    clock.now += 1;
    expect((await claim(other)).task).toEqual(incident(1));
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

  it("puts what a webhook reports before a sweep's finds", async () => {
    const { clock, claim, one } = await twoQueues();
    await one.enqueue(incident(1), 'routine');
    clock.now++;
    await one.enqueue(incident(2), 'prompt');

    expect((await claim(one)).task).toEqual(incident(2));
  });
});
