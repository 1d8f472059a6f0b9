import { describe, expect, it } from 'vitest';
import { flakinessOf } from '../../src/history/records/flakiness.js';
import { DAY, HOUR } from '../../src/model/time.js';

const EVIDENCE = { R: 'same_commit', D: 'harmless_change', U: 'unrelated_change', F: null };
const error = (text) => ({ text, inReport: true });
const TWICE = error('the event came twice');

/** `.` passes. `R` passes on retry, `D` after docs, `U` after unrelated code, and `F` fails with no sign of a flake. */
function runsOf(letters, { apart = HOUR, errors = [] } = {}) {
  const texts = [...errors];
  return [...letters].map((letter, index) => ({
    ...{ pipelineId: index, job: 'test', ref: 'main', mergeRequest: null, at: index * apart },
    passed: '.R'.includes(letter),
    failure:
      letter === '.' ? null : { jobId: index, error: error(texts.shift() ?? TWICE.text), evidence: EVIDENCE[letter] },
  }));
}

describe('a test', () => {
  it.each([
    ['..R.', true],
    ['..D.', true],
    ['U.U.', false],
    ['U.U.U.', true],
    ['F.F.F.', false],
  ])('with the runs %s is flaky: %s', (letters, isFlaky) => {
    expect(flakinessOf(runsOf(letters), DAY, TWICE) !== null).toBe(isFlaky);
    expect(flakinessOf(runsOf(letters), DAY) !== null).toBe(isFlaky);
  });

  it('has a rate over the runs since it began to flake', () => {
    const flakiness = flakinessOf(runsOf('....R..U...F'), DAY);

    expect(flakiness).toMatchObject({ flakes: 2, runs: 8, rate: 0.25, since: 4 * HOUR, days: 1, trend: 'new' });
  });

  it('is no longer flaky after 30 days without a flake, and then begins anew', () => {
    const runs = runsOf(`R${'.'.repeat(40)}R`, { apart: DAY });

    expect(flakinessOf(runs, 35 * DAY)).toBeNull();
    expect(flakinessOf(runs, 41 * DAY)).toMatchObject({ flakes: 1, since: 41 * DAY });
  });

  it.each([
    ['rising', `R${'.'.repeat(41)}`, 'R.'.repeat(21)],
    ['falling', 'R.'.repeat(21), '.'.repeat(42)],
    ['steady', 'R.....'.repeat(7), `R${'R.....'.repeat(7).slice(0, -1)}`],
  ])('has the trend %s', (trend, before, lately) => {
    expect(flakinessOf(runsOf(before + lately, { apart: 4 * HOUR }), 14 * DAY)?.trend).toBe(trend);
  });

  it.each([
    ['another error', ['the event came twice'], 'KeyError: vat', false],
    ['another duration', ['no answer after 512 ms'], 'no answer after 730 ms', true],
    ['another value', ['expected 503 to be 200'], 'expected 500 to be 200', false],
    ['one of ever new values', ['assert 3 == 9', 'assert 5 == 9', 'assert 7 == 9'], 'assert 4 == 9', true],
    ['an error that says nothing', ['Test failed'], 'Test failed', false],
  ])('that fails with %s', (_, errors, present, isFlaky) => {
    const runs = runsOf('R'.repeat(errors.length), { errors });

    expect(flakinessOf(runs, DAY, error(present)) !== null).toBe(isFlaky);
  });
});
