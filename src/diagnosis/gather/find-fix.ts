import type { BreakSources } from '../../breaks/gather/sources.js';
import { watchedProject } from '../../breaks/gather/sources.js';
import { type Break, firstFailuresOf } from '../../breaks/timeline/breaks.js';
import { evidenceOfChanges, mayBeFlake, type StreakEvidence } from '../../breaks/timeline/flakes.js';
import { latestOf, type TimelineStreak } from '../../breaks/timeline/streaks.js';
import type { GitLabReader } from '../../gitlab/reader.js';
import type { Reverted } from '../../model/change.js';
import { isReverted } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import { areRelated, fileName } from '../../model/file-names.js';
import { blamesEnvironment } from '../../model/verdict-kinds.js';
import type { FixedBy, Investigation } from '../analysis.js';
import { rulesOutFlake, withoutFixer } from '../judge/flaky.js';
import { accusedIn, type Change, type Suspect } from '../suspects.js';
import { changesIn, firstParentLine } from './changes.js';
import { missingAfter } from './find-suspects.js';
import { type CommitRange, rangeBetween } from './ranges.js';

interface FoundFix {
  change: Change | null;
  reverts: Reverted | null;
}

/** Names the change that fixed a break, and what that reverts. `before` has the suspects that were on show. */
export async function withFix(
  { sources, reader }: { sources: BreakSources; reader: GitLabReader },
  lead: TimelineStreak,
  { streaks }: Break,
  { fixedBy: known, regression }: Investigation,
  before: Investigation | undefined,
): Promise<{ fixedBy: FixedBy | null; reverts: Reverted | null }> {
  const { fix, first } = lead.streak;
  const unnamed = { fixedBy: known, reverts: null };
  if (!fix || known?.kind !== 'change') return unnamed;
  // Trouble with the environment ends by itself, whichever change lands at the time.
  if (blamesEnvironment(first.attempt.verdict) && !accusedIn(regression)) return unnamed;
  const suspects = regression?.suspects ?? [];
  const files = [...new Set(firstFailuresOf({ streaks }).flatMap(({ failure }) => failure.file ?? []))];
  try {
    const project = await watchedProject(sources, first.attempt.projectId);
    const mended =
      project && (await rangeBetween(sources, { reader, project }, lead, latestOf(lead.streak).pipeline, fix.pipeline));
    if (!mended) return unnamed;
    const { change, reverts } = await findFix(mended, files, suspects);
    const fixedBy: FixedBy = { ...known, change: change && { ...change, shas: undefined } };
    if (!reverts) {
      const isOfTests = streaks.every(({ first }) => first.failure.test) && !rulesOutFlake(regression);
      // A change to the docs or to spacing can mend a linter's failure, or what another such change broke.
      const needsCode = first.attempt.verdict.family !== 'lint' && !accusedIn(regression);
      const evidence = isOfTests || needsCode ? await evidenceBetween(sources, mended, lead, streaks) : {};
      const { across } = evidence;
      const named = across === 'harmless_change' ? { ...fixedBy, change: null } : fixedBy;
      if (!across || !isOfTests || !streaks.every(mayBeFlake)) return { fixedBy: named, reverts };
      const judged = { ...named, ...evidence };
      return { fixedBy: across === 'harmless_change' ? withoutFixer(judged) : judged, reverts };
    }

    const [shown] = before?.regression?.suspects ?? suspects;
    const suspect = suspects.find(({ url }) => url === shown?.url) ?? shown;
    const predicted =
      before?.fixedBy?.predicted ??
      (shown && suspect ? { right: isReverted(reverts, suspect), confidence: shown.confidence } : null);
    return { fixedBy: { ...fixedBy, kind: 'revert', predicted }, reverts };
  } catch (error) {
    // The fixing pipeline is known even where GitLab does not say which change it was.
    const unavailable = missingAfter(error, 'changes') === 'unavailable' || undefined;
    return { fixedBy: { ...known, unavailable }, reverts: null };
  }
}

/** The search for suspects and for the fix have made these comparisons already. */
async function evidenceBetween(
  sources: BreakSources,
  mended: CommitRange,
  lead: TimelineStreak,
  streaks: Break['streaks'],
): Promise<StreakEvidence> {
  const after = await wholeDiffOf(mended);
  if (!after) return {};
  const { start, first } = lead.streak;
  const broken = start && (await rangeBetween(sources, mended, lead, start, first.pipeline));
  const before = broken ? await wholeDiffOf(broken) : start && [];
  const went =
    streaks.every(mayBeFlake) &&
    (await rangeBetween(sources, mended, lead, first.pipeline, latestOf(lead.streak).pipeline));
  const during = went ? await wholeDiffOf(went) : [];
  const together = { ...lead.streak, occurrences: streaks.flatMap(({ occurrences }) => occurrences) };
  return evidenceOfChanges(together, { before, during, after }, mended.project.ciConfigPath);
}

/** Null if it is cut short, or if a force push has dropped commits, which a comparison does not show. */
async function wholeDiffOf({ reader, project, from, to }: CommitRange): Promise<FileDiff[] | null> {
  const { commits, diffs, complete } = await reader.compare(project.id, from, to);
  const [oldest] = firstParentLine(commits, to);
  return complete && oldest && (oldest.parents[0] ?? from) === from ? diffs : null;
}

/** Of the changes between the last failure and the pass: a suspect's revert, else the only one, else the one that touches the failure. */
async function findFix(range: CommitRange, files: string[], suspects: Suspect[]): Promise<FoundFix> {
  const clues = [...files, ...(suspects[0]?.ties.flatMap(({ file }) => file ?? []) ?? [])];
  const relevance = (diffs: FileDiff[]): number =>
    diffs.filter(({ path }) => clues.some((clue) => clue.endsWith(path) || areRelated(fileName(path), fileName(clue))))
      .length;
  const { landed, others } = await changesIn(range, relevance);
  const related = landed.filter(({ diffs }) => relevance(diffs) > 0);
  const fix =
    suspects.flatMap((suspect) => landed.filter(({ reverts }) => reverts && isReverted(reverts, suspect)))[0] ??
    (others.length === 0 && landed.length === 1 ? landed[0] : related.length === 1 ? related[0] : null);
  return { change: fix?.change ?? null, reverts: fix?.reverts ?? null };
}
