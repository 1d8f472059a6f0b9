import { ROLES } from '../gitlab/administration.js';
import { type Call, found, type Routes } from './call.js';
import { projectPayload, timestamp, userPayload } from './payloads.js';
import { Refusal, type SimHook, type SimProject, type SimUser } from './records.js';

const FAILURES_THAT_DISABLE = 4;

function fullUser(user: SimUser): object {
  return { ...userPayload(user), bot: user.bot };
}

/** A group is whatever stands before a project's name. */
function groupProjects(call: Call): SimProject[] {
  const prefix = `${call.param('group')?.toLowerCase()}/`;
  const projects = call.world.projects.filter((project) => project.path.toLowerCase().startsWith(prefix));
  if (projects.length === 0) throw new Refusal(404, '404 Group Not Found');
  return projects.filter((project) => call.world.canSee(call.user, project));
}

function hookOf(call: Call): SimHook {
  return found(call.project(ROLES.maintainer).hooks.find(({ id }) => call.allows('hook', id)));
}

/** What a version does not know, it ignores. */
function hookSettings({ world, request }: Call): object {
  const { signing_token: _signingToken, ...older } = request.body;
  return world.isAtLeast('19.0') ? request.body : older;
}

function hookPayload({ id, settings, deliveries }: SimHook): object {
  const { token: _token, signing_token, ...shown } = settings;
  const visible = { ...shown, ...(signing_token ? { signing_token_present: true } : {}) };
  const failures = deliveries.slice(-FAILURES_THAT_DISABLE).filter((status) => !/^[23]/.test(status)).length;
  return { id, ...visible, alert_status: failures === FAILURES_THAT_DISABLE ? 'temporarily_disabled' : 'executable' };
}

export const adminRoutes: Routes = {
  'GET /user': (call) => fullUser(call.user),
  'GET /users': (call) =>
    call.page(
      call.world.users
        .filter(({ username }) => username.toLowerCase() === call.param('username')?.toLowerCase())
        .filter(({ external }) => !external || call.param('exclude_external') !== 'true'),
      userPayload,
    ),
  'GET /users/:user': (call) => fullUser(found(call.world.users.find(({ id }) => call.allows('user', id)))),
  'GET /personal_access_tokens/self': ({ user }) => ({
    scopes: user.token?.scopes,
    expires_at: timestamp(user.token?.expiresAt)?.slice(0, 10) ?? null,
  }),
  'GET /groups/:group': (call) => groupProjects(call) && { full_path: call.param('group') },
  'GET /groups/:group/projects': (call) => call.page(groupProjects(call), projectPayload),
  'GET /projects/:project': (call) => projectPayload(call.project()),
  'GET /projects/:project/members/all': (call) => {
    const roleOf = (user: SimUser): number => call.world.roleOf(user, call.project());
    return call.page(call.world.users.filter(roleOf), (user) => ({ ...userPayload(user), access_level: roleOf(user) }));
  },
  'GET /projects/:project/members/all/:user': (call) => {
    const user = found(call.world.users.find(({ id }) => call.allows('user', id)));
    return { ...userPayload(user), access_level: found(call.world.roleOf(user, call.project()) || undefined) };
  },
  'GET /projects/:project/labels': (call) => call.page(call.project().labels, (label) => label),
  'POST /projects/:project/labels': (call) => {
    const { labels } = call.project(ROLES.reporter);
    const [name, color] = [call.param('name'), call.param('color')];
    if (!name || !color) throw new Refusal(400, 'name, color are missing');
    if (labels.some((label) => label.name === name)) throw new Refusal(409, 'Label already exists');
    const label = { name, color, description: call.param('description') ?? '' };
    labels.push(label);
    return label;
  },
  'GET /projects/:project/hooks': (call) => call.page(call.project(ROLES.maintainer).hooks, hookPayload),
  'POST /projects/:project/hooks': (call) => {
    const hook = { id: call.world.nextId(), settings: { push_events: true, ...hookSettings(call) }, deliveries: [] };
    call.project(ROLES.maintainer).hooks.push(hook);
    return hookPayload(hook);
  },
  'PUT /projects/:project/hooks/:hook': (call) => {
    const hook = hookOf(call);
    if (!call.allows('url', String(hook.settings.url))) hook.settings.token = undefined;
    Object.assign(hook.settings, hookSettings(call));
    return hookPayload(hook);
  },
  'GET /projects/:project/hooks/:hook/events': (call) => {
    if (!call.world.isAtLeast('17.3')) throw new Refusal(404, '404 Not Found');
    return call.page(hookOf(call).deliveries.toReversed(), (status) => ({ response_status: status }));
  },
};
