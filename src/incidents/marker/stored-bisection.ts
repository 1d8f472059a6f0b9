import { z } from 'zod';
import { type Bisection, PROBE_RESULTS } from '../../diagnosis/bisection.js';
import type { Attribution } from '../../diagnosis/suspects.js';
import { confidence, pipelineLink } from './values.js';

const count = z.int().nonnegative();

export const storedBisection: z.ZodType<Bisection> = z.object({
  failure: z.string(),
  projectId: z.int(),
  lastPassId: z.int(),
  changes: z.tuple([count, z.number()]).array(),
  runs: z.object({ step: count, result: z.enum(PROBE_RESULTS), pipelineId: z.int().nullable() }).array(),
  discarded: count,
  round: count,
  askedIn: z.int().optional(),
  current: z.object({ step: count, left: count, since: z.number() }).nullable(),
  interrupted: z.boolean().optional(),
});

export const storedAttribution: z.ZodType<Attribution> = z.object({
  failure: z.string(),
  culprit: z.object({ iid: z.int().nullable(), url: z.string() }).nullable(),
  failedIn: pipelineLink.optional(),
  passedIn: pipelineLink.optional(),
  statedBy: z.string().optional(),
  predicted: z.object({ right: z.boolean(), confidence }).nullable().catch(null),
});
