import { describe, expect, it } from 'vitest';
import { readFlakyTest } from '../../src/breaks/gather/test-runs.js';
import { renderPage } from '../../src/dashboard/render-page.js';
import { mailTests } from '../../src/demo/flaky-test.js';
import { passesToRuleOut } from '../../src/features/quarantine/standing.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { parseQuarantine } from '../../src/quarantine/file.js';
import { FLAKY, junit, passes, suite, TIMEOUT } from '../support/junit.js';
import { ask, FILE, flaked, proposedFile, requests, runMain } from '../support/quarantine.js';
import { runningStage, startBot } from '../support/stage.js';

const EXCUSED = { ...mailTests(TIMEOUT), status: 'success' };
const viewerOf = ({ project: { id, url } }, code) => ({
  username: 'ada',
  projects: [{ id, url, code, issues: true }],
  tracker: null,
  readsAll: false,
});

async function quarantined(options = {}) {
  const { stage, incident } = await flaked(options);
  await ask(stage, incident);
  stage.gitlab.repositories.merge(requests(stage)[0]);
  await runMain(stage, EXCUSED);
  const notices = () => stage.said(incident).filter((text) => /quarantined test/.test(text));
  return { stage, incident, notices };
}

describe('a quarantined test', () => {
  it('keeps its code owner, and its rate counts the excused failures but no three in a row', async () => {
    const start = async (settings) => {
      const stage = await runningStage(settings);
      stage.project.files.CODEOWNERS = '* @ada';
      return stage;
    };
    const { stage, notices } = await quarantined({ start });
    for (const times of [1, 5]) {
      await runMain(stage, mailTests());
      await runMain(stage, EXCUSED, times);
    }
    await runMain(stage, mailTests());

    const test = { projectId: stage.project.id, testId: FLAKY };
    expect(await readFlakyTest(stage.running.app.context, test)).toMatchObject({ flakes: 3, runs: 11, owner: 'ada' });
    expect(notices()).toEqual([expect.stringMatching(/^@ada .*each of its last 5 runs/)]);
  });

  it('is released once its passes rule out its old rate, and not again after a person said no', async () => {
    const { stage } = await quarantined();
    await runMain(stage, mailTests(), 19);
    expect(requests(stage)).toHaveLength(1);

    await runMain(stage, mailTests());
    const release = requests(stage)[1];
    expect(release).toMatchObject({ title: `Release ${FLAKY} from quarantine`, merged: null });
    expect(release.description).toContain('passed 20 runs in a row. Before, it failed in 2 of 2');
    expect(parseQuarantine(proposedFile(stage))).toEqual([]);

    release.closed = true;
    await startBot(stage);
    await stage.sweep();
    expect(requests(stage)).toHaveLength(2);
  });

  it.each([
    ['a flake in a green job', EXCUSED],
    ['a flake in a job that may fail', { ...mailTests(TIMEOUT), allowFailure: true }],
    ['green jobs without a report', { name: 'pytest', status: 'success' }],
    ['green jobs that did not run it', { name: 'pytest', status: 'success', junit: junit(suite(passes(19))) }],
  ])('is not released across %s', async (_name, job) => {
    const { stage } = await quarantined();
    await runMain(stage, mailTests(), 19);
    await runMain(stage, job, 2);
    expect(requests(stage)).toHaveLength(1);
  });

  it('is followed under the id that pytest prints', async () => {
    const { stage, notices } = await quarantined();
    stage.project.files[FILE] = stage.project.files[FILE].replace(FLAKY, 'tests/test_mail.py::test_send');
    await runMain(stage, EXCUSED, 5);
    expect(notices()).toEqual([expect.stringMatching(/tests\/test_mail.py::test_send.*It looks broken/)]);
  });

  it.each([
    ['if the token may not push', {}, 20],
    ['in quiet mode', { quiet: true }, 30],
  ])('is left to people, in one comment, %s', async (_, settings, role) => {
    const { stage, notices } = await quarantined({ settings });
    stage.project.roles.set(stage.bot.id, role);
    await runMain(stage, mailTests(), 20);
    await runMain(stage, mailTests());
    expect(notices()).toEqual([expect.stringContaining('please delete its entry')]);
    expect(requests(stage)).toHaveLength(1);
  });

  it('needs more passes the rarer its flakes were', () => {
    expect({ often: passesToRuleOut(5, 10), tenth: passesToRuleOut(10, 100), rare: passesToRuleOut(2, 100) }).toEqual({
      often: 20,
      tenth: 50,
      rare: 365,
    });
  });

  it('has its issue told once that it fails every time, and once that it will expire', async () => {
    const { stage, notices } = await quarantined();
    await runMain(stage, EXCUSED, 3);
    expect(notices()).toEqual([]);
    await runMain(stage, EXCUSED);
    await runMain(stage, EXCUSED);
    expect(notices()).toEqual([expect.stringContaining('has failed each of its last 5 runs')]);

    await stage.advance(22 * DAY);
    expect(notices()).toHaveLength(1);
    await stage.advance(DAY);
    expect(notices()[1]).toContain('is excused until 2027-01-14');

    await startBot(stage);
    await runMain(stage, EXCUSED, 5);
    expect(notices()).toHaveLength(2);
  });

  it('is listed with its age and owner, also with a new database, for those who may read its project', async () => {
    const { stage } = await quarantined();
    await stage.advance(5 * DAY);
    await startBot(stage, { summary: { enabled: true } });
    await runMain(stage, mailTests());
    const page = async (viewer) => (await renderPage({ ...stage.running.app.context, viewer }, 'quarantine', {})).html;

    expect(await page(undefined)).toMatch(/test_send.*@oncall.*Days listed">5</s);
    expect(await page(viewerOf(stage, true))).toContain('test_send');
    expect(await page(viewerOf(stage, false))).not.toContain('test_send');
    await stage.advance(DAY + HOUR);
    await stage.sweep();
    expect(stage.tracker.issues.at(-1).description).toContain(
      `| \`${FLAKY}\` | \`acme/app\` | \`@oncall\` | 6 | 2027-01-14 |`,
    );
  });
});
