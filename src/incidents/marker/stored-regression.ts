import { z } from 'zod';
import { REVIEW_KINDS, TIE_KINDS } from '../../diagnosis/suspects.js';
import { listOf, pipelineLink } from './values.js';

export const storedChange = z.object({
  iid: z.int().nullable(),
  reference: z.string(),
  url: z.string(),
  author: z.string().nullable(),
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

export const storedRegression = z.object({
  lastPass: pipelineLink.nullable(),
  firstFailure: pipelineLink.nullable(),
  unchanged: z.boolean(),
  ships: z.boolean(),
  suspects: listOf(storedChange.extend({ fromFork: z.boolean(), ties: listOf(tie), review })),
  missing: listOf(z.string()),
});
