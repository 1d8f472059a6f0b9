import { countsForBranch } from '../../model/pipeline.js';
import type { Branch, BranchPipeline } from '../timeline/branch-pipeline.js';
import { isOn } from '../timeline/break-links.js';
import { failureId } from '../timeline/breaks.js';
import { hasSurvived, lastingAmong, mayBeLasting } from '../timeline/lasting.js';
import { type BranchStreak, LONGEST_REACH } from '../timeline/outages.js';
import type { Timeline } from '../timeline/streaks.js';
import { lastFailedAt, RECENT, streaksIn } from '../timeline/streaks.js';
import type { Reach, StoredPipeline } from './branch-pipelines.js';
import { type BreakSources, corrector } from './sources.js';

export type Correct = Awaited<ReturnType<typeof corrector>>;

/** Failures that were read under other rules would seem to be other failures. */
export function isComparable({ version, failed }: BranchPipeline, current: string): boolean {
  return version === current || Object.keys(failed).length === 0;
}

export function timelineOf(
  branch: Branch,
  stored: Pick<StoredPipeline, 'pipeline'>[],
  version: string,
  correct: Correct,
): Timeline {
  const pipelines = stored.flatMap(({ pipeline }) => {
    // A dangling one that is stored stays, empty, so that the breaks and red hours recorded for it are taken back.
    if (!countsForBranch(pipeline)) return { ...pipeline, passed: {}, failed: {} };
    return isComparable(pipeline, version) ? correct(pipeline) : [];
  });
  return { branch, pipelines, streaks: streaksIn(pipelines) };
}

/** As stored, before `withLasting`. */
export async function loadTimeline(
  sources: BreakSources,
  branch: Branch,
  around?: number,
  reach?: Reach,
): Promise<Timeline> {
  return timelineOf(
    branch,
    await sources.store.branches.of(branch, around, reach),
    sources.version,
    await corrector(sources),
  );
}

/** The timelines of the branches that have failed lately, from the database alone. */
export async function recentTimelines(sources: BreakSources): Promise<Timeline[]> {
  const branches = await sources.store.branches.failedSince(sources.now() - RECENT);
  const timelines = await Promise.all(branches.map((branch) => loadTimeline(sources, branch)));
  return Promise.all(timelines.map((timeline) => withLasting(sources, timeline, timelines)));
}

/** Marks the failures that only look transient, going by the other branches and the stored searches for suspects. */
export async function withLasting(
  sources: BreakSources,
  timeline: Timeline,
  known: Timeline[] = [],
): Promise<Timeline> {
  const { store } = sources;
  const doubtful = timeline.streaks.filter(mayBeLasting);
  if (doubtful.length === 0) return timeline;

  const timelines = [timeline];
  for (const streak of doubtful.filter(hasSurvived)) {
    const failing = await store.branches.failedSince(
      streak.since - LONGEST_REACH,
      lastFailedAt(streak) + LONGEST_REACH,
    );
    for (const branch of failing) {
      const isIt = (each: Timeline): boolean => isOn(branch)(each.branch);
      if (!timelines.some(isIt)) timelines.push(known.find(isIt) ?? (await loadTimeline(sources, branch)));
    }
  }
  const all = branchStreaks(timelines);
  const searches = await store.investigations.beganIn<{ id: string; failures: string[]; tied?: boolean }>(
    all.flatMap(({ streak }) => (streak.first.attempt.unreachable ? streak.first.pipeline.id : [])),
  );
  const tied = new Set(searches.flatMap((each) => (each.tied ? each.failures : [])));
  const lasting = lastingAmong(all, ({ first }) => tied.has(failureId(first)));
  return { ...timeline, streaks: timeline.streaks.map((streak) => ({ ...streak, lasting: lasting.get(streak) })) };
}

export function branchStreaks(timelines: Timeline[]): BranchStreak[] {
  return timelines.flatMap(({ branch, streaks }) => streaks.map((each) => ({ branch, streak: each })));
}
