import { z } from 'zod';
import type { Finding } from '../../diagnosis/analysis.js';
import { FIX_KINDS } from '../../diagnosis/analysis.js';
import { LOG_STATES } from '../../model/pipeline.js';
import { FAMILIES } from '../../model/verdict.js';
import { storedChange, storedRegression } from './stored-regression.js';
import { confidence, listOf, pipelineLink, redacted } from './values.js';

// A tuple, since a marker may hold hundreds of them.
const job = z
  .tuple(
    [
      z.int(),
      z.int(),
      redacted.nullable(),
      z.enum(LOG_STATES).catch('read'),
      z.enum(['passed', 'failed']).nullable().catch(null),
    ],
    z.unknown(),
  )
  .transform(([id, pipelineId, name, log, retry]) => ({ id, pipelineId, name, log, retry }));

const issueLink = z.object({ reference: z.string(), url: z.string() });

const history = z.object({
  seen: z.object({ times: z.int(), since: z.number().nullable() }).nullable(),
  flaky: z.object({ flaky: z.int(), total: z.int(), days: z.int().optional() }).nullable(),
  knownIssue: issueLink.extend({ closed: z.boolean() }).nullable(),
  duplicateOf: issueLink.nullable(),
  earlierCauses: listOf(z.string()),
});

const detail = z.object({
  description: z.string(),
  advice: z.string().nullable(),
  quote: z.object({ line: redacted, headline: redacted.optional(), excerpt: listOf(redacted) }).nullable(),
  truncated: z.boolean(),
  sole: z.boolean().optional(),
  clues: z
    .object({ reason: redacted, formerReason: redacted.optional(), tests: listOf(redacted), files: listOf(redacted) })
    .optional(),
});

const course = z.object({
  began: pipelineLink,
  since: z.number(),
  test: redacted.nullable(),
  tests: z.int(),
  beside: z.boolean().optional(),
  fixedBy: z
    .object({
      kind: z.enum(FIX_KINDS).catch('change'),
      pipeline: pipelineLink,
      at: z.number(),
      change: storedChange.nullable().catch(null),
      unavailable: z.boolean().optional().catch(undefined),
      foreseen: z.object({ right: z.boolean(), confidence }).nullish().catch(null),
    })
    .nullable(),
});

export const storedFinding: z.ZodType<Finding> = z
  .object({
    key: z.string(),
    project: z.object({ id: z.int(), path: z.string(), url: z.string() }),
    category: z.string(),
    family: z.enum(FAMILIES).catch('unknown'),
    transient: z.boolean(),
    confidence,
    rootCause: z.string(),
    cluster: z.string().nullish(),
    branch: z.string().nullish(),
    jobs: listOf(job),
    course: course.optional().catch(undefined),
    trail: storedRegression.nullish().catch(undefined),
    passedLater: z
      .object({ newest: pipelineLink.nullable(), sameCommit: pipelineLink.nullable() })
      .optional()
      .catch(undefined),
    history: history.nullish().catch(null),
    detail: detail.nullable().catch(null),
  })
  .transform(({ trail, ...finding }) => ({ ...finding, regression: trail }));

export function storeFinding({ jobs, regression, ...finding }: Finding): object {
  return {
    ...finding,
    trail: regression,
    jobs: jobs.map((each) => [each.id, each.pipelineId, each.name, each.log, each.retry]),
  };
}
