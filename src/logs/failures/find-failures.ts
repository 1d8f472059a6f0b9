import type { Family } from '../../model/verdict.js';
import type { Step } from '../dialects/steps.js';
import type { Citation } from '../excerpt/citation.js';
import type { Candidate } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { advisoriesIn } from './advisories.js';
import { type CitedFailure, range } from './cited-failure.js';
import { errorsOf } from './errors.js';
import { testMessage } from './test-message.js';
import { testReports } from './test-reports.js';

/** However many lines report it, a job meets one fault of these kinds. */
const ENVIRONMENT: Family[] = ['network', 'runner', 'resources', 'timeout', 'artifacts', 'auth'];
const UNNAMED_REPORT_LINES = 12;

function failedTests(log: ScannedLog, { category, lead, matches }: Candidate, step: Step): CitedFailure[] {
  const reports = testReports(log, matches, category.patterns, step);
  const named = new Set(reports.map((report) => report.named));
  const details = new Set(
    matches
      .filter(
        ({ pattern, index }) =>
          !pattern.summary &&
          !named.has(index) &&
          !log.scanner.exec(pattern.match, log.lines.text(index))?.groups?.test,
      )
      .map(({ index }) => index),
  );
  if (reports.length > 0) {
    return reports.map((report) => ({ test: report.test, file: report.file, ...testMessage(log, report, details) }));
  }
  if (category.family !== 'test' || lead.pattern.summary) return [];
  const lines = range(lead.index, Math.min(step.end, lead.index + UNNAMED_REPORT_LINES));
  return [{ test: null, file: null, ...testMessage(log, { test: '', file: null, named: lead.index, lines }, details) }];
}

function failuresOf(log: ScannedLog, candidate: Candidate): CitedFailure[] {
  const { category, lead } = candidate;
  const { step } = lead;
  if (!step || ENVIRONMENT.includes(category.family)) return [];
  const isAudit = category.family === 'lint' && category.rootCause === 'dependency_upgrade';
  const listed = isAudit ? advisoriesIn(log, step) : failedTests(log, candidate, step);
  return listed.length > 0 || lead.pattern.summary ? listed : errorsOf(log, candidate, step);
}

/** Each failing test or, where none failed, each error of the winning category. The one that is quoted comes first. */
export function findFailures(log: ScannedLog, { evidence, reason, tests, files }: Citation): CitedFailure[] {
  if (evidence === null) return [];
  const failures = reason.winner ? failuresOf(log, reason.winner) : [];
  if (failures.length === 0)
    return [{ test: tests[0]?.trim() ?? null, file: files[0] ?? null, line: evidence, reason }];
  const distance = ({ line, reason: { lines } }: CitedFailure) =>
    Math.min(...[line, ...lines].map((index) => Math.abs(index - evidence)));
  const quoted = failures.find((failure) => distance(failure) === 0) ?? (failures[0] as CitedFailure);
  return [quoted, ...failures.filter((failure) => failure !== quoted)];
}
