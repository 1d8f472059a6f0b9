import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import { pipelineOfJob } from '../../breaks/timeline/branch-pipeline.js';
import type { Occurrence } from '../../breaks/timeline/shows-absent.js';
import { failedAt, type TimelineStreak } from '../../breaks/timeline/streaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { inRepository } from '../../model/checkout-path.js';
import { couldAffectJob } from '../../model/code-edits.js';
import type { FileDiff } from '../../model/diff.js';
import type { Job } from '../../model/pipeline.js';
import { DAY } from '../../model/time.js';
import type { Verdict } from '../../model/verdict.js';
import { inputRules } from '../../rules/input-rules.js';
import { shardsOf } from '../judge/job-outcome.js';
import { committedIn } from '../judge/moves/committed.js';
import { compareInputs, describeInputs } from '../judge/moves/compare-inputs.js';
import type { FailureText } from '../judge/moves/failure-text.js';
import { type Interval, type PassedDate, passedDate } from '../judge/moves/passed-dates.js';
import { pointersOf } from '../judge/moves/points-at.js';
import { type FoundMove, withMover, withMoves } from '../judge/moves/weigh-moves.js';
import type { Regression } from '../suspects.js';
import { changesIn } from './changes.js';
import { missingAfter } from './find-suspects.js';
import { type CommitRange, type Repository, rangeBetween } from './ranges.js';

const FAILURES_READ = 10;

export interface MoveSearch extends TimelineStreak {
  sources: BreakSources;
  reader: GitLabReader;
  /** Merge requests that a person has ruled out. */
  cleared: number[];
  /** The break's failures in the job where `streak` first failed. */
  own: Occurrence[];
  /** Spares the download of the passing log unless the failure names one of the job's inputs. */
  onlyIfNamed?: boolean;
}

/** Adds what moved outside the repository between a failure's last pass and its first appearance. */
export async function findMoves(search: MoveSearch, regression: Regression): Promise<Regression> {
  const lacking = (what: string): Regression => ({
    ...regression,
    missing: [...new Set([...regression.missing, what])].sort(),
  });
  try {
    return (await compareRuns(search, regression)) ?? lacking('unavailable');
  } catch (error) {
    return lacking(missingAfter(error, 'changes'));
  }
}

/** Null while GitLab fails to send a log. */
async function compareRuns(search: MoveSearch, regression: Regression): Promise<Regression | null> {
  const { sources, reader, streak, own } = search;
  const { first, lastPass } = streak;
  const { job, hasLog, projectId } = first.attempt;
  const project = await watchedProject(sources, projectId);
  if (!project || !lastPass || !hasLog) return regression;
  const failed = await sources.logs.read({ project, job, hasLog });
  if (failed.log !== 'read') return failed.log === 'unavailable' ? null : regression;

  const text = textOf([first, ...own], failed.verdict);
  const inputs = describeInputs(failed.inputs ?? [], inputRules());
  const pointerOf = pointersOf(text, inputs);
  if (search.onlyIfNamed && !inputs.some(pointerOf)) return regression;

  const earlier = pipelineOfJob(lastPass, first.job) ?? { projectId, pipelineId: lastPass.id };
  const lastRun = lastRunOf(job, (await unlessDenied(reader.jobs(earlier))) ?? []);
  const passed = lastRun && inputs.length > 0 ? await sources.logs.read({ project, job: lastRun, hasLog }) : null;
  if (passed?.log === 'unavailable') return null;

  const range = await rangeBetween(sources, { reader, project }, search, lastPass, first.pipeline);
  const { diffs, complete } = range
    ? await reader.compare(range.project.id, range.from, range.to)
    : { diffs: [], complete: true };
  const { ciConfigPath } = range?.project ?? project;
  const fileBehind = committedIn(diffs, ciConfigPath);
  const moves = compareInputs(passed?.inputs ?? [], inputs).map(
    (move): FoundMove => ({ ...move, pointer: pointerOf(move), committedIn: fileBehind(move) }),
  );
  const code = !complete ? 'unknown' : couldAffectJob(diffs, ciConfigPath) ? 'changed' : 'same';

  const interval = {
    passedAt: lastRun?.startedAt ?? lastPass.createdAt,
    failedFrom: job.startedAt ?? first.pipeline.createdAt,
    failedUntil: failedAt(first),
  };
  const isNextDay = Math.floor(interval.passedAt / DAY) < Math.floor(interval.failedUntil / DAY);
  const source = isNextDay || code === 'same' ? await testSource({ reader, project }, first, failed.verdict) : [];
  const date = dateOutside(
    text,
    source,
    diffs.filter((diff) => couldAffectJob([diff], ciConfigPath)),
    interval,
  );

  const committed = moves.find(({ pointer, committedIn }) => pointer?.fits && committedIn);
  const weighed = range && committed ? await accuseMover(search, range, committed, regression) : regression;
  return withMoves(weighed, { moves, date, code, family: failed.verdict.family });
}

/** The log's excerpt is about the failure that it leads with. */
function textOf(own: Occurrence[], { evidence, headline, excerpt }: Verdict): FailureText {
  const failures = own.slice(0, FAILURES_READ).map(({ failure }) => failure);
  const lines = failures.flatMap(({ line }) => line?.split('\n') ?? []);
  return failures.some(({ leading }) => leading)
    ? {
        errors: [...lines, evidence?.text ?? '', headline ?? '', ...excerpt.filter((line) => line.startsWith('E  '))],
        excerpt,
      }
    : { errors: lines, excerpt: [] };
}

/** The same shard if there is one. A job that failed there for another reason says as much of its inputs. */
function lastRunOf({ name }: Job, jobs: Job[]): Job | undefined {
  const rankOf = (job: Job): number => 2 * Number(job.status === 'success') + Number(job.name === name);
  return shardsOf(name, jobs)
    .filter(({ status }) => status === 'success' || status === 'failed')
    .sort((a, b) => rankOf(b) - rankOf(a) || b.id - a.id)[0];
}

async function testSource(
  { reader, project }: Repository,
  { failure, pipeline, job }: Occurrence,
  { files }: Verdict,
): Promise<string[]> {
  const file = failure.test && (failure.file ?? (failure.leading ? files[0] : null));
  if (!file) return [];
  const below = pipelineOfJob(pipeline, job);
  const { sha } = below ? await reader.pipeline(below) : pipeline;
  const path = inRepository(file, project.path).replace(/^\.\//, '');
  return (await reader.file(project.id, path, sha))?.split('\n') ?? [];
}

/** A date that the range itself wrote is that change's doing. */
function dateOutside(text: FailureText, source: string[], diffs: FileDiff[], interval: Interval): PassedDate | null {
  const passed = passedDate(text, source, interval);
  const added = passed && diffs.flatMap(({ patch }) => patch.match(/^\+.*/gm) ?? []);
  return added && passedDate({ errors: [], excerpt: [] }, added, interval)?.date === passed.date ? null : passed;
}

async function accuseMover(
  { cleared }: MoveSearch,
  range: CommitRange,
  move: FoundMove,
  regression: Regression,
): Promise<Regression> {
  const brings = (diffs: FileDiff[]): number => (committedIn(diffs, range.project.ciConfigPath)(move) ? 1 : 0);
  const movers = (await changesIn(range, brings)).landed.filter(({ diffs }) => brings(diffs));
  const [mover, another] = movers.map(({ change }) => change);
  return mover && !another && !cleared.includes(mover.iid ?? 0) ? withMover(regression, move, mover) : regression;
}
