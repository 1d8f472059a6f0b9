import { expect, it } from 'vitest';
import { z } from 'zod';
import { ROLES } from '../../src/gitlab/administration.js';
import { MINUTE } from '../../src/model/time.js';
import { brokenBranch, busyBranch, incidentsOn, OPEN, ORDER, specs, USER } from '../support/busy-branch.js';
import { signedIn, userWith, withSignIn } from '../support/sign-in.js';
import { emptyStage, runningStage, startBot } from '../support/stage.js';

const HISTORY = { history: { enabled: true } };
const PASSWORD = 'a long enough password';

it('answers those with the password, as its OpenAPI description says', async () => {
  const { stage, branch, culprit, incident } = await brokenBranch(runningStage, HISTORY, {
    RCA_DASHBOARD_PASSWORD: PASSWORD,
  });
  const get = async (path, password = PASSWORD) => {
    const headers = { authorization: `Basic ${btoa(`:${password}`)}` };
    const response = await fetch(`${stage.running.server.url}/api${path}`, { headers });
    return { status: response.status, body: await response.json().catch(() => null) };
  };
  const { paths } = (await get('/openapi.json')).body;
  const described = async (route, path = route) =>
    z.fromJSONSchema(paths[route].get.responses[200].content['application/json'].schema).parse((await get(path)).body);

  const status = await described('/status');
  expect(status).toMatchObject({ state: 'red', breaks: [{ suspect: { url: culprit.url }, incident: incident.url }] });
  const [{ id, test }] = status.breaks;
  const revert = branch.revert(culprit);
  await branch.ran([specs()]);
  await stage.advance(5 * MINUTE);
  expect(await described('/breaks/{id}', `/breaks/${id}`)).toMatchObject({
    state: 'fixed',
    fixedBy: revert.url,
    suspect: { confirmed: true },
  });
  expect(await described('/tests', `/tests?${new URLSearchParams({ name: test })}`)).toMatchObject({
    projects: [{ project: 'acme/app', failures: 1, flaky: null }],
  });

  expect(await get('/status', 'wrong')).toMatchObject({ status: 401 });
  expect(await get('/breaks/1-abcdef')).toMatchObject({ status: 404 });
  expect(await get('/breaks/latest')).toEqual({
    status: 400,
    body: { error: expect.stringContaining('id of a break') },
  });
  expect(await get('/tests')).toMatchObject({ status: 400 });
});

it('tells somebody who has signed in only what they may read', async () => {
  const stage = await emptyStage();
  const shop = stage.gitlab.addProject('acme/shop');
  await startBot(stage, { ...OPEN, ...HISTORY }, { ...withSignIn(stage), RCA_WATCH: 'acme/app,acme/shop' });
  for (const [project, subject] of [
    [stage.project, USER],
    [shop, ORDER],
  ]) {
    const branch = busyBranch(stage, project);
    branch.land(subject);
    await branch.ran([specs(subject)]);
  }
  await stage.advance(5 * MINUTE);
  userWith(stage, 'reporter', [stage.project, ROLES.reporter]);
  userWith(stage, 'guest', [stage.project, ROLES.guest]);
  const as = async (username) => {
    const { open } = await signedIn(stage, username);
    return async (path) => JSON.parse((await open(`api/${path}`)).html);
  };
  const [oncall, reporter, guest] = [await as('oncall'), await as('reporter'), await as('guest')];

  const [own, hidden] = (await oncall('status')).breaks;
  expect([own.incident, hidden.incident]).toEqual(incidentsOn(stage).map(({ url }) => url));
  const narrowed = await reporter('status');
  expect(narrowed.breaks).toEqual([{ ...own, incident: null }]);
  expect(JSON.stringify(narrowed)).not.toContain('shop');
  expect(await reporter(`breaks/${hidden.id}`)).toEqual(await reporter('breaks/1-abcdef'));
  const history = `tests?${new URLSearchParams({ name: hidden.test })}`;
  expect((await oncall(history)).projects).toHaveLength(1);
  expect((await reporter(history)).projects).toEqual([]);

  const withoutCode = await guest(`breaks/${own.id}`);
  expect(withoutCode).toMatchObject({ id: own.id, suspect: null, suspects: [], range: null });
  expect(JSON.stringify(withoutCode)).not.toMatch(/merge_requests|Rework/);
});
