import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { MINUTE } from '../../src/model/time.js';
import { busyBranch, incidentsOn, OPEN, ORDER, specs, USER } from '../support/busy-branch.js';
import { markerOf, runningStage } from '../support/stage.js';

const TAX = { name: 'tax', error: 'AttributeError: no vat_rate' };
const CART = { name: 'cart', error: "KeyError: 'cart_size'" };
const rows = (count) => Array.from({ length: count }, (_, index) => ({ ...TAX, name: `row${index}` }));
const GREEN = { name: 'test', status: 'success' };

function pytest(failing, { before = '', after = '', report = false } = {}) {
  const output = [
    before,
    '=========== FAILURES ===========',
    ...failing.map(({ name, error }) => `_______ test_${name} _______\n\nE       ${error}\n`),
    '=========== short test summary info ===========',
    ...failing.map(({ name, error }) => `FAILED tests/test_${name}.py::test_${name} - ${error}`),
    `=========== ${failing.length} failed in 0.03s ===========`,
    after,
  ];
  const tests = failing.map(({ name, error }) => ({
    classname: `tests.test_${name}`,
    name: `test_${name}`,
    status: 'failed',
    system_output: `def test_${name}():\nE       ${error}`,
  }));
  return { name: 'test', log: failedTrace('pytest', output.join('\n')), ...(report && { tests }) };
}

const tsc = (...errors) => ({ name: 'test', log: failedTrace('tsc a.ts && tsc b.ts', errors.join('\n')) });
const IN_A = "a.ts(1,16): error TS2304: Cannot find name 'cart_size'.";
const IN_B = "b.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.";

/** A green branch, and then one commit for each of these jobs. */
async function branchWith(...jobs) {
  const stage = await runningStage({ ...OPEN, mergeRequestNotes: { enabled: true } });
  const branch = busyBranch(stage);
  const ids = [];
  for (const job of [GREEN, ...jobs]) {
    branch.push();
    ids.push((await branch.ran([job])).id);
  }
  const breaks = incidentsOn(stage)
    .flatMap((incident) => markerOf(incident).breaks)
    .map(({ began, fixedBy }) => ({
      began: ids.indexOf(began.id),
      fixed: fixedBy ? ids.indexOf(fixedBy.pipeline.id) : null,
    }));
  return { stage, breaks: breaks.sort((a, b) => a.began - b.began || (a.fixed ?? 0) - (b.fixed ?? 0)) };
}

async function noteOn(stage, job) {
  const { repositories } = stage.gitlab;
  const request = repositories.open(stage.project, { title: 'Other', author: stage.oncall, files: ['docs/a.md'] });
  stage.clock.now += MINUTE;
  repositories.test(request, [job], 'merge');
  await stage.settle();
  return (request.notes ?? []).map(({ body }) => body).join();
}

describe("a merge request that has the target's failing test", () => {
  const SYNTAX = { after: '  File "x.py", line 1\n    def (:\n        ^\nSyntaxError: invalid syntax' };
  const COLLECTION = {
    before: [
      '=========== ERRORS ===========',
      '_______ ERROR collecting tests/test_x.py _______',
      "ImportError while importing test module '/builds/acme/app/tests/test_x.py'.",
      "E   ModuleNotFoundError: No module named 'own_module'",
    ].join('\n'),
  };
  const vitest = (suites = '') => ({
    name: 'test',
    log: failedTrace(
      'vitest run',
      `${suites}⎯⎯⎯ Failed Tests 1 ⎯⎯⎯\n\n FAIL  tax.test.mjs > tax\nAssertionError: expected { vat_rate: 1 } to deeply equal { vat_rate: 2 }\n\n      Tests  1 failed (1)`,
    ),
  });
  const IMPORT =
    "⎯⎯⎯ Failed Suites 1 ⎯⎯⎯\n\n FAIL  cart.test.mjs [ cart.test.mjs ]\nError: Cannot find module './cart_size.mjs' imported from /builds/acme/app/cart.test.mjs\n\n";

  it.each([
    ['a file that fails on import', vitest(), vitest(IMPORT)],
    ['a collection error', pytest([TAX]), pytest([TAX], COLLECTION)],
    ["a second command's error", pytest([TAX]), pytest([TAX], SYNTAX)],
    ['the same, with a report', pytest([TAX], { report: true }), pytest([TAX], { ...SYNTAX, report: true })],
  ])('is not excused if it adds %s', async (_, onTarget, own) => {
    const { stage } = await branchWith(onTarget);
    expect(await noteOn(stage, onTarget)).toContain('This is not your fault');
    expect(await noteOn(stage, own)).toBe('');
  });

  it('is excused if the target has the further error too', async () => {
    const { stage } = await branchWith(pytest([TAX], SYNTAX));
    expect(await noteOn(stage, pytest([TAX], SYNTAX))).toContain('This is not your fault');
  });

  it.each([45, 60])('is not excused if it adds a test to %i', async (count) => {
    const { stage } = await branchWith(pytest(rows(count)));
    expect(await noteOn(stage, pytest([...rows(count), CART]))).not.toContain('This is not your fault');
  });
});

describe("after a log's list was cut short", () => {
  it('a test with another error begins a break of its own', async () => {
    const { breaks } = await branchWith(pytest(rows(60)), pytest([CART]));
    expect(breaks.map(({ began }) => began)).toEqual([1, 2]);
  });

  it('a test with the same error belongs to the earlier break', async () => {
    const { breaks } = await branchWith(pytest(rows(60)), pytest([TAX]));
    expect(breaks).toEqual([{ began: 1, fixed: null }]);
  });
});

describe('a failure that vanishes from the log', () => {
  it.each([
    ['a test', pytest([TAX], { before: '=== 1 passed in 0.01s ===' }), pytest([CART])],
    ['a compile error', tsc(IN_B), tsc(IN_A)],
  ])('is not fixed while a new one may hide it: %s', async (_, hidden, hiding) => {
    const { breaks } = await branchWith(hidden, hiding, hiding, hidden, GREEN);
    expect(breaks.filter(({ began }) => began !== 2)).toEqual([{ began: 1, fixed: 5 }]);
  });

  it('is fixed if the rest failed beside it before', async () => {
    const { breaks } = await branchWith(pytest([TAX]), pytest([CART, TAX]), pytest([CART]));
    expect(breaks).toEqual([
      { began: 1, fixed: 3 },
      { began: 2, fixed: null },
    ]);
  });

  it('is fixed if as many tests ran as before', async () => {
    const { breaks } = await branchWith(pytest([TAX]), pytest([CART]));
    expect(breaks[0]).toEqual({ began: 1, fixed: 2 });
  });

  it('is fixed if it was a compile error and the tests now run', async () => {
    const { breaks } = await branchWith(tsc(IN_A), pytest([TAX]));
    expect(breaks[0]).toEqual({ began: 1, fixed: 2 });
  });
});

describe.each([
  ['pytest', pytest([CART, TAX]), pytest([CART, TAX], { report: true })],
  ['RSpec', { ...specs(USER, ORDER), name: 'test', tests: undefined }, { ...specs(USER, ORDER), name: 'test' }],
])('two failing %s tests stay one open break', (_, logged, reported) => {
  it.each([
    ['on', logged, reported],
    ['off', reported, logged],
  ])('when the report is turned %s', async (_, first, second) => {
    expect((await branchWith(first, second)).breaks).toEqual([{ began: 1, fixed: null }]);
  });
});
