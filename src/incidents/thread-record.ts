import { z } from 'zod';
import { type Finding, LOG_STATES } from '../diagnosis/analysis.js';
import { pipelineLinkSchema, trailSchema } from '../diagnosis/suspects.js';
import type { Redacted } from '../model/redacted.js';
import { CONFIDENCES, FAMILIES } from '../model/verdict.js';

// The bot wrote this text itself, after redacting it.
const redacted = z.custom<Redacted>((value) => typeof value === 'string');

// A tuple, since a marker may hold hundreds of them.
const jobSchema = z
  .tuple([z.int(), z.int(), redacted.nullable(), z.enum(LOG_STATES), z.enum(['passed', 'failed']).nullable()])
  .transform(([id, pipelineId, name, log, retry]) => ({ id, pipelineId, name, log, retry }));

const issueLink = z.object({ reference: z.string(), url: z.string() });

const findingSchema = z.looseObject({
  key: z.string(),
  project: z.object({ id: z.int(), path: z.string(), url: z.string() }),
  category: z.string(),
  family: z.enum(FAMILIES),
  transient: z.boolean(),
  confidence: z.enum(CONFIDENCES),
  rootCause: z.string(),
  cluster: z.string().nullish(),
  branch: z.string().nullish(),
  jobs: z.array(jobSchema),
  trail: trailSchema.nullish().catch(undefined),
  passedLater: z
    .object({ newest: pipelineLinkSchema.nullable(), sameCommit: pipelineLinkSchema.nullable() })
    .optional(),
  history: z
    .looseObject({
      seen: z.object({ times: z.int(), since: z.number().nullable() }).nullable(),
      flaky: z.object({ flaky: z.int(), total: z.int() }).nullable(),
      knownIssue: issueLink.extend({ closed: z.boolean() }).nullable(),
      duplicateOf: issueLink.nullable(),
      earlierCauses: z.array(z.string()),
    })
    .nullish(),
  detail: z
    .looseObject({
      description: z.string(),
      advice: z.string().nullable(),
      quote: z.object({ line: redacted, excerpt: z.array(redacted) }).nullable(),
      truncated: z.boolean(),
      clues: z.object({ reason: redacted, tests: z.array(redacted), files: z.array(redacted) }).optional(),
    })
    .nullable(),
});

const once = z.boolean().optional().catch(undefined);

const recordSchema = z.looseObject({
  /** The guess that people saw; frozen while the incident is labelled. */
  guess: z
    .looseObject({
      cause: z.string(),
      confidence: z.enum(CONFIDENCES),
      /** The label came first, so nobody saw this guess before choosing. */
      afterLabel: z.boolean().optional(),
    })
    .nullable()
    .catch(null),
  findings: z.array(findingSchema).catch([]),
  /** The hours after the thread at which the last reminder was due. */
  remindedHours: z.number().nullable().catch(null),
  closeReminded: z.boolean().catch(false),
  obstacleAsked: z.boolean().catch(false),
  resolved: z.boolean().catch(false),
  recoveryNoted: once,
  autoLabelled: once,
  autoRetried: once,
  autoClosed: once,
  /** The ids of the comments whose commands have been answered. */
  commands: z.array(z.int()).optional().catch(undefined),
  /** It stands in for a thread that somebody deleted, and so quotes nothing. */
  replaced: once,
});

/** The data in a thread's marker. Fields that this release does not know are carried along. */
export type ThreadRecord = Omit<KnownFields<z.output<typeof recordSchema>>, 'findings'> & { findings: Finding[] };
type KnownFields<T> = { [Key in keyof T as string extends Key ? never : Key]: T[Key] };

export function parseThreadRecord(data: Record<string, unknown>): ThreadRecord {
  return recordSchema.parse(data);
}

export function serializeThreadRecord(record: ThreadRecord): object {
  const findings = record.findings.map((finding) => ({
    ...finding,
    jobs: finding.jobs.map((job) => [job.id, job.pipelineId, job.name, job.log, job.retry]),
  }));
  return { ...record, findings };
}
