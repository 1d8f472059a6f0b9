import type { CitedFailure } from '../failures/cited-failure.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type Citation, including } from './citation.js';
import { errorLineFrom } from './error-line.js';

const EXCEPTION = /\w(?:Error|Exception): /;
const ONLY_FAILED = /\*\*\* FAILED |^\W*Failed tests?: +[\d, -]+$/;

function namesTest({ scanner, lines }: ScannedLog, { reason }: Citation, index: number): boolean {
  const naming = reason.winner?.matches.filter((match) => match.index === index) ?? [];
  return naming.some(({ pattern }) => scanner.exec(pattern.match, lines.text(index))?.groups?.test);
}

/** Of the line that the rule matched and the one that was read from the failure's report, the one that says more. */
function betterLine(log: ScannedLog, cited: Citation, evidence: number, { test, line }: CitedFailure): number {
  const isLabel = (index: number) => namesTest(log, cited, index) || ONLY_FAILED.test(log.lines.text(index));
  if (test !== null) return isLabel(line) && !EXCEPTION.test(log.lines.text(line)) ? evidence : line;
  const isException = (index: number) => EXCEPTION.test(log.lines.text(index));
  return isException(line) && !isException(evidence) ? line : evidence;
}

/** Points each failure at its error, and the verdict at the first failure's, so that everything quotes the same line. */
export function withHeadlines<T extends Citation>(log: ScannedLog, cited: T, found: CitedFailure[]) {
  const { evidence, headline = [] } = cited;
  const failures = found.map((failure, position): CitedFailure => {
    const leads = position === 0 && evidence !== null;
    if (leads && headline.length > 0) return { ...failure, line: evidence, headline };
    const { index, parts } = errorLineFrom(log, leads ? betterLine(log, cited, evidence, failure) : failure.line);
    return { ...failure, line: index, headline: parts };
  });
  const line = failures[0]?.line;
  return {
    failures,
    cited: line === undefined ? cited : { ...cited, evidence: line, excerpt: including(line, cited.excerpt) },
  };
}
