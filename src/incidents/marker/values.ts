import { z } from 'zod';
import type { Redacted } from '../../model/redacted.js';
import { CONFIDENCES } from '../../model/verdict.js';

// The bot wrote this text itself, after redacting it.
export const redacted = z.custom<Redacted>((value) => typeof value === 'string');

export const confidence = z.enum(CONFIDENCES).catch('low');

export const pipelineLink = z.object({ id: z.int(), url: z.string() });

/** An item that cannot be read costs only itself. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .catch([])
    .transform((items) =>
      items.flatMap((each) => {
        const { success, data } = item.safeParse(each);
        return success ? [data] : [];
      }),
    );
}
