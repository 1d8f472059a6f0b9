import { type ApiRequest, Call, type Routes } from './call.js';
import { Refusal, type SimUser } from './records.js';
import type { World } from './world.js';

export interface Answer {
  status: number;
  headers: Record<string, string>;
  /** An object for JSON, or bytes for plain text. */
  body: object;
}

export function refusalOf({ status, headers, message, fields }: Refusal): Answer {
  return { status, headers, body: { message, ...fields } };
}

/** Answers requests as plain values. In a route, `:name` stands for one segment and `*name` for the rest. */
export function routerOf(world: World, routes: Routes): (request: ApiRequest) => Answer {
  const table = Object.entries(routes).map(([route, handler]) => ({
    pattern: new RegExp(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\*(\w+)/, '(?<$1>.+)')}$`),
    handler,
  }));
  return (request) => {
    const line = `${request.method} ${request.path.split('?')[0]}`;
    const route = table.find(({ pattern }) => pattern.test(line));
    try {
      const user = authenticate(world, request);
      if (!route) throw new Refusal(404, '404 Not Found');
      const call = new Call(world, user, request, route.pattern.exec(line)?.groups ?? {});
      const body = route.handler(call);
      return body instanceof Refusal ? refusalOf(body) : { ...call.response, body };
    } catch (error) {
      if (error instanceof Refusal) return refusalOf(error);
      throw error;
    }
  };
}

function authenticate(world: World, request: ApiRequest): SimUser {
  const user = world.users.find(({ token }) => token && token.value === request.token);
  if (!user?.token || (user.token.expiresAt ?? Number.POSITIVE_INFINITY) <= world.now()) {
    throw new Refusal(401, '401 Unauthorized');
  }
  if (request.method !== 'GET' && !user.token.scopes.includes('api')) throw new Refusal(403, 'insufficient_scope');
  if (user.token.lacks?.test(request.path)) throw new Refusal(403, 'insufficient_granular_scope');
  return user;
}
