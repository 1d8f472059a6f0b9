import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { inspect } from 'node:util';
import nock from 'nock';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { connectGitLab } from '../../src/gitlab/gitlab.js';

const HOST = 'https://gitlab.example.com';
const TOKEN = 'a-token-of-no-known-shape';
const API = '/git/api/v4';
const ISSUE = { projectId: 5, iid: 9 };

const gitlab = (options = {}) => connectGitLab({ url: `${HOST}/git`, token: TOKEN }, { retryDelayMs: 1, ...options });
const server = () => nock(HOST, { reqheaders: { 'private-token': TOKEN } });
const issuePayload = {
  iid: 9,
  type: 'INCIDENT',
  title: 't',
  web_url: 'u',
  state: 'opened',
  created_at: '2026-12-15T09:00:00.000Z',
};
const job = (id) => ({ id, name: 'rspec', status: 'failed' });

beforeAll(() => nock.disableNetConnect());
afterAll(() => nock.enableNetConnect());
afterEach(() => {
  const unused = nock.pendingMocks();
  nock.cleanAll();
  expect(unused).toEqual([]);
});

describe('requests', () => {
  it('list every attempt of every job, following the Link header', async () => {
    const path = `${API}/projects/5/pipelines/3/jobs`;
    const link = `<${HOST}${path}?include_retried=true&per_page=100&page=2>; rel="next"`;
    server()
      .get(path)
      .query({ include_retried: true, per_page: 100 })
      .reply(200, [job(2)], { link });
    server()
      .get(path)
      .query({ include_retried: true, per_page: 100, page: 2 })
      .reply(200, [job(1)]);

    expect((await gitlab().ci.jobs({ projectId: 5, pipelineId: 3 })).map(({ id }) => id)).toEqual([2, 1]);
  });

  it('list changed incidents oldest first, without needing a total', async () => {
    const query = {
      issue_type: 'incident',
      updated_after: '1970-01-01T00:00:01.000Z',
      order_by: 'created_at',
      sort: 'asc',
      per_page: 100,
    };
    server()
      .get(`${API}/projects/5/issues`)
      .query({ ...query, page: 1 })
      .reply(200, [issuePayload], { link: '<x>; rel="next"' });
    server()
      .get(`${API}/projects/5/issues`)
      .query({ ...query, page: 2 })
      .reply(200, [{ ...issuePayload, iid: 10 }]);

    const issues = await Readable.from(gitlab().issues.list(5, { type: 'incident', updatedAfter: 1000 })).toArray();
    expect(issues).toMatchObject([{ iid: 9, type: 'incident', closed: null }, { iid: 10 }]);
  });

  it('write a thread with one field a call', async () => {
    const base = `${API}/projects/5/issues/9`;
    server()
      .post(`${base}/discussions`, { body: 'a' })
      .reply(201, { id: 'd1', notes: [{ id: 1 }] });
    server().put(`${base}/discussions/d1/notes/1`, { body: 'b' }).reply(200, {});
    server()
      .post(`${base}/discussions/d1/notes`, (sent) => sent.body === 'c')
      .reply(201, { id: 2 });
    server().put(`${base}/discussions/d1`, { resolved: true }).reply(200, {});
    server().put(base, { state_event: 'reopen' }).reply(200, {});

    const { issues } = gitlab();
    await issues.editNote(ISSUE, await issues.startDiscussion(ISSUE, 'a'), 'b');
    expect(await issues.reply(ISSUE, 'd1', 'c')).toEqual({ discussionId: 'd1', noteId: 2 });
    await issues.resolve(ISSUE, 'd1');
    await issues.edit(ISSUE, { stateEvent: 'reopen' });
  });

  it('stream a log byte for byte', async () => {
    const bytes = Buffer.from([0x1b, 0xff, 0x0d, 0x0a]);
    server().get(`${API}/projects/acme%2Fapp/jobs/7/trace`).reply(200, bytes, { 'content-type': 'text/plain' });

    expect(await buffer(gitlab().ci.log('acme/app', 7))).toEqual(bytes);
  });
});

describe('errors', () => {
  const show = () => server().get(`${API}/projects/5/issues/9`);
  const post = () => server().post(`${API}/projects/5/issues/9/discussions`);

  it('on a read are retried, whether a 502 or a body that was cut short', async () => {
    show().reply(502, '<html>Bad gateway</html>');
    show().reply(200, '{"iid": 9, "tit');
    show().reply(200, issuePayload);

    expect((await gitlab().issues.show(ISSUE)).iid).toBe(9);
  });

  it('on a write are not, since it may have landed', async () => {
    post().reply(502);

    await expect(gitlab().issues.startDiscussion(ISSUE, 'a')).rejects.toMatchObject({ status: 502 });
  });

  it('of rate limiting are waited out, on a write too', async () => {
    post().reply(429, {}, { 'retry-after': '0' });
    post().reply(201, { id: 'd1', notes: [{ id: 1 }] });

    expect((await gitlab().issues.startDiscussion(ISSUE, 'a')).noteId).toBe(1);
  });

  it('of rate limiting hold back only the endpoint that has a limit of its own', async () => {
    show().reply(429, {}, { 'retry-after': '600', 'ratelimit-remaining': '1990' });
    post().reply(201, { id: 'd1', notes: [{ id: 1 }] });
    const { issues } = gitlab();

    await expect(issues.show(ISSUE)).rejects.toThrow(/rate limited for another \d{3} s/);
    await expect(issues.show({ projectId: 6, iid: 1 })).rejects.toThrow(/rate limited/);
    expect((await issues.startDiscussion(ISSUE, 'a')).noteId).toBe(1);
  });

  it("of the token's own rate limit hold back every call for as long as Retry-After says", async () => {
    show().reply(429, {}, { 'retry-after': '3600', 'ratelimit-remaining': '0' });
    const { issues, projects } = gitlab();

    await expect(issues.show(ISSUE)).rejects.toThrow(/rate limited for another 3\d{3} s/);
    await expect(projects.show(5)).rejects.toThrow(/rate limited/);
  });

  it('end a call that hangs', async () => {
    post().delay(60_000).reply(201);

    await expect(gitlab({ timeoutMs: 200 }).issues.startDiscussion(ISSUE, 'a')).rejects.toMatchObject({ status: null });
    nock.abortPendingRequests();
  });

  it('never show the token, even if GitLab echoes it', async () => {
    show().reply(401, { message: `401 Unauthorized: ${TOKEN}` });

    const error = await gitlab()
      .issues.show(ISSUE)
      .catch((thrown) => thrown);
    expect(error.message).toContain('GITLAB_TOKEN is wrong, expired or revoked');
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(TOKEN);
  });

  it('name the field of a reply that has the wrong shape', async () => {
    show().reply(200, { ...issuePayload, created_at: 'yesterday' });

    await expect(gitlab().issues.show(ISSUE)).rejects.toThrow('unexpected issue: created_at');
  });

  it('come of a redirect to another host, which never gets the token', async () => {
    show().reply(302, '', { location: 'https://storage.example.com/steal?signature=abc' });

    await expect(gitlab().issues.show(ISSUE)).rejects.toThrow(
      'redirected to https://storage.example.com/steal; check GITLAB_URL',
    );
  });
});

describe("a job's file in object storage", () => {
  const trace = () => server().get(`${API}/projects/5/jobs/7/trace`);
  const storage = () => nock('https://storage.example.com', { badheaders: ['private-token'] }).get('/7?signature=abc');

  it('is fetched without the token', async () => {
    trace().reply(302, '', { location: 'https://storage.example.com/7?signature=abc' });
    storage().reply(200, 'the log');

    expect(String(await buffer(gitlab().ci.log(5, 7)))).toBe('the log');
  });

  it('is not fetched in the clear', async () => {
    trace().reply(302, '', { location: 'http://storage.example.com/7?signature=abc' });

    await expect(buffer(gitlab().ci.log(5, 7))).rejects.toThrow('redirected to http://storage.example.com/7;');
  });

  it("is not blamed on the bot's token when it is refused", async () => {
    trace().times(3).reply(302, '', { location: 'https://storage.example.com/7?signature=abc' });
    storage().times(3).reply(401);

    await expect(buffer(gitlab().ci.log(5, 7))).rejects.toThrow(/\(its storage at https:\S+ answered 401\)\.$/);
  });
});

describe('an odd field', () => {
  it('of an issue costs that field, and errs towards privacy', async () => {
    const odd = {
      labels: null,
      assignees: [{ id: null }, { id: 3, username: 'ada' }],
      author: {},
      confidential: 'yes',
      closed_at: 0,
    };
    server()
      .get(`${API}/projects/5/issues/9`)
      .reply(200, { ...issuePayload, ...odd });

    expect(await gitlab().issues.show(ISSUE)).toMatchObject({
      title: 't',
      labels: [],
      assignees: [{ username: 'ada' }],
      author: null,
      confidential: true,
    });
  });

  it('of a project does too', async () => {
    server()
      .get(`${API}/projects/5`)
      .reply(200, { id: 5, path_with_namespace: 'a/b', web_url: 'u', visibility: 20, default_branch: 1 });

    expect(await gitlab().projects.show(5)).toMatchObject({
      defaultBranch: null,
      audiences: { issues: { outsiders: 'everyone' }, logs: { outsiders: 'none' } },
    });
  });
});
