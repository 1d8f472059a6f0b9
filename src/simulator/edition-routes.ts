import { zipSync } from 'fflate';
import { ROLES } from '../gitlab/administration.js';
import { type Call, found, type Routes } from './call.js';
import { Refusal, type SimProject } from './records.js';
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

function environmentPayload({ name, allowed }: Pick<Protection, 'name' | 'allowed'>): object {
  return { name, deploy_access_levels: allowed.map(grantPayload) };
}

function projectsOfGroup(call: Call): SimProject[] {
  const projects = call.world.projects.filter(({ path }) => path.startsWith(`${call.param('group')}/`));
  if (projects.length === 0) throw new Refusal(404, '404 Group Not Found');
  return projects;
}

/** A role in a group is one in all of its projects. */
function hasRoleIn({ world, user }: Call, projects: SimProject[], role: number): boolean {
  return projects.every((project) => world.roleOf(user, project) >= role);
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
    // The role is checked before the name, on every tier.
    'GET /projects/:project/protected_environments': (call) =>
      call.page(protections(call, 'environment', ROLES.maintainer), environmentPayload),
    'GET /projects/:project/protected_environments/:name': (call) =>
      environmentPayload(
        found(protections(call, 'environment', ROLES.maintainer).find((each) => call.allows('name', each.name))),
      ),
    'GET /groups/:group/protected_environments/:tier': (call) => {
      const name = call.param('tier') ?? '';
      const projects = projectsOfGroup(call);
      if (!hasRoleIn(call, projects, ROLES.maintainer)) throw new Refusal(403, '403 Forbidden');
      const allowed = projects.map(({ protectedTiers }) => protectedTiers?.[name]).find(Boolean);
      return environmentPayload({ name, allowed: found(allowed) });
    },
    'GET /namespaces/:group': (call) => {
      const projects = projectsOfGroup(call);
      const plan = projects.find((project) => project.plan)?.plan ?? 'default';
      return { full_path: call.param('group'), kind: 'group', ...(hasRoleIn(call, projects, ROLES.owner) && { plan }) };
    },
    'GET /personal_access_tokens/self': (call) => ({
      ...plain('GET /personal_access_tokens/self', call),
      ...(call.user.token?.granular && { granular: true, scopes: ['granular'] }),
    }),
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
