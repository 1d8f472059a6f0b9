import { z } from 'zod';
import { GitLabError } from '../gitlab/errors.js';
import { type Clock, MINUTE } from '../model/time.js';
import { TryLater } from '../model/try-later.js';
import type { Checkpoints } from '../store/checkpoints.js';

/** How late a write whose outcome is unknown may still land. */
const SETTLING_TIME = MINUTE;

/** Notes each write before it is sent, so that after a 5xx, a time-out or a crash it is not sent again too soon. */
export class Intents {
  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly now: Clock,
  ) {}

  /** The caller has just looked in GitLab, and found that the write has not landed so far. */
  async attempt<Result>(subject: string, send: () => Promise<Result>): Promise<Result> {
    const name = `intent:${subject}`;
    const earlier = await this.checkpoints.get(name, z.number());
    if (earlier !== null && this.now() < earlier + SETTLING_TIME) throw new TryLater(earlier + SETTLING_TIME);

    await this.checkpoints.set(name, this.now());
    try {
      const result = await send();
      await this.checkpoints.remove(name);
      return result;
    } catch (error) {
      const refused = error instanceof GitLabError && error.status !== null && error.status < 500;
      await (refused ? this.checkpoints.remove(name) : this.checkpoints.set(name, this.now()));
      throw error;
    }
  }

  /** Does the work once, and keeps its result until a note has told of it. */
  async untilTold<Result>(subject: string, schema: z.ZodType<Result>, work: () => Promise<Result>): Promise<Result> {
    const result = (await this.checkpoints.get(`untold:${subject}`, schema)) ?? (await work());
    await this.checkpoints.set(`untold:${subject}`, result);
    return result;
  }

  async isUntold(subject: string): Promise<boolean> {
    return (await this.checkpoints.get(`untold:${subject}`, z.unknown())) !== null;
  }

  told(subject: string): Promise<void> {
    return this.checkpoints.remove(`untold:${subject}`);
  }
}
