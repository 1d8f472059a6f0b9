import { setTimeout as sleep } from 'node:timers/promises';
import express, { type ErrorRequestHandler, type Express } from 'express';
import type { App } from '../app.js';
import { dashboardRoutes } from '../dashboard/routes.js';
import { messageOf } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import { checkKnownDamage } from '../store/inspect.js';
import { basicAuth } from './basic-auth.js';
import { GuessLimit } from './guess-limit.js';
import { metricsHandler } from './metrics.js';
import { webhookHandlers } from './webhook.js';

const READY_PATIENCE = 3 * SECOND;

async function silence(): Promise<never> {
  await sleep(READY_PATIENCE, undefined, { ref: false });
  throw new Error(`no answer within ${READY_PATIENCE / SECOND} s`);
}

/** The route is open to all, so it gives the kind of fault and leaves the rest to the log. */
function faultIn(message: string): string {
  if (/corrupt|malformed|not a database/.test(message)) return 'is corrupt';
  return /read-?only|EACCES|EROFS/.test(message) ? 'is read-only' : 'does not answer';
}

export function createRoutes(app: App): Express {
  const { store, log, now } = app.context;
  const routes = express().disable('x-powered-by').disable('etag');

  routes.get('/healthz', (_request, response) => void response.json({ status: 'ok' }));
  routes.get('/readyz', async (_request, response) => {
    try {
      // A write, since a database that can only be read takes no webhook.
      await Promise.race([store.checkpoints.set('ready', now()), silence()]);
      await checkKnownDamage(app.environment);
      response.json({ status: 'ok' });
    } catch (error) {
      const fault = faultIn(messageOf(error));
      log.error(`The database ${fault}: ${messageOf(error)}`);
      response.status(503).json({ error: `The database ${fault}.` });
    }
  });
  const { webhookSecret, dashboardPassword } = app.environment;
  if (webhookSecret) routes.post('/webhook', webhookHandlers(app, webhookSecret));
  if (dashboardPassword) {
    const signedIn = basicAuth(dashboardPassword, new GuessLimit(log, now));
    routes.get('/metrics', signedIn, metricsHandler(app));
    routes.use(dashboardRoutes(app.context, signedIn));
  }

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
