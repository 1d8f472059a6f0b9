import { describe, expect, it } from 'vitest';
import { saveQuarantinedTests } from '../../src/history/quarantined-tests.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { scratchDir } from '../support/stage.js';
import { GITLAB, NOW, viewerOf, writtenHistory } from '../support/written-history.js';

const MONDAY = Date.parse('2026-12-14T00:00:00Z');
const TEAMS = { payments: { paths: 'src/tax/' }, everyone: { projects: 'acme/shop' } };
const missed = (file) => ({ job: 'pytest', remedy: 'run_job', remedySubject: file });

async function history() {
  const written = await writtenHistory({ RCA_DATA_DIR: scratchDir() }, { teams: TEAMS });
  const actions = async (query = '') => {
    const text = (await written.open(`?period=2026-W51${query}`)).text('#actions li');
    return text ? text.split(' | ') : [];
  };
  return { ...written, actions };
}

describe('what to do', () => {
  it('joins the breaks that one change would prevent, and ranks by their hours within the period, each once', async () => {
    const { broke, incident, actions, open } = await history();
    await broke({ ...missed('src/tax/vat.py'), since: MONDAY - DAY, minutes: 25 * 60 });
    const longest = await broke({ ...missed('src/tax/rates.py'), since: MONDAY + DAY, minutes: 4 * 60 });
    await broke({ ...missed('src/tax/vat.py'), since: MONDAY + DAY + 3 * HOUR, minutes: 2 * 60 });
    const other = await broke({ ...missed('src/cart.py'), since: MONDAY + 5 * HOUR, minutes: 30 });
    const failing = await broke({ project: 'acme/shop', remedy: 'pin', remedySubject: 'rack', since: NOW - 7 * HOUR });
    const [first, second] = [await incident([longest]), await incident([other], { assignees: ['ada'] })];

    expect(await actions()).toEqual([
      `Pin rack in acme/shop (everyone; 1 break, 7 h). See pipeline ${failing.pipelineId}.`,
      `Add src/tax/ to pytest's rules:changes in acme/app (payments; 3 breaks, 6 h). See #${first.iid}.`,
      `Add src/cart.py to pytest's rules:changes in acme/app (ada; 1 break, 30 min). See #${second.iid}.`,
    ]);
    expect((await open('?period=2026-W51')).href('pipeline')).toBe(
      `${GITLAB}/acme/shop/-/pipelines/${failing.pipelineId}`,
    );
    expect(await actions('&team=payments')).toEqual([expect.stringMatching(/^Add src\/tax\/ /)]);
    expect(await actions('&project=acme/shop')).toEqual([expect.stringMatching(/^Pin rack/)]);
  });

  it('heeds the incident of a break that began before the period', async () => {
    const { broke, incident, actions } = await history();
    const overTheWeekend = (file) => broke({ ...missed(file), since: MONDAY - 2 * DAY, minutes: 50 * 60 });
    await incident([await overTheWeekend('overruled.py')], { cause: 'caching' });
    await incident([await overTheWeekend('done.py')], { followUps: [{ title: 'Done', state: 'merged' }] });
    const { iid } = await incident([await overTheWeekend('open.py')], { assignees: ['ada'] });

    expect(await actions()).toEqual([
      `Add open.py to pytest's rules:changes in acme/app (ada; 1 break, 2 h). See #${iid}.`,
    ]);
  });

  it('names a matrix as its configuration does, and joins its cells', async () => {
    const { broke, actions } = await history();
    await broke({ ...missed('src/tax/vat.py'), job: 'test: [3.12, pg]', since: MONDAY, minutes: 60 });
    await broke({ ...missed('src/tax/vat.py'), job: 'test: [3.13, pg]', since: MONDAY + DAY, minutes: 60 });

    expect(await actions()).toEqual([
      expect.stringContaining("Add src/tax/vat.py to test's rules:changes in acme/app (payments; 2 breaks, 2 h)"),
    ]);
  });

  it('does not ask to quarantine a test that is in quarantine, unless the reader may not know that', async () => {
    const { broke, actions, store, open } = await history();
    for (const project of ['acme/app', 'acme/shop'])
      await broke({ project, remedy: 'fix_test', test: 'Mail sends', minutes: 60, fixedBy: 'retry' });
    await saveQuarantinedTests(store.checkpoints, 1, [
      {
        ...{ id: 'a', project: { id: 1, path: 'acme/app' }, test: 'Mail sends', owner: '@ada', issue: '' },
        ...{ expires: '2027-01-01', since: NOW, passes: 0, failures: 0, needed: null, settled: [] },
      },
    ]);

    expect(await actions()).toEqual([
      expect.stringContaining('Fix the quarantined test Mail sends in acme/app'),
      expect.stringContaining('Fix or quarantine the flaky test Mail sends in acme/shop'),
    ]);
    const guest = await open('?period=2026-W51', viewerOf(['acme/app'], { code: false }));
    expect(guest.text('#actions li')).toContain('Fix or quarantine the flaky test');
  });

  it('has the five costliest, with their names as text', async () => {
    const { broke, actions } = await history();
    for (const minutes of [1, 2, 3, 4, 5, 6])
      await broke({ remedy: 'fix_test', test: `<b>\`${minutes}\`</b>`, minutes, fixedBy: 'retry' });

    expect((await actions()).map((text) => /test (\S+) in/.exec(text)[1])).toEqual(
      [6, 5, 4, 3, 2].map((minutes) => `<b>\`${minutes}\`</b>`),
    );
  });

  it('is nothing without evidence, against a label, or once the follow-up is done', async () => {
    const { broke, incident, actions } = await history();
    await incident([await broke({ minutes: 60 })], { cause: 'flaky_test' });
    await broke({ remedy: 'fix_test', minutes: 60, fixedBy: 'retry' });
    await broke({ ...missed('a.py'), minutes: 60, transientCause: 'infrastructure' });
    await broke({ ...missed('in-a-triggered-project.py'), minutes: 60, failedIn: '2' });
    await incident([await broke({ ...missed('b.py'), minutes: 60 })], { cause: 'caching' });
    await incident([await broke({ ...missed('c.py'), minutes: 60 })], {
      followUps: [{ title: 'Done', state: 'merged' }],
    });
    expect(await actions()).toEqual([]);

    const agreed = { cause: 'test_selection_gap', followUps: [{ title: 'To do' }] };
    await incident([await broke({ ...missed('d.py'), minutes: 60 })], agreed);
    expect(await actions()).toEqual([expect.stringMatching(/^Add d.py .*\(its maintainers; 1 break, 1 h\)/)]);
  });
});
