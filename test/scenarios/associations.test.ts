import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../src/config/package-files.js';
import { failedTrace } from '../../src/demo/sample-logs.js';
import { knownIssueId } from '../../src/history/clusters/clusterer.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { folderWith } from '../support/files.js';
import { recorded } from '../support/history.js';
import { failBeforeUpgrade, SETTINGS, typeCheck, UNIT_TESTS } from '../support/linked-history.js';
import { emptyStage, incidentWithThread, RCA, scratchDir, startBot, threadOf, writesTo } from '../support/stage.js';

const filedIssues = (stage) =>
  stage.tracker.issues.filter(({ type }) => type !== 'incident').map(({ title, closed }) => ({ title, closed }));

/** After a week, only what has failed since counts towards an issue. */
async function failAWeekLater(stage, jobs) {
  stage.clock.now += 8 * DAY;
  for (let count = 0; count < 3; count++) stage.gitlab.pipelines.run(stage.project, jobs);
  await stage.advance(HOUR);
  await stage.sweep();
}

describe.each(['218813f', 'e528362'])('after an upgrade from %s', (release) => {
  const written = JSON.parse(
    gunzipSync(readFileSync(packageFile(`test/fixtures/clusters/associations-${release}.json.gz`))),
  );

  async function upgraded(days) {
    const stage = await emptyStage();
    const { tracker, pipelines } = stage.gitlab;
    failBeforeUpgrade(stage);
    const incident = stage.openIncident(pipelines.run(stage.project, [UNIT_TESTS]));
    tracker.label(incident, stage.oncall, `${RCA}caching`);
    tracker.close(incident, stage.oncall);
    for (const issue of written.filed) tracker.open(stage.tracker, stage.bot, issue);
    stage.clock.now += days * DAY;
    const database = Buffer.from(written.database, 'base64');
    await startBot(stage, SETTINGS, { RCA_DATA_DIR: folderWith({ 'rca-bot.sqlite': database }) });
    return stage;
  }

  it('the bot closes no live issue and files no duplicate, though a job has gained an error', async () => {
    const stage = await upgraded(1);

    await failAWeekLater(stage, [typeCheck('basket', 'cart', 'vat'), UNIT_TESTS]);

    expect(filedIssues(stage)).toEqual(written.filed.map(({ title }) => ({ title, closed: null })));
    expect(writesTo(stage)).toEqual([]);
    const types = (await recorded(stage)).filter(({ test_id }) => test_id === 'types').slice(-3);
    const linked = types.filter(({ clusters }) => clusters.some((id) => id.startsWith('rule/')));
    const names = linked.map(({ failure_reason }) => /'(\w+)'/.exec(failure_reason.primary_error_message)[1]);
    // The first release linked a job by its leading error, and the second by all of them.
    expect(names).toEqual(release === '218813f' ? ['cart'] : ['cart', 'vat']);
  });

  it('the same failure is told what people labelled it before', async () => {
    const stage = await upgraded(20);
    await stage.sweep();
    expect(threadOf(stage, await incidentWithThread(stage, {}, [UNIT_TESTS]))).toContain('Labelled before as caching');
  });
});

describe('when a new rule reads a log otherwise', () => {
  const LINES = ['ledger: the vault of acme is sealed', 'Error: could not publish the ledger'];
  const PUBLISH = { name: 'publish', log: failedTrace('./publish', LINES.join('\n')) };
  const RULES = `categories:
  sealed_vault:
    description: The vault is sealed.
    family: deploy
    rootCause: infrastructure
    patterns: ['the vault of \\w+ is sealed']
    examples: { match: ['the vault of acme is sealed'] }`;

  async function failedTwice(settings = SETTINGS) {
    const [stage, env] = [await emptyStage(), { RCA_DATA_DIR: scratchDir() }];
    await startBot(stage, settings, env);
    const jobs = [1, 2].map(() => stage.gitlab.pipelines.run(stage.project, [PUBLISH]).jobs[0]);
    await stage.advance(HOUR);
    await stage.sweep();
    const changeRules = () =>
      startBot(stage, { ...settings, rules: { paths: [folderWith({ 'own.yml': RULES })] } }, env);
    return { stage, jobs, changeRules };
  }

  it('its issue stays open, and is the only one', async () => {
    const { stage, changeRules } = await failedTwice();
    await changeRules();
    await failAWeekLater(stage, [PUBLISH]);

    expect((await recorded(stage)).at(-1).failure_reason.primary_error_message).toBe(LINES[0]);
    expect(filedIssues(stage)).toEqual([{ title: expect.stringContaining('could not publish'), closed: null }]);
  });

  it("a person's rule keeps its limit to one job, also when its examples have left the history", async () => {
    const { stage, changeRules } = await failedTwice({ history: { retentionDays: 7 } });
    const rule = 'reason LIKE "%could not publish%" AND variant.job = "publish"';
    const id = knownIssueId(rule);
    await stage.running.app.context.store.knownIssues.save({ id, rule, issueUrl: `${stage.project.url}/-/issues/1` });
    await stage.sweep();
    await stage.advance(10 * DAY);
    await stage.sweep();
    expect(await recorded(stage)).toEqual([]);

    await changeRules();
    await failAWeekLater(stage, [PUBLISH, { ...PUBLISH, name: 'preview' }]);

    const linked = (await recorded(stage)).filter(({ clusters }) => clusters.includes(id));
    expect(linked.map(({ test_id }) => test_id)).toEqual(['publish', 'publish', 'publish']);
  });

  it("its issue is left alone while GitLab fails to send the example's log", async () => {
    const { stage, jobs, changeRules } = await failedTwice();
    stage.gitlab.faults.push({ path: new RegExp(`jobs/(${jobs.map(({ id }) => id).join('|')})/trace`), status: 503 });
    stage.clock.now += 8 * DAY;
    await changeRules();
    for (let count = 0; count < 2; count++) stage.gitlab.pipelines.run(stage.project, [PUBLISH]);
    await stage.advance(HOUR);
    await stage.sweep();
    const whileDown = filedIssues(stage);
    stage.gitlab.faults.length = 0;
    await stage.sweep();

    const untouched = [{ title: expect.any(String), closed: null }];
    expect({ whileDown, after: filedIssues(stage) }).toEqual({ whileDown: untouched, after: untouched });
  });

  it("a person's correction of its category still holds", async () => {
    const { stage, changeRules } = await failedTwice({});
    stage.gitlab.tracker.comment(
      await incidentWithThread(stage, {}, [PUBLISH]),
      stage.oncall,
      '@rca-bot category disk_full',
    );
    await stage.advance(HOUR);
    await changeRules();
    await stage.sweep();
    stage.gitlab.pipelines.run(stage.project, [{ name: 'publish', status: 'success' }]);
    await stage.advance(HOUR);

    expect(threadOf(stage, await incidentWithThread(stage, {}, [PUBLISH]))).toContain('`disk_full`');
  });
});
