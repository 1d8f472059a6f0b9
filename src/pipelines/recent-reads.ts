import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { GitLab } from '../gitlab/gitlab.js';
import { type Answers, GitLabReader } from '../gitlab/reader.js';
import { type Clock, type Instant, MINUTE, SECOND } from '../model/time.js';
import type { Checkpoints } from '../store/checkpoints.js';

/** Long enough for the tasks that one event causes. Events can be lost, so it is no longer. */
const SHARED_FOR = 4 * SECOND;
const LATEST_EVENT = 'latest-event';

export interface Reads {
  reader(): Promise<GitLabReader>;
  /** Something has changed in GitLab, so no answer from before is to be shared. */
  outdate(): Promise<void>;
}

/** Lets the tasks that follow from one event share GitLab's answers, so that nothing is read twice. */
export class RecentReads implements Reads {
  readonly #byEvent = new LRUCache<string, { answers: Answers; since: Instant }>({
    max: 1,
    // Only to free the memory, since answers can hold large test reports.
    ttl: MINUTE,
    ttlAutopurge: true,
  });

  constructor(
    private readonly gitlab: GitLab,
    private readonly checkpoints: Checkpoints,
    private readonly now: Clock,
  ) {}

  async reader(): Promise<GitLabReader> {
    const event = (await this.checkpoints.get(LATEST_EVENT, z.string())) ?? '';
    const known = this.#byEvent.get(event);
    const shared = known && Math.abs(this.now() - known.since) < SHARED_FOR ? known : null;
    const answers: Answers = shared?.answers ?? new Map();
    if (!shared) this.#byEvent.set(event, { answers, since: this.now() });
    return new GitLabReader(this.gitlab, answers);
  }

  /** It is noted in the database, so that every replica reads anew. */
  outdate(): Promise<void> {
    return this.checkpoints.set(LATEST_EVENT, randomUUID());
  }
}
