import type { Connection, SignInSettings } from '../../config/environment.js';
import { OAuthApplication, oauthProblemOf } from '../../gitlab/oauth.js';
import { type Check, failed, ok, warning } from './check.js';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** It offers GitLab a code that cannot be right. GitLab checks the application first, so its refusal tells which is wrong. */
export async function checkSignIn(gitlab: Connection, settings: SignInSettings): Promise<Check[]> {
  const application = new OAuthApplication(gitlab, settings);
  const needs = `the scope openid and the redirect URI ${application.redirectUri}`;
  const problem = await application
    .begin()
    .then(({ attempt }) => application.finish(new URLSearchParams({ code: 'doctor', state: attempt.state }), attempt))
    .then(() => 'it took a made-up code', oauthProblemOf);

  const checks: Check[] = [];
  if (problem === 'invalid_grant') checks.push(ok('sign-in', `GitLab knows the OAuth application. It needs ${needs}.`));
  else if (problem === 'invalid_client') {
    const fix = `Copy its Application ID and Secret from GitLab. It must be confidential, with ${needs}.`;
    checks.push(failed('sign-in', 'GitLab refuses RCA_OAUTH_CLIENT_ID or RCA_OAUTH_CLIENT_SECRET.', fix));
  } else {
    const fix = `Let the bot reach ${gitlab.url}/.well-known/openid-configuration and ${gitlab.url}/oauth/token.`;
    checks.push(failed('sign-in', `GitLab's sign-in does not answer as it should: ${problem}`, fix));
  }
  const { protocol, hostname } = new URL(settings.dashboardUrl);
  if (protocol === 'http:' && !LOOPBACK.includes(hostname)) {
    const finding = 'RCA_DASHBOARD_URL is plain HTTP, so anyone on the way can take over a session.';
    checks.push(warning('sign-in', finding, 'Put a proxy that does TLS in front of the bot, and give its address.'));
  }
  return checks;
}
