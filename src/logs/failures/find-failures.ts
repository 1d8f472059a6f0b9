import type { Family } from '../../model/verdict.js';
import type { Step } from '../dialects/steps.js';
import type { Citation } from '../excerpt/citation.js';
import type { Reason } from '../excerpt/reason.js';
import type { Candidate } from '../rank/matches.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { advisoriesIn } from './advisories.js';
import { type CitedFailure, namesSomething, textAt } from './cited-failure.js';
import { errorsOf } from './errors.js';
import { failuresOutsideTests } from './outside-tests.js';
import { EXCEPTION, errorLinesIn } from './test-error.js';
import { testMessage } from './test-message.js';
import { testReports } from './test-reports.js';

/** However many lines report it, a job meets one fault of these kinds. */
const ENVIRONMENT: Family[] = ['network', 'runner', 'resources', 'timeout', 'artifacts', 'auth'];
/** Go's resolver ends this in several ways, for one fault. */
const FAILED_LOOKUP = /\blookup [\w.-]+(?= on |: )/;

function failedTests(log: ScannedLog, candidate: Candidate, step: Step): CitedFailure[] {
  return testReports(log, candidate, step).map((report) => {
    const { test, file, title, output, named } = report;
    const texts = output.map((index) => textAt(log, index));
    const errorLines = (whole: boolean) => errorLinesIn(texts, whole).flatMap((at) => output[at] ?? []);
    const lines = errorLines(false);
    // Jest leaves the class of a plain Error out of its log, and not out of its report.
    const lacksClass = /^\s*● /.test(textAt(log, named)) && !EXCEPTION.test(textAt(log, lines[0] ?? named));
    return {
      test,
      file,
      title,
      message: { lines, whole: errorLines(true), prefix: lacksClass ? 'Error: ' : '' },
      ...testMessage(log, report),
    };
  });
}

function listedFailures(log: ScannedLog, candidate: Candidate): CitedFailure[] {
  const { category, lead } = candidate;
  const { step } = lead;
  if (!step || ENVIRONMENT.includes(category.family)) return [];
  const isAudit = category.family === 'lint' && category.rootCause === 'dependency_upgrade';
  const listed = isAudit ? advisoriesIn(log, step) : failedTests(log, candidate, step);
  if (listed.some(({ test }) => test)) return [...listed, ...failuresOutsideTests(log, step)];
  return listed.length > 0 || lead.pattern.summary ? listed : errorsOf(log, candidate, step);
}

/** A timeout, or an error that names nothing and that no rule knows, is only the same one under the same command. */
function withCommand(log: ScannedLog, failure: CitedFailure, winner: Candidate | undefined): CitedFailure {
  const { reason } = failure;
  const isVague = !winner || winner.strength === 'generic' || winner.strength === 'wrapper';
  const isAnonymous = isVague && !reason.lines.some((index) => namesSomething(textAt(log, index)));
  const command = log.focus.step?.command;
  const needsIt = (isAnonymous || winner?.category.family === 'timeout') && command && !reason.subject;
  return needsIt && failure.test === null ? { ...failure, reason: { ...reason, during: command } } : failure;
}

function reasonOfWholeLog(log: ScannedLog, reason: Reason, evidence: number): Reason {
  if (reason.winner?.category.family !== 'runner' || !FAILED_LOOKUP.test(textAt(log, evidence))) return reason;
  return { lines: [evidence], narrow: (line) => FAILED_LOOKUP.exec(line)?.[0] ?? line };
}

/** Each failing test or, where none failed, each error of the winning category. The one that is quoted comes first. */
export function findFailures(log: ScannedLog, { evidence, reason, tests, files }: Citation): CitedFailure[] {
  if (evidence === null) return [];
  const listed = reason.winner ? listedFailures(log, reason.winner) : [];
  const quoted = listed.find((each) => each.line === evidence || each.reason.lines.includes(evidence)) ??
    listed[0] ?? {
      test: tests[0]?.trim() ?? null,
      file: files[0] ?? null,
      line: evidence,
      reason: reasonOfWholeLog(log, reason, evidence),
    };
  return [quoted, ...listed.filter((each) => each !== quoted)].map((each) => withCommand(log, each, reason.winner));
}
