import { z } from 'zod';
import type { Diagnosis, Symptom } from '../../diagnosis/analysis.js';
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
  .transform(([id, pipelineId, name, log, retry, url]) => ({
    id,
    pipelineId,
    name,
    log,
    retry,
    ...(typeof url === 'string' && { url }),
  }));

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
  onlyFailure: z.boolean().optional(),
  clues: z
    .object({
      reason: redacted,
      ownReason: redacted.optional(),
      tests: listOf(redacted),
      files: listOf(redacted),
      testsRun: listOf(z.number()).optional(),
    })
    .optional(),
});

const changeEvidence = z.enum(['harmless_change', 'unrelated_change']).optional().catch(undefined);

export const storedFix = z.object({
  kind: z.enum(FIX_KINDS).catch('change'),
  pipeline: pipelineLink,
  at: z.number(),
  change: storedChange.nullable().catch(null),
  across: changeEvidence,
  acrossEarlier: changeEvidence,
  unavailable: z.boolean().optional().catch(undefined),
  predicted: z.object({ right: z.boolean(), confidence }).nullish().catch(null),
});

export const storedSymptom: z.ZodType<Symptom> = z.object({
  key: z.string(),
  project: z.object({ id: z.int(), path: z.string(), url: z.string() }),
  category: z.string(),
  family: z.enum(FAMILIES).catch('unknown'),
  transient: z.boolean(),
  lasting: z.boolean().optional().catch(undefined),
  failedAgain: z.boolean().optional().catch(undefined),
  confidence,
  rootCause: z.string(),
  cluster: z.string().nullable().catch(null),
  test: redacted.nullable().catch(null),
  secondary: z.boolean().optional().catch(undefined),
  jobs: listOf(job),
  history: history.nullish().catch(null),
  detail: detail.nullable().catch(null),
});

export const storedDiagnosis: z.ZodType<Diagnosis> = z.object({
  id: z.string(),
  inputs: z.string().catch(''),
  failures: listOf(z.string()),
  branch: z.string().nullable().catch(null),
  began: pipelineLink,
  since: z.number().nullable(),
  tests: z.int().catch(0),
  regression: storedRegression.optional().catch(undefined),
  tied: z.boolean().optional().catch(undefined),
  fixedBy: storedFix.nullable().catch(null),
  symptoms: listOf(storedSymptom).pipe(
    z.custom<Diagnosis['symptoms']>((list) => Array.isArray(list) && list.length > 0),
  ),
});

export function storeSymptom({ jobs, ...symptom }: Symptom): object {
  return {
    ...symptom,
    jobs: jobs.map((each) => [
      each.id,
      each.pipelineId,
      each.name,
      each.log,
      each.retry,
      ...(each.url ? [each.url] : []),
    ]),
  };
}
