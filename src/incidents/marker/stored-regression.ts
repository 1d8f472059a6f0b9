import { z } from 'zod';
import { REVIEW_KINDS, TIE_KINDS } from '../../diagnosis/suspects.js';
import { CONFIDENCES } from '../../model/verdict.js';
import { listOf, pipelineLink } from './values.js';

export const storedChange = z.object({
  iid: z.int().nullable(),
  reference: z.string(),
  url: z.string(),
  author: z.string().nullable(),
  title: z.string().optional(),
});

const tie = z.object({
  kind: z.enum(TIE_KINDS),
  file: z.string().nullable(),
  namedFile: z.string().nullable(),
  weight: z.number(),
});

const review = z.object({
  kind: z.enum(REVIEW_KINDS).catch('unknown'),
  pipeline: pipelineLink.nullable(),
  status: z.string().nullable(),
  mergedBetween: storedChange.extend({ file: z.string(), exactBase: z.boolean() }).nullable().catch(null),
});

/** The first release stored no confidence, and accused every suspect whose files were tied to the failure. */
const suspect = storedChange
  .extend({
    confidence: z.enum(CONFIDENCES).optional().catch(undefined),
    fromFork: z.boolean(),
    ties: listOf(tie),
    review,
  })
  .transform((stored) => ({
    ...stored,
    confidence:
      stored.confidence ?? (stored.ties.some(({ weight }) => weight > 0) ? ('medium' as const) : ('low' as const)),
  }));

export const storedRegression = z.object({
  lastPass: pipelineLink.nullable(),
  firstFailure: pipelineLink.nullable(),
  unchanged: z.boolean(),
  confirmed: z.boolean().optional(),
  ships: z.boolean(),
  suspects: listOf(suspect),
  missing: listOf(z.string()),
});
