import { type RequestHandler, Router } from 'express';
import { packageFile } from '../config/package-files.js';
import type { DashboardSources } from './page.js';
import type { PageName } from './render-page.js';

// All at one depth, so that relative links work from each of them.
const PAGE_NAMES: PageName[] = ['overview', 'incidents', 'clusters', 'cluster', 'flaky', 'red'];

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'private, no-cache',
};

/** Read-only pages without any script. */
export function dashboardRoutes(sources: DashboardSources, signedIn: RequestHandler): Router {
  const routes = Router({ strict: true });
  routes.get('/style.css', signedIn, (_request, response) =>
    response.set(HEADERS).sendFile('style.css', { root: packageFile('templates/dashboard') }),
  );
  for (const name of PAGE_NAMES) {
    routes.get(name === 'overview' ? '/' : `/${name}`, signedIn, async (request, response) => {
      // Imported on first use: the chart library is large, and many installations never open a page.
      const { renderPage } = await import('./render-page.js');
      const { status, html } = await renderPage(sources, name, request.query);
      response.status(status).set(HEADERS).type('html').send(html);
    });
  }
  return routes;
}
