import { z } from 'zod';
import type { Corrections } from '../diagnosis/judge/corrections.js';
import type { Conversation } from './conversation.js';
import { storedAttribution } from './marker/stored-bisection.js';

/** What an answer to a command corrects. The answers' markers are the incident's record of it. */
const correctionSchema = z.object({
  cleared: z.int().optional(),
  attribution: storedAttribution.optional(),
  key: z.string().optional(),
  category: z.string().optional(),
  tracked: z.string().optional(),
});

export type Correction = z.infer<typeof correctionSchema>;

/** The answers that have been given, and then those that are about to be. */
export function correctionsIn({ markers }: Conversation, given: Correction[] = []): Corrections {
  const all = [
    ...markers.flatMap(
      ({ kind, data }) => ((kind === 'answer' || kind === 'bisect') && correctionSchema.safeParse(data).data) || [],
    ),
    ...given,
  ];
  const byKey = (field: 'category' | 'tracked'): Record<string, string> =>
    Object.fromEntries(all.flatMap((each) => (each.key && each[field] ? [[each.key, each[field]]] : [])));
  // Of `not !N` and `blame !N`, the later one holds.
  const isLastWordOn = (iid: number | null | undefined, index: number): boolean =>
    !iid || !all.slice(index + 1).some((later) => (later.cleared ?? later.attribution?.culprit?.iid) === iid);
  return {
    cleared: all.flatMap(({ cleared }, index) => (cleared && isLastWordOn(cleared, index) ? cleared : [])),
    attributions: all.flatMap(({ attribution }, index) =>
      attribution && !all.slice(index).some(({ cleared }) => cleared && cleared === attribution.culprit?.iid)
        ? attribution
        : [],
    ),
    categories: byKey('category'),
    tracked: byKey('tracked'),
  };
}
