import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SimulatedGitLab } from '../../src/simulator/simulated-gitlab.js';

/** The same seed gives the same choices. How the processes interleave is still up to the machine. */
export function dice(seed: number) {
  let rolls = 0;
  const below = (limit: number) => createHash('sha256').update(`${seed} ${rolls++}`).digest().readUInt32BE() % limit;
  return { below, pick: <Item>(items: Item[]): Item => items[below(items.length)] };
}

const READ_PATHS = [/./, /\/issues\?/, /\/issues\/\d+$/, /\/discussions/, /\/pipelines/, /\/jobs/, /\/trace/];
const FAILURES = [429, 500, 502, 503, 'hang', 'reset', 'cut', 'stall'] as const;

/** Makes GitLab misbehave. Returns how to calm it, which waits for what is still to land. */
export function storm(gitlab: SimulatedGitLab, { below, pick }: ReturnType<typeof dice>) {
  const landings: Promise<unknown>[] = [];
  const landsWhen = () => {
    const landing = sleep(200 + below(2000));
    landings.push(landing);
    return landing;
  };
  const headers = { 'retry-after': '1' };

  gitlab.latencyMs = pick([0, 5, 30]);
  gitlab.strippedHeaders = pick([[], ['link'], ['link', 'x-next-page']]);
  gitlab.webhooks.delays = () => pick([[], [0], [0], [0, 0], [below(800)], [0, below(800)]]);
  gitlab.faults.push(
    { method: 'GET', path: /\/issues\/\d+$/, status: 404, times: 1 },
    { method: 'GET', path: pick([/\/users\//, /\/trace/]), status: 429, headers: { 'retry-after': '600' }, times: 1 },
  );
  for (let count = 0; count < 4; count++) {
    gitlab.faults.push({ method: 'GET', path: pick(READ_PATHS), status: pick([...FAILURES]), headers, times: 1 });
  }
  for (let count = 0; count < 4; count++) {
    const status = pick([...FAILURES]);
    const outcome =
      status === 429 || status === 'cut' || status === 'stall' ? {} : pick([{}, { landed: true }, { landsWhen }]);
    gitlab.faults.push({ method: pick(['POST', 'POST', 'PUT']), path: /./, status, headers, times: 1, ...outcome });
  }

  return async () => {
    gitlab.faults.length = 0;
    gitlab.strippedHeaders = [];
    gitlab.latencyMs = 0;
    gitlab.webhooks.delays = () => [0];
    await Promise.all(landings);
  };
}
