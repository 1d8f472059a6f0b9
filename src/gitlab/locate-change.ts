import type { Project } from '../model/pipeline.js';
import { type ChangeLink, findChangeLinks } from './ci-links.js';
import type { Scope } from './scope.js';

/** The merge request or commit at an address, with its project. Null unless that is watched and can be read. */
export async function locateChange(scope: Scope, url: string): Promise<{ link: ChangeLink; project: Project } | null> {
  const [link] = findChangeLinks(url, await scope.addresses());
  const project = link && (await scope.locate({ path: link.projectPath }));
  return link && project && typeof project !== 'string' ? { link, project } : null;
}
