import express from 'express';
import { onTestFinished } from 'vitest';
import { listen } from '../../src/server/listen.js';
import { SLACK_CHANNEL, SLACK_TOKEN, SlackApi, WEBHOOKS } from './chat-services.js';

async function serve(app) {
  const listener = await listen(app, '127.0.0.1', 0);
  onTestFinished(() => listener.close());
  return listener.url;
}

/** A service's webhook on loopback. `posts` is what its channel shows. */
export async function webhookOf(service) {
  const { path, take } = WEBHOOKS[service];
  const [posts, bodies] = [[], []];
  const origin = await serve(
    express().use(express.json(), ({ body, query }, response) => {
      const [status, answer, post] = take(body, query);
      bodies.push(body);
      if (post) posts.push(post);
      response.status(status).send(answer);
    }),
  );
  return { origin, url: `${origin}${path}`, posts, bodies };
}

/**
 * Slack's API on loopback. Each of its `faults` meets the next call of its `method`: an `error` in a 200, a `status`,
 * `reset` or `hang`. With `landed`, the call has its effect all the same.
 */
export async function slackServer(now = () => Date.now()) {
  const slack = Object.assign(new SlackApi(now), { faults: [], calls: [] });
  const origin = await serve(
    express().post('/api/:method', express.urlencoded(), ({ params: { method }, body, headers }, response) => {
      const perform = () => slack.call(method, body ?? {}, headers.authorization);
      const index = slack.faults.findIndex((each) => each.method === method);
      slack.calls.push(method);
      if (index < 0) return void response.json(perform());
      const [{ landed, status = 200, error, headers: extra = {} }] = slack.faults.splice(index, 1);
      if (landed) perform();
      if (status === 'reset') response.destroy();
      else if (status !== 'hang') response.status(status).set(extra).json({ ok: false, error });
    }),
  );
  const env = { RCA_SLACK_TOKEN: SLACK_TOKEN, RCA_SLACK_CHANNEL: SLACK_CHANNEL, RCA_SLACK_API_URL: `${origin}/api` };
  return Object.assign(slack, { env });
}
