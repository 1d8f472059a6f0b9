import { hash } from 'node:crypto';
import pLimit from 'p-limit';
import { z } from 'zod';
import { GitLabError, isUnavailable } from '../../../gitlab/errors.js';
import { messageOf } from '../../../model/errors.js';
import type { Checkpoints } from '../../../store/checkpoints.js';

/** After so many failures in a row it is GitLab that is down, and a report would be made of holes. */
const MOST_FAILURES_IN_A_ROW = 12;

export interface Observer {
  progress(step: string, done: number, total: number): void;
  warn(text: string): void;
}

/** What carries a long run through: it keeps what has been worked out, and passes over what cannot be read. */
export class Run {
  #failuresInARow = 0;

  constructor(
    private readonly checkpoints: Checkpoints,
    readonly observer: Observer,
  ) {}

  /** The work's result from this run or an earlier one, for as long as its `inputs` are the same. */
  async kept<Result>(
    name: string,
    inputs: unknown,
    work: () => Promise<Result>,
    isFinal: (result: Result) => boolean = () => true,
  ): Promise<Result> {
    const digest = hash('sha1', JSON.stringify(inputs));
    const known = await this.checkpoints.get(name, z.object({ digest: z.literal(digest), result: z.custom<Result>() }));
    if (known) return known.result as Result;
    const result = await work();
    if (isFinal(result)) await this.checkpoints.set(name, { digest, result });
    return result;
  }

  /** Null, with a warning, if it fails. */
  async orNull<Result>(what: string, work: () => Promise<Result>): Promise<Result | null> {
    try {
      const result = await work();
      this.#failuresInARow = 0;
      return result;
    } catch (error) {
      if (error instanceof GitLabError && error.status === 401) throw error;
      if (isUnavailable(error) && ++this.#failuresInARow >= MOST_FAILURES_IN_A_ROW)
        throw new Error(`GitLab keeps failing. Run the command again to resume. ${messageOf(error)}`);
      this.observer.warn(`Could not read ${what}: ${messageOf(error)}`);
      return null;
    }
  }

  /** One step of the run, with its progress. After an error, what is under way ends and nothing more begins. */
  async step<Item, Result>(
    name: string,
    items: Item[],
    atATime: number,
    work: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const errors: unknown[] = [];
    let done = 0;
    if (items.length > 0) this.observer.progress(name, done, items.length);
    const doOne = async (item: Item, index: number): Promise<void> => {
      if (errors.length > 0) return;
      try {
        results[index] = await work(item);
        this.observer.progress(name, ++done, items.length);
      } catch (error) {
        errors.push(error);
      }
    };
    const limit = pLimit(atATime);
    await Promise.all(items.map((item, index) => limit(doOne, item, index)));
    if (errors.length > 0) throw errors[0];
    return results;
  }
}
