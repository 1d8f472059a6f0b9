import { zipSync } from 'fflate';
import { ROLES } from '../../gitlab/administration.js';
import { type Call, found, type Routes } from './call.js';
import { Refusal } from './records.js';
import type { Grant, Protection } from './world.js';

const ARTIFACTS = 'GET /projects/:project/jobs/:job/artifacts';
const RESOLVE = 'PUT /projects/:project/issues/:iid/discussions/:discussion';

function protections(call: Call, kind: Protection['kind'], minimumRole: number): Protection[] {
  const project = call.project(minimumRole);
  return call.world.protections.filter((each) => each.project === project && each.kind === kind);
}

/** As in GitLab, a grant to one user carries the Maintainer's level too. */
function grantPayload(grant: Grant): object {
  return typeof grant === 'number'
    ? { access_level: grant, user_id: null }
    : { access_level: ROLES.maintainer, user_id: grant.id };
}

/** Lays over the other routes what depends on the version, the tier and a project's protections. */
export function withEdition(routes: Routes): Routes {
  const plain = (route: string, call: Call): object => found(routes[route])(call);
  return {
    ...routes,
    'GET /version': ({ world }) => ({ version: `${world.edition.version}.0` }),
    'GET /projects/:project/protected_branches': (call) =>
      call.page(protections(call, 'branch', ROLES.reporter), ({ name, allowed }) => ({
        name,
        push_access_levels: [grantPayload(0)],
        merge_access_levels: allowed.map(grantPayload),
      })),
    'GET /projects/:project/protected_environments/:name': (call) => {
      if (call.world.edition.tier === 'free') throw new Refusal(404, '404 Not Found');
      const { name, allowed } = found(
        protections(call, 'environment', ROLES.maintainer).find((each) => call.allows('name', each.name)),
      );
      return { name, deploy_access_levels: allowed.map(grantPayload) };
    },
    [ARTIFACTS]: (call) => {
      if (call.world.isAtLeast('19.4')) return plain(ARTIFACTS, call);
      const project = call.project();
      const jobs = call.world.pipelines.flatMap((pipeline) => (pipeline.project === project ? pipeline.jobs : []));
      const files = Object.entries(found(jobs.find(({ id }) => call.allows('job', id))).archive);
      found(files[0]);
      return Buffer.from(zipSync(Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(text)]))));
    },
    [RESOLVE]: (call) => {
      const issue = call.project().issues.find(({ iid }) => call.allows('iid', iid));
      if (issue?.author !== call.user) call.project(ROLES.developer);
      return plain(RESOLVE, call);
    },
  };
}
