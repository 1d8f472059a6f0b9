import express, { type Request, type Response, type Router } from 'express';
import { Call, type Routes } from './call.js';
import { Refusal } from './records.js';
import type { World } from './world.js';

export interface LoggedRequest {
  method: string;
  /** After `/api/v4`, with the query. */
  path: string;
  at: number;
}

/** Makes matching requests fail. */
export interface Fault {
  method?: string;
  path: RegExp;
  status: number;
  headers?: Record<string, string>;
  /** How many requests it still applies to. The default is all. */
  times?: number;
  /** The request has its effect, and the answer is an error all the same. */
  landed?: boolean;
}

export interface Traffic {
  requests: LoggedRequest[];
  faults: Fault[];
}

const VERBS = { GET: 'get', POST: 'post', PUT: 'put', DELETE: 'delete' } as const;

export function restApi(world: World, routes: Routes, traffic: Traffic): Router {
  const router = express.Router().use(express.json({ limit: '5mb' }));
  for (const [route, handler] of Object.entries(routes)) {
    const [method, path = ''] = route.split(' ');
    router[VERBS[method as keyof typeof VERBS]](path, (request, response) => answer(handler, request, response));
  }
  return router.use((request, response) =>
    answer(
      () => {
        throw new Refusal(404, '404 Not Found');
      },
      request,
      response,
    ),
  );

  function answer(handler: Routes[string], request: Request, response: Response): void {
    const { method, url: path } = request;
    traffic.requests.push({ method, path, at: world.now() });
    try {
      const fault = takeFault(traffic.faults, method, path);
      const failure = fault && new Refusal(fault.status, `${fault.status} Simulated fault`, fault.headers);
      if (failure && !fault.landed) throw failure;
      const body = handler(authenticate(world, request, response.status(method === 'POST' ? 201 : 200)));
      if (failure) throw failure;
      if (Buffer.isBuffer(body)) response.type('text/plain').send(body);
      else response.json(body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      response.status(error.status).set(error.headers).json({ message: error.message });
    }
  }
}

function authenticate(world: World, request: Request, response: Response): Call {
  const user = world.users.find(({ token }) => token && token.value === request.get('private-token'));
  if (!user?.token || (user.token.expiresAt ?? Number.POSITIVE_INFINITY) <= world.now()) {
    throw new Refusal(401, '401 Unauthorized');
  }
  if (request.method !== 'GET' && !user.token.scopes.includes('api')) throw new Refusal(403, 'insufficient_scope');
  return new Call(world, user, request, response);
}

function takeFault(faults: Fault[], method: string, path: string): Fault | undefined {
  const fault = faults.find((each) => each.times !== 0 && (each.method ?? method) === method && each.path.test(path));
  if (fault?.times) fault.times--;
  return fault;
}
