import type { JobConfig } from './ci-config.js';

/** A condition that is never true on a Developer's branch. */
const RESERVED =
  /== *["']?(?:\$\{?CI_DEFAULT_BRANCH|(?:main|master|schedule)\b)|CI_DEFAULT_BRANCH\}? *==|CI_COMMIT_TAG\b(?! *== *null)|CI_COMMIT_REF_PROTECTED *== *["']true/;
const OTHER_BRANCHES = /^\s*\$\w+ *!= *["']?(?:\$CI_DEFAULT_BRANCH|main|master)["']?\s*$/;
/** Any other word under `only` is one branch, a pattern of branches, `tags` or `schedules`. */
const ANY_BRANCH = ['branches', 'merge_requests', 'pushes', 'api', 'web'];

/** Whether a pipeline may be without it. */
export function isConditional({ rules, only, except, when }: JobConfig): boolean {
  return Boolean(rules || only || except) || (when !== undefined && when !== 'on_success' && when !== 'always');
}

export function isManual({ when, rules }: JobConfig): boolean {
  return when === 'manual' || Boolean(rules?.some((rule) => rule.when === 'manual'));
}

/** Its team keeps it from ordinary branches, as one does with a job that changes something. */
export function isReserved({ rules, only }: JobConfig): boolean {
  if (only) return only.length > 0 && !only.some((ref) => ANY_BRANCH.includes(ref));
  for (const rule of rules ?? []) {
    const [condition, when] = [rule.if ?? '', rule.when];
    if (when === 'never' && OTHER_BRANCHES.test(condition)) return true;
    if (when !== 'never' && !condition.split('||').every((part) => RESERVED.test(part))) return false;
  }
  return rules !== undefined;
}

/** The job with only the cells of its matrix whose names pass the test. Null if none does. */
export function withCells(name: string, job: JobConfig, passes: (cell: string) => boolean): JobConfig | null {
  if (typeof job.parallel !== 'object') return job;
  const cells = job.parallel.matrix.flatMap((entry) =>
    Object.entries(entry).reduce<Record<string, unknown>[]>(
      (some, [key, values]) => some.flatMap((cell) => [values].flat(9).map((value) => ({ ...cell, [key]: value }))),
      [{}],
    ),
  );
  const matrix = cells.filter((cell) => passes(`${name}: [${Object.values(cell).join(', ')}]`));
  if (matrix.length === 0) return null;
  return matrix.length === cells.length ? job : { ...job, parallel: { matrix } };
}
