import { confirmWrite } from '../gitlab/write-guard.js';
import { type Announced, announcedSchema, inDoubt, type News, type Told, withTold } from '../model/announced.js';
import type { IssueRef } from '../model/incident.js';
import type { Checkpoints } from '../store/checkpoints.js';
import type { ChatMessage, Delivery } from './chat.js';

export interface Announcement {
  /** What each message tells, by its webhook's variable. */
  news: Record<string, News>;
  messages: ChatMessage[];
  /** Where each of the incident's webhooks stood before, by its variable. */
  told: Record<string, Told>;
  /** What the thread says. */
  recorded: Announced;
}

export interface AnnouncementResult {
  announced: Announced;
  /** Some webhook has not accepted its message. */
  owed: boolean;
}

const nameOf = ({ projectId, iid }: IssueRef): string => `announced:${projectId}:${iid}`;

/**
 * A copy of what a thread's marker says of chat. The marker can be behind: its edit may wait for the note budget,
 * or be overwritten by an older one that lands late. So can the copy, in a database that was lost or restored.
 */
export class Announcements {
  constructor(private readonly checkpoints: Checkpoints) {}

  async latest(issue: IssueRef, inThread: Announced): Promise<Announced> {
    const copy = await this.checkpoints.get(nameOf(issue), announcedSchema);
    const isAhead = copy && (copy.announcements ?? 0) > (inThread.announcements ?? 0);
    const { announced, announcements, webhooks } = isAhead ? copy : inThread;
    return { announced, announcements, webhooks };
  }

  /** A message counts as told only once it is accepted, so a crash can repeat one but cannot lose one. */
  async send(
    issue: IssueRef,
    { news, messages, told, recorded }: Announcement,
    deliver: (message: ChatMessage) => Promise<Delivery>,
  ): Promise<AnnouncementResult> {
    const after = inDoubt(told, news);
    let saved: Promise<void> = Promise.resolve();
    // After each answer, so that a crash while one webhook hangs does not repeat the others' messages.
    const save = (): Promise<void> => {
      saved = saved.then(() => this.checkpoints.set(nameOf(issue), withTold(recorded, after)));
      return saved;
    };
    await confirmWrite();
    await save();
    await Promise.all(
      messages.map(async (message) => {
        const { variable } = message;
        const delivery = await deliver(message);
        if (delivery !== 'unknown') after[variable] = (delivery === 'accepted' ? news : told)[variable] ?? 'nothing';
        await save();
      }),
    );
    return {
      announced: withTold(recorded, after),
      owed: messages.some(({ variable }) => after[variable] !== news[variable]),
    };
  }
}
