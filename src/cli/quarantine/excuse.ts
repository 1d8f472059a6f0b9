import { keyOf } from '../../gitlab/test-reports/test-case.js';
import { messageOf } from '../../model/errors.js';
import type { QuarantineEntry } from '../../quarantine/entry.js';
import { judgeReports } from '../../quarantine/judge.js';
import { counted, warn } from '../output/terminal.js';
import { readOptions, readReports } from './files.js';
import { findReports } from './find-reports.js';

const MOST_REFUSALS = 10;

export function refuse(reasons: string[]): false {
  for (const reason of reasons.slice(0, MOST_REFUSALS)) warn(`Nothing is excused: ${reason.replace(/\.$/, '')}.`);
  if (reasons.length > MOST_REFUSALS) warn(`There are ${reasons.length - MOST_REFUSALS} more reasons.`);
  return false;
}

export interface Reports {
  globs: string[];
  folder: string;
  /** Those that the run did not write. */
  stale: string[];
}

/** Whether a failed run's reports hold only listed failures. It says which, or why not. */
export function excuse({ globs, folder, stale }: Reports, entries: QuarantineEntry[]): boolean {
  if (stale.length > 0) return refuse(stale.map((path) => `${path} is stale, since this run did not write it`));
  try {
    const { paths, unmatched } = findReports(globs, folder);
    if (unmatched.length > 0) return refuse(unmatched.map((glob) => `the report ${glob} is missing`));
    // An entry that was added outside CI may have the runner's checkout in its id.
    const listed = entries.map((entry) => ({ ...entry, test: keyOf({ name: entry.test }, readOptions()) }));
    const { excused, refusals } = judgeReports(readReports(paths, folder), listed, Date.now());
    if (refusals.length > 0) return refuse(refusals);
    warn(`Excused ${counted(excused.length, 'quarantined failure')}:`);
    for (const { failure, entry } of excused)
      warn(`  ${failure.test}: ${failure.error} (${entry.owner}, until ${entry.expires}, ${entry.issue})`);
    return true;
  } catch (error) {
    return refuse([messageOf(error)]);
  }
}
