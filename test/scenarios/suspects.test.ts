import { expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { branchOf, GREEN, LINT, RED } from '../support/branch.js';
import { throughServeAndSweep } from '../support/modes.js';
import { NO_HISTORY } from '../support/stage.js';

const USER = 'app/models/user.rb';
const GATE = { name: 'deploy', status: 'manual' };
const NO_VAT = {
  name: GREEN.name,
  log: failedTrace(
    'pytest',
    "tests/test_cart.py:12: in test_total\nE   KeyError: 'vat_rate'\nFAILED tests/test_cart.py::test_total - KeyError: 'vat_rate'",
  ),
};

throughServeAndSweep('a suspect', (start) => {
  async function greenBranch() {
    const stage = await start(NO_HISTORY);
    return { stage, branch: branchOf(stage) };
  }

  it('is found by a word that its hunk removed', async () => {
    const { branch } = await greenBranch();
    const diffs = { 'src/tax.py': { diff: "@@ -40,2 +40,1 @@\n RATES = {\n-  'vat_rate': 19,\n" } };
    branch.land(['src/tax.py'], { diffs, jobs: [LINT] });
    branch.land(['src/mail.py']);
    const { text, cause } = await branch.breaks([NO_VAT]);

    expect(text).toContain('removed `vat_rate` at `src/tax.py:41`');
    expect(cause).toBe('test_selection_gap');
  });

  it('comes first if the failing test imports its file', async () => {
    const { stage, branch } = await greenBranch();
    stage.project.files['tests/test_cart.py'] = 'from shop.money import add\n';
    branch.land(['shop/money.py']);
    branch.land(['shop/mail.py']);
    const { text } = await branch.breaks([NO_VAT]);

    expect(text).toMatch(/:\n\n- .*!1.* changed `shop\/money.py`, which the failing `tests\/test_cart.py` imports/);
  });

  it('is not clear when a diff is withheld, which the list of changes says', async () => {
    const { branch } = await greenBranch();
    branch.land(['src/tax.py'], { title: 'Round tax', diffs: { 'src/tax.py': { too_large: true } } });
    branch.land(['docs/a.md'], { title: 'Fix a typo' });
    const { text, confidence } = await branch.breaks([NO_VAT]);

    expect(confidence).toBe('low');
    expect(text).toMatch(/Likeliest first.*\n\n- .*"Round tax".*`src\/tax\.py` \(too large\).*\n- .*"Fix a typo"/);
  });

  it.each([
    ['passed', GREEN, 'The job passed in [its pipeline]'],
    ['failed', RED, 'It was merged when [its pipeline] had failed'],
  ])('whose pipeline waits at a manual gate is judged by the job that %s', async (_, job, sentence) => {
    const { branch } = await greenBranch();
    branch.land([USER], { jobs: [job, GATE] });

    expect((await branch.breaks()).text).toContain(sentence);
  });

  it('was tested, although its review app was stopped after the merge', async () => {
    const { stage, branch } = await greenBranch();
    const request = branch.land([USER], { jobs: [GREEN, { name: 'stop review', status: 'manual' }] });
    const stop = Object.assign(request.pipelines[0].jobs[1], { startedAt: stage.clock.now });
    stage.gitlab.pipelines.update(stop, { status: 'success' });

    expect((await branch.breaks()).text).toContain('The job passed in [its pipeline]');
  });

  it('is found on the second page of its diffs, which are 30 to a page at most', async () => {
    const { branch } = await greenBranch();
    const docs = Array.from({ length: 40 }, (_, index) => `docs/${index}.md`);
    branch.land([...docs, USER], { jobs: [LINT], method: 'fast-forward' });

    expect(await branch.breaks()).toMatchObject({ cause: 'test_selection_gap', confidence: 'high' });
  });

  it('is the merge request, not a direct push, after a rebase at the merge', async () => {
    const { branch } = await greenBranch();
    const request = branch.open([USER], { commits: 3 });
    branch.test(request, [LINT]);
    branch.push(['docs/a.md']);
    branch.merge(request, 'rebase');
    const { text, cause } = await branch.breaks();

    expect(cause).toBe('test_selection_gap');
    expect(text).toContain('acme/app!1');
  });

  it.each(['build:release', 'rspec pages'])('left a selection gap if %s did not run', async (name) => {
    const { branch } = await greenBranch();
    branch.run([{ ...GREEN, name }]);
    branch.land([USER], { jobs: [LINT] });

    expect((await branch.breaks([{ ...RED, name }])).cause).toBe('test_selection_gap');
  });
});
