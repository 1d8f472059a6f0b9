import { setTimeout as sleep } from 'node:timers/promises';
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
  /** An error status; or no answer at all, a dropped connection, or a body that ends or stalls half-way. */
  status: number | 'hang' | 'reset' | 'cut' | 'stall';
  headers?: Record<string, string>;
  /** How many requests it still applies to. The default is all. */
  times?: number;
  /** The request has its effect, and the answer is an error all the same. A cut one always has. */
  landed?: boolean;
  /** The request has its effect only when this resolves, long after its failure. */
  landsWhen?: () => Promise<unknown>;
}

export interface Traffic {
  requests: LoggedRequest[];
  faults: Fault[];
  /** How long each answer takes. */
  latencyMs: number;
  strippedHeaders: string[];
}

export function restApi(world: World, routes: Routes, traffic: Traffic): Router {
  const router = express.Router().use(express.json({ limit: '5mb' }));
  for (const [route, handler] of Object.entries(routes)) {
    const [method, path = ''] = route.split(' ');
    router[method?.toLowerCase() as 'get'](path, (request, response) => answer(handler, request, response));
  }
  return router.use((request, response) => answer(() => new Refusal(404, '404 Not Found'), request, response));

  async function answer(handler: Routes[string], request: Request, response: Response): Promise<void> {
    const { method, url: path } = request;
    traffic.requests.push({ method, path, at: world.now() });
    const fault = takeFault(traffic.faults, method, path);
    const perform = (): Answer => {
      try {
        response.status(method === 'POST' ? 201 : 200);
        return handler(authenticate(world, request, response));
      } catch (error) {
        if (error instanceof Refusal) return error;
        throw error;
      }
    };

    const result = !fault || fault.landed || fault.status === 'cut' || fault.status === 'stall' ? perform() : {};
    void fault?.landsWhen?.().then(perform);
    if (traffic.latencyMs > 0) await sleep(traffic.latencyMs);
    for (const name of traffic.strippedHeaders) response.removeHeader(name);
    if (fault) fail(response, fault, result);
    else send(response, result);
  }
}

type Answer = object | Refusal;

function send(response: Response, answer: Answer): void {
  if (answer instanceof Refusal) response.status(answer.status).set(answer.headers).json({ message: answer.message });
  else if (Buffer.isBuffer(answer)) response.type('text/plain').send(answer);
  else response.json(answer);
}

function fail(response: Response, { status, headers }: Fault, answer: Answer): void {
  if (typeof status === 'number') send(response, new Refusal(status, `${status} Simulated fault`, headers));
  else if (status === 'reset') response.destroy();
  else if (status !== 'hang') {
    const body = Buffer.isBuffer(answer) ? answer : Buffer.from(JSON.stringify(answer));
    response.set('content-length', String(body.length + 1));
    response.write(body.subarray(0, Math.ceil(body.length / 2)), () => status === 'cut' && response.destroy());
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
