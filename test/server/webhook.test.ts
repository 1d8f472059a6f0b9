import { createHmac } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { incidentWithThread, runningStage } from '../support/stage.js';

const SIGNING_KEY = Buffer.alloc(32, 7);
const SIGNING_TOKEN = `whsec_${SIGNING_KEY.toString('base64')}`;

async function send(stage, body, headers = { 'x-gitlab-token': stage.env.GITLAB_WEBHOOK_SECRET }) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return (await fetch(`${stage.running.server.url}/webhook`, { method: 'POST', headers, body: text })).status;
}

const issueEvent = (stage, fields = {}) => ({
  object_kind: 'issue',
  project: { id: stage.tracker.id },
  object_attributes: { iid: 1, type: 'Incident' },
  ...fields,
});

describe('the webhook route', () => {
  it('answers each kind of request with its status', async () => {
    const stage = await runningStage();

    expect({
      wrongSecret: await send(stage, issueEvent(stage), { 'x-gitlab-token': 'guess' }),
      noSecret: await send(stage, '{', {}),
      malformed: await send(stage, '{"object_kind": '),
      empty: await send(stage, ''),
      tooLarge: await send(stage, `"${'x'.repeat(25 * 1024 * 1024)}"`),
      large: await send(stage, issueEvent(stage, { padding: 'x'.repeat(24 * 1024 * 1024) })),
      push: await send(stage, { object_kind: 'push' }),
      notAnObject: await send(stage, 'null'),
      plainIssue: await send(stage, issueEvent(stage, { object_attributes: { iid: 1, type: 'Issue' } })),
    }).toEqual({
      wrongSecret: 401,
      noSecret: 401,
      malformed: 400,
      empty: 400,
      tooLarge: 413,
      large: 202,
      push: 200,
      notAnObject: 200,
      plainIssue: 200,
    });
  });

  it.each([{ object_kind: 'work_item' }, { object_kind: 'incident' }, { object_attributes: { iid: 1 } }])(
    'gives one thread however often %j arrives',
    async (fields) => {
      const stage = await runningStage();
      stage.gitlab.webhooks.dropping = true;
      const incident = await incidentWithThread(stage);

      await Promise.all(Array.from({ length: 20 }, () => send(stage, issueEvent(stage, fields))));
      await stage.settle();
      expect(stage.said(incident)).toHaveLength(1);
    },
  );

  it("does not take another project's issue for its own of the same number", async () => {
    const stage = await runningStage();
    stage.gitlab.webhooks.dropping = true;
    const incident = await incidentWithThread(stage);

    await send(stage, issueEvent(stage, { project: { id: stage.project.id } }));
    await stage.settle();
    expect(stage.said(incident)).toEqual([]);
  });

  it("ignores the events of the bot's own notes", async () => {
    const stage = await runningStage();
    await incidentWithThread(stage);

    expect(stage.tracker.hooks[0].deliveries).toEqual(['202', '200']);
  });

  it('checks a signature over the id, the time and the body', async () => {
    const stage = await runningStage({}, { GITLAB_WEBHOOK_SECRET: SIGNING_TOKEN });
    const signed = (body, age = 0) => {
      const timestamp = String(stage.clock.now / 1000 - age);
      const signature = createHmac('sha256', SIGNING_KEY).update(`id1.${timestamp}.${body}`).digest('base64');
      return { 'webhook-id': 'id1', 'webhook-timestamp': timestamp, 'webhook-signature': `v1,older v1,${signature}` };
    };

    expect(await send(stage, '{}', signed('{}'))).toBe(200);
    expect(await send(stage, '{ }', signed('{}'))).toBe(401);
    expect(await send(stage, '{}', signed('{}', 3600))).toBe(401);
    expect(await send(stage, '{}', { 'x-gitlab-token': SIGNING_TOKEN })).toBe(401);
    expect(stage.said(await incidentWithThread(stage))).toHaveLength(1);
  });

  it('is absent without a secret, while the health checks answer', async () => {
    const stage = await runningStage({}, { GITLAB_WEBHOOK_SECRET: '' });

    expect(await send(stage, {})).toBe(404);
    for (const route of ['healthz', 'readyz'])
      expect((await fetch(`${stage.running.server.url}/${route}`)).status).toBe(200);
  });
});
