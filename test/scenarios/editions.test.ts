import { describe, expect, it } from 'vitest';
import { FAILING_SPEC } from '../../src/demo/sample-logs.js';
import { OLDEST_GITLAB } from '../../src/gitlab/installation.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { NEWEST } from '../../src/simulator/world.js';
import { discussionOf, emptyStage, incidentWithThread, RCA, repliesOn, startBot, threadOf } from '../support/stage.js';

const SIGNING_TOKEN = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
const XML = '<testsuite><testcase name="adds"><failure>2 is not 3</failure></testcase></testsuite>';

describe.each(
  [OLDEST_GITLAB, NEWEST.version].flatMap((version) => ['free', 'premium'].map((tier) => ({ version, tier }))),
)('on GitLab $version $tier', (edition) => {
  it('an incident gets its thread by webhook, its reminder and its label, from a Reporter', async () => {
    const stage = await emptyStage({ edition });
    await startBot(stage, { triagers: ['oncall'] }, { GITLAB_WEBHOOK_SECRET: SIGNING_TOKEN });
    for (const project of [stage.tracker, stage.project]) project.roles.set(stage.bot.id, 20);
    const incident = await incidentWithThread(stage);
    await stage.advance(4 * HOUR);
    stage.gitlab.tracker.comment(incident, stage.oncall, 'A typo.', { in: discussionOf(incident) });
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}ci_config`);
    await stage.advance(MINUTE);

    expect(threadOf(stage, incident)).toMatch(/Root cause: .*user_spec\.rb/s);
    expect(repliesOn(stage, incident)).toHaveLength(1);
    expect(await stage.running.app.context.store.problems.all()).toEqual([]);
    const [{ settings, deliveries }] = stage.tracker.hooks;
    expect(deliveries.filter((status) => !status.startsWith('2'))).toEqual([]);
    expect(settings.token).not.toBe(SIGNING_TOKEN);
  });

  it("a job's JUnit report is read", async () => {
    const stage = await emptyStage({ edition });
    await startBot(stage, { history: { enabled: false } });
    const artifacts = { junit: Buffer.from(XML), archive: { 'out/junit.xml': XML } };
    const [{ id }] = stage.gitlab.pipelines.run(stage.project, [
      { name: 'rspec', log: FAILING_SPEC, ...artifacts },
    ]).jobs;
    const { ci, testReports } = stage.running.app.context.gitlab;
    const results = await testReports.ofJob(stage.project, await ci.job(stage.project.id, id), [], expect.unreachable);

    expect(results.failed).toMatchObject([{ message: '2 is not 3' }]);
  });
});
