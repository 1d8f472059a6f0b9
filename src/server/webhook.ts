import express, { type RequestHandler, type Response } from 'express';
import type { Counter } from 'prom-client';
import { secretTokenOf, signingKeyOf } from '../config/environment.js';
import { tasksForEvent } from '../gitlab/webhook-event.js';
import { messageOf } from '../model/errors.js';
import type { ListenerServices } from './tasks.js';
import { hasSecretToken, hasValidSignature } from './webhook-auth.js';

const MAX_BODY = '25mb';

/** Authenticates, queues and answers. GitLab is not called here, so the answer never waits for it. */
export function webhookHandlers(services: ListenerServices, secret: string, answers: Counter): RequestHandler[] {
  const { incidentTypes, store, log, now } = services;
  const signingKey = signingKeyOf(secret);
  const token = secretTokenOf(secret);
  const refuse = (response: Response): void =>
    void response
      .status(401)
      .json({ error: `The ${signingKey ? 'signature' : 'token'} does not match GITLAB_WEBHOOK_SECRET.` });

  const count: RequestHandler = (_request, response, next) => {
    response.once('finish', () => answers.inc({ status: response.statusCode }));
    next();
  };

  // As far as possible before the body, so that a stranger cannot make the bot hold 25 MB.
  const checkHeaders: RequestHandler = ({ headers }, response, next) =>
    hasSecretToken(headers, token) || (signingKey && headers['webhook-signature']) ? next() : refuse(response);

  const accept: RequestHandler = async (request, response) => {
    const body: Buffer = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    const isSigned = signingKey && hasValidSignature(request.headers, body, signingKey, now());
    if (!isSigned && !hasSecretToken(request.headers, token)) return refuse(response);

    let payload: unknown;
    try {
      payload = JSON.parse(body.toString());
    } catch {
      return void response.status(400).json({ error: 'The body is not JSON.' });
    }

    // An event of no interest is still a success: GitLab disables hooks that fail.
    const tasks = tasksForEvent(payload, incidentTypes);
    if (tasks.length === 0) return void response.status(200).json({ status: 'ignored' });
    try {
      await Promise.all(tasks.map((task) => store.enqueue(task)));
    } catch (error) {
      log.error(`Cannot store a webhook: ${messageOf(error)}`);
      return void response.status(503).json({ error: 'The event could not be stored.' });
    }
    response.status(202).json({ status: 'queued' });
    // The task is stored, so it is not lost if the tasks have stopped.
    services.tasks.wake().catch(() => {});
  };

  return [count, checkHeaders, express.raw({ type: () => true, limit: MAX_BODY }), accept];
}
