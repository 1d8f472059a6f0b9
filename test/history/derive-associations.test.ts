import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { deriveRules } from '../../src/history/associations/derive.js';
import { Clusterer } from '../../src/history/clusters/clusterer.js';
import { classify } from '../logs/logs.js';

const clusterer = new Clusterer([], []);

/** The rules that a failure's reason cluster gains, where an earlier version recorded this line and this reason. */
function derived({ test = null, line, reason }, verdict) {
  const log = { category: 'unknown', confidence: 'high', reason, evidence: line };
  const recorded = { origin: test ? 'log' : 'job', testId: test ?? 'check', reason: line, log, job: { name: 'check' } };
  return deriveRules(clusterer.clustersOf(recorded)[0].rule, { recorded, verdict }, clusterer);
}

it('links the whole test where the old reason only named it', () => {
  const line = '--- FAIL: TestTotal (0.03s)';
  const verdict = classify(failedTrace('go test', `${line}\n    cart_test.go:9: expected a total, got nil\nFAIL`));
  expect(derived({ test: 'TestTotal', line, reason: `${line}\n(TestTotal)` }, verdict)).toEqual(['test = "TestTotal"']);
});

it('links the stored error line, in its job, when the log is gone', () => {
  expect(derived({ line: 'upload: connection reset by peer', reason: 'connection reset' }, null)).toEqual([
    'reason LIKE "upload: connection reset by peer" AND variant.job = "check"',
  ]);
});

it('does not link an error line that says less than the old reason did', () => {
  expect(derived({ line: 'error: mismatched types', reason: 'error: mismatched types\n(cart.rs)' }, null)).toEqual([]);
});

describe("an association to the first lines of a report's text", () => {
  const stored = 'def test_total(): cart = Cart() cart.add("tea")';
  function derivedFromReport(verdict, ownReason = 'failed') {
    const log = { category: 'pytest_failure', confidence: 'high', reason: ownReason, ownReason };
    const recorded = { origin: 'report', testId: 'a::test_total', reason: stored, log, job: { name: 'check' } };
    return deriveRules(clusterer.clustersOf(recorded)[0].rule, { recorded, verdict }, clusterer);
  }
  const failingWith = (error) =>
    classify(failedTrace('pytest', `___ test_total ___\nE   ${error}\n=====\nFAILED a.py::test_total - ${error}`));

  it('follows to the error', () =>
    expect(derivedFromReport(failingWith("KeyError: 'vat'"))).toEqual([`reason LIKE "KeyError: 'vat'"`]));

  it('stays with its test where the error fits any', () =>
    expect(derivedFromReport(failingWith('assert 1 == 2'))).toEqual([
      String.raw`reason LIKE "a::test\\_total: assert % == %" AND test = "a::test_total"`,
    ]));

  it("follows to the log's stored reason when the log is gone", () =>
    expect(derivedFromReport(null, "KeyError: 'vat'")).toEqual([`reason LIKE "KeyError: 'vat'"`]));
});
