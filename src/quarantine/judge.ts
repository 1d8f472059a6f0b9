import type { Instant } from '../model/time.js';
import { hasExpired, matchesFailure, namesTest, type QuarantineEntry } from './entry.js';
import type { Report, ReportedFailure } from './report.js';
import { withWildcards } from './same-error.js';

/** People delete tests. A run that went on after the failure may lack 5% of them, or one in a suite of ten or more. */
const mayLack = (suiteSize: number): number => Math.max(0.05 * suiteSize, suiteSize >= 10 ? 1 : 0);

export interface Judgement {
  /** Empty unless every failure is excused. */
  excused: { failure: ReportedFailure; entry: QuarantineEntry }[];
  /** Why nothing is. */
  refusals: string[];
}

export const sizeOf = (reports: Report[]): number => reports.reduce((sum, { size }) => sum + size, 0);

/** The file and suite of every test of the run that has this failure's name, its own included. */
export const namesakesOf = ({ key }: ReportedFailure, reports: Report[]): string[][] =>
  reports.flatMap((report) => report.placesOf(key));

function whyCutShort(entry: QuarantineEntry, failure: ReportedFailure, own: Report, reports: Report[]): string | null {
  const { suiteSize, reports: usualReports = 1 } = entry;
  if (reports.length < usualReports) return `the run wrote ${reports.length} of its usual ${usualReports} reports`;
  const total = sizeOf(reports);
  // An entry that was made from one shard's report knows that shard's size, which the others must not make up.
  const size = usualReports === 1 && total !== suiteSize ? own.size : total;
  if (size >= suiteSize - (failure.ranLast ? 0 : mayLack(suiteSize))) return null;
  return `only ${size} of its suite's usual ${suiteSize} tests ran. If the suite has shrunk, lower suiteSize`;
}

function entryOrRefusal(
  failure: ReportedFailure,
  own: Report,
  reports: Report[],
  entries: QuarantineEntry[],
  now: Instant,
): QuarantineEntry | string {
  const { test, error } = failure;
  if (failure.isOfSuite) return `${test || own.path} failed to load or to set up: ${error}`;
  const listed = entries.filter((entry) => namesTest(entry, failure));
  const said = error ? `It failed with: ${error}` : 'It gave no error';
  if (listed.length === 0) return `${test} is not listed. ${said}`;
  const matching = listed.filter((entry) => matchesFailure(entry, failure));
  if (matching.length === 0) {
    const wider = listed.map((entry) => withWildcards([entry.error, error])).find(Boolean);
    const hint = wider ? `. If the number differs each time, list its error as "${wider}"` : '';
    return `${test} is listed with another error. ${said}${hint}`;
  }
  const entry = matching.find((each) => !hasExpired(each, now));
  if (!entry) return `${test} was listed until ${matching[0]?.expires}, and its entry has expired`;
  const namesakes = namesakesOf(failure, reports).filter((places) => namesTest(entry, { test, places }));
  if (namesakes.length > 1) return `${test} is the name of ${namesakes.length} tests, and its entry fits them all`;
  const cutShort = whyCutShort(entry, failure, own, reports);
  return cutShort ? `${test} is listed, but ${cutShort}` : entry;
}

export function problemsOf(reports: Report[]): string[] {
  return reports.flatMap(({ path, problem }) => (problem ? `${path} ${problem}` : []));
}

/** Judges the reports of one failed run. Either every failure is excused, or none is. */
export function judgeReports(reports: Report[], entries: QuarantineEntry[], now: Instant): Judgement {
  const refusals = problemsOf(reports);
  const excused: Judgement['excused'] = [];
  for (const report of reports) {
    for (const failure of report.failures) {
      const entry = entryOrRefusal(failure, report, reports, entries, now);
      if (typeof entry === 'string') refusals.push(entry);
      else excused.push({ failure, entry });
    }
  }
  if (refusals.length + excused.length === 0) refusals.push('the command failed, but no test in its reports did');
  return refusals.length > 0 ? { excused: [], refusals } : { excused, refusals };
}
