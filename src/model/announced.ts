import { createHash } from 'node:crypto';
import { z } from 'zod';

/** `bisected-red` tells what a bisection has found, while the branch is still red. `flapping` is the last word on a failure. */
export type News = 'red' | 'bisected-red' | 'flapping' | 'green';

/** The last news that a webhook accepted. With `maybe-`, it was sent and no answer came. */
const toldSchema = z.enum([
  'nothing',
  'maybe-red',
  'red',
  'maybe-bisected-red',
  'bisected-red',
  'maybe-flapping',
  'flapping',
  'maybe-green',
  'green',
]);
export type Told = z.infer<typeof toldSchema>;

/** A stored format, in a thread's marker and in the database. */
export const announcedSchema = z.object({
  /** The last thing that chat was told, or may have been. Without `webhooks`, it holds for every one. */
  announced: z.enum(['red', 'green']).optional().catch('green'),
  /** How often this record has changed, which tells the later of two. */
  announcements: z.int().optional().catch(undefined),
  /** By a digest of the webhook's variable, whose name may give a private project away. */
  webhooks: z.record(z.string(), toldSchema.catch('green')).optional().catch(undefined),
});

/** What chat has been told of an incident. */
export type Announced = z.infer<typeof announcedSchema>;

const keyOf = (variable: string): string => createHash('sha256').update(variable).digest('hex').slice(0, 8);

/** Undefined if the record does not name this webhook. */
export function recordedFor({ webhooks }: Announced, variable: string): Told | undefined {
  return webhooks?.[keyOf(variable)];
}

export function toldTo(record: Announced, variable: string): Told {
  return (record.webhooks ? recordedFor(record, variable) : record.announced) ?? 'nothing';
}

/** The record that follows this one. If nothing differs it is the same, so a try that is refused costs no edit. */
export function withTold({ announced, announcements, webhooks }: Announced, told: Record<string, Told>): Announced {
  const changes = Object.entries(told).map(([variable, each]) => [keyOf(variable), each] as const);
  if (changes.every(([key, each]) => webhooks?.[key] === each)) return { announced, announcements, webhooks };
  const next = { ...webhooks, ...Object.fromEntries(changes) };
  return {
    announced: (['red', 'green'] as const).find((news) => Object.values(next).some((each) => each.endsWith(news))),
    announcements: (announcements ?? 0) + 1,
    webhooks: next,
  };
}

/** Where each webhook stands when some have been sent their news, and no answer has come. */
export function inDoubt(told: Record<string, Told>, news: Record<string, News>): Record<string, Told> {
  // One that may have missed the alarm still may have.
  const doubted = Object.entries(news).map(([variable, each]) => [
    variable,
    told[variable] === 'maybe-red' ? 'maybe-red' : `maybe-${each}`,
  ]);
  return { ...told, ...Object.fromEntries(doubted) };
}
