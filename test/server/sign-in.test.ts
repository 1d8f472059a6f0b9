import { describe, expect, it } from 'vitest';
import { readEnvironment } from '../../src/config/environment.js';
import { checkSignIn } from '../../src/features/doctor/sign-in.js';
import { ROLES } from '../../src/gitlab/administration.js';
import { mayQuoteDebugLogs } from '../../src/gitlab/readers.js';
import { HOUR, MINUTE } from '../../src/model/time.js';
import { Refusal } from '../../src/simulator/records.js';
import { signedIn, userWith, visitor, withSignIn } from '../support/sign-in.js';
import { breakMain, emptyStage, startBot } from '../support/stage.js';

const DASHBOARD = 'https://example.com/rca/';

async function brokenApp(more = {}) {
  const stage = await emptyStage({ subPath: '/gitlab' });
  const env = { ...withSignIn(stage), ...more };
  await startBot(stage, {}, env);
  breakMain(stage);
  await stage.settle();
  return { stage, env };
}

describe('signing in with GitLab', () => {
  it('leads to the page that was asked for, and keeps no token', async () => {
    const { stage } = await brokenApp();
    const browser = visitor(stage);
    const before = await browser.open('breaks?period=7d');
    expect(before.status).toBe(401);
    expect(before.html).toContain(`href="${DASHBOARD}sign-in?next=breaks%3Fperiod%3D7d"`);
    expect(before.html).not.toContain('acme');

    const back = await browser.signIn('oncall', 'breaks?period=7d');
    expect(back.headers.get('location')).toBe(`${DASHBOARD}breaks?period=7d`);
    const page = await browser.open('breaks?period=7d');
    expect(page.html).toMatch(/acme\/app.*Signed in as <strong>oncall/s);
    expect(page.headers.get('cache-control')).toBe('no-store');

    expect([...browser.cookies.keys()].join()).not.toContain('sign_in');
    expect(browser.setCookies.find((line) => line.startsWith('rca_session'))).toMatch(
      /Max-Age=43200; Path=\/rca\/;.* HttpOnly; Secure; SameSite=Lax/,
    );
    const session = JSON.parse(Buffer.from(browser.cookies.get('rca_session').split('.')[1], 'base64url'));
    expect(session.data).toEqual({ id: stage.oncall.id, username: 'oncall' });
    expect(stage.gitlab.oauth.issued.map((token) => stage.logged.join().includes(token))).toEqual([
      false,
      false,
      false,
    ]);
  });

  it('goes on with a replica that shares only the settings, and ends after twelve hours or on signing out', async () => {
    const { stage, env } = await brokenApp();
    const [early, leaving] = [visitor(stage), await signedIn(stage, 'oncall')];
    const callback = await early.authorize({ username: 'oncall' });
    await startBot(stage, {}, env);
    await early.open(callback);
    expect((await leaving.open('')).status).toBe(200);
    await leaving.open('sign-out', { method: 'POST' });
    expect((await leaving.open('')).status).toBe(401);

    stage.clock.now += 12 * HOUR - MINUTE;
    expect((await early.open('')).status).toBe(200);
    stage.clock.now += MINUTE;
    expect((await early.open('')).status).toBe(401);
  });

  it('ends every session when the secret is renewed', async () => {
    const { stage, env } = await brokenApp();
    const browser = await signedIn(stage, 'oncall');
    await startBot(stage, {}, { ...env, RCA_OAUTH_CLIENT_SECRET: 'renewed-secret' });

    expect((await browser.open('')).status).toBe(401);
  });

  it('says so when somebody cancels, comes back too late or in another browser, and stays within the dashboard', async () => {
    const { stage } = await brokenApp();
    const browser = visitor(stage);
    const cancelled = await browser.open(await browser.authorize({ answer: 'no' }));
    expect(cancelled).toMatchObject({ status: 403, html: expect.stringContaining('You did not allow it') });

    const callback = await browser.authorize({ username: 'oncall' });
    expect((await visitor(stage).open(callback)).status).toBe(400);
    stage.clock.now += 15 * MINUTE;
    expect(await browser.open(callback)).toMatchObject({ status: 400, html: expect.stringContaining('has expired') });
    expect(browser.cookies.has('rca_session')).toBe(false);

    for (const next of ['../other', '//example.org/', 'https://example.org/'])
      expect((await browser.signIn('oncall', next)).headers.get('location').slice(0, DASHBOARD.length)).toBe(DASHBOARD);
  });

  it('leaves the password to the metrics alone', async () => {
    const { stage } = await brokenApp({ RCA_DASHBOARD_PASSWORD: 'open sesame' });
    const withPassword = { headers: { authorization: `Basic ${btoa(':open sesame')}` } };

    expect({
      metrics: (await visitor(stage).open('metrics', withPassword)).status,
      dashboard: (await visitor(stage).open('', withPassword)).status,
      metricsBySession: (await (await signedIn(stage, 'oncall')).open('metrics')).status,
    }).toEqual({ metrics: 200, dashboard: 401, metricsBySession: 401 });
  });
});

describe('who sees a project', () => {
  it('is whoever may read its logs in GitLab', async () => {
    const { stage } = await brokenApp();
    const { project } = stage;
    userWith(stage, 'reporter', [project, ROLES.reporter]);
    userWith(stage, 'guest', [project, ROLES.guest]);
    userWith(stage, 'colleague', [stage.tracker, ROLES.reporter]);
    userWith(stage, 'external').external = true;
    const browsers = new Map();
    for (const name of ['reporter', 'guest', 'colleague', 'external']) browsers.set(name, await signedIn(stage, name));
    const readers = async (settings) => {
      Object.assign(project, { membersOnly: [], publicJobs: true }, settings);
      stage.clock.now += 5 * MINUTE;
      const names = [];
      for (const [name, { open }] of browsers) if ((await open('breaks')).html.includes('acme/app')) names.push(name);
      return names;
    };

    expect(await readers({ visibility: 'private', publicJobs: false })).toEqual(['reporter']);
    expect(await readers({ visibility: 'private' })).toEqual(['reporter', 'guest']);
    expect(await readers({ visibility: 'internal' })).toEqual(['reporter', 'guest', 'colleague']);
    expect(await readers({ visibility: 'public' })).toEqual(['reporter', 'guest', 'colleague', 'external']);
    expect(await readers({ visibility: 'public', membersOnly: ['builds'] })).toEqual(['reporter', 'guest']);
    expect(await readers({ visibility: 'public', publicJobs: false })).toEqual(['reporter']);
  });

  it('changes within five minutes of a lost role or a blocked account, and is nobody while GitLab fails', async () => {
    const { stage } = await brokenApp();
    const ada = userWith(stage, 'ada', [stage.project, ROLES.reporter]);
    const browser = await signedIn(stage, 'ada');
    const later = () => {
      stage.clock.now += 5 * MINUTE;
      return browser.open('breaks');
    };
    expect((await later()).status).toBe(200);

    const { roleOf } = stage.gitlab.world;
    stage.gitlab.world.roleOf = () => {
      throw new Refusal(500, '500 Internal Server Error');
    };
    expect(await later()).toMatchObject({ status: 503, html: expect.not.stringContaining('acme') });
    stage.gitlab.world.roleOf = roleOf;
    expect((await browser.open('breaks')).status).toBe(200);

    stage.project.roles.set(ada.id, 0);
    expect(await later()).toMatchObject({ status: 403, html: expect.stringContaining('none of the projects') });
    stage.project.roles.set(ada.id, ROLES.reporter);
    ada.blocked = true;
    expect(await later()).toMatchObject({ status: 403, html: expect.stringContaining('has blocked') });
  });

  it('counts for whether a log in debug mode is recorded', async () => {
    const { stage } = await brokenApp();
    userWith(stage, 'guest', [stage.project, ROLES.guest]);
    stage.clock.now += MINUTE;
    const { context } = stage.running.app;
    const project = await context.scope.find(stage.project.id);

    expect(await mayQuoteDebugLogs(context, project)).toBe(false);
    expect(await mayQuoteDebugLogs({ ...context, hasSignIn: false }, project)).toBe(true);
  });
});

describe('the set-up', () => {
  it('is refused if a part is missing', async () => {
    const { env } = await emptyStage();

    expect(() => readEnvironment({ ...env, RCA_OAUTH_CLIENT_ID: 'id' })).toThrow(
      /^RCA_OAUTH_CLIENT_SECRET: expected.*\nRCA_DASHBOARD_URL: expected/,
    );
  });

  it('is checked by doctor', async () => {
    const stage = await emptyStage();
    const env = { ...stage.env, ...withSignIn(stage) };
    const check = async (changes) => {
      const { gitlab, signIn } = readEnvironment({ ...env, ...changes });
      return (await checkSignIn(gitlab, signIn)).map(({ status, finding }) => `${status} ${finding}`).join('\n');
    };

    expect(await check({ RCA_DASHBOARD_URL: 'https://example.com/rca' })).toMatch(
      /^ok .* https:\/\/example.com\/rca\/oauth\/callback\.$/,
    );
    expect(await check({ RCA_OAUTH_CLIENT_SECRET: 'mistyped' })).toMatch(/^failed GitLab refuses RCA_OAUTH_CLIENT_ID/);
    expect(await check({ GITLAB_URL: `${stage.gitlab.url}/wrong` })).toMatch(
      /^failed GitLab's sign-in does not answer/,
    );
    expect(await check({ RCA_DASHBOARD_URL: 'http://rca.example.com' })).toMatch(/\nwarning .* plain HTTP/);
  });
});
