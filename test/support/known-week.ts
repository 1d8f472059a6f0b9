import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { withoutMarker } from '../../src/markdown/marker.js';
import { failing, passing, specJob } from './history.js';
import { discussionOf, emptyStage, RCA, startBot } from './stage.js';

export const PASSWORD = 'open sesame';
export const HOSTILE = '<img src=x onerror=alert(1)> widget "jammed"';
const TEST = 'falls back to the username';
const BUILT = { name: 'build', status: 'success' };
const NO_ROOM = { name: 'build', log: FULL_DISK };

/**
 * 2026-W53 in Tokyo, which runs from 27 December 15:00 UTC to 3 January 15:00 UTC, lived through by the real bot.
 *
 * | # | Opened (Tokyo) | Failure | Guess | Label | After | Closed after | Red |
 * | 1 | Sun 27 23:00, in W52 | disk | infrastructure | the same | 30 min | | 1 h in W52, 1 h in W53 |
 * | 2 | Mon 28 09:00 | disk | infrastructure, high | the same | 1 h | 2 h | 2 h |
 * | 3 | Mon 28 09:30 | disk | | the same, a duplicate of 2 | | | |
 * | 4 | Thu 31 09:00 | spec | flaky test, high | state leak, with findings | 3 h | 4 h | 0.5 h |
 * | 5 | Fri 1 09:00 | disk, confidential | infrastructure, high | the same, by a bot | 2 h | | 3 h |
 * | 6 | Sat 2 09:00 | no link | none | unknown, for lack of data | 10 h | 10 h | |
 * | 7 | Sun 3 23:59 | no link | none | | | | |
 * | 8 | Mon 4 00:00, in W01 | no link | none | | | | |
 */
export async function knownWeek(env = {}) {
  const stage = await emptyStage({ at: Date.parse('2026-12-27T23:00+09:00') });
  await startBot(
    stage,
    { timezone: 'Asia/Tokyo', summary: {}, reminders: { afterHours: [] } },
    { RCA_DASHBOARD_PASSWORD: PASSWORD, ...env },
  );
  const { tracker, pipelines, repositories } = stage.gitlab;
  const at = (time) =>
    stage.advance(Date.parse(`${time.startsWith('01') ? 2027 : 2026}-${time}+09:00`) - stage.clock.now);
  const run = (...jobs) => pipelines.run(stage.project, jobs);
  const label = (incident, cause, by = stage.oncall) => tracker.label(incident, by, RCA + cause);
  const unlinked = () =>
    tracker.open(stage.tracker, stage.oncall, { type: 'incident', title: `main is broken ${HOSTILE}` });

  const first = stage.openIncident(run(NO_ROOM));
  await at('12-27T23:30');
  label(first, 'infrastructure');
  await at('12-28T00:30');
  run({ name: 'rca-bot sweep', status: 'success' });
  await at('12-28T01:00');
  run(BUILT);

  await at('12-28T09:00');
  await stage.sweep();
  const second = stage.openIncident(run(NO_ROOM));
  await at('12-28T09:30');
  const duplicate = stage.openIncident(run(NO_ROOM));
  await at('12-28T10:00');
  for (const incident of [second, duplicate]) label(incident, 'infrastructure');
  tracker.close(duplicate, stage.oncall, { duplicateOf: second });
  await at('12-28T11:00');
  run(BUILT);
  tracker.close(second, stage.oncall);

  await at('12-31T09:00');
  const flaky = run(specJob([failing(TEST, HOSTILE)]));
  const fourth = stage.openIncident(flaky);
  repositories.test(repositories.open(stage.project, { title: 'A change', author: stage.oncall, files: [] }), [
    specJob([failing(TEST, HOSTILE)]),
  ]);
  await at('12-31T09:30');
  pipelines.retry(flaky.jobs[0], specJob([passing(TEST)]));
  await at('12-31T12:00');
  const writeUp = tracker.comment(fourth, stage.oncall, `A factory leaked a user.\n/label ~"${RCA}state_leak"`, {
    in: discussionOf(fourth),
  }).note;
  await at('12-31T13:00');
  tracker.close(fourth, stage.oncall);

  await at('01-01T09:00');
  const secret = stage.openIncident(run(NO_ROOM), { title: 'Hush', confidential: true });
  await at('01-01T11:00');
  label(secret, 'infrastructure', stage.automation);
  await at('01-01T12:00');
  run(BUILT);

  await at('01-02T09:00');
  const sixth = unlinked();
  await at('01-02T19:00');
  tracker.comment(
    sixth,
    stage.oncall,
    `/label ~"${RCA}unknown" ~"master_broken::unknown_because::lack_of_data"\n/close`,
  );
  await at('01-03T23:59');
  unlinked();
  await at('01-04T00:00');
  unlinked();
  await at('01-04T08:00');
  await stage.sweep();

  const summaryOf = (week) => stage.tracker.issues.find(({ title }) => title === `Broken master summary: ${week}`);
  return {
    stage,
    summaryOf,
    summary: withoutMarker(summaryOf('2026-W53').description),
    writeUpUrl: `${fourth.url}#note_${writeUp.id}`,
  };
}

export function fetchPage(stage, address, password = PASSWORD) {
  return fetch(`${stage.running.server.url}/${address}`, {
    headers: { authorization: `Basic ${btoa(`anyone:${password}`)}` },
  });
}
