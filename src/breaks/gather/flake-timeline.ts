import { groupedBy } from '../../model/grouped.js';
import { countsForBranch } from '../../model/pipeline.js';
import type { Redacted } from '../../model/redacted.js';
import { type Branch, type BranchPipeline, inBranchOrder, isScheduled } from '../timeline/branch-pipeline.js';
import type { StreakEvidence } from '../timeline/flakes.js';
import type { Timeline } from '../timeline/streaks.js';
import type { BranchPipelines, PipelineOutline } from './branch-pipelines.js';
import { isComparable, timelineOf } from './recent-timelines.js';
import { type BreakSources, corrector } from './sources.js';

export type FlakeSources = BreakSources & { store: { branches: Pick<BranchPipelines, 'outlines' | 'read'> } };

/**
 * The part of a branch's timeline that a test's flakiness depends on: the pipelines that the history lacks, and those
 * around each failure that may be a flake. Only that test's streaks are as the whole timeline has them.
 */
export async function loadFlakeTimeline(
  sources: FlakeSources,
  branch: Branch,
  testId: Redacted,
  isMissingFromHistory: (pipeline: PipelineOutline) => boolean,
): Promise<Timeline> {
  const { branches } = sources.store;
  const all = inBranchOrder(await branches.outlines(branch));
  const onCommit = groupedBy(all, ({ sha }) => sha);
  const failuresByJob = groupedBy(
    all.flatMap((pipeline) =>
      pipeline.failedTests.flatMap(({ job, ids }) => (ids.includes(testId) ? { job, pipeline } : [])),
    ),
    ({ job }) => job,
  );
  const failing = [...new Set([...failuresByJob.values()].flat().map(({ pipeline }) => pipeline))];
  const missing = all.filter(isMissingFromHistory);

  const passedAcrossChanges = await endedAcrossChanges(sources, failing);
  const mayShowFlake = ({ id, sha, retried }: PipelineOutline): boolean =>
    retried || onCommit.get(sha)?.length !== 1 || passedAcrossChanges.has(id);
  const starts = failing.filter((each) => mayShowFlake(each) || isMissingFromHistory(each));
  // A pass counts only in a job that the timeline shows the test to have failed in.
  if (missing.length > 0) for (const [{ pipeline }] of failuresByJob.values()) starts.push(pipeline);

  const endsEveryStreak = (pipeline: BranchPipeline): boolean =>
    countsForBranch(pipeline) &&
    isComparable(pipeline, sources.version) &&
    [...failuresByJob.keys()].every((job) => job in pipeline.passed && !(job in pipeline.failed));
  // A schedule's failure outlasts the passes of pushes.
  const around =
    starts.length > 0 && failing.some(isScheduled)
      ? all
      : await stretchesAround(all, starts, async (each) => (await branches.read(branch, [each])).some(endsEveryStreak));

  // A pipeline has its place in the branch's order from the push of its commit.
  const wanted = new Set([...around, ...missing].flatMap(({ sha }) => onCommit.get(sha) ?? []));
  const stored = (await branches.read(branch, [...wanted])).map((pipeline) => ({ pipeline }));
  return timelineOf(branch, stored, sources.version, await corrector(sources));
}

/** The ids of those in which a break began whose later pass, by its investigation, speaks for a flake. */
async function endedAcrossChanges({ store }: BreakSources, pipelines: PipelineOutline[]): Promise<Set<number>> {
  const stored = await store.investigations.beganIn<{ id: string; fixedBy: StreakEvidence | null }>(
    pipelines.map(({ id }) => id),
  );
  return new Set(stored.flatMap(({ id, fixedBy }) => (fixedBy?.across ? Number.parseInt(id, 10) : [])));
}

/** Each start with its neighbours on both sides, up to and including the nearest end. */
async function stretchesAround<Item>(
  all: Item[],
  starts: Item[],
  isEnd: (item: Item) => Promise<boolean>,
): Promise<Set<Item>> {
  const found = new Set<Item>();
  for (const start of starts) {
    if (found.has(start)) continue;
    const position = all.indexOf(start);
    found.add(start);
    for (const side of [all.slice(0, position).reverse(), all.slice(position + 1)]) {
      for (const item of side) {
        found.add(item);
        if (await isEnd(item)) break;
      }
    }
  }
  return found;
}
