import { SaxesParser } from 'saxes';
import type { Redacted } from '../../model/redacted.js';
import type { TestResults } from '../../model/test-identity.js';
import { ResultsCollector, type TestCase } from './results-collector.js';

// Maven's Surefire reports the failed runs of a test that it ran again.
const FINAL_FAILURES = new Set(['failure', 'error']);
const EARLIER_FAILURES = new Set(['rerunFailure', 'rerunError', 'flakyFailure', 'flakyError']);
// Colour codes and unknown entities are common in real reports, and harmless.
const FORGIVEN = /disallowed character|undefined entity|malformed character entity|disallowed character in entity/;

/** Suites inside suites go some ten deep, and the parser holds every open element. */
const MAX_DEPTH = 200;

interface OpenCase extends TestCase {
  outputs: string[];
  ended: 'passed' | 'failed' | 'skipped';
}

/** Throws for XML that is not well formed. Entities that a document declares are never expanded. */
export function parseJUnit(xml: string, redact: (text: string) => Redacted): TestResults {
  const collector = new ResultsCollector(redact);
  const parser = new SaxesParser();
  let depth = 0;
  let suiteFile: string | undefined;
  let open: OpenCase | null = null;
  let output: { message: string; text: string } | null = null;

  parser.on('error', (error) => {
    if (!FORGIVEN.test(error.message)) throw error;
  });
  parser.on('opentag', ({ name: tag, attributes }) => {
    if (++depth > MAX_DEPTH) throw new Error(`its elements are nested over ${MAX_DEPTH} deep`);
    const { classname, name = '', file, time, message = '' } = attributes;
    if (tag === 'testsuite') suiteFile = file;
    if (tag === 'testcase') {
      const seconds = Number.parseFloat(time ?? '');
      open = {
        className: classname,
        name,
        file: file ?? suiteFile,
        seconds: Number.isNaN(seconds) ? null : seconds,
        outputs: [],
        ended: 'passed',
      };
    }
    if (open && tag === 'skipped') open.ended = 'skipped';
    if (open && (FINAL_FAILURES.has(tag) || EARLIER_FAILURES.has(tag))) output = { message, text: '' };
  });
  const addText = (text: string): void => {
    if (output) output.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', ({ name: tag }) => {
    depth--;
    if (open && output && (FINAL_FAILURES.has(tag) || EARLIER_FAILURES.has(tag))) {
      // GitLab's own report takes the text, and the same failure should cluster the same from both.
      const repeatsFinal = FINAL_FAILURES.has(tag) && open.ended === 'failed';
      if (!repeatsFinal) open.outputs.push(output.text.trim() || output.message);
      if (FINAL_FAILURES.has(tag)) open.ended = 'failed';
      output = null;
    }
    if (open && tag === 'testcase') {
      for (const text of open.outputs) collector.failed(open, text);
      if (open.ended === 'passed') collector.passed(open);
      open = null;
    }
  });
  parser.write(xml.trim()).close();
  return collector.results;
}

/** GitLab joins a job's reports into one artifact, end to end. */
export function splitXmlDocuments(text: string): string[] {
  return text.split(/(?=<\?xml\s)|(?<=<\/testsuites>)(?=\s*<testsuites?[\s>])/).filter((part) => part.trim());
}
