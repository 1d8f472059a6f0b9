import { z } from 'zod';
import type { IssueRef } from '../model/incident.js';
import type { Checkpoints } from '../store/checkpoints.js';

const announcedSchema = z.object({
  announced: z.enum(['red', 'green']).optional(),
  announcements: z.int().optional(),
});

/** The last thing that chat was told of an incident, and how often that has changed. */
export type Announced = z.infer<typeof announcedSchema>;

const nameOf = ({ projectId, iid }: IssueRef): string => `announced:${projectId}:${iid}`;

/**
 * A copy of what a thread's marker says of chat. The marker can be behind: its edit may wait for the note budget,
 * or be overwritten by an older one that lands late. So can the copy, in a database that was lost or restored.
 */
export class Announcements {
  constructor(private readonly checkpoints: Checkpoints) {}

  async latest(issue: IssueRef, { announced, announcements }: Announced): Promise<Announced> {
    const copy = await this.checkpoints.get(nameOf(issue), announcedSchema);
    const isAhead = copy && (copy.announcements ?? 0) > (announcements ?? 0);
    return isAhead ? { announced: copy.announced, announcements: copy.announcements } : { announced, announcements };
  }

  save(issue: IssueRef, { announced, announcements }: Announced): Promise<void> {
    return this.checkpoints.set(nameOf(issue), { announced, announcements });
  }
}
