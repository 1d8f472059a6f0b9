import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { messageOf } from '../model/errors.js';
import type { Routes } from './call.js';
import { Refusal } from './records.js';
import { type Answer, refusalOf, routerOf } from './router.js';
import type { World } from './world.js';

const PLAIN_TEXT = { 'content-type': 'text/plain; charset=utf-8' };
const JSON_TEXT = { 'content-type': 'application/json; charset=utf-8' };
const NO_PAGES = 'This GitLab is simulated. It has an API, and no pages.';

type Reply = Omit<Answer, 'body'> & { bytes: Buffer };

export interface LoggedRequest {
  method: string;
  /** After `/api/v4`, with the query. */
  path: string;
  at: number;
}

export interface Traffic {
  requests: LoggedRequest[];
  /** Answers a request. `perform` gives the request its effect. */
  respond(response: ServerResponse, perform: () => Reply, request: LoggedRequest): void | Promise<void>;
}

/** Serves the API over HTTP. The tests make some 40,000 calls, and Express would double what each costs here. */
export function restApi(world: World, routes: Routes, traffic: Traffic, subPath: string): RequestListener {
  const root = `${subPath}/api/v4`;
  const route = routerOf(world, routes);
  return (incoming, response) => {
    if (!incoming.url?.startsWith(`${root}/`)) return void response.writeHead(404, PLAIN_TEXT).end(NO_PAGES);
    answer(incoming, response).catch((error) => send(response, replyOf(refusalOf(new Refusal(500, messageOf(error))))));
  };

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '', headers } = incoming;
    const path = url.slice(root.length);
    const sent = method !== 'GET' && headers['content-type']?.includes('json') ? await text(incoming) : '';
    const request = { method, path, token: String(headers['private-token']), body: JSON.parse(sent || '{}') };
    const logged = { method, path, at: world.now() };
    traffic.requests.push(logged);
    await traffic.respond(response, () => replyOf(route(request)), logged);
  }
}

function replyOf({ status, headers, body }: Answer): Reply {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  return { status, headers: { ...(bytes === body ? PLAIN_TEXT : JSON_TEXT), ...headers }, bytes };
}

export function send(response: ServerResponse, { status, headers, bytes }: Reply): void {
  response.writeHead(status, { 'content-length': bytes.length, ...headers }).end(bytes);
}
