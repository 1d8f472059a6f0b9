import { createHash, randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { generateKeyPair, SignJWT } from 'jose';
import type { SimUser } from './records.js';
import type { World } from './world.js';

export interface SimApplication {
  id: string;
  secret: string;
  redirectUri: string;
}

/** It stands for GitLab's own sign-in and its question about the application. */
const CONSENT = `<!doctype html><title>Authorize · GitLab</title><form method="post">
<label>Username <input name="username"></label>
<button name="answer" value="yes">Authorize</button> <button name="answer" value="no">Cancel</button></form>`;

/** Making a key is slow, so all simulators share one. */
let keys: ReturnType<typeof generateKeyPair> | undefined;

/** GitLab as an OpenID Connect provider: the code flow with PKCE, for the scope `openid`. */
export class OAuthProvider {
  readonly applications: SimApplication[] = [];
  /** Every token that it has given out. */
  readonly issued: string[] = [];
  readonly #grants = new Map<string, { user: SimUser; asked: URLSearchParams }>();

  constructor(private readonly world: World) {}

  /** Answers its own routes, and leaves the others to `rest`. */
  before(rest: RequestListener): RequestListener {
    return (request, response) => {
      const { url } = this.world;
      const { origin, pathname, searchParams } = new URL(request.url ?? '', url);
      switch (origin + pathname) {
        case `${url}/.well-known/openid-configuration`:
          return json(response, 200, {
            issuer: url,
            authorization_endpoint: `${url}/oauth/authorize`,
            token_endpoint: `${url}/oauth/token`,
          });
        case `${url}/oauth/authorize`:
          return void this.#authorize(request, response, searchParams);
        case `${url}/oauth/token`:
          return void this.#token(request, response);
        default:
          return rest(request, response);
      }
    };
  }

  async #authorize(request: IncomingMessage, response: ServerResponse, asked: URLSearchParams): Promise<void> {
    const application = this.applications.find(({ id }) => id === asked.get('client_id'));
    if (application?.redirectUri !== asked.get('redirect_uri') || asked.get('scope') !== 'openid')
      return void response.writeHead(400).end('The application, its redirect URI or its scope is not valid.');
    const form = new URLSearchParams(await text(request));
    const user = this.world.users.find(({ username, blocked }) => username === form.get('username') && !blocked);
    if (!user && form.get('answer') !== 'no')
      return void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(CONSENT);

    const answer = new URLSearchParams({ state: asked.get('state') ?? '' });
    if (user && form.get('answer') !== 'no') {
      const code = randomUUID();
      this.#grants.set(code, { user, asked });
      answer.set('code', code);
    } else answer.set('error', 'access_denied');
    response.writeHead(302, { location: `${application.redirectUri}?${answer}` }).end();
  }

  async #token(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const form = new URLSearchParams(await text(request));
    const application = this.applications.find(
      ({ id, secret }) => id === form.get('client_id') && secret === form.get('client_secret'),
    );
    if (!application) {
      response.setHeader('www-authenticate', 'Bearer realm="Doorkeeper", error="invalid_client"');
      return json(response, 401, { error: 'invalid_client' });
    }
    const code = form.get('code') ?? '';
    const grant = this.#grants.get(code);
    this.#grants.delete(code);
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isAsAsked = (name: string): boolean => grant?.asked.get(name) === form.get(name);
    if (grant?.asked.get('code_challenge') !== challenge || !isAsAsked('redirect_uri') || !isAsAsked('client_id'))
      return json(response, 400, { error: 'invalid_grant' });

    keys ??= generateKeyPair('RS256');
    // By the real clock, which is the one that the client's library checks it against.
    const id_token = await new SignJWT({ preferred_username: grant.user.username })
      .setProtectedHeader({ alg: 'RS256' })
      .setIssuer(this.world.url)
      .setSubject(String(grant.user.id))
      .setAudience(application.id)
      .setIssuedAt()
      .setExpirationTime('2m')
      .sign((await keys).privateKey);
    const tokens = { id_token, access_token: randomUUID(), refresh_token: randomUUID() };
    this.issued.push(...Object.values(tokens));
    json(response, 200, { ...tokens, token_type: 'Bearer', expires_in: 7200, scope: 'openid' });
  }
}

function json(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
