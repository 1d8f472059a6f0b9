import { SECOND } from '../model/time.js';

/** Ends one request at shutdown, when it has taken too long in all, or when the other side falls silent. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #timer: NodeJS.Timeout;
  readonly #stop = (): void => this.#controller.abort(new Error('the bot is shutting down'));

  // Not AbortSignal.any: on Node 20 it keeps every derived signal alive as long as the long-lived one.
  constructor(
    totalMs: number,
    private readonly silenceMs: number,
    private readonly shutdown?: AbortSignal,
  ) {
    this.#timer = this.#abortAfter(totalMs);
    if (shutdown?.aborted) this.#stop();
    shutdown?.addEventListener('abort', this.#stop);
  }

  /** Only the time spent in here is silence, so a slow reader is not taken for a slow server. */
  async waitFor<Result>(answer: Promise<Result>): Promise<Result> {
    const timer = this.#abortAfter(this.silenceMs);
    return answer.finally(() => clearTimeout(timer));
  }

  release(): void {
    clearTimeout(this.#timer);
    this.shutdown?.removeEventListener('abort', this.#stop);
  }

  #abortAfter(ms: number): NodeJS.Timeout {
    return setTimeout(() => this.#controller.abort(new Error(`no answer within ${ms / SECOND} s`)), ms).unref();
  }
}
