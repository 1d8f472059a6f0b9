import { expect, it } from 'vitest';
import { remedyOf } from '../../src/diagnosis/judge/remedy.js';

const PYTEST = { name: 'pytest', family: 'test' };
const accusing = (review, fields = {}) => ({
  suspects: [{ confidence: 'high', ties: [{ kind: 'named', file: 'tax.py', weight: 1 }], review, ...fields }],
});
const moved = (...moves) => ({
  suspects: [],
  moves: moves.map((fields) => ({ kind: 'package', name: 'MarkupSafe', role: 'cause', ...fields })),
});
const NOT_RUN = { kind: 'job_not_run' };

it.each([
  ['a test that was left out', accusing({ kind: 'test_not_run' }), 'run_test', 'tax.py'],
  ['a job that a fork lacks', accusing(NOT_RUN, { fromFork: true }), 'run_for_forks', null],
  ['a job that was allowed to fail', accusing({ kind: 'allowed_to_fail' }), 'require_job', null],
  ['a merge before the pipeline passed', accusing({ kind: 'not_green' }), 'require_pipeline', null],
  ['a change that was merged in between', accusing({ kind: 'passed', mergedBetween: {} }), 'merge_train', null],
  ['a package that moved', moved({}), 'pin', 'MarkupSafe'],
  ['a suspect that is only a guess', accusing(NOT_RUN, { confidence: 'low' }), null, null],
  ['a job that did not run, with no file to name', accusing(NOT_RUN, { ties: [] }), null, null],
  ['a change that passed its checks', accusing({ kind: 'passed', mergedBetween: null }), null, null],
  ['a package that may be at fault', moved({ role: 'possible' }), null, null],
  ['one of two packages', moved({}, { name: 'Jinja2' }), null, null],
])('the remedy for %s', (_, regression, remedy, remedySubject) => {
  expect(remedyOf({ regression, fixedBy: null }, PYTEST)).toEqual({ remedy, remedySubject });
});

it('does not advise running a deploy in merge requests', () => {
  const investigation = { regression: { ...accusing(NOT_RUN), ships: true }, fixedBy: null };

  expect(remedyOf(investigation, { name: 'deploy', family: 'script' }).remedy).toBeNull();
});

it('does not call a test flaky that a new release cured', () => {
  const fixedBy = { kind: 'same_commit' };

  expect(remedyOf({ regression: moved({}), fixedBy }, PYTEST).remedy).toBe('pin');
  expect(remedyOf({ regression: moved(), fixedBy }, PYTEST).remedy).toBe('fix_test');
});
