import { type Break, latestOf, type TimelineBreak } from '../../breaks/timeline/breaks.js';
import type { ProjectReader } from '../../gitlab/project-reader.js';
import type { Reverted } from '../../model/change.js';
import { isReverted } from '../../model/change.js';
import type { FileDiff } from '../../model/diff.js';
import type { Project } from '../../model/pipeline.js';
import type { Course, Finding, FixedBy } from '../analysis.js';
import { areKindred, fileName } from '../judge/suspects/file-names.js';
import type { Change, Suspect } from '../suspects.js';
import { changesBetween } from './changes.js';
import type { Range } from './find-suspects.js';
import type { ProjectReaders } from './project-readers.js';

interface FoundFix {
  change: Change | null;
  reverts: Reverted | null;
}

/** The finding's course with the change that fixed it, and what that reverts. `posted` has the suspects that were on show. */
export async function withFix(
  readers: ProjectReaders,
  finding: Finding,
  tie: TimelineBreak,
  project: Project,
  posted: Finding | undefined,
): Promise<{ course: Course | undefined; reverts: Reverted | null }> {
  const { course } = finding;
  const { fix } = tie.break;
  if (!fix || course?.fixedBy?.kind !== 'change') return { course, reverts: null };
  const mended = await readers.between(tie, project, latestOf(tie.break).pipeline, fix.pipeline);
  if (!mended) return { course, reverts: null };

  const suspects = finding.regression?.suspects ?? [];
  const { change, reverts } = await findFix(mended.reader, mended.range, filesOf(finding, tie.break), suspects);
  const fixedBy: FixedBy = { ...course.fixedBy, change: change && { ...change, shas: undefined } };
  if (!reverts) return { course: { ...course, fixedBy }, reverts };

  const [shown] = posted?.regression?.suspects ?? suspects;
  const suspect = suspects.find(({ url }) => url === shown?.url) ?? shown;
  const foreseen =
    posted?.course?.fixedBy?.foreseen ??
    (shown && suspect ? { right: isReverted(reverts, suspect), confidence: shown.confidence } : null);
  return { course: { ...course, fixedBy: { ...fixedBy, kind: 'revert', foreseen } }, reverts };
}

/** The log may name the files of other breaks too. */
function filesOf({ detail }: Finding, { occurrences }: Break): string[] {
  const own = [...new Set(occurrences.flatMap(({ failure }) => (failure.test && failure.file) || []))];
  return own.length > 0 ? own : (detail?.clues?.files ?? []);
}

/** Of the changes between the last failure and the pass: a suspect's revert, else the only one, else the one that touches the failure. */
async function findFix(reader: ProjectReader, range: Range, files: string[], suspects: Suspect[]): Promise<FoundFix> {
  const clues = [...files, ...(suspects[0]?.ties.flatMap(({ file }) => file ?? []) ?? [])];
  const relevance = (diffs: FileDiff[]): number =>
    diffs.filter(({ path }) => clues.some((clue) => clue.endsWith(path) || areKindred(fileName(path), fileName(clue))))
      .length;
  const { landed, all } = await changesBetween(reader, range.branch, range.from, range.to, relevance);
  const related = landed.filter(({ diffs }) => relevance(diffs) > 0);
  const fix =
    suspects.flatMap((suspect) => landed.filter(({ reverts }) => reverts && isReverted(reverts, suspect)))[0] ??
    (all && landed.length === 1 ? landed[0] : related.length === 1 ? related[0] : null);
  return { change: fix?.change ?? null, reverts: fix?.reverts ?? null };
}
