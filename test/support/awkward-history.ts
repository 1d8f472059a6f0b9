import { configSchema } from '../../src/config/schema.js';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { Stage } from '../../src/demo/stage.js';
import { knownIssueId } from '../../src/history/clusters/clusterer.js';
import { currentClusterer } from '../../src/history/sources.js';
import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { branchOf, GREEN, LINT, RED } from './branch.js';
import { failing, specJob } from './history.js';
import { PASSWORD } from './known-week.js';
import { sharedAnalyzer } from './shared-analyzer.js';
import { discussionOf, RCA, TUESDAY } from './stage.js';

export const LONG_PATH = `acme/${'platform_engineering_'.repeat(7)}storefront`;
export const LONG_TEST = `${'goes on and on, '.repeat(20)}and ends in a kettle`;
export const TRACKED_IN = 'https://gitlab.example.com/acme/app/-/issues/88';
const CAUSES = [
  'flaky_test',
  'state_leak',
  'ci_config',
  'job_timeout',
  'code_change',
  'static_analysis',
  'unknown',
  'gremlins',
  'sunspots',
  'moths',
];

/** Ten days with all that is awkward to show, lived through by the real bot. The caller closes the stage. */
export async function awkwardHistory(env) {
  const stage = await Stage.create(TUESDAY - 10 * DAY);
  const { tracker, repositories, pipelines } = stage.gitlab;
  const other = stage.gitlab.addProject(LONG_PATH);
  await stage.startBot({
    config: configSchema.parse({
      summary: { enabled: false },
      reminders: { afterHours: [] },
      teams: { shop: { projects: 'acme/platform*' } },
    }),
    env: { RCA_DASHBOARD_PASSWORD: PASSWORD, RCA_WATCH: `acme/app,${LONG_PATH}`, ...env },
    createAnalyzer: sharedAnalyzer,
  });
  const { context } = stage.running.app;
  const [app, shop] = [branchOf(stage), branchOf(stage, other)];

  // In the week before: a lasting cause with its follow-up.
  shop.land(['app/models/user.rb'], { jobs: [LINT] });
  const { incident: earlier } = await shop.breaks();
  const followUp = tracker.open(other, stage.oncall, { title: 'Run the specs', assignees: [stage.oncall] });
  tracker.comment(earlier, stage.oncall, `The cache hid a stale model. See ${followUp.url}\n/label ~"${RCA}caching"`, {
    in: discussionOf(earlier),
  });
  shop.land(['app/models/user.rb']);
  shop.run();
  await stage.advance(5 * DAY);

  // One incident about two projects, of which one stays red for 50 h 12 min.
  const [disk, specs] = [
    app.run([GREEN, { name: 'lint', log: FULL_DISK }]),
    shop.run([GREEN, { ...specJob([failing('sells')]), name: 'lint' }]),
  ];
  const spanning = stage.openIncident(specs, {
    title: 'main is broken twice',
    description: `${specs.url} and ${disk.url}`,
  });
  await stage.advance(7 * MINUTE);
  shop.run();
  await stage.advance(50 * HOUR + 2 * MINUTE);
  app.run();

  const tested = (jobs) =>
    app.test(repositories.open(stage.project, { title: 'A change', author: stage.oncall, files: [] }), jobs);
  const job = (test, message, fields) => ({ ...specJob([failing(test, message)]), seconds: 60, ...fields });
  const words = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `${letter}ork`);
  tested(words.map((word) => job(`has a ${word}`, `the ${word} service is out of order`, { name: word })));
  tested(
    Array.from({ length: 12 }, (_, n) =>
      job('soaks', 'the soak ran out of water', { name: `soak ${words[n]}`, seconds: 3600, allowFailure: true }),
    ),
  );
  tested([job(LONG_TEST, 'the kettle is cold today')]);
  tested(words.slice(0, 14).map((name) => job(LONG_TEST, 'the kettle is cold today', { name })));
  await stage.settle();
  for (const rule of [
    'reason LIKE "%kettle%" AND variant.job = "rspec"',
    'test LIKE "%kettle" AND variant.job = "rspec"',
  ])
    await context.store.knownIssues.save({ id: knownIssueId(rule), rule, issueUrl: TRACKED_IN });
  await context.store.pipelines.recluster(await currentClusterer(context), 1000);

  // Incidents that link to nothing, with ten causes among them.
  const [sample] = await context.store.incidents.numbered([spanning.iid]);
  for (let count = 0; count < 55; count++) {
    const cause = count < 50 ? CAUSES[count % CAUSES.length] : null;
    const fields = {
      iid: 1000 + count,
      title: `Unlinked ${count}`,
      createdAt: stage.clock.now - count * MINUTE,
      cause,
      brokenProjectId: null,
      branch: null,
    };
    await context.store.incidents.save(stage.tracker.id, { ...sample, ...fields }, []);
  }

  // The earlier failure is back, and still there.
  await stage.advance(DAY);
  const culprit = shop.land(['app/models/user.rb'], { jobs: [LINT] });
  const { incident: current } = await shop.breaks();
  await stage.advance(9 * DAY - (stage.clock.now - (TUESDAY - 10 * DAY)));
  pipelines.run(other, [RED, LINT]);
  await stage.settle();
  return { stage, earlier, spanning, current, culprit, followUp };
}
