import { SaxesParser } from 'saxes';
import type { SimJob, SimTestCase } from './records.js';

interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

/** The first of these that a case holds decides its status. GitLab knows no other element, and no `status` attribute. */
const STATUSES = { failure: 'failed', error: 'error', skipped: 'skipped' } as const;

function parse(xml: string): Element {
  const open: Element[] = [{ tag: '', attributes: {}, children: [], text: '' }];
  const top = () => open.at(-1) as Element;
  const parser = new SaxesParser({ xmlns: false });
  parser.on('opentag', ({ name, attributes }) => {
    const element = { tag: name, attributes, children: [], text: '' };
    top().children.push(element);
    open.push(element);
  });
  parser.on('text', (text) => (top().text += text));
  parser.on('cdata', (text) => (top().text += text));
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return top();
}

function caseOf({ attributes: { name = '', classname, file, time }, children }: Element): SimTestCase {
  const identity = { name, classname, file, execution_time: Number(time ?? 0) };
  for (const [tag, status] of Object.entries(STATUSES)) {
    const texts = children.filter((child) => child.tag === tag).map(({ text }) => (text.trim() ? text : null));
    if (texts.length > 0) return { ...identity, status, system_output: texts.length === 1 ? texts[0] : texts };
  }
  return { ...identity, status: 'success' };
}

/** A case replaces an earlier one of its suite, name and status. */
function casesIn(suite: Element): SimTestCase[] {
  const own = suite.children.filter(({ tag }) => tag === 'testcase').map(caseOf);
  const distinct = new Map(own.map((test) => [[test.status, test.classname, test.name].join('\n'), test]));
  return [...distinct.values(), ...suite.children.filter(({ tag }) => tag.startsWith('testsuite')).flatMap(casesIn)];
}

/** GitLab is told where each file of the artifact begins. Here a declaration on a line of its own or after a suite tells. */
function casesOf({ tests, junit }: SimJob): SimTestCase[] {
  const xml = Buffer.from(junit ?? []).toString();
  if (tests.length > 0 || !xml.startsWith('<')) return tests;
  return xml.split(/(?<=<\/testsuites?>\s*)(?=<\?xml )/).flatMap((file) => casesIn(parse(file)));
}

function suiteOf(name: string, shards: SimJob[]): object[] {
  try {
    const cases = shards.flatMap(casesOf);
    // GitLab groups a suite's cases by status, so their order is lost.
    const test_cases = cases.toSorted((a, b) => a.status.localeCompare(b.status));
    return cases.length > 0 ? [{ name, suite_error: null, test_cases }] : [];
  } catch (error) {
    return [{ name, suite_error: `JUnit XML parsing failed: ${error}`, test_cases: [] }];
  }
}

/** Of the newest attempts only, with a job's shards merged into one suite. */
export function testReport(jobs: SimJob[]): object {
  const suites = new Map<string, SimJob[]>();
  for (const job of jobs.filter(({ retried }) => !retried)) {
    const name = job.name.replace(/ \d+\/\d+$/, '');
    suites.set(name, [...(suites.get(name) ?? []), job]);
  }
  return { test_suites: [...suites].flatMap(([name, shards]) => suiteOf(name, shards)) };
}
