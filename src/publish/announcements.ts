import { z } from 'zod';
import { confirmWrite } from '../gitlab/write-guard.js';
import { type Announced, announcedSchema, inDoubt, type News, type Told, withTold } from '../model/announced.js';
import type { ChatPost } from '../model/chat-message.js';
import type { IssueRef } from '../model/incident.js';
import { shortDigest } from '../model/short-digest.js';
import type { Checkpoints } from '../store/checkpoints.js';
import type { Delivery } from './chat.js';

export interface Announcement {
  /** What each channel is owed, by its variable. */
  news: Record<string, News>;
  posts: ChatPost[];
  /** Where each of the incident's channels stood before, by its variable. */
  told: Record<string, Told>;
  /** What the thread says. */
  recorded: Announced;
}

export interface AnnouncementResult {
  announced: Announced;
  /** Some channel has not accepted its message. */
  owed: boolean;
}

/** `shown` has a digest of what each channel last accepted, so that Slack is asked only when something has changed. */
const copySchema = announcedSchema.extend({ shown: z.record(z.string(), z.string()).optional() });

function digestOf({ message, overview }: ChatPost): string {
  return shortDigest(overview ?? message);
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
    { news, posts, told, recorded }: Announcement,
    deliver: (post: ChatPost) => Promise<Delivery>,
  ): Promise<AnnouncementResult> {
    const { shown = {} } = (await this.checkpoints.get(nameOf(issue), copySchema)) ?? {};
    const due = posts.filter((post) => post.news || shown[post.variable] !== digestOf(post));
    if (due.length === 0) return { announced: recorded, owed: false };
    for (const { variable } of due) delete shown[variable];
    const after = inDoubt(told, news);
    let saved: Promise<void> = Promise.resolve();
    // After each answer, so that a crash while one webhook hangs does not repeat the others' messages.
    const save = (): Promise<void> => {
      saved = saved.then(() => this.checkpoints.set(nameOf(issue), { ...withTold(recorded, after), shown }));
      return saved;
    };
    await confirmWrite();
    await save();
    await Promise.all(
      due.map(async (post) => {
        const { variable } = post;
        const delivery = await deliver(post);
        if (delivery === 'accepted') shown[variable] = digestOf(post);
        if (post.news && delivery !== 'unknown')
          after[variable] = (delivery === 'accepted' ? news : told)[variable] ?? 'nothing';
        await save();
      }),
    );
    return { announced: withTold(recorded, after), owed: due.some(({ variable }) => !shown[variable]) };
  }
}
