import * as oidc from 'openid-client';
import { z } from 'zod';
import type { Connection, SignInSettings } from '../config/environment.js';
import { messageOf } from '../model/errors.js';
import { fetchThrough } from './proxy.js';

const TIMEOUT_SECONDS = 15;

/** Below the dashboard's address. */
export const CALLBACK_PATH = 'oauth/callback';

export const signedInUser = z.object({ id: z.int().positive(), username: z.string() });
export type SignedInUser = z.output<typeof signedInUser>;

/** What ties GitLab's answer to the browser that asked. */
export const signInAttempt = z.object({ state: z.string(), verifier: z.string() });
type Attempt = z.output<typeof signInAttempt>;

/** OAuth's own word for what went wrong, such as `invalid_client`, or else the error's message. */
export function oauthProblemOf(error: unknown): string {
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError) return error.error;
  if (error instanceof oidc.WWWAuthenticateChallengeError) return error.cause[0]?.parameters.error ?? 'invalid_client';
  return messageOf(error);
}

/** The bot's OAuth application in GitLab. It asks only who somebody is, and keeps none of their tokens. */
export class OAuthApplication {
  readonly redirectUri: string;
  #configuration: oidc.Configuration | undefined;

  constructor(
    private readonly gitlab: Connection,
    private readonly settings: SignInSettings,
  ) {
    this.redirectUri = settings.dashboardUrl + CALLBACK_PATH;
  }

  /** Where to send the browser, and what to remember until it is back. */
  async begin(): Promise<{ url: string; attempt: Attempt }> {
    const attempt = { state: oidc.randomState(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(await this.#configured(), {
      redirect_uri: this.redirectUri,
      scope: 'openid',
      state: attempt.state,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, attempt };
  }

  /** `query` is what GitLab sent the browser back with. */
  async finish(query: URLSearchParams, { state, verifier }: Attempt): Promise<SignedInUser> {
    const tokens = await oidc.authorizationCodeGrant(
      await this.#configured(),
      new URL(`${this.redirectUri}?${query}`),
      {
        expectedState: state,
        pkceCodeVerifier: verifier,
        idTokenExpected: true,
      },
    );
    const claims = tokens.claims();
    const username = claims?.preferred_username ?? claims?.nickname ?? `user ${claims?.sub}`;
    return signedInUser.parse({ id: Number(claims?.sub), username });
  }

  async #configured(): Promise<oidc.Configuration> {
    this.#configuration ??= await this.#discover();
    return this.#configuration;
  }

  /** People may know GitLab by another address than the bot does. They go to the issuer, and the secret only to `GITLAB_URL`. */
  async #discover(): Promise<oidc.Configuration> {
    const { url, proxy } = this.gitlab;
    const { clientId, clientSecret } = this.settings;
    const fetch = await fetchThrough(proxy);
    const customFetch: oidc.CustomFetch = (address, options) => fetch(new URL(address), options as RequestInit);
    const execute = url.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
    const options = { [oidc.customFetch]: customFetch, execute, timeout: TIMEOUT_SECONDS };
    const wellKnown = new URL(`${url}/.well-known/openid-configuration`);
    const { issuer } = (await oidc.discovery(wellKnown, clientId, clientSecret, undefined, options)).serverMetadata();

    const server = {
      issuer,
      authorization_endpoint: `${issuer.replace(/\/$/, '')}/oauth/authorize`,
      token_endpoint: `${url}/oauth/token`,
    };
    const configuration = new oidc.Configuration(server, clientId, clientSecret);
    configuration[oidc.customFetch] = customFetch;
    configuration.timeout = TIMEOUT_SECONDS;
    for (const apply of execute) apply(configuration);
    return configuration;
  }
}
