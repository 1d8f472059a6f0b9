import { setTimeout as sleep } from 'node:timers/promises';
import express, { type ErrorRequestHandler, type Express } from 'express';
import { Counter, collectDefaultMetrics, Registry } from 'prom-client';
import { dashboardRoutes } from '../dashboard/routes.js';
import { messageOf } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import { checkKnownDamage } from '../store/inspect.js';
import { apiRoutes } from './api.js';
import { basicAuth } from './basic-auth.js';
import { GuessLimit } from './guess-limit.js';
import { gitlabSignIn } from './sign-in.js';
import type { ListenerServices } from './tasks.js';
import { webhookHandlers } from './webhook.js';

const READY_PATIENCE = 3 * SECOND;
/** Busy tasks are no reason to turn webhooks away, so their last answer then stands. */
const TASKS_PATIENCE_MS = 200;

async function silence(): Promise<never> {
  await sleep(READY_PATIENCE, undefined, { ref: false });
  throw new Error(`no answer within ${READY_PATIENCE / SECOND} s`);
}

/** The route is open to all, so it gives the kind of fault and leaves the rest to the log. */
function faultIn(message: string): string {
  if (/corrupt|malformed|not a database/.test(message)) return 'is corrupt';
  return /read-?only|EACCES|EROFS/.test(message) ? 'is read-only' : 'does not answer';
}

export function createRoutes(services: ListenerServices): Express {
  const { environment, store, tasks, log, now } = services;
  const registry = new Registry();
  const webhooks = new Counter({
    name: 'rca_webhooks_total',
    help: 'Webhooks, by the status of the answer.',
    labelNames: ['status'],
    registers: [registry],
  });
  let damage: string | null = null;
  const routes = express().disable('x-powered-by').disable('etag');

  routes.get('/healthz', (_request, response) => void response.json({ status: 'ok' }));
  routes.get('/readyz', async (_request, response) => {
    try {
      await Promise.race([store.probe(), silence()]);
      await checkKnownDamage(environment);
      const asked = tasks.damage().then((found) => {
        damage = found;
      });
      await Promise.race([asked, sleep(TASKS_PATIENCE_MS, undefined, { ref: false })]);
      if (damage) throw new Error(damage);
      response.json({ status: 'ok' });
    } catch (error) {
      const fault = faultIn(messageOf(error));
      log.error(`The database ${fault}: ${messageOf(error)}`);
      response.status(503).json({ error: `The database ${fault}.` });
    }
  });
  const { webhookSecret, dashboardPassword } = environment;
  if (webhookSecret) routes.post('/webhook', webhookHandlers(services, webhookSecret, webhooks));
  const hasPassword = dashboardPassword ? basicAuth(dashboardPassword, new GuessLimit(log, now)) : undefined;
  if (hasPassword) {
    collectDefaultMetrics({ register: registry });
    routes.get('/metrics', hasPassword, async (_request, response) => {
      const parts = await Promise.all([registry.metrics(), tasks.metrics()]);
      response.type(registry.contentType).send(parts.join('\n'));
    });
  }
  // Beside sign-in the password opens only the metrics, since it would show every project.
  const signIn = environment.signIn && gitlabSignIn(services, environment.signIn);
  if (signIn) routes.use(signIn.routes);
  const signedIn = signIn?.signedIn ?? hasPassword;
  if (signedIn) routes.use('/api', apiRoutes(tasks.answer, signedIn));
  if (signedIn) routes.use(dashboardRoutes(tasks.renderPage, signedIn));

  routes.use((_request, response) => void response.status(404).json({ error: 'Not found.' }));
  const onError: ErrorRequestHandler = (error: unknown, _request, response, _next) => {
    // The body parser's errors carry the status to answer with, such as 413.
    const status: unknown = error instanceof Object ? Reflect.get(error, 'status') : undefined;
    if (typeof status === 'number' && status < 500)
      return void response.status(status).json({ error: messageOf(error) });
    log.error(messageOf(error));
    response.status(500).json({ error: 'Internal error.' });
  };
  return routes.use(onError);
}
