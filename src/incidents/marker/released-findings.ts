import { z } from 'zod';
import { groupIntoBreaks } from '../../breaks/timeline/breaks.js';
import { transientCauseOf } from '../../breaks/timeline/outages.js';
import type { Diagnosis, FixedBy, Symptom } from '../../diagnosis/analysis.js';
import { accusedIn } from '../../diagnosis/suspects.js';
import { storedFix, storedSymptom } from './stored-diagnosis.js';
import { storedRegression } from './stored-regression.js';
import { listOf, pipelineLink, redacted } from './values.js';

/** Format 1 has no `course`, and tells of a recovery in `passedLater`. */
const ofItsBreak = z.object({
  branch: z.string().nullish().catch(null),
  course: z
    .object({
      began: pipelineLink,
      since: z.number(),
      test: redacted.nullable(),
      tests: z.int(),
      beside: z.boolean().optional(),
      fixedBy: z.looseObject({}).nullable(),
    })
    .optional()
    .catch(undefined),
  trail: storedRegression.nullish().catch(undefined),
  passedLater: z
    .object({ newest: pipelineLink.nullable(), sameCommit: pipelineLink.nullable() })
    .optional()
    .catch(undefined),
});

const finding = z.unknown().transform((stored, context): Diagnosis => {
  const [own, rest] = [storedSymptom.safeParse(stored).data, ofItsBreak.safeParse(stored).data];
  if (!own || !rest || own.jobs.length === 0) {
    context.addIssue('expected a finding');
    return z.NEVER;
  }
  const { branch = null, course, trail, passedLater } = rest;
  const id = own.jobs[0]?.pipelineId ?? 0;
  const began = course?.began ?? { id, url: `${own.project.url}/-/pipelines/${id}` };
  const fix = course?.fixedBy && storedFix.safeParse({ ...course.fixedBy, predicted: course.fixedBy.foreseen }).data;
  return {
    ...{ id: `${began.id}-${own.key}`, inputs: '', failures: [], branch, began },
    ...{ since: course?.since ?? null, tests: course?.tests ?? 0, regression: trail ?? undefined },
    fixedBy: course ? (fix ?? null) : recoveryOf(own, began, passedLater),
    symptoms: [{ ...own, test: course?.test ?? null, secondary: course?.beside }],
  };
});

function recoveryOf(
  { jobs }: Symptom,
  began: FixedBy['pipeline'],
  later: z.output<typeof ofItsBreak>['passedLater'],
): FixedBy | null {
  if (later?.newest)
    return { kind: later.sameCommit ? 'same_commit' : 'change', pipeline: later.newest, at: 0, change: null };
  return jobs.every(({ retry }) => retry === 'passed') ? { kind: 'retry', pipeline: began, at: 0, change: null } : null;
}

/** The released threads kept `findings`: a row of the table each, with its own copy of what was known of its break. */
export const releasedFindings: z.ZodType<Diagnosis[]> = listOf(finding).transform((findings) =>
  groupIntoBreaks(findings, ({ began, fixedBy, regression, symptoms: [symptom] }) => ({
    began: began.id,
    ended: fixedBy?.pipeline.id ?? null,
    environment: transientCauseOf(symptom),
    accused: accusedIn(regression)?.url ?? null,
  })).map(
    ([lead, ...others]): Diagnosis => ({
      ...lead,
      tests: others.reduce((sum, { tests }) => sum + tests, lead.tests),
      symptoms: [...lead.symptoms, ...others.flatMap(({ symptoms }) => symptoms)],
    }),
  ),
);
