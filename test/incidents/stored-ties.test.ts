import { expect, it } from 'vitest';
import { tieView } from '../../src/diagnosis/view/guess-view.js';
import { storedRegression } from '../../src/incidents/marker/stored-regression.js';
import { loadTemplates } from '../../src/markdown/templates.js';

it.each([
  [{ namedFile: 'tests/test_tax.py' }, 'changed `src/tax.py`, and the failure names `tests/test_tax.py`'],
  [{ namedFile: 'vat', verb: 'removed', line: 41 }, 'removed `vat` at `src/tax.py:41`, which the failure mentions'],
])('a released marker keeps the sentence of its tie %j', (fields, sentence) => {
  const suspect = {
    ...{ iid: 1, reference: '!1', url: 'https://gitlab.example.com', author: null, fromFork: false },
    ties: [{ kind: 'kindred', file: 'src/tax.py', weight: 1, ...fields }],
    review: { kind: 'passed', pipeline: null, status: null, mergedBetween: null },
  };
  const stored = {
    lastPass: null,
    firstFailure: null,
    unchanged: false,
    ships: false,
    suspects: [suspect],
    missing: [],
  };
  const ties = storedRegression.parse(stored).suspects.flatMap((each) => each.ties);

  expect(ties.map((tie) => loadTemplates(null).render('tie', { tie: tieView(tie) }))).toEqual([sentence]);
});
