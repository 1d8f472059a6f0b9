import { z } from 'zod';

export const pipelineLinkSchema = z.object({ id: z.int(), url: z.string() });

const changeSchema = z.object({
  /** Null for a commit that was pushed directly. */
  iid: z.int().nullable(),
  /** Such as `acme/app!12` or a short commit id. */
  reference: z.string(),
  url: z.string(),
  author: z.string().nullable(),
});
/** A merge request, or a commit without one. */
export type Change = z.infer<typeof changeSchema>;

const tieSchema = z.object({
  kind: z.enum(['named', 'kindred', 'dependencies', 'ci', 'alone']),
  /** The changed file. */
  file: z.string().nullable(),
  /** For `kindred`, the file that the failure names. */
  namedFile: z.string().nullable(),
  weight: z.number(),
});
/** One reason to think that a change has to do with a failure. */
export type Tie = z.infer<typeof tieSchema>;

const reviewSchema = z.object({
  kind: z.enum([
    'pushed',
    'no_pipeline',
    'not_green',
    'job_not_run',
    'test_not_run',
    'allowed_to_fail',
    'passed',
    'unknown',
  ]),
  pipeline: pipelineLinkSchema.nullable(),
  /** For `not_green`: the pipeline's status when it was merged. */
  status: z.string().nullable(),
  /** For `passed`: a related change that the tested commit lacked. */
  mergedBetween: changeSchema.extend({ file: z.string(), exactBase: z.boolean() }).nullable(),
});
/** How the failing job fared in a change's last pipeline before it was merged. */
export type Review = z.infer<typeof reviewSchema>;

const suspectSchema = changeSchema.extend({ fromFork: z.boolean(), ties: z.array(tieSchema), review: reviewSchema });
export type Suspect = z.infer<typeof suspectSchema>;

export type MissingData = 'no_pass' | 'changes' | 'fork_pipeline' | 'review' | 'tested_base' | 'budget' | 'unavailable';

export const trailSchema = z.looseObject({
  lastPass: pipelineLinkSchema.nullable(),
  firstFailure: pipelineLinkSchema.nullable(),
  /** The job passed before on this very commit. */
  unchanged: z.boolean(),
  /** The job deploys or publishes, so it is not meant to run in a merge request. */
  ships: z.boolean(),
  /** Best first, three at most. */
  suspects: z.array(suspectSchema),
  missing: z.array(z.string()),
});

/** What the branch's past says about one failure. It does not change, so it is gathered once and kept in the marker. */
export type Trail = z.infer<typeof trailSchema>;

export type PipelineLink = z.infer<typeof pipelineLinkSchema>;

export const NO_REVIEW: Review = { kind: 'unknown', pipeline: null, status: null, mergedBetween: null };
