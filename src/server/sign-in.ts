import { type Request, type RequestHandler, type Response, Router } from 'express';
import { z } from 'zod';
import type { SignInSettings } from '../config/environment.js';
import { stylesheet } from '../dashboard/routes.js';
import { CALLBACK_PATH, OAuthApplication, oauthProblemOf, signedInUser, signInAttempt } from '../gitlab/oauth.js';
import { messageOf } from '../model/errors.js';
import { HOUR, MINUTE } from '../model/time.js';
import { refuse, type WayOn } from './refuse.js';
import { SignedCookies } from './signed-cookies.js';
import type { ListenerServices } from './tasks.js';

const SESSION = { cookie: 'rca_session', lifetime: 12 * HOUR };
/** Each attempt has a cookie of its own, so that several tabs can sign in at once. */
const ATTEMPT = { cookie: 'rca_sign_in_', lifetime: 15 * MINUTE };
/** A browser drops a cookie of over 4 KB. */
const NEXT_LENGTH = 2000;

const rememberedAttempt = signInAttempt.extend({ next: z.string() });

export interface SignIn {
  routes: Router;
  /** Lets in those who have signed in, and puts what they may read in `response.locals.viewer`. */
  signedIn: RequestHandler;
}

/** Sign-in with GitLab. A session says only who somebody is: what they may read is asked of GitLab as they browse. */
export function gitlabSignIn({ environment, tasks, log, now }: ListenerServices, settings: SignInSettings): SignIn {
  const { dashboardUrl, clientSecret } = settings;
  const application = new OAuthApplication(environment.gitlab, settings);
  // With the bot's token, since the application's owners can renew its secret and need not be readers of every project.
  const cookies = new SignedCookies([clientSecret, environment.gitlab.token], dashboardUrl, now);

  const signInLink = (next: string, css = 'style.css'): WayOn => ({
    name: 'Sign in with GitLab',
    href: `${dashboardUrl}sign-in${next && `?${new URLSearchParams({ next })}`}`,
    stylesheet: dashboardUrl + css,
  });
  /** `next` is the page to go on to, below the dashboard's address. */
  const turnAway = (request: Request, response: Response, status: number, why: string, next = ''): Promise<void> =>
    refuse(request, response.status(status), why, signInLink(next));
  const failed = (request: Request, response: Response, error: unknown, next: string): Promise<void> => {
    const problem = oauthProblemOf(error);
    if (problem === 'access_denied') return turnAway(request, response, 403, 'You did not allow it in GitLab.', next);
    log.warn(`A sign-in with GitLab failed: ${problem}`);
    const why = 'GitLab did not complete the sign-in. If it happens again, "rca-bot doctor" and the log say why.';
    return turnAway(request, response, 502, why, next);
  };

  const routes = Router({ strict: true });
  // It holds no data, and the page that asks to sign in needs it.
  routes.get('/style.css', stylesheet);
  routes.get('/sign-in', async (request, response) => {
    const next = z.string().max(NEXT_LENGTH).catch('').parse(request.query.next);
    try {
      const { url, attempt } = await application.begin();
      await cookies.set(response, ATTEMPT.cookie + attempt.state, { ...attempt, next }, ATTEMPT.lifetime);
      response.set('cache-control', 'no-store').redirect(url);
    } catch (error) {
      await failed(request, response, error, next);
    }
  });

  routes.get(`/${CALLBACK_PATH}`, async (request, response) => {
    const query = new URL(request.url, dashboardUrl).searchParams;
    const name = ATTEMPT.cookie + query.get('state');
    const attempt = await cookies.get(request, name, rememberedAttempt);
    if (!attempt) return turnAway(request, response, 400, 'This sign-in has expired, or began in another browser.');
    cookies.clear(response, name);
    try {
      await cookies.set(response, SESSION.cookie, await application.finish(query, attempt), SESSION.lifetime);
      response.set('cache-control', 'no-store').redirect(within(dashboardUrl, attempt.next));
    } catch (error) {
      await failed(request, response, error, attempt.next);
    }
  });

  routes.post('/sign-out', (request, response) => {
    cookies.clear(response, SESSION.cookie);
    return refuse(request, response, 'You are signed out.', signInLink('', 'signed-out.css'));
  });
  // Chromium would show the last page again after Back. It puts that page in its cache only once the next has arrived,
  // so the next one's stylesheet has to empty the cache.
  routes.get('/signed-out.css', (request, response, next) =>
    stylesheet(request, response.set({ 'clear-site-data': '"cache"' }), next),
  );

  const signedIn: RequestHandler = async (request, response, next) => {
    const stop = (status: number, why: string): Promise<void> =>
      turnAway(request, response, status, why, request.originalUrl.slice(1));
    // Not a redirect: the pages' policy would block one to GitLab after a search or a filter.
    const user = await cookies.get(request, SESSION.cookie, signedInUser);
    if (!user) return stop(401, 'Sign in to see the projects whose job logs you may read.');
    const viewer = await tasks.viewerOf(user).catch((error) => void log.warn(messageOf(error)));
    if (viewer === undefined) return stop(503, 'GitLab did not say what you may read. Reload this page in a minute.');
    if (viewer === null) return stop(403, `GitLab has blocked the account ${user.username}.`);
    if (viewer.projects.length === 0)
      return stop(
        403,
        `${viewer.username} may read the job logs of none of the projects here. Ask for the Reporter role.`,
      );
    response.locals.viewer = viewer;
    next();
  };
  return { routes, signedIn };
}

/** A sign-in never leads out of the dashboard. */
function within(dashboardUrl: string, next: string): string {
  const { href } = new URL(`./${next}`, dashboardUrl);
  return href.startsWith(dashboardUrl) ? href : dashboardUrl;
}
