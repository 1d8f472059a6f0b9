import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const WINDOW_MS = 250;
/** In one window: a hundred a second. */
const FLOOD = 25;
export const FLOOD_PACE_MS = 100;
const CHUNK_PACE_MS = 50;

/**
 * Slows the tasks down while webhooks flood in. Both share one thread, and a task can wait,
 * whereas GitLab drops a webhook that is answered late and then disables the hook.
 */
export class FloodGate {
  #window = { endsAt: 0, events: 0 };
  #floodUntil = 0;
  #nextStartAt = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get flooded(): boolean {
    return this.now() < this.#floodUntil;
  }

  countEvent(): void {
    const now = this.now();
    if (now >= this.#window.endsAt) this.#window = { endsAt: now + WINDOW_MS, events: 0 };
    if (++this.#window.events >= FLOOD) this.#floodUntil = now + WINDOW_MS;
  }

  /** Between a download's chunks, which would otherwise hold the answers up. */
  giveWay(): Promise<void> {
    return this.flooded ? sleep(CHUNK_PACE_MS) : nextTurn();
  }

  mayStartTask(): boolean {
    if (!this.flooded) return true;
    if (this.now() < this.#nextStartAt) return false;
    this.#nextStartAt = this.now() + FLOOD_PACE_MS;
    return true;
  }
}
