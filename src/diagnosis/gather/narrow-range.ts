import type { Comparison } from '../../gitlab/reader.js';
import type { Commit } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import type { CommitRange } from './ranges.js';

/** This many commits are traced to their merge requests. */
const TRACED = 10;
/** Up to this many have their diffs read one by one. A longer range is halved. */
const ONE_BY_ONE = 70;
const HALVED_TO = 5;
const COMPARISONS = 36;

/** How much a diff bears on the failure. 0 is not at all, and below `TIED` it only could. */
export type Relevance = (diffs: FileDiff[]) => number;
export const TIED = 1;

interface Narrowed {
  commits: Commit[];
  /** Each commit's diff, if they were read one by one. */
  each?: FileDiff[][];
  /** False if a commit that is tied to the failure may have been missed. */
  complete: boolean;
}

/** The commits of a range that are worth tracing, oldest first. Where none of a long range is relevant, the newest. */
export async function narrowRange(
  range: CommitRange,
  line: Commit[],
  whole: Comparison,
  relevance: Relevance,
): Promise<Narrowed> {
  if (line.length <= TRACED) return { commits: line, complete: true };
  const newest = line.slice(-HALVED_TO);
  if (whole.complete && relevance(whole.diffs) === 0) return { commits: newest, complete: true };
  const narrowed = await (line.length <= ONE_BY_ONE
    ? oneByOne(range, line, relevance)
    : halve(range, line, whole, relevance));
  return narrowed.commits.length > 0 ? narrowed : { ...narrowed, commits: newest };
}

async function oneByOne(
  { reader, project, from }: CommitRange,
  line: Commit[],
  relevance: Relevance,
): Promise<Narrowed> {
  const scored = await Promise.all(
    line.map(async (commit, index) => {
      const { diffs, complete } = await reader.compare(project.id, line[index - 1]?.sha ?? from, commit.sha);
      return { commit, diffs, complete, score: relevance(diffs) };
    }),
  );
  const best = scored
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((a, b) => b.score - a.score)
    .slice(0, TRACED);
  return {
    commits: scored.filter((each) => best.includes(each)).map(({ commit }) => commit),
    each: scored.map(({ diffs }) => diffs),
    complete: scored.every(({ complete }) => complete),
  };
}

/** Halves the range, most relevant part first, so that 500 commits cost about twenty comparisons. */
async function halve(
  { reader, project, from }: CommitRange,
  line: Commit[],
  whole: Comparison,
  relevance: Relevance,
): Promise<Narrowed> {
  const scoreOf = ({ diffs, complete }: Comparison): number => Math.max(relevance(diffs), complete ? 0 : TIED);
  const pending = scoreOf(whole) > 0 ? [{ start: 0, end: line.length, score: TIED }] : [];
  const found: number[] = [];
  for (let comparisons = 0; found.length < HALVED_TO && comparisons < COMPARISONS; ) {
    const part = pending
      .sort((a, b) => a.score - b.score || b.end - b.start - (a.end - a.start) || a.start - b.start)
      .pop();
    if (!part) break;
    if (part.end - part.start === 1) {
      found.push(part.start);
      continue;
    }
    const middle = (part.start + part.end) >>> 1;
    for (const [start, end] of [
      [part.start, middle],
      [middle, part.end],
    ] as const) {
      comparisons++;
      const score = scoreOf(await reader.compare(project.id, line[start - 1]?.sha ?? from, line[end - 1]?.sha ?? from));
      if (score > 0) pending.push({ start, end, score });
    }
  }
  return {
    commits: line.filter((_, index) => found.includes(index)),
    complete: pending.every(({ score }) => score < TIED),
  };
}
