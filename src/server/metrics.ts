import type { RequestHandler } from 'express';
import { collectDefaultMetrics, Registry } from 'prom-client';

export function metricsHandler(): RequestHandler {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  return async (_request, response) => void response.type(registry.contentType).send(await registry.metrics());
}
