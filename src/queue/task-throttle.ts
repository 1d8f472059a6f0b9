const WINDOW_MS = 250;
/** In one window: a hundred a second. */
const FLOOD = 25;
export const FLOOD_PACE_MS = 250;
/** For all downloads together. Any faster, and collecting their garbage holds the answers up. */
const BYTES_PER_MS = { calm: 25_000, flooded: 12_000 };

/**
 * Slows the tasks down while webhooks flood in. Both share one thread, and a task can wait,
 * whereas GitLab drops a webhook that is answered late and then disables the hook.
 */
export class TaskThrottle {
  #window = { endsAt: 0, events: 0 };
  #floodUntil = 0;
  #nextStartAt = 0;
  #nextChunkAt = 0;
  #capsDownloads = true;

  constructor(private readonly now: () => number = () => performance.now()) {}

  get flooded(): boolean {
    return this.now() < this.#floodUntil;
  }

  countEvent(): void {
    const now = this.now();
    if (now >= this.#window.endsAt) this.#window = { endsAt: now + WINDOW_MS, events: 0 };
    if (++this.#window.events >= FLOOD) this.#floodUntil = now + WINDOW_MS;
  }

  /** For a one-off command, which has no webhooks to answer. */
  uncapDownloads(): void {
    this.#capsDownloads = false;
  }

  /** The milliseconds for which a download should rest after reading this much. */
  pauseAfter(bytes: number): number {
    if (!this.#capsDownloads) return 0;
    const now = this.now();
    this.#nextChunkAt = Math.max(now, this.#nextChunkAt) + bytes / BYTES_PER_MS[this.flooded ? 'flooded' : 'calm'];
    return this.#nextChunkAt - now;
  }

  mayStartTask(): boolean {
    if (!this.flooded) return true;
    if (this.now() < this.#nextStartAt) return false;
    this.#nextStartAt = this.now() + FLOOD_PACE_MS;
    return true;
  }
}
