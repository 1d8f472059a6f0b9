import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { branchOf, GREEN } from '../support/branch.js';
import { busyBranch, incidentsOn, OPEN, ORDER, specs, tell, USER } from '../support/busy-branch.js';
import { explained } from '../support/every-view.js';
import { throughServeAndSweep } from '../support/modes.js';
import { markerOf, NO_HISTORY, runningStage, threadOf } from '../support/stage.js';

const NO_VAT = {
  name: GREEN.name,
  log: failedTrace(
    'pytest',
    "src/tax.py:12: in total\nE   KeyError: 'vat_rate'\nFAILED tests/test_tax.py::test_total - KeyError: 'vat_rate'",
  ),
};
const editing = (path, diff) => ({ diffs: { [path]: { diff } } });
const DROPS_VAT = editing('src/tax.py', "@@ -11,2 +11,1 @@\n RATES = {\n-  'vat_rate': 19,\n");

async function greenBranch() {
  const stage = await runningStage(NO_HISTORY);
  return { stage, branch: branchOf(stage) };
}

async function explainFailure(stage, branch) {
  const [{ suspects, range }] = (await explained(stage, branch.run([NO_VAT]).url)).breaks;
  return { range, suspects: suspects.map(({ title, confidence, reasons }) => ({ title, confidence, reasons })) };
}

const revert = (stage, request) => stage.gitlab.repositories.revert(request);

describe('a change with no tie', () => {
  it.each(['docs/guide.md', 'src/mail.py'])(
    'to %s is not accused, though it is alone and fails twice',
    async (file) => {
      const { branch } = await greenBranch();
      branch.land([file]);
      branch.run([NO_VAT]);
      const { text, confidence } = await branch.breaks([NO_VAT]);

      expect(confidence).toBe('low');
      expect(text).not.toMatch(/Most likely|revert it/);
    },
  );

  it('is a comment in the named file, and the lockfile beside it comes first', async () => {
    const { stage, branch } = await greenBranch();
    branch.land(['poetry.lock'], { title: 'Bump' });
    branch.land(['src/tax.py'], {
      title: 'Explain',
      ...editing('src/tax.py', '@@ -11,0 +11 @@\n+# vat_rate is due.\n'),
    });

    expect((await explainFailure(stage, branch)).suspects).toEqual([
      { title: 'Bump', confidence: 'low', reasons: ['changed the dependencies in `poetry.lock`'] },
      { title: 'Explain', confidence: 'low', reasons: [] },
    ]);
  });
});

describe('a change that was undone before the failure', () => {
  const PUTS_VAT_BACK = editing('src/tax.py', "@@ -11,1 +11,2 @@\n RATES = {\n+  'vat_rate': 19,\n");

  it.each([
    ['a revert', (stage, _, request) => revert(stage, request)],
    ['the opposite edit', (_, branch) => branch.land(['src/tax.py'], PUTS_VAT_BACK)],
  ])('by %s is listed last, with what undid it', async (_, undo) => {
    const { stage, branch } = await greenBranch();
    branch.land(['src/settings.py'], { title: 'Rename a setting' });
    undo(stage, branch, branch.land(['src/tax.py'], DROPS_VAT));

    expect((await explainFailure(stage, branch)).suspects).toMatchObject([
      { title: 'Rename a setting', confidence: 'low' },
      { confidence: 'low', reasons: ['was reverted before the job first failed'] },
      { confidence: 'low', reasons: ['only reverts another of these changes'] },
    ]);
  });

  it('is accused where it lands again', async () => {
    const { stage, branch } = await greenBranch();
    revert(stage, branch.land(['src/tax.py'], { title: 'Drop VAT', ...DROPS_VAT }));
    branch.land(['src/tax.py'], { title: 'Reapply "Drop VAT"', ...DROPS_VAT });

    expect((await explainFailure(stage, branch)).suspects[0]).toMatchObject({
      title: 'Reapply "Drop VAT"',
      confidence: 'high',
    });
  });
});

throughServeAndSweep('an accused change that is reverted', (start) => {
  async function accused() {
    const stage = await start(NO_HISTORY);
    const branch = branchOf(stage);
    branch.land(['src/settings.py'], { title: 'Rename a setting' });
    const request = branch.land(['src/tax.py'], { title: 'Drop VAT', ...DROPS_VAT });
    branch.run([NO_VAT]);
    const { incident, text } = await branch.breaks([NO_VAT]);
    expect(text).toMatch(/Most likely .*"Drop VAT"/);
    revert(stage, request);
    const failsAgain = async () => {
      branch.run([NO_VAT]);
      await stage.settle();
      return threadOf(stage, incident);
    };
    return { branch, failsAgain };
  }

  it('is cleared if the failure goes on, and the next one comes first', async () => {
    const thread = await (await accused()).failsAgain();

    expect(thread).not.toMatch(/Most likely|revert it/);
    expect(thread).toMatch(/- .*"Rename a setting".*\n- .*"Drop VAT".* was reverted, and the job still fails\./);
  });

  it('stays accused if it landed again before the job ran', async () => {
    const { branch, failsAgain } = await accused();
    branch.land(['src/tax.py'], { title: 'Reapply "Drop VAT"', ...DROPS_VAT });

    expect(await failsAgain()).toMatch(/Most likely .*"Drop VAT"/);
  });
});

it('the oldest of 41 changes is listed if it touches code, with the size of the range and a link', async () => {
  const { stage, branch } = await greenBranch();
  branch.land(['src/settings.py'], { title: 'Old code' });
  branch.land(['src/mail.py'], { title: 'Newer code' });
  for (let page = 0; page < 39; page++) branch.land([`docs/${page}.md`], { jobs: null });
  const { range, suspects } = await explainFailure(stage, branch);
  const { thread } = await branch.breaks([NO_VAT]);

  expect(suspects.map(({ title }) => title)).toEqual(['Newer code', 'Old code']);
  expect(range).toEqual({ changes: 41, url: expect.stringMatching(/\/acme\/app\/-\/compare\/\w{40}\.\.\.\w{40}$/) });
  expect(thread).toContain(`[41 changes](${range.url}), of which 2 touch code`);
});

it('a change that a person has ruled out stays so, and its failure does not fall to another change', async () => {
  const stage = await runningStage({ ...OPEN, history: {} });
  const branch = busyBranch(stage);
  branch.land(USER);
  branch.land(ORDER);
  const pipeline = await branch.ran([specs(USER, ORDER)]);
  const [incident] = incidentsOn(stage);
  await tell(stage, incident, 'not !1');
  branch.push();
  await branch.ran([specs(USER, ORDER)]);
  const accusedIn = (suspects) => suspects.filter(({ confidence }) => confidence !== 'low').map(({ iid }) => iid);

  const posted = markerOf(incident).breaks.map(({ regression }) => accusedIn(regression.suspects));
  expect(posted.sort()).toEqual([[], [2]]);
  const { breaks } = await explained(stage, pipeline.url);
  expect(breaks.map(({ suspects }) => accusedIn(suspects)).sort()).toEqual([[], [2]]);
  const stored = await stage.running.app.context.store.investigations.beganIn([pipeline.id]);
  expect(stored.map(({ regression }) => accusedIn(regression.suspects)).sort()).toEqual([[], [2]]);
});
