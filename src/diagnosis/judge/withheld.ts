import { type Finding, historyOrNull } from '../analysis.js';
import type { Change } from '../suspects.js';

/** Every change that a finding names. */
export function changesIn({ regression, course }: Finding): Change[] {
  const suspects = regression?.suspects.flatMap((suspect) => [suspect, suspect.review.mergedBetween ?? []]) ?? [];
  return [...suspects, course?.fixedBy?.change ?? []].flat();
}

export function unquoted(finding: Finding): Finding {
  return {
    ...finding,
    course: finding.course && { ...finding.course, test: null },
    detail: finding.detail && { ...finding.detail, quote: null, clues: undefined },
  };
}

/** Leaves only the category and the links. */
export function withoutLogs(finding: Finding): Finding {
  const jobs = finding.jobs.map((job) => ({ ...job, name: null }));
  return { ...withoutChanges(unquoted(finding)), jobs, branch: null, history: null };
}

/** Its past as a flake and its earlier labels go too: with no suspect beside them, they would read as an excuse. */
export function withoutChanges({ course, history, ...finding }: Finding): Finding {
  const fixedBy = course?.fixedBy ? { ...course.fixedBy, change: null } : null;
  return {
    ...finding,
    course: course && { ...course, fixedBy },
    history: history && historyOrNull({ ...history, flaky: null, earlierCauses: [] }),
    regression: undefined,
  };
}

/** For readers of the code who may not read its merge requests. */
export function withoutTitles({ course, regression, ...finding }: Finding): Finding {
  const fixedBy = course?.fixedBy ? { ...course.fixedBy, change: untitled(course.fixedBy.change) } : null;
  const suspects = regression?.suspects.map((suspect) => ({
    ...untitled(suspect),
    review: { ...suspect.review, mergedBetween: untitled(suspect.review.mergedBetween) },
  }));
  return {
    ...finding,
    course: course && { ...course, fixedBy },
    regression: regression && suspects && { ...regression, suspects },
  };
}

/** Leaves the link. */
export function untitled<Each extends Change | null | undefined>(change: Each): Each {
  return change && { ...change, title: undefined, author: null };
}

/** While it is not known who may read what, the text that is there stays, and none is added. */
export function stillAsPosted(finding: Finding, posted: Finding[]): Finding {
  const bare = withoutLogs(finding);
  const before = postedAs(finding, posted);
  if (!before) return bare;
  const { branch, detail, history, regression } = before;
  const jobs = bare.jobs.map((job) => ({ ...job, name: before.jobs.find(({ id }) => id === job.id)?.name ?? null }));
  const fix = bare.course?.fixedBy ?? null;
  const earlierFix = before.course?.fixedBy;
  const fixedBy = earlierFix && earlierFix.pipeline.id === fix?.pipeline.id ? earlierFix : fix;
  const course = bare.course && { ...bare.course, test: before.course?.test ?? null, fixedBy };
  return { ...bare, branch, detail, history, regression, jobs, course };
}

export function postedAs(finding: Finding, posted: Finding[]): Finding | undefined {
  return posted.find(
    ({ key, jobs }) => key === finding.key && jobs.some(({ id }) => finding.jobs.some((job) => job.id === id)),
  );
}
