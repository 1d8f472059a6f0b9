import type { Unreachable } from '../../breaks/timeline/unreachable.js';
import { GitLabError, isUnavailable, unlessDenied } from '../../gitlab/errors.js';
import { BudgetSpent } from '../../gitlab/reader.js';
import type { Sources } from '../../history/sources.js';
import { isReverted, type Reverted } from '../../model/change.js';
import { couldAffectJob } from '../../model/code-edits.js';
import type { FileDiff } from '../../model/diff.js';
import type { Job } from '../../model/pipeline.js';
import type { Confidence } from '../../model/verdict.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { Symptom } from '../analysis.js';
import { Examiner } from '../judge/suspects/examine.js';
import { pointsOutside } from '../judge/suspects/outside.js';
import { circumstance, pipelineEvidence, rankSuspects } from '../judge/suspects/rank.js';
import { type TestSource, testFilesIn, testSourceOf } from '../judge/suspects/test-source.js';
import { type Undone, undoneAmong } from '../judge/suspects/undone.js';
import { withUnreachable } from '../judge/suspects/unreachable-tie.js';
import { relevanceOf, type Weighed, weighChanges } from '../judge/suspects/weigh.js';
import {
  isAccused,
  isTied,
  type MissingData,
  NO_REVIEW,
  type Regression,
  type Review,
  type Suspect,
} from '../suspects.js';
import { changesIn, type LandedChange } from './changes.js';
import { type ClueSearch, gatherClues } from './clues.js';
import type { CommitRange } from './ranges.js';
import { reviewOf } from './review.js';

const REVIEWED_LEADERS = 3;
const MAX_REVIEWS = 5;

/** The commits between a failure's last pass and its first appearance, and what is known of the failure. */
export interface Search extends CommitRange, ClueSearch {
  /** The latest commit on which the failure went on. */
  stillFailsOn: string;
  /** What the change that fixed the break reverts. */
  reverted?: Reverted;
  /** Merge requests that a person has ruled out. */
  cleared?: number[];
  /** The addresses of changes that a bisection or a person has named. Their root cause takes a review too. */
  culprits?: string[];
  unreachable?: Unreachable[];
}

export type FoundSuspects = Pick<Regression, 'suspects' | 'range'> & { missing: Set<MissingData> };

/** The changes in the range that may have caused the failure. What was found survives a call that fails. */
export async function findSuspects(
  sources: Sources,
  range: Search,
  symptom: Symptom,
  job: Job,
): Promise<FoundSuspects> {
  const found: FoundSuspects = { suspects: [], missing: new Set() };
  await fillIn(found, sources, range, symptom, job).catch((error) =>
    found.missing.add(missingAfter(error, found.suspects.length > 0 ? 'review' : 'changes')),
  );
  return found;
}

export function missingAfter(error: unknown, denied: MissingData): MissingData {
  if (error instanceof BudgetSpent) return 'budget';
  if (!(error instanceof GitLabError) || error.status === 401) throw error;
  return isUnavailable(error) ? 'unavailable' : denied;
}

async function fillIn(
  found: FoundSuspects,
  sources: Sources,
  range: Search,
  symptom: Symptom,
  job: Job,
): Promise<void> {
  const { reader, project, branch, reverted } = range;
  const { clues, testKeys } = await gatherClues(sources.logs, range, symptom, job);
  const examiner = new Examiner(clues);
  const {
    landed: inRange,
    others,
    complete,
  } = await changesIn(
    range,
    (diffs) => relevanceOf(examiner, diffs),
    ({ sha, title }) => reverted !== undefined && isReverted(reverted, { iid: null, title, shas: [sha] }),
  );
  if (!complete) found.missing.add('changes');
  const touchesCode = (diffs: FileDiff[] | null): boolean => !diffs || couldAffectJob(diffs, project.ciConfigPath);
  const allDiffs = [...inRange.map(({ diffs }) => diffs), ...others];
  found.range = {
    changes: allDiffs.length,
    ...(!others.includes(null) && { touchingCode: allDiffs.filter(touchesCode).length }),
    url: `${project.url}/-/compare/${range.from}...${range.to}`,
  };

  const fixReverts = reverted && inRange.findLast(({ change }) => isReverted(reverted, change));
  const undone = undoneAmong(inRange, await landedSince(range, inRange), project.ciConfigPath);
  const open = inRange.filter(({ change }) => !range.cleared?.includes(change.iid ?? 0));
  const landed = open.filter((each) => !undone.has(each) || each === fixReverts);
  const discounted = open.flatMap((each) => (landed.includes(each) ? [] : discountedSuspect(each, undone.get(each))));

  const weighed = await weighWithImports(range, examiner, landed);
  const circumstances = {
    // Being left over when a person rules others out is not being alone in the range.
    all: !others.some(touchesCode) && open.length === inRange.length,
    changes: allDiffs.length,
    outside: pointsOutside(symptom, clues.mentions) || blamesEnvironment(symptom),
    lasting: blamesEnvironment(symptom),
  };
  const reviews = new Map<LandedChange, { review: Review; missing: Set<MissingData> }>();
  const reviewed = (change: LandedChange): Review => reviews.get(change)?.review ?? NO_REVIEW;

  // A review can change the order, and so bring up a change that has had none.
  for (;;) {
    const candidates = landed.map((change, index) => ({
      ...withUnreachable(weighed[index] as Weighed, change.diffs, range.unreachable ?? [], project.ciConfigPath),
      change,
      reverted: change === fixReverts,
      pipeline: pipelineEvidence(reviewed(change), symptom.family),
    }));
    const ranked = rankSuspects(candidates, circumstances);
    const culprits = candidates.filter(({ change }) => range.culprits?.includes(change.change.url));
    const unranked = culprits
      .filter(({ change }) => !ranked.some((each) => each.change === change))
      .map((each) => ({ ...each, confidence: 'low' as const, probability: 0 }));
    found.suspects = [...[...ranked, ...unranked].map((each) => suspectOf(each, reviewed(each.change))), ...discounted];
    const leaders = ranked.slice(0, REVIEWED_LEADERS).filter((each) => isTied(each) || isAccused(each));
    const next = [...culprits, ...leaders].find(({ change }) => !reviews.has(change));
    if (!next || reviews.size === MAX_REVIEWS) {
      // What is missing about a lesser suspect takes nothing from the conclusion about the first.
      for (const what of (ranked[0] && reviews.get(ranked[0].change)?.missing) ?? []) found.missing.add(what);
      return;
    }
    const missing = new Set<MissingData>();
    const context = { reader, project, scope: sources.scope, branch, jobName: job.name, testKeys, examiner, missing };
    // A review does not follow trigger jobs into other projects, and sees only jobs that ran a script. For any other it
    // would say that the job had not run.
    const isReviewed = range.jobProject.id === project.id && symptom.jobs[0]?.log !== 'none';
    const review = isReviewed ? await reviewOf(context, next.change) : NO_REVIEW;
    reviews.set(next.change, { review, missing });
  }
}

/**
 * A failing test's file takes a call to read. That is spared if the only change is tied, and the file cannot loosen the
 * tie: the change edited what the failure quotes, or GitLab shows none of its lines.
 */
async function weighWithImports(range: Search, examiner: Examiner, landed: LandedChange[]): Promise<Weighed[]> {
  const { reader, project, jobProject, to } = range;
  const { clues } = examiner;
  const changes = landed.map(({ change, diffs }) => ({ title: change.title, diffs }));
  const weighed = weighChanges(examiner, changes);
  const inCode = weighed.filter(({ touchesCode }) => touchesCode);
  const hasLines = landed.some(({ diffs }) => diffs.some(({ patch }) => patch !== ''));
  const isSettled =
    inCode.length <= 1 &&
    inCode.every(({ ties }) => ties.some(({ weight, verb }) => weight > 0 && (verb || !hasLines)));
  if (isSettled || clues.family !== 'test' || jobProject.id !== project.id) return weighed;
  const tests: TestSource[] = [];
  const changed = landed.flatMap(({ diffs }) => diffs.map(({ path }) => path));
  for (const path of testFilesIn(clues.mentions, project.path, changed)) {
    const text = await reader.file(project.id, path, to);
    if (text) tests.push(testSourceOf(path, text));
  }
  return tests.length > 0 ? weighChanges(examiner, changes, tests) : weighed;
}

/** The changes after the first failure that may have undone one of these. Only a revert, or their files, is worth a look. */
async function landedSince(range: Search, suspects: LandedChange[]): Promise<LandedChange[]> {
  const { reader, project, to, stillFailsOn } = range;
  if (stillFailsOn === to) return [];
  const paths = new Set(suspects.flatMap(({ diffs }) => diffs.map(({ path }) => path)));
  const relevance = (diffs: FileDiff[]): number => diffs.filter(({ oldPath }) => paths.has(oldPath)).length;
  const since = await unlessDenied(reader.compare(project.id, to, stillFailsOn));
  if (!since || (since.complete && relevance(since.diffs) === 0)) return [];
  return (await changesIn({ ...range, from: to, to: stillFailsOn }, relevance)).landed;
}

/** It is listed last, so that a reader need not wonder about it. */
function discountedSuspect({ change, request }: LandedChange, why: Undone = 'undone'): Suspect {
  const fromFork = request?.fromFork ?? false;
  return { ...change, confidence: 'low', probability: 0, fromFork, ties: [circumstance(why)], review: NO_REVIEW };
}

function suspectOf(
  ranked: Weighed & { change: LandedChange; confidence: Confidence; probability: number },
  review: Review,
): Suspect {
  const { change: landed, confidence, probability, ties, unread } = ranked;
  const fromFork = landed.request?.fromFork ?? false;
  return { ...landed.change, confidence, probability, fromFork, ties, review, ...(unread.length > 0 && { unread }) };
}
