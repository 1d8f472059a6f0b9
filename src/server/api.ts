import { type RequestHandler, Router } from 'express';
import { z } from 'zod';
import type { SignedInResponse } from '../dashboard/routes.js';
import type { Context } from '../features/context.js';
import { breakDetail, breakId, status, testHistory, testName } from '../features/explain/answers.js';
import { GitLabError } from '../gitlab/errors.js';
import type { Viewer } from '../model/viewer.js';

interface Route {
  path: string;
  summary: string;
  parameter?: { name: string; in: 'path' | 'query'; schema: z.ZodString };
  answer: z.ZodType;
}

const ROUTES = {
  status: { path: '/status', summary: 'The watched branches, and what fails on them.', answer: status },
  break: {
    path: '/breaks/{id}',
    summary: "A break's evidence, suspects and fix.",
    parameter: { name: 'id', in: 'path', schema: breakId },
    answer: breakDetail,
  },
  testHistory: {
    path: '/tests',
    summary: "A test's runs and latest failures.",
    parameter: { name: 'name', in: 'query', schema: testName },
    answer: testHistory,
  },
} satisfies Record<string, Route>;

export type Question = keyof typeof ROUTES;
export type Answer = (
  question: Question,
  about: string,
  viewer: Viewer | undefined,
) => Promise<{ status: number; body: object }>;

const routeList = Object.entries(ROUTES) as [Question, Route][];

/** Runs with the tasks. Its imports wait for the first question, since the listener loads this file too. */
export function answersOf(context: Context): Answer {
  return async (question, about, viewer) => {
    const { readStatus } = await import('../features/explain/status.js');
    const { readBreak, readTestHistory } = await import('../features/explain/look-up.js');
    const read = {
      status: () => readStatus(context, viewer),
      break: () => readBreak(context, about, viewer),
      testHistory: () => readTestHistory(context, about, viewer),
    };
    try {
      const body = await read[question]();
      return body ? { status: 200, body } : { status: 404, body: { error: 'There is no such break.' } };
    } catch (error) {
      if (!(error instanceof GitLabError)) throw error;
      // Its message may name a project that the viewer may not read.
      context.log.warn(error.message);
      return { status: 502, body: { error: 'GitLab did not answer. The log says more.' } };
    }
  };
}

export function apiRoutes(answer: Answer, signedIn: RequestHandler): Router {
  const routes = Router().use(signedIn, (_request, response, next) => {
    response.set({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    next();
  });
  routes.get('/openapi.json', (_request, response) => void response.json(openApi()));
  for (const [question, { path, parameter }] of routeList) {
    routes.get(path.replace(/\{(\w+)\}/, ':$1'), async (request, response: SignedInResponse) => {
      const given = parameter?.schema.safeParse({ ...request.query, ...request.params }[parameter.name]);
      if (given?.error)
        return void response.status(400).json({ error: `${parameter?.name}: ${given.error.issues[0]?.message}` });
      const { status, body } = await answer(question, given?.data ?? '', response.locals.viewer);
      response.status(status).json(body);
    });
  }
  return routes.use((_request, response) => void response.status(404).json({ error: 'Not found.' }));
}

function openApi(): object {
  const json = (description: string, schema: z.ZodType): object => ({
    description,
    // As input, so that a field which is added later breaks no client.
    content: { 'application/json': { schema: z.toJSONSchema(schema, { io: 'input' }) } },
  });
  const paths = routeList.map(([operationId, { path, summary, parameter, answer }]) => {
    const parameters = parameter ? [{ ...parameter, required: true, schema: z.toJSONSchema(parameter.schema) }] : [];
    const responses = { 200: json(summary, answer), default: json('An error.', z.object({ error: z.string() })) };
    return [path, { get: { operationId, summary, parameters, responses } }];
  });
  return {
    openapi: '3.1.0',
    info: { title: 'rca-bot', version: '1' },
    servers: [{ url: '.' }],
    paths: Object.fromEntries(paths),
    security: [{ password: [] }, { session: [] }],
    components: {
      securitySchemes: {
        password: { type: 'http', scheme: 'basic' },
        session: { type: 'apiKey', in: 'cookie', name: 'rca_session' },
      },
    },
  };
}
