import { describe, expect, it } from 'vitest';
import { parseDownload } from '../../src/gitlab/test-reports/parse-report.js';

const START = '<testsuite><testcase classname="Cart" name="größe ✓"><failure>got ';
const END = '</failure></testcase></testsuite>';

describe('a JUnit report', () => {
  it.each([
    ['a stray byte in its output', Buffer.concat([Buffer.from(START), Buffer.from([0xe9]), Buffer.from(END)])],
    ['a byte order mark', Buffer.from(`\ufeff${START}${END}`)],
    ['UTF-16', Buffer.from(`\ufeff${START}${END}`, 'utf16le')],
  ])('keeps its test names with %s', async (_form, bytes) => {
    const { suites, problems } = await parseDownload({ format: 'junit', bytes, secrets: [] });

    expect(problems).toEqual([]);
    expect(suites[0]?.results.failed).toMatchObject([{ id: 'Cart::größe ✓' }]);
  });
});
