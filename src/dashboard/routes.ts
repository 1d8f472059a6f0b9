import { randomUUID } from 'node:crypto';
import { type Request, type RequestHandler, type Response, Router } from 'express';
import { packageFile } from '../config/package-files.js';
import type { Viewer } from '../model/viewer.js';
import { PAGE_NAMES, type PageName, pathOf } from './page-names.js';

export const PAGE_HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'private, no-cache',
};

export type RenderPage = (
  name: PageName | null,
  query: object,
  root: string,
  viewer: Viewer | undefined,
) => Promise<{ status: number; html: string }>;

/** After the middleware `signedIn`. With the password there is no viewer, and nothing is withheld. */
export type SignedInResponse = Response<unknown, { viewer?: Viewer }>;

export const stylesheet: RequestHandler = (_request, response) =>
  response.set(PAGE_HEADERS).sendFile('style.css', { root: packageFile('templates/dashboard') });

/** Read-only pages without any script. They come last, since they answer a browser at any address. */
export function dashboardRoutes(renderPage: RenderPage, signedIn: RequestHandler): Router {
  const show = async (name: PageName | null, request: Request, response: SignedInResponse): Promise<void> => {
    const { status, html } = await renderPage(name, request.query, rootFrom(request), response.locals.viewer);
    forbidKeeping(response.status(status).set(PAGE_HEADERS)).type('html').send(html);
  };

  const routes = Router({ strict: true });
  routes.get('/style.css', signedIn, stylesheet);
  for (const name of PAGE_NAMES)
    routes.get(`/${pathOf(name)}`, signedIn, (request, response) => show(name, request, response));

  const fromBrowser: RequestHandler = (request, _response, next) =>
    next(['GET', 'HEAD'].includes(request.method) && request.accepts('html') ? undefined : 'router');
  return routes.use(fromBrowser, signedIn, async (request, response) => {
    const meant = PAGE_NAMES.find((name) => name === request.path.replaceAll('/', '').toLowerCase());
    if (!meant) return show(null, request, response);
    response.redirect(rootFrom(request) + pathOf(meant) + request.url.replace(/^[^?]*/, ''));
  });
}

/**
 * After Back, a page that the browser kept has its form as it was left, and not as its address says. `autocomplete="off"`
 * helps only where the page is loaded anew, and Chromium keeps even a `no-store` page unless a cookie has changed since.
 * Nothing reads this one. The other way is a script, which these pages may not have.
 */
function forbidKeeping(response: Response): Response {
  const cookie = `rca-bot-page=${randomUUID()}; HttpOnly; SameSite=Strict`;
  return response.set('cache-control', 'no-store').append('set-cookie', cookie);
}

function rootFrom({ path }: Request): string {
  return '../'.repeat(Math.max(0, path.split('/').length - 2)) || './';
}
