import type { Request, Response } from 'express';
import { Liquid } from 'liquidjs';
import { packageFile } from '../config/package-files.js';
import { PAGE_HEADERS } from '../dashboard/routes.js';

const liquid = new Liquid({ root: packageFile('templates/dashboard'), outputEscape: 'escape', cache: true });

export interface WayOn {
  name: string;
  href: string;
  stylesheet?: string;
}

/** For somebody who is not let in: a page with a link that leads on, or JSON for a program. */
export async function refuse(request: Request, response: Response, error: string, way: WayOn): Promise<void> {
  response.set(PAGE_HEADERS).set('cache-control', 'no-store');
  if (request.accepts(['json', 'html']) !== 'html') return void response.json({ error });
  response.type('html').send(await liquid.renderFile('sign-in.html.liquid', { error, way }));
}
