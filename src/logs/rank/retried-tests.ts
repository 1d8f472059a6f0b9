import type { Category } from '../../rules/rule.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { isPassingTest, reportsSuccess } from './line-kinds.js';
import type { Match } from './matches.js';

const SEARCHED_LINES = 3000;
const MAX_NAMED_TESTS = 50;
const RUNS_AGAIN =
  /^\W{0,12}(?:\w+\W+){0,3}(?:re-?(?:try|run|running|trying)\b.{0,40}\b(?:tests?|specs?|examples?|failures|failed|suites?)\b|(?:tests?|specs?) failed\W+(?:re-?(?:trying|running)|trying again))/i;
const MAY_RUN_AGAIN = /re-?(?:try|run)|trying again/gi;
/** Tools end a failure with advice on how to run it again. */
const ADVISES = /\bto re-?(?:run|try)\b|\bwith\b.* --?\w|\byou can\b|`/i;
const RECOVERED = /^\s*(?:FLAKY|TRY \d+ PASS)\b| FLAKY\b/;
/** Playwright and Surefire list the tests that passed on a retry. */
const FLAKY_HEADING = /^\s*\d+ flaky$|^(?:\[WARNING\] )?Flakes:$/;
const NEXT_HEADING = /^\s*\d+ (?:passed|skipped|did not run)|Tests run: /;

interface Aftermath {
  reruns: number[];
  successes: number[];
  passes: { index: number; text: string }[];
}

function readAftermath({ lines }: ScannedLog, start: number, end: number): Aftermath {
  const found: Aftermath = { reruns: [], successes: [], passes: [] };
  let listsFlaky = false;
  for (let index = start; index < end; index++) {
    const text = withoutRelayPrefix(lines.text(index));
    listsFlaky = FLAKY_HEADING.test(text) || (listsFlaky && !NEXT_HEADING.test(text));
    if (listsFlaky || RECOVERED.test(text) || (isPassingTest(text) && !/RUN|CONT|PAUSE/.test(text))) {
      found.passes.push({ index, text });
    } else if (RUNS_AGAIN.test(text) && !ADVISES.test(text)) found.reruns.push(index);
    else if (found.reruns.length > 0 && reportsSuccess(text)) found.successes.push(index);
  }
  return found;
}

function names(text: string, test: string): boolean {
  const at = text.indexOf(test);
  return at >= 0 && !/[\w/]/.test(text[at + test.length] ?? '') && !/\w/.test(text[at - 1] ?? '');
}

/** Leaves out the failures of tests that were run again: the last attempt is the one that counts. */
export function withoutRecoveredTests(log: ScannedLog, category: Category, all: Match[]): Match[] {
  const { step } = log.focus;
  const own = all.filter((match) => match.step === step);
  if (category.family !== 'test' || category.userSupplied || category.familyFromCommand || !step || !own[0]) return all;
  const start = Math.max(Math.min(...own.map(({ index }) => index)), step.end - SEARCHED_LINES);
  const naming = own.map(({ pattern }) => pattern).filter(({ match }) => match.source.includes('(?<test>'));
  // Without a rerun, a failure is only left out beside another of its pattern.
  const namesSeveral = new Set(naming).size < naming.length;
  const mayRunAgain = () => log.lines.mayHold(MAY_RUN_AGAIN, start, step.end).length > 0;
  if (!namesSeveral && !mayRunAgain()) return all;
  const { reruns, successes, passes } = readAftermath(log, start, step.end);

  const details = own.filter(({ pattern }) => !pattern.summary);
  const lastRerun = reruns.findLast((rerun) => details.some(({ index }) => index > rerun)) ?? -1;
  let kept = own.filter(({ index }) => index > lastRerun);
  const rerun = reruns.find((index) => kept.every((match) => match.index < index));
  if (rerun !== undefined && successes.some((index) => index > rerun)) kept = [];

  const passedLater = ({ pattern, index }: Match) => {
    const test = log.scanner.exec(pattern.match, log.lines.text(index))?.groups?.test?.trim();
    return Boolean(test && passes.some((pass) => pass.index > index && names(pass.text, test)));
  };
  const recovered = passes.length > 0 ? kept.slice(0, MAX_NAMED_TESTS).filter(passedLater) : [];
  const rest = kept.filter((match) => !recovered.includes(match));
  // A test of the same name may have passed in another package or browser, so one that is alone stays.
  if (rest.some(({ pattern }) => recovered.some((match) => match.pattern === pattern))) kept = rest;
  return all.filter((match) => match.step !== step || kept.includes(match));
}
