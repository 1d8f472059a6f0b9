import type { Clock } from '../model/time.js';
import { type Listener, listen } from '../server/listen.js';
import { adminRoutes } from './admin-routes.js';
import type { Routes } from './call.js';
import { ciRoutes } from './ci-routes.js';
import { withEdition } from './edition-routes.js';
import { issueRoutes } from './issue-routes.js';
import { mergeRequestRoutes } from './merge-request-routes.js';
import { OAuthProvider } from './oauth.js';
import { Pipelines } from './pipelines.js';
import { probeRoutes } from './probe-routes.js';
import type { SimProject, SimUser } from './records.js';
import { Repositories } from './repositories.js';
import { repositoryRoutes } from './repository-routes.js';
import { type LoggedRequest, restApi, send, type Traffic } from './rest-api.js';
import { Tracker } from './tracker.js';
import { Webhooks } from './webhooks.js';
import type { Edition } from './world.js';
import { World } from './world.js';

export interface SimulatorOptions {
  now?: Clock;
  /** Such as `/gitlab`, for an instance that is not at the root of its host. */
  subPath?: string;
  /** The default is the newest, on Premium. */
  edition?: Edition;
  /** Further endpoints. */
  routes?: Routes;
}

/** A stateful GitLab on a loopback port: the part of the REST API that the bot uses, and webhooks back to it. */
export class SimulatedGitLab {
  readonly world: World;
  readonly webhooks: Webhooks;
  readonly tracker: Tracker;
  readonly pipelines: Pipelines;
  readonly repositories: Repositories;
  readonly oauth: OAuthProvider;
  readonly requests: LoggedRequest[] = [];
  /** A test replaces this to make requests slow or fail. */
  respond: Traffic['respond'] = (response, perform) => send(response, perform());
  /** GitLab.com's limit. */
  readonly limits = { notesPerMinute: 60 };
  /** The API's handlers, by `METHOD /path`. */
  routes: Routes = {};
  #listener: Listener | undefined;

  private constructor(now: Clock, edition?: Edition) {
    this.world = new World(now, edition);
    this.oauth = new OAuthProvider(this.world);
    this.webhooks = new Webhooks(this.world);
    this.tracker = new Tracker(this.world, this.webhooks);
    this.pipelines = new Pipelines(this.world, this.webhooks);
    this.repositories = new Repositories(this.world, this.pipelines);
  }

  static async start({
    now = Date.now,
    subPath = '',
    edition,
    routes,
  }: SimulatorOptions = {}): Promise<SimulatedGitLab> {
    const gitlab = new SimulatedGitLab(now, edition);
    const all = {
      ...adminRoutes,
      ...ciRoutes(gitlab.pipelines),
      ...repositoryRoutes,
      ...mergeRequestRoutes(gitlab.repositories),
      ...issueRoutes(gitlab.tracker, gitlab.limits),
    };
    gitlab.routes = {
      ...withEdition({ ...all, ...probeRoutes(gitlab.repositories, gitlab.pipelines, all) }),
      ...routes,
    };
    const api = restApi(gitlab.world, gitlab.routes, gitlab, subPath);
    gitlab.#listener = await listen(gitlab.oauth.before(api), '127.0.0.1', 0);
    gitlab.world.url = gitlab.#listener.url + subPath;
    return gitlab;
  }

  get url(): string {
    return this.world.url;
  }

  /** The user is a Maintainer of every project whose `roles` do not say otherwise. */
  addUser(username: string, { bot = false, token }: { bot?: boolean; token?: string } = {}): SimUser {
    const credentials = token ? { value: token, scopes: ['api'], expiresAt: null } : null;
    const user = { id: this.world.nextId(), username, bot, token: credentials };
    this.world.users.push(user);
    return user;
  }

  addProject(path: string, fields: Partial<Pick<SimProject, 'visibility' | 'publicJobs'>> = {}): SimProject {
    const project: SimProject = {
      id: this.world.nextId(),
      path,
      url: `${this.url}/${path}`,
      visibility: 'private',
      publicJobs: true,
      roles: new Map(),
      labels: [],
      issues: [],
      hooks: [],
      files: {},
      commits: new Map(),
      head: null,
      mergeRequests: [],
      ...fields,
    };
    this.world.projects.push(project);
    return project;
  }

  async close(): Promise<void> {
    await this.webhooks.delivered();
    await this.#listener?.close();
  }
}
