import { describe, expect, it } from 'vitest';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { DAY } from '../../src/model/time.js';
import { branchOf } from '../support/branch.js';
import { chatServer } from '../support/busy-branch.js';
import { explained } from '../support/every-view.js';
import { everythingReadBy } from '../support/permissions.js';
import { guessIn, internalNotesOn, markerOf, NO_HISTORY, RCA, runningStage, threadOf } from '../support/stage.js';

const digest = (letter) => `sha256:${`${letter}1`.repeat(32)}`;
const setUp = ({ image = 'a', markupsafe = '2.0.1', certifi = '2026.1.1' } = {}) =>
  [
    `Using docker image ${digest('f')} for python:3.12 with digest python@${digest(image)} ...`,
    `Successfully installed Jinja2-2.11.3 MarkupSafe-${markupsafe} certifi-${certifi}`,
  ].join('\n');
const pytest = (test, lines, error) => `=================================== FAILURES ===================================
_______________ ${test} _______________

${lines}
=========================== short test summary info ============================
FAILED tests/test_shop.py::${test} - ${error}
========================= 1 failed, 11 passed in 0.31s =========================`;

const IMPORT_ERROR = `==================================== ERRORS ====================================
_____________________ ERROR collecting tests/test_mail.py ______________________
ImportError while importing test module '/builds/acme/app/tests/test_mail.py'.
Traceback:
tests/test_mail.py:1: in <module>
    from shop.mail import render
shop/mail.py:1: in <module>
    import jinja2
.venv/lib/python3.12/site-packages/jinja2/filters.py:13: in <module>
    from markupsafe import soft_unicode
E   ImportError: cannot import name 'soft_unicode' from 'markupsafe' (/builds/acme/app/.venv/lib/python3.12/site-packages/markupsafe/__init__.py)
=========================== short test summary info ============================
ERROR tests/test_mail.py
!!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!
=============================== 1 error in 0.12s ===============================`;
const keyError = (key) =>
  pytest(
    'test_total',
    `>       return rates['${key}']\nE       KeyError: '${key}'\n\nshop/tax.py:41: KeyError`,
    `KeyError: '${key}'`,
  );
const EXPIRED = pytest(
  'test_coupon',
  '>       assert usable(COUPON)\nE       assert False\n\ntests/test_shop.py:9: AssertionError',
  'assert False',
);
const REMOVES_VAT = { 'shop/tax.py': { diff: "@@ -40,2 +40,1 @@\n-    rates['vat'] = 20\n     return rates\n" } };

const green = (inputs) => ({
  name: 'pytest',
  status: 'success',
  log: `${setUp(inputs)}\n12 passed\nJob succeeded\n`,
  tests: [{ classname: 'tests.test_mail', name: 'test_render', status: 'success' }],
});
const red = (output, inputs, fields = {}) => ({
  name: 'pytest',
  log: failedTrace('pytest', `${setUp(inputs)}\n${output}`),
  ...fields,
});
const MOVED = { markupsafe: '2.1.5', certifi: '2026.2.2' };
const COLLECTION = {
  tests: [
    {
      classname: '',
      name: 'tests.test_mail',
      status: 'error',
      system_output: IMPORT_ERROR.split('\n').slice(2, 11).join('\n'),
    },
  ],
};

async function passedOnce(settings = {}, passing = {}, env = {}) {
  const stage = await runningStage({ ...NO_HISTORY, ...settings }, env);
  const branch = branchOf(stage);
  branch.push(['setup.md']);
  branch.run([{ ...green(), ...passing }]);
  return { stage, branch };
}
const DOCS = { 'docs/guide.md': { diff: '@@ -1 +1 @@\n-Helo\n+Hello\n' } };
const merge = (branch, diffs) => branch.land(Object.keys(diffs), { diffs, jobs: [green()] });
const [GUEST, REPORTER] = [10, 20];
function reader(stage, role) {
  const user = stage.gitlab.addUser('reader');
  for (const { roles } of [stage.tracker, stage.project]) roles.set(user.id, role);
  return user;
}
const lastPipeline = (stage) => stage.gitlab.world.pipelines.at(-1);
const headlineOf = (text) => text.split('\n').find((line) => line.startsWith('**'));
async function failsAgain(stage, job) {
  stage.gitlab.pipelines.retry(lastPipeline(stage).jobs[0], job);
  await stage.settle();
}

describe('an unpinned library moves', () => {
  it('is the cause, in the thread and in `explain`, and nobody is named or reverted', async () => {
    const { stage, branch } = await passedOnce({ automation: { revert: true } });
    merge(branch, DOCS);
    const { incident } = await branch.breaks([red(IMPORT_ERROR, MOVED, COLLECTION)]);
    await failsAgain(stage, red(IMPORT_ERROR, MOVED, COLLECTION));
    const thread = threadOf(stage, incident);

    expect(headlineOf(thread)).toContain(
      'No change did this: `MarkupSafe` moved from `2.0.1` to `2.1.5` since the last pass. **Next: pin it.**',
    );
    expect(thread).toMatch(/<summary>What else moved outside the repository<\/summary>\n\n- `certifi` moved/);
    expect(thread.split('### Before closing')[0]).not.toMatch(/acme\/app!1|did not run|A retry will|Try:/);
    expect(markerOf(incident).guess).toMatchObject({ cause: 'dependency_upgrade', confidence: 'high' });
    expect(stage.project.mergeRequests).toHaveLength(1);

    const { breaks, suspects, reasons } = await explained(stage, lastPipeline(stage).url);
    expect(suspects).toEqual([]);
    expect(reasons[0]).toContain('`MarkupSafe` moved');
    expect(breaks[0].environment).toEqual([
      { kind: 'package', name: 'MarkupSafe', from: '2.0.1', to: '2.1.5', role: 'cause', evidence: 'error' },
      { kind: 'package', name: 'certifi', from: '2026.1.1', to: '2026.2.2', role: 'unrelated' },
    ]);
  });

  it('overrules a change that only touches a file of the stack', async () => {
    const { branch } = await passedOnce();
    merge(branch, { 'shop/mail.py': { diff: '@@ -80 +80 @@\n-    retries = 2\n+    retries = 3\n' } });
    const { text, cause } = await branch.breaks([red(IMPORT_ERROR, MOVED)]);

    expect(cause).toBe('dependency_upgrade');
    expect(text).not.toContain('acme/app!1');
  });

  it('is evidence against the change that asked for it', async () => {
    const { stage, branch } = await passedOnce();
    merge(branch, { 'requirements.txt': { diff: '@@ -1 +1 @@\n-MarkupSafe<2.1\n+MarkupSafe\n' } });
    merge(branch, { 'shop/mail.py': { diff: '@@ -80 +80 @@\n-    retries = 2\n+    retries = 3\n' } });
    const { text, cause } = await branch.breaks([red(IMPORT_ERROR, MOVED, COLLECTION)]);

    expect(headlineOf(text)).toMatch(
      /Most likely \[`acme\/app!1`\].*brought in `MarkupSafe 2.1.5` with `requirements.txt`/,
    );
    expect(cause).toBe('dependency_upgrade');
    const [{ environment }] = (await explained(stage, lastPipeline(stage).url)).breaks;
    expect(environment.map(({ name }) => name)).toEqual(['certifi']);
  });

  it('is only a possibility where the error was raised in it and a change touches the caller', async () => {
    const { branch } = await passedOnce();
    merge(branch, { 'shop/mail.py': { diff: '@@ -80 +80 @@\n-    retries = 2\n+    retries = 3\n' } });
    const stack =
      'shop/mail.py:7: in render\nE   AttributeError: bad markup\n\n.venv/site-packages/markupsafe/_native.py:3: AttributeError';
    const { text, confidence } = await branch.breaks([
      red(pytest('test_mail', stack, 'AttributeError: bad markup'), MOVED),
    ]);

    expect(headlineOf(text)).toContain('It may be that no change did this: `MarkupSafe` moved');
    expect(text).toContain('acme/app!1');
    expect(confidence).toBe('low');
  });

  it('is told to chat, and the passing log is downloaded once', async () => {
    const chat = await chatServer();
    const { stage, branch } = await passedOnce({}, {}, { RCA_CHAT_WEBHOOK_URL: `${chat.url}/all` });
    const [passed] = lastPipeline(stage).jobs;
    await branch.breaks([red(IMPORT_ERROR, MOVED)]);
    await failsAgain(stage, red(IMPORT_ERROR, MOVED));

    expect(chat.messages[0].text).toContain('No change did this: `MarkupSafe` moved from `2.0.1` to `2.1.5`.');
    expect(stage.gitlab.requests.filter(({ path }) => path.includes(`/jobs/${passed.id}/trace`))).toHaveLength(1);
  });

  it('is not shown to a reader of the incident who may not read logs', async () => {
    const { stage, branch } = await passedOnce();
    stage.project.publicJobs = false;
    const guest = reader(stage, GUEST);
    stage.clock.now += DAY;
    const { incident } = await branch.breaks([red(IMPORT_ERROR, MOVED)]);

    expect(everythingReadBy(guest, stage)).not.toMatch(/markupsafe|certifi\b/i);
    expect(internalNotesOn(incident)[0].body).toContain('`MarkupSafe` moved');
  });

  it('is no longer given as the reason once a person has chosen another', async () => {
    const { stage, branch } = await passedOnce();
    const { incident } = await branch.breaks([red(IMPORT_ERROR, MOVED)]);
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}caching`);
    await stage.settle();

    expect(threadOf(stage, incident)).toContain('The guess was dependency upgrade.');
    expect(threadOf(stage, incident)).not.toMatch(/No change did this|pin it|The error names|Try:/);
  });

  it('clears nobody if the failure does not point at it', async () => {
    const { branch } = await passedOnce();
    merge(branch, REMOVES_VAT);
    const { text } = await branch.breaks([red(keyError('vat'), { ...MOVED, image: 'b' })]);

    expect(headlineOf(text)).toContain('Most likely [`acme/app!1`]');
    expect(text.slice(0, text.indexOf('<details>'))).not.toContain('MarkupSafe');
  });

  it('is named, and no code change is guessed, if only docs changed and the failure does not point at it', async () => {
    const { branch } = await passedOnce();
    merge(branch, DOCS);
    const { text } = await branch.breaks([red(keyError('vat'), { markupsafe: '2.1.5' })]);

    expect(text).not.toMatch(/Best guess: code change|No change did this/);
    expect(text).toContain('Outside the repository, `MarkupSafe` moved from `2.0.1` to `2.1.5`, though the error');
  });

  it('does not excuse another job that a change broke at the same time', async () => {
    const { stage, branch } = await passedOnce();
    branch.run([green(), { ...green(), name: 'unit' }]);
    merge(branch, REMOVES_VAT);
    await branch.breaks([red(IMPORT_ERROR, MOVED), red(keyError('vat'), MOVED, { name: 'unit' })]);
    const { breaks } = await explained(stage, lastPipeline(stage).url);

    expect(
      Object.fromEntries(breaks.map(({ jobs, suspects }) => [jobs[0].job, suspects.map(({ iid }) => iid)])),
    ).toEqual({
      pytest: [],
      unit: [1],
    });
  });

  it.each([
    ['erased', { erased: true }],
    ['in debug mode', { log: `+ export CI_DEBUG_TRACE=true\n${green().log}` }],
  ])('is not known if the passing log is %s', async (_, passing) => {
    const { stage, branch } = await passedOnce({}, passing);
    reader(stage, REPORTER);
    merge(branch, DOCS);

    expect((await branch.breaks([red(IMPORT_ERROR, MOVED)])).text).not.toMatch(/moved|2\.0\.1/);
  });
});

describe('a date in a test passes', () => {
  async function overnight(files) {
    const { stage, branch } = await passedOnce();
    stage.project.files['tests/test_shop.py'] = 'COUPON = Coupon(last_day=date(2026, 12, 15))\n';
    stage.clock.now += DAY;
    merge(branch, files);
    return branch;
  }

  it('is pointed out, and has its root cause', async () => {
    const { text, cause } = await (await overnight(DOCS)).breaks([red(EXPIRED, MOVED)]);

    expect(cause).toBe('date_passed');
    expect(headlineOf(text)).toContain('No change did this: the date `2026-12-15`');
    expect(text).not.toContain('acme/app!1');
  });

  it('is found in a test that the log names by its absolute path', async () => {
    const tap =
      "not ok 1 - coupon\n  ---\n  location: '/builds/acme/app/tests/test_shop.py:3:1'\n  error: 'unusable'\n  ...\n1..1\n# fail 1";

    expect((await (await overnight(DOCS)).breaks([red(tap)])).cause).toBe('date_passed');
  });

  it('outweighs a mere edit of the file under test, if the failure shows it', async () => {
    const shown =
      '    def test_coupon():\n>       assert is_valid(date(2026, 12, 15))\nE       assert False\n\ntests/test_shop.py:3: AssertionError\nFAILED tests/test_shop.py::test_coupon - assert False';
    const { text } = await (await overnight({ 'shop.py': { diff: '@@ -1 +1,2 @@\n a = 1\n+b = 2\n' } })).breaks([
      red(shown),
    ]);

    expect(headlineOf(text)).toContain('It may be that no change did this: the date `2026-12-15`');
  });

  it('does not clear a change that the failure is tied to', async () => {
    const { text } = await (await overnight(REMOVES_VAT)).breaks([red(keyError('vat'))]);

    expect(headlineOf(text)).toContain('Most likely [`acme/app!1`]');
  });
});

it('the same commit fails twice under a new image, which is then the cause', async () => {
  const { stage, branch } = await passedOnce();
  const { incident, text } = await branch.breaks([red(EXPIRED, { image: 'b' })]);
  expect(headlineOf(text)).toContain('**Next: retry**');
  expect(text).not.toContain('Best guess: flaky test');

  await failsAgain(stage, red(EXPIRED, { image: 'b' }));
  const thread = threadOf(stage, incident);
  expect(headlineOf(thread)).toContain(
    'the image `python:3.12` moved from `sha256:a1a1a1a1a1a1` to `sha256:b1b1b1b1b1b1` since the last pass. **Next: pin it.**',
  );
  expect(guessIn(thread)).toBe(`${RCA}dependency_upgrade`);
});

it('a test whose error changes is quoted, and blamed, by its present error', async () => {
  const { stage, branch } = await passedOnce();
  merge(branch, REMOVES_VAT);
  const { incident } = await branch.breaks([red(keyError('vat'))]);
  const first = lastPipeline(stage);
  merge(branch, {
    'shop/tax.py': { diff: "@@ -40,2 +40,2 @@\n-    rates['duty'] = 5\n+    rates.update(DEFAULTS)\n" },
  });
  branch.run([red(keyError('duty'))]);
  await stage.settle();

  expect(headlineOf(threadOf(stage, incident))).toContain("KeyError: 'duty'");
  for (const { url } of [first, lastPipeline(stage)]) {
    const { reasons, suspects } = await explained(stage, url);
    expect(JSON.stringify([reasons, suspects])).not.toContain('vat');
    expect(reasons.join()).toContain("KeyError: 'duty'");
  }
});
