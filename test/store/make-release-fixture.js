// Usage: node test/store/make-release-fixture.js RELEASE NAME     RELEASE is a built checkout of a release.
// Lets that release live through twelve days. Keeps its GitLab, its database and what it showed, as test/fixtures/releases/NAME.
// test/support/release.ts reads the file. Never replace an earlier release's file.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { serialize } from 'node:v8';
import { gzipSync } from 'node:zlib';
import Libsql from 'libsql';

const [release, name] = process.argv.slice(2);
const inRelease = (file) => path.resolve(release, 'dist', file);
const released = (...files) => import(pathToFileURL(files.map(inRelease).find(existsSync)));
const { Stage } = await released('demo/stage.js');
const { SimulatedChat } = await released('simulator/chat.js', 'demo/simulator/chat.js');
const { configSchema } = await released('config/schema.js');
const { BUILD, SUBJECTS, failedBuild, sourceOf } = await released('demo/sample-suite.js');
const { suiteJob } = await released('demo/suite-job.js');
const { postSummary } = await released('features/weekly-summary/post-summary.js');

const [MINUTE, HOUR] = [60_000, 3_600_000];
const [USER, ORDER, INVOICE, SESSION, REPORT, COUPON] = SUBJECTS;
const RCA = 'master_broken::rca::';
const settings = {
  triagers: ['oncall'],
  history: { groups: true },
  openIncidents: { enabled: true, groups: true },
  mergeRequestNotes: { enabled: true },
  escalation: [{ afterMinutes: 30, mention: ['lead'] }],
  teams: { accounts: { paths: ['spec/models/user_spec.rb', 'spec/models/session_spec.rb'] } },
};
const env = { RCA_WATCH: 'acme', RCA_DASHBOARD_PASSWORD: 'correct horse battery staple' };

const dataDir = mkdtempSync(path.join(tmpdir(), 'rca-fixture-'));
const chat = await SimulatedChat.start();
const stage = await Stage.create(Date.parse('2026-12-03T09:00:00Z'));
const { oncall, project: app, clock } = stage;
const { repositories, pipelines, tracker, world } = stage.gitlab;
const [api, web, docs, shop] = ['api', 'web', 'docs', 'shop'].map((each) => stage.gitlab.addProject(`acme/${each}`));

const specs = (...failing) => suiteJob('rspec', SUBJECTS, failing);
const newestIncident = () => stage.tracker.issues.findLast(({ type }) => type === 'incident');

async function run(project, jobs) {
  await stage.advance(10 * MINUTE);
  const pipeline = pipelines.run(project, jobs);
  await stage.advance(3 * MINUTE);
  return pipeline;
}

function land(project, subject, verb = 'Rework') {
  const title = `${verb} ${subject.model}`;
  const request = repositories.open(project, { title, author: oncall, files: [sourceOf(subject)] });
  repositories.test(request, [{ name: 'lint', status: 'success' }], 'merge');
  repositories.merge(request);
  return request;
}

async function say(incident, text) {
  tracker.comment(incident, oncall, text, { in: incident.discussions[0] });
  await stage.advance(MINUTE);
}

async function finish(incident, cause) {
  tracker.label(incident, oncall, RCA + cause);
  await stage.advance(MINUTE);
  tracker.close(incident, oncall);
  await stage.advance(2 * MINUTE);
}

async function waitUntil(time) {
  await stage.advance(Date.parse(time) - clock.now);
  await stage.sweep();
}

await stage.startBot({
  config: configSchema.parse(settings),
  env: { ...env, RCA_DATA_DIR: dataDir, RCA_CHAT_WEBHOOK_URL: chat.url },
});
for (const project of [app, api, web, docs, shop]) {
  repositories.push(project, 'Start', ['README.md']);
  await run(project, [BUILD, specs()]);
}
const incidents = {};

// The team's own automation reports a break, and then nothing runs for twelve days.
land(docs, COUPON);
incidents.quiet = stage.openIncident(pipelines.run(docs, [BUILD, specs(COUPON)]));
await waitUntil('2026-12-10T09:00:00Z');

// The bot opens a revert. The incident gets a write-up and a follow-up.
land(app, USER);
await run(app, [BUILD, specs(USER)]);
incidents.reverted = newestIncident();
await say(incidents.reverted, '@rca-bot revert');
repositories.merge(app.mergeRequests.at(-1));
await run(app, [BUILD, specs()]);
const followUp = tracker.open(stage.tracker, oncall, { title: 'Run the specs for every model', assignees: [oncall] });
await say(incidents.reverted, `The specs did not run for this model before the merge. See ${followUp.url}`);
await finish(incidents.reverted, 'test_selection_gap');

// An outage of the runners.
for (const project of [api, web, app]) await run(project, [{ name: 'build', failureReason: 'runner_system_failure' }]);
incidents.outage = newestIncident();
for (const project of [api, web, app]) await run(project, [BUILD, specs()]);
await finish(incidents.outage, 'infrastructure');

// Two changes break a test each, in one job of one pipeline. One pipeline shows both fixed.
await waitUntil('2026-12-11T09:00:00Z');
for (const subject of [ORDER, INVOICE]) land(app, subject);
await run(app, [BUILD, specs(ORDER, INVOICE)]);
incidents.twoCulprits = newestIncident();
for (const subject of [ORDER, INVOICE]) land(app, subject, 'Mend');
await run(app, [BUILD, specs()]);
await finish(incidents.twoCulprits, 'test_selection_gap');

// A retry passes at once, so this break has no incident.
pipelines.retry(pipelines.run(api, [BUILD, specs(COUPON)]).jobs[1], specs());

// Two breaks that begin together and end apart. Nobody labels their incident.
await waitUntil('2026-12-11T13:00:00Z');
const culprits = [ORDER, REPORT].map((subject) => land(web, subject));
await run(web, [BUILD, specs(ORDER, REPORT)]);
incidents.fixedApart = newestIncident();
repositories.revert(culprits[0]);
await run(web, [BUILD, specs(REPORT)]);
land(web, REPORT, 'Mend');
await run(web, [BUILD, specs()]);

// Monday's summary.
await waitUntil('2026-12-14T12:00:00Z');

// A break that begins more than a day before the upgrade, and fails again and ends within that day.
const overnight = land(shop, SESSION);
await run(shop, [BUILD, specs(SESSION)]);
incidents.overnight = newestIncident();
await waitUntil('2026-12-15T07:00:00Z');
repositories.push(shop, 'Edit the guide', ['docs/guide.md']);
await run(shop, [BUILD, specs(SESSION)]);
repositories.revert(overnight);
await run(shop, [BUILD, specs()]);
await finish(incidents.overnight, 'test_selection_gap');

// Two breaks in one incident, of which one still fails and stops somebody's merge request.
await waitUntil('2026-12-15T09:00:00Z');
land(app, SESSION);
await run(app, [BUILD, specs(SESSION)]);
incidents.halfFixed = newestIncident();
land(app, REPORT);
await run(app, [BUILD, specs(SESSION, REPORT)]);
land(app, SESSION, 'Mend');
await run(app, [BUILD, specs(REPORT)]);
const bystander = repositories.open(app, { title: 'Reword the guide', author: oncall, files: ['docs/guide.md'] });
repositories.test(bystander, [BUILD, specs(REPORT)], 'merge');

// People correct a suspect, and a category.
const cleared = land(web, INVOICE);
land(web, USER);
await run(web, [BUILD, specs(INVOICE)]);
incidents.cleared = newestIncident();
await say(incidents.cleared, `@rca-bot not !${cleared.iid}`);

repositories.push(api, 'Edit the guide', ['docs/guide.md']);
await run(api, [failedBuild('make assets', 'Error: the asset store gave up after 3 tries'), specs()]);
incidents.corrected = newestIncident();
await say(incidents.corrected, '@rca-bot category disk_full');
await waitUntil(new Date(clock.now + 5 * HOUR).toISOString());

const pages = {};
for (const page of ['', 'breaks', 'red', 'incidents', 'follow-ups', 'teams', 'clusters', 'flaky']) {
  const headers = { authorization: `Basic ${btoa(`any:${env.RCA_DASHBOARD_PASSWORD}`)}` };
  pages[page] = await (await fetch(`${stage.running.server.url}/${page}`, { headers })).text();
}
// Made again, so that it tells of the same moment as the rest.
await postSummary(stage.running.app.context, '2026-W50');
await stage.close();
await chat.close();

new Libsql(path.join(dataDir, 'rca-bot.sqlite')).exec(`vacuum into '${dataDir}/copy'`);
// They lead to the port of a bot that is gone.
for (const project of world.projects) project.hooks = [];
const kept = {
  ...{ settings, env, now: clock.now, url: world.url, lastId: world.nextId() },
  ...{ users: world.users, projects: world.projects, pipelines: world.pipelines, incidents },
  ...{ pages, chat: chat.messages.map(({ text }) => text), database: readFileSync(`${dataDir}/copy`) },
};
const file = new URL(`../fixtures/releases/${name}.v8.gz`, import.meta.url);
mkdirSync(new URL('.', file), { recursive: true });
// GitLab's records refer to each other in circles, which JSON cannot hold. Later versions of Node read this format.
writeFileSync(file, gzipSync(serialize(kept), { level: 9 }), { flag: 'wx' });
rmSync(dataDir, { recursive: true });
