import { z } from 'zod';
import type { Corrections } from '../diagnosis/judge/corrections.js';
import type { Conversation } from './conversation.js';

/** What an answer to a command corrects. The answers' markers are the incident's record of it. */
const correctionSchema = z.object({
  cleared: z.int().optional(),
  key: z.string().optional(),
  category: z.string().optional(),
  tracked: z.string().optional(),
});

export type Correction = z.infer<typeof correctionSchema>;

/** The answers that have been given, and then those that are about to be. */
export function correctionsIn({ markers }: Conversation, given: Correction[] = []): Corrections {
  const all = [
    ...markers.flatMap(({ kind, data }) => (kind === 'answer' && correctionSchema.safeParse(data).data) || []),
    ...given,
  ];
  const byKey = (field: 'category' | 'tracked'): Record<string, string> =>
    Object.fromEntries(all.flatMap((each) => (each.key && each[field] ? [[each.key, each[field]]] : [])));
  return {
    cleared: all.flatMap(({ cleared }) => cleared ?? []),
    categories: byKey('category'),
    tracked: byKey('tracked'),
  };
}
