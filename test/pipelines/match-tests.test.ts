import { expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { testsInLog } from '../../src/pipelines/match-tests.js';
import { classify } from '../logs/logs.js';

const keysOf = (log, passed) =>
  testsInLog(classify(failedTrace('npm test', log)), { failed: [], passed: new Set(passed) }, (text) => text).map(
    ({ key }) => key,
  );

it.each([
  ['a short name in Vitest', ' FAIL  src/b.test.ts > adds\nError: no', 'src/b.test.ts::adds'],
  ["a short name in Node's runner", '✖ sums (1.2ms)\n  Error: no\nℹ fail 1', 'test::sums'],
  ['a name that ends another', ' FAIL  src/a.test.ts > cart > adds\nError: no', 'src/a.test.ts::cart > adds'],
])("a retried test gets its report's name from %s", (_, log, key) => {
  const passed = ['src/a.test.ts::adds', 'src/b.test.ts::adds', 'src/a.test.ts::cart > adds', 'test::sums'];

  expect(keysOf(log, passed)).toEqual([key]);
});

it('a test keeps the name in its log where two in the report fit equally', () =>
  expect(keysOf('--- FAIL: TestSum (0.00s)\n    a_test.go:1: no', ['cart::TestSum', 'tax::TestSum'])).toEqual([
    'TestSum',
  ]));
