import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../model/errors.js';
import type { Routes } from './call.js';
import { Refusal } from './records.js';
import { type Answer, refusalOf, routerOf } from './router.js';
import type { World } from './world.js';

const PLAIN_TEXT = { 'content-type': 'text/plain; charset=utf-8' };
const JSON_TEXT = { 'content-type': 'application/json; charset=utf-8' };
const NO_PAGES = 'This GitLab is simulated. It has an API, and no pages.';
const NO_ANSWER: Answer = { status: 200, headers: {}, body: {} };

type Reply = Omit<Answer, 'body'> & { bytes: Buffer };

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

/** Serves the API over HTTP. The tests make some 40,000 calls, and Express would double what each costs here. */
export function restApi(world: World, routes: Routes, traffic: Traffic, subPath: string): RequestListener {
  const root = `${subPath}/api/v4`;
  const route = routerOf(world, routes);
  return (incoming, response) => {
    if (!incoming.url?.startsWith(`${root}/`)) return void response.writeHead(404, PLAIN_TEXT).end(NO_PAGES);
    answer(incoming, response).catch((error) => refuse(response, new Refusal(500, messageOf(error))));
  };

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '', headers } = incoming;
    const path = url.slice(root.length);
    const sent = method !== 'GET' && headers['content-type']?.includes('json') ? await text(incoming) : '';
    const request = { method, path, token: String(headers['private-token']), body: JSON.parse(sent || '{}') };
    traffic.requests.push({ method, path, at: world.now() });
    const fault = takeFault(traffic.faults, method, path);
    const lands = !fault || fault.landed || fault.status === 'cut' || fault.status === 'stall';
    const result = lands ? route(request) : NO_ANSWER;
    void fault?.landsWhen?.().then(() => route(request));
    if (traffic.latencyMs > 0) await sleep(traffic.latencyMs);
    const reply = replyOf(result, traffic.strippedHeaders);
    if (fault) fail(response, fault, reply);
    else send(response, reply);
  }
}

function replyOf({ status, headers, body }: Answer, stripped: string[] = []): Reply {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  const own = bytes === body ? PLAIN_TEXT : JSON_TEXT;
  const passed = Object.entries({ ...own, ...headers }).filter(([name]) => !stripped.includes(name));
  return { status, headers: Object.fromEntries(passed), bytes };
}

function send(response: ServerResponse, { status, headers, bytes }: Reply): void {
  response.writeHead(status, { 'content-length': bytes.length, ...headers }).end(bytes);
}

function refuse(response: ServerResponse, refusal: Refusal): void {
  send(response, replyOf(refusalOf(refusal)));
}

function fail(response: ServerResponse, { status, headers }: Fault, reply: Reply): void {
  if (typeof status === 'number') refuse(response, new Refusal(status, `${status} Simulated fault`, headers));
  else if (status === 'reset') response.destroy();
  else if (status !== 'hang') {
    const { bytes } = reply;
    response.writeHead(reply.status, { 'content-length': bytes.length + 1, ...reply.headers });
    response.write(bytes.subarray(0, Math.ceil(bytes.length / 2)), () => status === 'cut' && response.destroy());
  }
}

function takeFault(faults: Fault[], method: string, path: string): Fault | undefined {
  const fault = faults.find((each) => each.times !== 0 && (each.method ?? method) === method && each.path.test(path));
  if (fault?.times) fault.times--;
  return fault;
}
