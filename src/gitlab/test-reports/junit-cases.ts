import { SaxesParser } from 'saxes';
import type { FailureElement, TestCase } from './test-case.js';

const FAILURES = new Set(['failure', 'error']);
/** Surefire, Gradle and nextest write these for the other failed runs of a test that they ran again. */
const OTHER_RUNS = new Set(['rerunFailure', 'rerunError', 'flakyFailure', 'flakyError']);
const OUTPUTS = new Set(['system-out', 'system-err']);
const NOT_RUN =
  /^(?:disabled|not[_ ]?(?:run|executed)|skip(?:ped)?|suppressed|ignored|pending|todo|untested|undefined|inconclusive|blocked|cancell?ed|aborted|interrupted)$/i;
const FAILED = /^(?:fail(?:ed|ure)?|error(?:ed)?|broken|crashed|panicked|timed?[_ ]?out)$/i;
/** Colour codes, unknown entities and the prolog of a joined file are common in real reports, and harmless. */
const FORGIVEN = /disallowed character|undefined entity|malformed character entity|(?:XML|doctype) declaration/;
/** Suites inside suites go some ten deep, and the parser holds every open element. */
const MAX_DEPTH = 200;

export interface Suite {
  name: string;
  file: string | undefined;
}

export interface JUnitCase extends TestCase {
  /** The same object for all cases of one element. */
  suite: Suite;
  ended: 'passed' | 'failed' | 'skipped';
  failures: FailureElement[];
  otherRuns: FailureElement[];
  output: FailureElement;
  /** Only where it stands for a suite: how many failures and errors that counts. */
  declaredFailures?: number;
}

type Attributes = Record<string, string | undefined>;

function caseOf(
  { classname, name = '', file, time = '', status = '', result = '' }: Attributes,
  suite: Suite,
): JUnitCase {
  const seconds = Number.parseFloat(time);
  const says = (pattern: RegExp) => pattern.test(status) || pattern.test(result);
  return {
    className: classname,
    // Bats names the second try of a test after the line that announces it.
    name: classname?.endsWith('.bats') ? name.replace(/^begin \d+ /, '') : name,
    file: file ?? suite.file,
    seconds: Number.isNaN(seconds) ? null : seconds,
    suite,
    ended: says(FAILED) ? 'failed' : says(NOT_RUN) ? 'skipped' : 'passed',
    failures: [],
    otherRuns: [],
    output: { text: '' },
  };
}

/**
 * Gives each case in the file's order. A suite that itself failed counts as a case of its name.
 * Throws for XML that is not well formed. Entities that a document declares are never expanded.
 */
export function readCases(xml: string, take: (test: JUnitCase) => void): void {
  const parser = new SaxesParser({ fragment: true, xmlns: false });
  const root: Suite = { name: '', file: undefined };
  /** For each open element: the case or suite that it belongs to, and where its text goes. */
  const open: { owner: JUnitCase | undefined; isOwner: boolean; sink: FailureElement | undefined }[] = [];
  let rootTag: string | undefined;
  let hasTests = false;

  parser.on('error', (error) => {
    if (!FORGIVEN.test(error.message)) throw error;
  });
  parser.on('opentag', ({ name: prefixed, attributes }) => {
    if (open.length === MAX_DEPTH) throw new Error(`its elements are nested over ${MAX_DEPTH} deep`);
    const tag = prefixed.slice(prefixed.indexOf(':') + 1);
    rootTag ??= tag;
    const { owner, sink, isOwner: isChild } = open.at(-1) ?? {};
    const { name = '', file = owner?.suite.file, message, type, failures, errors } = attributes as Attributes;
    if (tag === 'testcase' || tag === 'testsuite' || tag === 'testsuites') {
      hasTests = true;
      // A suite that counts failures has failed itself only if it is empty. Otherwise they are those of its cases.
      if (owner?.declaredFailures && owner.failures.length === 0) owner.ended = 'skipped';
      const status = Number(failures) > 0 || Number(errors) > 0 ? 'failed' : 'skipped';
      const own =
        tag === 'testcase' ? caseOf(attributes, owner?.suite ?? root) : caseOf({ name, status }, { name, file });
      if (tag !== 'testcase') own.declaredFailures = (Number(failures) || 0) + (Number(errors) || 0);
      open.push({ owner: own, isOwner: true, sink: undefined });
    } else if (owner && isChild && (FAILURES.has(tag) || OTHER_RUNS.has(tag))) {
      const element = { message, type, text: '' };
      (FAILURES.has(tag) ? owner.failures : owner.otherRuns).push(element);
      if (FAILURES.has(tag)) owner.ended = 'failed';
      open.push({ owner, isOwner: false, sink: element });
    } else {
      if (owner?.ended === 'passed' && isChild && tag === 'skipped') owner.ended = 'skipped';
      open.push({ owner, isOwner: false, sink: OUTPUTS.has(tag) ? (isChild ? owner?.output : undefined) : sink });
    }
  });
  const addText = (text: string): void => {
    const sink = open.at(-1)?.sink;
    if (sink) sink.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const { owner, isOwner } = open.pop() ?? {};
    if (owner && isOwner) take(owner);
  });
  parser.write(xml).close();
  if (!hasTests) throw new Error(rootTag ? `its <${rootTag}> is not JUnit` : 'it is not XML');
}
