import { z } from 'zod';
import { GitLabError } from '../gitlab/errors.js';
import { guardingWrites, readSince } from '../gitlab/write-guard.js';
import { type Clock, MINUTE } from '../model/time.js';
import { TryLater } from '../model/try-later.js';
import type { Checkpoints } from '../store/checkpoints.js';

/** How late a write whose outcome is unknown may still land. */
const SETTLING_TIME = MINUTE;

function isRefusedByGitLab(error: unknown): boolean {
  return error instanceof GitLabError && error.status !== null && error.status < 500;
}

/** Notes each write before it is sent, so that after a 5xx, a time-out or a crash it is not sent again too soon. */
export class Intents {
  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly now: Clock,
  ) {}

  /** The caller has looked, and found that the write had not landed. */
  async attempt<Result>(subject: string, send: () => Promise<Result>, isRefusal = isRefusedByGitLab): Promise<Result> {
    const name = `intent:${subject}`;
    const earlier = await this.checkpoints.get(name, z.number());
    // It is the look that must come after the minute, and a slow GitLab can put minutes between it and this write.
    if (earlier !== null && (readSince() ?? this.now()) < earlier + SETTLING_TIME)
      throw new TryLater(earlier + SETTLING_TIME);

    let sent = false;
    const confirm = (): Promise<void> => {
      sent = true;
      return this.checkpoints.set(name, this.now());
    };
    try {
      const result = await guardingWrites({ confirm }, send);
      await this.checkpoints.remove(name);
      return result;
    } catch (error) {
      if (sent) await (isRefusal(error) ? this.checkpoints.remove(name) : this.checkpoints.set(name, this.now()));
      throw error;
    }
  }
}
