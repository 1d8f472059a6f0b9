import { messageOf } from '../../model/errors.js';
import type { FailedTest, TestResults } from '../../model/test-identity.js';
import { type JUnitCase, readCases, type Suite } from './junit-cases.js';
import { failedTest, keyOf, type ReadOptions, withoutParents } from './test-case.js';
import { xmlDocumentsIn } from './xml-documents.js';

/** A function's name, with its parameters or its subtest. */
const FUNCTION = /^[\p{L}_][\p{L}\d_]*(?:\([\w, ]*\))?(?:\[.*\]|\/\S+)?$/u;
/** A class, a module or a package. Node's runner says `test` for every case, and Vitest gives the file. */
const MODULE = /^(?!test$|.*\.[cm]?[jt]sx?$)[\w./$-]+$/;

export interface ParsedJUnit {
  results: TestResults;
  /** Each ends a sentence that begins with the file, such as "is malformed: …". That file adds no results. */
  problems: string[];
}

/**
 * Whether a second case of this name in its suite is the same test. It is in pytest, Go, Bats and the JVM's runners, whose
 * tests are functions. Where a name is free text, or .NET repeats it for each row of data, it may be another test.
 */
export function hasUniqueName({ className, name, suite }: JUnitCase): boolean {
  if (className?.endsWith('.bats')) return true;
  if (!className || className === name || !MODULE.test(className) || !FUNCTION.test(name)) return false;
  const isClassSuite = suite.name === className && /\.|Tests?$/.test(className);
  return !suite.name.endsWith('.dll') && (/^test/i.test(name) || isClassSuite || suite.name === 'pytest');
}

function resultsOf(xml: string, options: ReadOptions): TestResults {
  const results: TestResults = { failed: [], passed: new Set() };
  /** The failed runs of the tests that a pass may still follow. */
  const awaitingRerun = new Map<string, { suite: Suite; file: JUnitCase['file']; runs: FailedTest[] }>();
  const passedOnRerun = new Map<string, FailedTest[]>();

  readCases(xml, (test) => {
    if (test.ended === 'skipped') return;
    const key = keyOf(test, options);
    const waiting = awaitingRerun.get(key);
    const earlier = waiting?.suite === test.suite && waiting.file === test.file ? waiting.runs : [];
    const runs = test.otherRuns.map((element) => failedTest(test, [element], options));
    // Reruns stop at the first pass, so a name that goes on after it belongs to several tests.
    for (const run of passedOnRerun.get(key) ?? []) run.passedOnRerun = false;

    if (test.ended === 'failed') {
      runs.unshift(failedTest(test, test.failures, options));
      if (hasUniqueName(test) && !results.passed.has(key))
        awaitingRerun.set(key, { suite: test.suite, file: test.file, runs: [...earlier, ...runs] });
    } else {
      for (const run of [...earlier, ...runs]) run.passedOnRerun = true;
      if (earlier.length > 0) passedOnRerun.set(key, earlier);
      awaitingRerun.delete(key);
      results.passed.add(key);
    }
    results.failed.push(...runs);
  });
  return { ...results, failed: withoutParents(results.failed) };
}

/** Several files' results as one job's. A pass in one file does not undo a failure in another, since their order is unknown. */
export function joinResults([first, ...others]: TestResults[]): TestResults {
  const failed = [first, ...others].flatMap((results) => results?.failed ?? []);
  const passed = first?.passed ?? new Set<string>();
  for (const results of others) for (const key of results.passed) passed.add(key);
  for (const test of failed) if (!test.passedOnRerun) passed.delete(test.key);
  return { failed, passed };
}

/** The results of one job's JUnit files, each of which may be packed or be several joined end to end. It never throws. */
export function parseJUnit(files: Uint8Array[], options: ReadOptions): ParsedJUnit {
  const problems: string[] = [];
  function unlessMalformed<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (error) {
      problems.push(`is malformed: ${options.redact(messageOf(error))}`);
      return [];
    }
  }
  const documents = files.flatMap((file) => unlessMalformed(() => xmlDocumentsIn(file)));
  const results = joinResults(documents.flatMap((xml) => unlessMalformed(() => [resultsOf(xml, options)])));
  return { results: problems.length > 0 ? { ...results, incomplete: true } : results, problems };
}
