import { describe, expect, it } from 'vitest';
import { parseJUnit } from '../../src/gitlab/test-reports/junit.js';
import { testCluster } from '../../src/history/clusters/test-cluster.js';

const read = (xml) => parseJUnit([Buffer.from(xml)], { redact: (text) => text });
const parse = (xml) => read(xml).results;

describe('a JUnit file', () => {
  it('gives failures, errors, passes and reruns, but not skips', () => {
    const { failed, passed } = parse(`<testsuites><testsuite file="a_test.py">
      <testcase classname="A" name="ok"/>
      <testcase classname="A" name="skipped"><skipped/></testcase>
      <testcase classname="A" name="red" time="0.5"><failure message="short"><![CDATA[\x1b[31mx < y\x1b[0m
        at A.red(A.java:3)]]></failure></testcase>
      <testcase classname="A" name="broken"><error message="no text"/></testcase>
      <testcase classname="A" name="flaky"><flakyFailure message="first run"/></testcase>
    </testsuite></testsuites>`);

    expect(failed.map(({ id, message, file, seconds }) => [id, message, file, seconds])).toEqual([
      ['A::red', 'x < y', 'a_test.py', 0.5],
      ['A::broken', 'no text', 'a_test.py', null],
      ['A::flaky', 'first run', 'a_test.py', null],
    ]);
    expect([...passed]).toEqual(['A::ok', 'A::flaky']);
  });

  it('never has its entities expanded', () => {
    const doctype = '<!DOCTYPE t [<!ENTITY a "boom"><!ENTITY b SYSTEM "package.json">]>';
    const { failed } = parse(
      `${doctype}<testsuite><testcase name="t"><failure>&a; &b; &amp;</failure></testcase></testsuite>`,
    );

    expect(failed[0].message).toBe('&a; &b; &');
  });

  it('is refused if it is cut short', () =>
    expect(read('<testsuite><testcase name="t">').problems).toEqual([expect.stringContaining('unclosed tag')]));
});

it.each([
  ['tests.test_a::test_sum[1-2]', 'tests.test_a::test_sum[%]'],
  ['Calculator::Adds(a: 1, b: 2)', 'Calculator::Adds(%)'],
  ['pkg::TestParse/empty_input', 'pkg::TestParse/%'],
  ['Suite::testAdd with data set #3', 'Suite::testAdd with data set %'],
  ['Prefix/Suite::Works/7', 'Prefix/Suite::Works/%'],
  ['./spec/a_spec.rb[1:2]', './spec/a_spec.rb[1:2]'],
  ['User::returns 404 (not found)', 'User::returns 404 (not found)'],
])('the test %s is clustered as %s', (id, key) => expect(testCluster(id).key).toBe(key));

it('reads every one of joined JUnit files that each have a byte order mark', () => {
  const file = (name) =>
    `\uFEFF<?xml version="1.0"?><testsuite><testcase name="${name}"><failure/></testcase></testsuite>\n`;

  expect(parse(file('a') + file('b')).failed.map(({ id }) => id)).toEqual(['a', 'b']);
});
