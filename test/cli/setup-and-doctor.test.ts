import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { withMarker } from '../../src/markdown/marker.js';
import { DAY } from '../../src/model/time.js';
import { runCli } from '../support/cli.js';
import { breakMain, emptyStage, scratchDir } from '../support/stage.js';

async function installation(config) {
  const stage = await emptyStage({ at: Date.now() });
  stage.gitlab.webhooks.dropping = true;
  const cwd = scratchDir();
  if (config) writeFileSync(path.join(cwd, 'rca-bot.yml'), config);
  return { stage, cwd, run: (args, env = {}) => runCli(args, { env: { ...stage.env, ...env }, cwd }) };
}

describe('setup', () => {
  it('writes a configuration, the labels and a hook on each project, and can be run twice', async () => {
    const { stage, cwd, run } = await installation();
    const library = stage.gitlab.addProject('acme/libs/parser');
    const setUp = () => run(['setup', '--url', 'https://rca.example.com/'], { RCA_WATCH: 'acme/app,acme/libs' });
    expect((await setUp()).code).toBe(0);
    expect(readFileSync(path.join(cwd, 'rca-bot.yml'), 'utf8')).toContain('# afterHours: [4, 24, 72]');
    writeFileSync(path.join(cwd, 'rca-bot.yml'), 'quiet: true');
    expect((await setUp()).code).toBe(0);

    expect(readFileSync(path.join(cwd, 'rca-bot.yml'), 'utf8')).toBe('quiet: true');
    expect(stage.tracker.labels).toHaveLength(20);
    expect(stage.tracker.labels.filter(({ color, description }) => !color || !description)).toEqual([]);
    const shared = {
      url: 'https://rca.example.com/webhook',
      token: stage.env.GITLAB_WEBHOOK_SECRET,
      push_events: false,
      pipeline_events: true,
      job_events: true,
    };
    expect(stage.tracker.hooks).toMatchObject([
      { settings: { ...shared, issues_events: true, confidential_note_events: true } },
    ]);
    for (const { hooks } of [stage.project, library])
      expect(hooks).toMatchObject([{ settings: { ...shared, issues_events: false } }]);
  });

  it('creates no labels under a preset unless asked', async () => {
    const { stage, run } = await installation('labels: { preset: gitlab }');
    await run(['setup']);
    expect(stage.tracker.labels).toEqual([]);

    await run(['setup', '--labels']);
    expect(stage.tracker.labels.map(({ name }) => name)).toContain('master-broken::flaky-test');
  });

  it('goes on past a project where it may not manage hooks, and names the role', async () => {
    const { stage, run } = await installation();
    stage.tracker.roles.set(stage.bot.id, 20);
    const { code, stderr } = await run(['setup', '--url', 'https://rca.example.com']);

    expect(code).toBe(1);
    expect(stderr).toMatch(/No hook on acme\/incidents.*Maintainer/);
    expect(stage.project.hooks).toHaveLength(1);
  });
});

describe('job events', () => {
  const SETUP = ['setup', '--url', 'https://rca.example.com'];
  const jobEvents = ({ hooks }) => hooks.map(({ settings }) => settings.job_events);
  /** The bot is told this address, and never calls it. */
  function moveToGitLabCom(stage, plan, role) {
    for (const project of stage.gitlab.world.projects) {
      Object.assign(project, { plan, url: `https://gitlab.com/${project.path}` });
      project.roles.set(stage.bot.id, role);
    }
  }

  it.each([
    ['Free', 'free', 50, 'failed'],
    ['with a plan that the token may not read', 'premium', 40, 'warning'],
  ])('are taken off on GitLab.com %s, and doctor says what that costs', async (_, plan, role, status) => {
    const { stage, run } = await installation('triagers: [oncall]');
    const env = { RCA_WATCH: 'acme' };
    await run(SETUP, env);
    moveToGitLabCom(stage, plan, role);
    expect((await run(['doctor'], env)).stdout).toMatch(
      new RegExp(`${status} +hooks +The hook on acme/app has job events`),
    );

    await run(SETUP, env);
    expect({ tracker: jobEvents(stage.tracker), project: jobEvents(stage.project) }).toEqual({
      tracker: [false],
      project: [false],
    });
    const { code, stdout } = await run(['doctor']);
    expect(stdout).toMatch(/ok +hooks +The hook on acme\/app lacks job events, so a failed job is noticed later/);
    expect(code).toBe(0);
  });

  it('are kept on a paid plan', async () => {
    const { stage, run } = await installation();
    moveToGitLabCom(stage, 'premium', 50);
    await run(SETUP);

    expect(jobEvents(stage.project)).toEqual([true]);
    expect((await run(['doctor'])).stdout).not.toContain('job events');
  });
});

describe('doctor', () => {
  it('does not ask a fine-grained token for the api scope', async () => {
    const { stage, run } = await installation();
    stage.bot.token.granular = true;
    const { stdout } = await run(['doctor']);

    expect(stdout).toMatch(/ok +token +It is fine-grained/);
    expect(stdout).not.toMatch(/failed +token/);
  });

  it('says what a fine-grained token may not read', async () => {
    const { stage, run } = await installation();
    stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec' }]);
    Object.assign(stage.bot.token, { granular: true, lacks: /\/(jobs|merge_requests)\?/ });

    expect((await run(['doctor'])).stdout).toMatch(
      /failed +token +It may not read the jobs, merge requests of acme\/app/,
    );
  });

  it("tries a fine-grained token's logs and comparisons, and does without GitLab's version", async () => {
    const { stage, run } = await installation();
    stage.gitlab.pipelines.run(stage.project, [{ name: 'rspec' }]);
    Object.assign(stage.bot.token, { granular: true, lacks: /\/(trace|compare|version)/ });
    const { stdout } = await run(['doctor']);

    expect(stdout).toMatch(/failed +token +It may not read the job logs, comparisons of acme\/app/);
    expect(stdout).toMatch(/warning +gitlab +The token may not read its version/);
  });

  it('finds nothing wrong with a sound installation', async () => {
    const { stage, run } = await installation('triagers: [oncall]');
    await run(['setup', '--url', 'https://rca.example.com']);
    breakMain(stage);
    const { code, stdout } = await run(['doctor']);

    expect(code).toBe(0);
    expect(
      stdout
        .trim()
        .split('\n')
        .filter((line) => !line.startsWith('ok')),
    ).toEqual([]);
  });

  it('names each fault with its fix', async () => {
    const { stage, cwd, run } = await installation();
    await run(['setup', '--url', 'https://rca.example.com']);
    writeFileSync(path.join(cwd, 'rca-bot.yml'), 'templates: words\nrules: { paths: [gone.yml] }');
    mkdirSync(path.join(cwd, 'words'));
    writeFileSync(path.join(cwd, 'words/reminder.md.liquid'), '{{ nobody }}');
    Object.assign(stage.bot.token, { scopes: ['read_api'], expiresAt: Date.now() + 5 * DAY });
    stage.project.roles.set(stage.bot.id, 10);
    stage.tracker.labels.pop();
    stage.tracker.hooks[0].deliveries.push('202', '401');
    stage.gitlab.tracker.comment(
      breakMain(stage),
      stage.gitlab.addUser('old-token'),
      withMarker('thread', {}, 'Earlier'),
    );

    const { code, stdout } = await run(['doctor'], { RCA_WATCH: 'acme/app,acme/typo' });

    expect(code).toBe(1);
    for (const fault of [
      /failed +rules .*gone\.yml.*\n +Fix: /,
      /failed +templates .*reminder\.md\.liquid.*\n +Fix: /,
      /failed +token .*read_api.*\n +Fix: .*api scope/,
      /warning +token .*expires on.*\n +Fix: Rotate/,
      /failed +projects .*acme\/app is guest.*\n +Fix: .*Reporter/,
      /failed +projects .*acme\/typo.*\n +Fix: Correct RCA_WATCH/,
      /failed +labels .*\n +Fix: Run `rca-bot setup`/,
      /failed +hooks .*\(401\).*\n +Fix: .*GITLAB_WEBHOOK_SECRET/,
      /warning +reminders +Nobody would be reminded.*\n +Fix: Set `triagers`/,
      /warning +markers .*old-token.*\n +Fix: .*formerBots/,
    ]) {
      expect(stdout).toMatch(fault);
    }
  });

  it('warns when the token may not retry the jobs that it is set to', async () => {
    const { stage, run } = await installation('automation: { retry: true }');
    stage.project.roles.set(stage.bot.id, 20);

    expect((await run(['doctor'])).stdout).toMatch(/warning +projects .*acme\/app is reporter.*\n +Fix: .*Developer/);
  });

  it('names what was written and would do nothing, with its line', async () => {
    const { stage, cwd, run } = await installation();
    await run(['setup', '--url', 'https://rca.example.com']);
    rmSync(path.join(cwd, 'rca-bot.yml'));
    writeFileSync(
      path.join(cwd, 'rca-bot.yaml'),
      'triagers:\n  - oncall\n  - oncal\n  - acme\nopenIncidents.enabled: true\nautomation.retry: true\nopenIncidents.rotation: [ada]',
    );
    writeFileSync(path.join(cwd, 'rca-bot.yml.txt'), 'quiet: true');
    stage.project.roles.set(stage.bot.id, 30);
    stage.gitlab.world.protections.push({ project: stage.project, kind: 'branch', name: 'main', allowed: [40] });
    stage.tracker.hooks[0].settings.job_events = false;

    const { stdout } = await run(['doctor'], { RCA_WATCH: 'acme/app,acme' });

    expect(stdout.match(/^failed.*/gm)).toEqual(
      [
        /config +rca-bot\.yml\.txt: this file is not read/,
        /triagers +rca-bot\.yaml:3: GitLab has no user or group oncal\./,
        /triagers +rca-bot\.yaml:7: GitLab has no user or group ada\./,
        /projects +rca-bot\.yaml:5: no incident is opened .* group acme\./,
        /projects +rca-bot\.yaml:6: rca-bot may not retry jobs on main of acme\/app/,
      ].map((each) => expect.stringMatching(each)),
    );
    expect(stdout).toMatch(/warning +hooks +The hook on acme\/incidents lacks job events/);
    expect(await run(['sweep', '--dry-run'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('rca-bot.yml.txt'),
    });
  });

  it('warns when nobody would hear of an incident, and when GitLab is too old', async () => {
    const { stage, run } = await installation('openIncidents.enabled: true');
    vi.spyOn(stage.gitlab.world, 'edition', 'get').mockReturnValue({ version: '16.11', tier: 'free' });

    expect((await run(['doctor'])).stdout).toMatch(
      /warning +triagers +Nobody would hear.*warning +gitlab +Version 16\.11/s,
    );
    expect((await run(['doctor'], { RCA_CHAT_WEBHOOK_URL: 'http://127.0.0.1/hook' })).stdout).not.toContain(
      'Nobody would hear',
    );
  });

  it('blames GITLAB_URL for a wrong path in it, as a sweep does', async () => {
    const { stage, run } = await installation();
    const env = { GITLAB_URL: `${stage.gitlab.url}/acme` };

    expect((await run(['doctor'], env)).stdout).toMatch(/failed +token +GITLAB_URL: expected GitLab's own address/);
    expect((await run(['sweep'], env)).stderr).toMatch(/rca-bot: GITLAB_URL: expected/);
  });

  it('warns when no incident matches the selection', async () => {
    const { stage, run } = await installation();
    breakMain(stage, { title: 'Red', labels: [] });

    expect((await run(['doctor'])).stdout).toMatch(/warning +selection +No incident matches/);
  });

  it('stops at a project that it cannot see', async () => {
    const { run } = await installation();
    const { code, stdout } = await run(['doctor'], { RCA_PROJECT: 'acme/typo' });

    expect(code).toBe(1);
    expect(stdout).toMatch(/failed +projects +RCA_PROJECT: .*acme\/typo.*\n +Fix: .*\n$/);
  });
});
