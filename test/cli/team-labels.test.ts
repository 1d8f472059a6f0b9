import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { DAY } from '../../src/model/time.js';
import { runCli } from '../support/cli.js';
import { breakMain, emptyStage, guessIn, repliesOn, scratchDir, startBot, threadOf } from '../support/stage.js';

const PASSWORD = 'a long enough password';
const THEIRS = ['flaky-test', 'infra', 'ci-config', 'dependency-updates', 'gitaly'].map(
  (name) => `master-broken:${name}`,
);

async function team(config = null) {
  const stage = await emptyStage();
  const incidents = THEIRS.map((label) =>
    stage.gitlab.tracker.open(stage.tracker, stage.oncall, {
      type: 'incident',
      title: 'main is broken',
      labels: [label, 'severity::1', 'team::infrastructure'],
    }),
  );
  const cwd = scratchDir();
  const file = path.join(cwd, 'rca-bot.yml');
  if (config) writeFileSync(file, config);
  const before = stage.tracker.labels.length;
  return {
    stage,
    incidents,
    file,
    run: (...args) => runCli(args, { env: stage.env, cwd }),
    created: () => stage.tracker.labels.slice(before).map(({ name }) => name),
  };
}

describe('a team that has its own labels', () => {
  it('keeps them through setup, in threads, reminders, the summary and the dashboard', async () => {
    const { stage, incidents, file, run, created } = await team();
    const { stdout } = await run('setup');
    expect(stdout).toContain('Mapped master-broken:infra to infrastructure.');
    expect(stdout.match(/^Doubtful.*/gm)).toEqual(['Doubtful, so not mapped: master-broken:gitaly (on 1 incident).']);
    expect(created()).toHaveLength(16);
    expect(created().filter((name) => !/^master-broken:[a-z:-]+$/.test(name))).toEqual([]);

    const { labels } = parse(readFileSync(file, 'utf8'));
    for (const incident of incidents) stage.gitlab.tracker.close(incident, stage.oncall);
    const unlabelled = breakMain(stage);
    await startBot(stage, { labels, summary: { enabled: true } });
    await stage.advance(7 * DAY);
    await startBot(stage, { labels, summary: { enabled: true } }, { RCA_DASHBOARD_PASSWORD: PASSWORD });
    const headers = { authorization: `Basic ${btoa(`:${PASSWORD}`)}` };
    const overview = await (await fetch(stage.running.server.url, { headers })).text();

    expect(incidents.flatMap((incident) => stage.said(incident))).toEqual([]);
    expect(threadOf(stage, unlabelled)).not.toContain('master_broken');
    expect(repliesOn(stage, unlabelled).map(guessIn)).toEqual(['master-broken:code-change']);
    expect(stage.tracker.issues.at(-1).description).toMatch(/83% labelled.*master-broken:infra/s);
    expect(overview).toMatch(/>Labelled<\/span>\s*<span class="value">83%/);
  });

  it('hears from doctor what is not mapped, and loses nothing of its file to two runs of setup', async () => {
    const ours = '# Ours\r\ntriagers: [oncall]\r\nlabels:\r\n  causes:\r\n    caching: false\r\n';
    const { file, run, created } = await team(Buffer.from(`\ufeff${ours}`, 'utf16le'));
    expect((await run('doctor')).stdout).toMatch(
      /failed +labels .*not mapped: master-broken:flaky-test \(flaky_test\)/,
    );

    await run('setup');
    const once = { text: readFileSync(file, 'utf16le'), labels: created() };
    expect(once.text.slice(1, ours.length + 1)).toBe(ours);
    expect(once.labels).toHaveLength(15);
    await run('setup');
    expect({ text: readFileSync(file, 'utf16le'), labels: created() }).toEqual(once);

    const { code, stdout } = await run('doctor');
    expect(stdout).toMatch(/warning +labels .*not mapped: master-broken:gitaly \(on 1 incident\)\.$/m);
    expect(code).toBe(0);
  });

  it('sees what setup would do in a dry run, which changes nothing', async () => {
    const { stage, file, run } = await team();
    const { stdout } = await run('setup', '--dry-run', '--url', 'https://rca.example.com');

    expect(stdout).toMatch(/Would map master-broken:infra .*Would create the label master-broken:caching.*hook/s);
    expect(existsSync(file)).toBe(false);
    expect(stage.gitlab.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  it('gets the lines to add, and no parallel labels, if its file takes none', async () => {
    const { file, run, created } = await team('quiet: true\n...\n');
    const { code, stderr } = await run('setup');

    expect(stderr).toContain('flaky_test: "master-broken:flaky-test"');
    expect({ code, text: readFileSync(file, 'utf8'), created: created() }).toEqual({
      code: 2,
      text: 'quiet: true\n...\n',
      created: [],
    });
  });
});
