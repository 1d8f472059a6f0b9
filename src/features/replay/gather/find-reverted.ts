import { type BreakSources, watchedProject } from '../../../breaks/gather/sources.js';
import type { BranchPipeline } from '../../../breaks/timeline/branch-pipeline.js';
import { latestOf } from '../../../breaks/timeline/streaks.js';
import { changesIn, type LandedChange } from '../../../diagnosis/gather/changes.js';
import { type CommitRange, rangeBetween, SUSPECT_BUDGET } from '../../../diagnosis/gather/ranges.js';
import { unlessDenied } from '../../../gitlab/errors.js';
import type { GitLabReader } from '../../../gitlab/reader.js';
import { type Commit, isReverted, type Reverted } from '../../../model/change.js';
import type { Episode } from '../decide/episodes.js';
import type { ChangeLink, NoRevert } from '../decide/replayed-break.js';

/**
 * The change of the break's range that was reverted between its last failure and its pass.
 * Unlike the thread's fix, it is found without the suspects, or right ones would be scored more often than wrong ones.
 */
export async function findReverted(
  sources: BreakSources,
  reader: GitLabReader,
  { timeline, streaks }: Episode,
): Promise<ChangeLink | NoRevert> {
  const [own] = streaks;
  if (!own.fix) return 'still_failing';
  const project = (await watchedProject(sources, own.first.attempt.projectId)) ?? timeline.project;
  const between = (from: BranchPipeline, to: BranchPipeline): Promise<CommitRange | null> =>
    rangeBetween(sources, { reader: reader.withBudget(SUSPECT_BUDGET), project }, { timeline, streak: own }, from, to);

  const mended = await between(latestOf(own).pipeline, own.fix.pipeline);
  if (!mended) return 'no_change';
  const reverts = await revertsIn(mended);
  if (reverts.length === 0) return 'no_revert';

  const broken = own.start && (await between(own.start, own.first.pipeline));
  const [undone, ...others] = broken?.project.id === mended.project.id ? await undoneIn(broken, reverts) : [];
  if (!undone) return 'outside_range';
  return others.length > 0 ? 'ambiguous_revert' : { reference: undone.change.reference, url: undone.change.url };
}

/** Every change of a short range, and at least the wanted ones of a long one. */
async function landedIn(range: CommitRange, wanted: (commit: Commit) => boolean): Promise<LandedChange[]> {
  return (await changesIn(range, () => 0, wanted)).landed;
}

async function revertsIn(commits: CommitRange): Promise<Reverted[]> {
  const comparison = await commits.reader.compare(commits.project.id, commits.from, commits.to);
  const reverting = new Set(comparison.commits.flatMap(({ sha, reverts }) => (reverts ? [sha] : [])));
  const landed = await landedIn(commits, ({ sha, parents }) => reverting.has(sha) || reverting.has(parents[1] ?? ''));
  return landed.flatMap(({ reverts }) => reverts ?? []);
}

async function undoneIn(commits: CommitRange, reverts: Reverted[]): Promise<LandedChange[]> {
  const requests = await Promise.all(
    reverts.map(({ iid }) =>
      iid === null ? null : unlessDenied(commits.reader.mergeRequest(commits.project.id, iid)),
    ),
  );
  const landings = requests.flatMap((each) =>
    each ? [each.mergeCommitSha, each.squashCommitSha, each.diff?.head] : [],
  );
  const landed = await landedIn(
    commits,
    ({ sha, title }) =>
      landings.includes(sha) || reverts.some((reverted) => isReverted(reverted, { iid: null, title, shas: [sha] })),
  );
  return [
    ...new Set(reverts.flatMap((reverted) => landed.findLast(({ change }) => isReverted(reverted, change)) ?? [])),
  ];
}
