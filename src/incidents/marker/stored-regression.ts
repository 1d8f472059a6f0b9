import { z } from 'zod';
import { MOVE_EVIDENCE, MOVE_KINDS, MOVE_ROLES } from '../../diagnosis/moves.js';
import { REVIEW_KINDS, type Suspect, TIE_KINDS, type Tie, VERBS } from '../../diagnosis/suspects.js';
import { UNREAD } from '../../model/diff.js';
import { CONFIDENCES } from '../../model/verdict.js';
import { storedAttribution } from './stored-bisection.js';
import { listOf, pipelineLink, redacted } from './values.js';

export const storedChange = z.object({
  iid: z.int().nullable(),
  reference: z.string(),
  url: z.string(),
  author: z.string().nullable(),
  title: z.string().optional(),
});

const tie = z
  .object({
    kind: z.enum([...TIE_KINDS, 'kindred']),
    file: z.string().nullable(),
    namedFile: z.string().nullable(),
    line: z.int().optional().catch(undefined),
    verb: z.enum(VERBS).optional().catch(undefined),
    weight: z.number(),
  })
  // Released markers have one kind for a related file and for shared text, and only the text has a verb.
  .transform(
    ({ kind, ...rest }): Tie => ({ kind: kind !== 'kindred' ? kind : rest.verb ? 'text' : 'related_file', ...rest }),
  );

const review = z.object({
  kind: z.enum(REVIEW_KINDS).catch('unknown'),
  pipeline: pipelineLink.nullable(),
  status: z.string().nullable(),
  mergedBetween: storedChange.extend({ file: z.string(), exactBase: z.boolean() }).nullable().catch(null),
  testPassed: z.boolean().optional(),
});

const suspect = storedChange.extend({
  confidence: z.enum(CONFIDENCES).optional().catch(undefined),
  probability: z.number().optional().catch(undefined),
  fromFork: z.boolean(),
  ties: listOf(tie),
  review,
  unread: listOf(z.object({ file: z.string(), why: z.enum(UNREAD) })).optional(),
});

/** The first release stored no confidence. It blamed the most strongly tied suspect, and was sure if there was one. */
function withConfidences(suspects: z.output<typeof suspect>[]): Suspect[] {
  const weights = suspects.map(({ ties }) => ties[0]?.weight ?? 0);
  const strongest = suspects.filter((_, index) => weights[index] && weights[index] === Math.max(...weights));
  const blamed = strongest.length === 1 ? 'high' : 'medium';
  return suspects.map((each) => ({
    ...each,
    confidence: each.confidence ?? (strongest.includes(each) ? blamed : 'low'),
  }));
}

const move = z.object({
  kind: z.enum(MOVE_KINDS),
  name: redacted,
  from: redacted.nullable(),
  to: redacted.nullable(),
  role: z.enum(MOVE_ROLES).catch('unrelated'),
  evidence: z.enum(MOVE_EVIDENCE).optional().catch(undefined),
});

export const storedRegression = z.object({
  lastPass: pipelineLink.nullable(),
  firstFailure: pipelineLink.nullable(),
  unchanged: z.boolean(),
  confirmed: z.boolean().optional(),
  ships: z.boolean(),
  range: z.object({ changes: z.int(), touchingCode: z.int().optional(), url: z.string() }).optional().catch(undefined),
  checkedUpTo: z.string().optional(),
  attribution: storedAttribution.optional().catch(undefined),
  suspects: listOf(suspect).transform(withConfidences),
  moves: listOf(move).optional(),
  missing: listOf(z.string()),
});
