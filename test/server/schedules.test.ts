import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { configSchema } from '../../src/config/schema.js';
import { openStore } from '../../src/features/store.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { startSchedules } from '../../src/server/schedules.js';

/** Returns a function that sets the clock, lets the schedules look at it once, and says how many sweeps they queue. */
async function schedulesAt(start, settings = {}) {
  const store = await openStore({ dataDir: null, notesPerMinute: 50, now: Date.now });
  vi.useFakeTimers({ now: Date.parse(start), toFake: ['Date', 'setInterval', 'clearInterval'] });
  const enqueue = vi.spyOn(store.queue, 'enqueue');
  const config = configSchema.parse({ summary: { enabled: false }, ...settings });
  const stop = await startSchedules({ context: { config, store, log: console }, worker: { wake() {} } });
  onTestFinished(async () => {
    await stop();
    vi.useRealTimers();
    await store.close();
  });
  return async (step) => {
    enqueue.mockClear();
    vi.setSystemTime(Date.now() + step - 1000);
    await vi.advanceTimersByTimeAsync(1000);
    await store.ping();
    await new Promise((resolve) => setImmediate(resolve));
    return enqueue.mock.calls.length;
  };
}

async function sweepsIn(minutes, look) {
  let sweeps = 0;
  for (let minute = 0; minute < minutes; minute++) sweeps += await look(MINUTE);
  return sweeps;
}

describe('the schedules', () => {
  it('fire for a tick that comes late, and once', async () => {
    const look = await schedulesAt('2026-12-15T09:09:50Z');

    expect([await look(5000), await look(40_000), await look(1000)]).toEqual([0, 1, 0]);
  });

  it('go on after the clock has jumped ahead and back', async () => {
    const look = await schedulesAt('2026-12-15T09:01:30Z');

    expect([await look(30 * DAY), await look(-30 * DAY - HOUR), await sweepsIn(20, look)]).toEqual([1, 1, 2]);
  });

  it('go on through the hour that comes twice when summer time ends', async () => {
    const look = await schedulesAt('2026-10-25T00:41:30Z', { timezone: 'Europe/Berlin' });

    expect(await sweepsIn(40, look)).toBe(4);
  });
});
