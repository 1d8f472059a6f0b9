import { namedTestOf, presentFailuresOf } from '../../breaks/timeline/breaks.js';
import { isEnvironmental } from '../../breaks/timeline/lasting.js';
import { transientCause } from '../../breaks/timeline/outages.js';
import { endOf, lastFailedAt, type Timeline } from '../../breaks/timeline/streaks.js';
import { type BreakFacts, type BreakRecord, passedByItself } from '../../history/break-record.js';
import { withoutShard } from '../../model/variant.js';
import type { Investigation } from '../analysis.js';
import { accusedIn } from '../suspects.js';
import type { InvestigatedBreak } from './investigation.js';
import { needsSuspects } from './investigation.js';
import { type FailingJob, remedyOf } from './remedy.js';

export function breakRecordOf(
  timeline: Timeline,
  projectPath: string,
  { id, streaks, lead, investigation }: InvestigatedBreak,
): BreakRecord {
  const { pipeline, attempt, failure } = lead.first;
  const { projectId, ref: branch } = timeline.branch;
  const present = presentFailuresOf({ streaks });
  const names = present.map((each) => each.failure.test?.hash ?? each.job);
  return {
    ...{ breakId: id, projectId, projectPath, branch, pipelineId: pipeline.id, pipelineUrl: pipeline.url },
    // A correction may have put it down to the environment since its suspects were found.
    ...outcomeOf(
      needsSuspects({ id, streaks }) && !streaks.every(isEnvironmental)
        ? investigation
        : { ...investigation, regression: undefined },
      { name: attempt.job.name, family: attempt.verdict.family },
    ),
    since: Math.min(...streaks.map(({ since }) => since)),
    lastFailedAt: Math.max(...streaks.map(lastFailedAt)),
    endsAt: Math.max(...streaks.map((streak) => endOf(streak, timeline))),
    transientCause: transientCause(lead),
    job: withoutShard(attempt.job.name),
    test: namedTestOf(lead, present),
    file: attempt.verdict.transient ? null : failure.file,
    category: attempt.verdict.category,
    line: failure.line,
    more: new Set(names).size - 1,
    failedIn: [...new Set([lead, ...streaks].map(({ first }) => first.attempt.projectId))].join(' '),
  };
}

type Outcome = Omit<BreakFacts, 'breakId' | 'projectPath' | 'since' | 'transientCause' | 'job' | 'test' | 'file'>;

/** Who is accused of a break, and how it ended. */
export function outcomeOf(investigation: Investigation, job: FailingJob): Outcome {
  const { regression, fixedBy } = investigation;
  const suspect = passedByItself(fixedBy?.kind) ? undefined : accusedIn(regression);
  // Once the culprit is known, its revert proves nothing about the ranking.
  const predicted = (regression?.attribution ?? fixedBy)?.predicted;
  return {
    fixedAt: fixedBy?.at ?? null,
    fixPipelineId: fixedBy?.pipeline.id ?? null,
    fixedBy: fixedBy?.kind ?? null,
    suspect: suspect?.reference ?? null,
    suspectUrl: suspect?.url ?? null,
    suspectAuthor: suspect?.author ?? null,
    suspectConfidence: suspect?.confidence ?? null,
    predicted: predicted ? (predicted.right ? 'right' : 'wrong') : null,
    predictedConfidence: predicted?.confidence ?? null,
    ...remedyOf(investigation, job),
  };
}
