import { describe, expect, it } from 'vitest';
import { FULL_DISK } from '../../src/demo/sample-logs.js';
import { HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import { SET_ASIDE_AFTER } from '../../src/queue/task-failures.js';
import { fireSchedule } from '../../src/server/schedules.js';
import { runCli } from '../support/cli.js';
import { breakMain, incidentWithThread, RCA, runningStage, scratchDir } from '../support/stage.js';

const PASSWORD = 'open:sesame';

async function installation() {
  const env = { RCA_DATA_DIR: scratchDir(), RCA_DASHBOARD_PASSWORD: PASSWORD };
  const stage = await runningStage({}, env);
  const scrape = (credentials = `anyone:${PASSWORD}`) =>
    fetch(`${stage.running.server.url}/metrics`, { headers: { authorization: `Basic ${btoa(credentials)}` } });
  return {
    stage,
    scrape,
    metrics: async () => (await (await scrape()).text()).split('\n'),
    doctor: async () => (await runCli(['doctor'], { env: { ...stage.env, ...env } })).stdout,
    complaints: () => stage.logged.map((line) => JSON.parse(line)).filter(({ level }) => level !== 'info'),
  };
}

describe('setbacks', () => {
  it('sets a task aside that keeps failing, while others go on, and a later sweep finishes it', async () => {
    const { stage, metrics, doctor, complaints } = await installation();
    stage.gitlab.faults.push({ path: /\/issues\/1\/discussions/, status: 422 });
    const [stuck, other] = [breakMain(stage), breakMain(stage)];
    await stage.advance(2 * SECOND);
    expect(complaints().map(({ failures }) => failures)).toEqual([1, 2]);

    for (let minute = 0; minute < 12; minute++) await stage.advance(MINUTE);
    await stage.sweep();
    expect(complaints()).toHaveLength(SET_ASIDE_AFTER);
    expect(complaints().at(-1)).toMatchObject({ incident: 1, msg: expect.stringMatching(/^Set aside.*422/) });
    expect([stage.said(stuck).length, stage.said(other).length]).toEqual([0, 1]);
    expect(await metrics()).toContain('rca_tasks_set_aside 1');
    expect(await doctor()).toMatch(/warning +tasks +incident:\d+:1 keeps failing.*422/);

    stage.gitlab.faults.length = 0;
    await stage.advance(10 * MINUTE);
    await stage.sweep();
    expect(stage.said(stuck)).toHaveLength(1);
    expect(await metrics()).toContain('rca_tasks_set_aside 0');
  });

  it('heals by itself after an outage of an hour', async () => {
    const { stage } = await installation();
    stage.gitlab.faults.push({ path: /./, status: 429, headers: { 'retry-after': '0' } });
    const incident = breakMain(stage);
    await stage.sweep();
    for (let waited = 0; waited < HOUR; waited += 5 * MINUTE) await stage.advance(5 * MINUTE);

    stage.gitlab.faults.length = 0;
    await stage.advance(MINUTE);
    expect(stage.said(incident)).toHaveLength(1);
  });

  it('logs an expired token once, however many tasks it stops, and catches up afterwards', async () => {
    const { stage, doctor, complaints } = await installation();
    stage.bot.token.expiresAt = stage.clock.now;
    const incidents = [breakMain(stage), breakMain(stage), breakMain(stage)];
    for (let minute = 0; minute < 10; minute++) await stage.advance(MINUTE);
    expect(complaints().map(({ msg }) => msg)).toEqual([expect.stringContaining('GITLAB_TOKEN is wrong, expired')]);
    expect(await doctor()).toMatch(/failed +token +Since 2026-12-15 09:00 UTC: .*expired/);

    stage.bot.token.expiresAt = null;
    await stage.sweep();
    expect(incidents.map((incident) => stage.said(incident).length)).toEqual([1, 1, 1]);
    expect(await stage.running.app.context.store.problems.all()).toEqual([]);
  });

  it('logs a deleted incident once, and reminds on the others', async () => {
    const { stage, doctor, complaints } = await installation();
    const [deleted, other] = [await incidentWithThread(stage), await incidentWithThread(stage)];
    stage.tracker.issues.shift();
    await stage.advance(4 * HOUR);
    stage.gitlab.webhooks.issueEvent(deleted, stage.oncall, 'update');
    await stage.settle();

    expect(complaints()).toMatchObject([{ incident: 1, msg: expect.stringContaining('#1 was deleted') }]);
    expect(stage.said(other)).toHaveLength(2);
    expect(await doctor()).toMatch(/warning +incidents .*#1 was deleted/);
  });

  it('follows a project that has moved, and says so once', async () => {
    const { stage, doctor, complaints } = await installation();
    stage.tracker.path = 'platform/incidents';
    const location = `${stage.gitlab.url}/api/v4/projects/${stage.tracker.id}`;
    stage.gitlab.faults.push({ path: /acme%2Fincidents$/, status: 301, headers: { location } });
    await stage.advance(10 * MINUTE);
    await stage.sweep();
    await stage.sweep();

    expect(stage.said(await incidentWithThread(stage))).toHaveLength(1);
    expect(complaints().map(({ msg }) => msg)).toEqual([
      expect.stringContaining('RCA_PROJECT: acme/incidents has moved to platform/incidents'),
    ]);
    expect(await doctor()).toMatch(/warning +projects .*has moved to platform\/incidents/);
  });
});

describe('monitoring', () => {
  it('counts failures, root causes, calls and errors, and gives the time of the last good sweep', async () => {
    const { stage, metrics } = await installation();
    stage.gitlab.faults.push({ path: /\/trace/, status: 502, times: 1 });
    const incident = await incidentWithThread(stage, {}, [{ name: 'build', log: FULL_DISK }]);
    stage.gitlab.tracker.label(incident, stage.oncall, `${RCA}infrastructure`);
    await stage.settle();

    expect(await metrics()).toEqual(
      expect.arrayContaining([
        'rca_failed_jobs{category="disk_full"} 1',
        'rca_incidents{root_cause="infrastructure"} 1',
        `rca_gitlab_calls_total{method="GET"} ${stage.gitlab.requests.filter(({ method }) => method === 'GET').length}`,
        'rca_gitlab_errors_total{status="502"} 1',
        'rca_queue_depth{kind="incident"} 0',
        `rca_last_sweep_timestamp_seconds ${stage.clock.now / SECOND}`,
      ]),
    );
  });

  it('shows how much is waiting, and since when', async () => {
    const { stage, metrics } = await installation();
    stage.running.app.worker.stop();
    breakMain(stage);
    await stage.gitlab.webhooks.delivered();
    stage.clock.now += 90 * SECOND;

    expect(await metrics()).toEqual(
      expect.arrayContaining(['rca_queue_depth{kind="incident"} 1', 'rca_queue_age_seconds{kind="incident"} 90']),
    );
  });

  it('serves the metrics only with the password, and not at all where none is set', async () => {
    const { scrape } = await installation();
    const statuses = await Promise.all([`:${PASSWORD}`, 'anyone:open', PASSWORD].map(scrape));
    expect(statuses.map(({ status }) => status)).toEqual([200, 401, 401]);
    expect((await fetch(`${(await runningStage()).running.server.url}/metrics`)).status).toBe(404);
  });

  it('names the incident and the task on the line that reports a write', async () => {
    const { stage } = await installation();
    await incidentWithThread(stage);

    expect(stage.logged.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({
        task: `incident:${stage.tracker.id}:1`,
        incident: 1,
        msg: 'Done: open a thread on #1.',
      }),
    );
  });

  it('sweeps once for a scheduled time, however many replicas fire', async () => {
    const { stage } = await installation();
    const sweeps = () => stage.gitlab.requests.filter(({ path }) => /\/issues\?.*updated_after/.test(path)).length;
    const before = sweeps();
    for (const late of [0, 20, 0, MINUTE]) {
      await fireSchedule(stage.running.app.context, stage.clock.now + late);
      await stage.settle();
    }
    expect(sweeps() - before).toBe(2);
  });
});
