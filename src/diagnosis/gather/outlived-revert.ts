import { type BreakSources, watchedProject } from '../../breaks/gather/sources.js';
import { latestOf, type TimelineStreak } from '../../breaks/timeline/streaks.js';
import { unlessDenied } from '../../gitlab/errors.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import { rangeBetween } from './ranges.js';

/** Several pipelines may have ended since the branch was last looked at. */
const RECENT_COMMITS = 4;

/** Whether a failure has lately gone on past a revert, which may clear its suspect. */
export async function outlivedRevert(
  sources: BreakSources,
  reader: GitLabReader,
  of: TimelineStreak,
): Promise<boolean> {
  const { fix, first, occurrences } = of.streak;
  const byCommit = new Map(occurrences.map(({ pipeline }) => [pipeline.sha, pipeline]));
  if (fix || byCommit.size < 2 || blamesEnvironment(first.attempt.verdict)) return false;
  const from = [...byCommit.values()].at(-RECENT_COMMITS) ?? first.pipeline;
  const project = await watchedProject(sources, first.attempt.projectId);
  const range =
    project && (await unlessDenied(rangeBetween(sources, { reader, project }, of, from, latestOf(of.streak).pipeline)));
  const since = range && (await unlessDenied(reader.compare(range.project.id, range.from, range.to)));
  return Boolean(since?.commits.some(({ reverts }) => reverts));
}
