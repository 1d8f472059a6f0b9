import type { Project } from '../model/pipeline.js';
import { type Clock, type Instant, MINUTE } from '../model/time.js';
import { MissingHomeError, unlessDenied } from './errors.js';
import type { GitLab } from './gitlab.js';

// Short, since a project's visibility decides what may be quoted.
const FRESH_FOR = MINUTE;

/** An entry of `RCA_WATCH`, as GitLab knows it. */
export type Watched =
  | { entry: string; kind: 'project'; project: Project }
  | { entry: string; kind: 'group'; path: string }
  | { entry: string; kind: 'missing' };

type ProjectHint = { path: string | null; id?: number | null };

/** The projects that the bot may read: `RCA_PROJECT` and `RCA_WATCH`. Nothing else is so much as asked about. */
export class Scope {
  #lookups = new Map<string, Promise<unknown>>();
  #lookupsFrom: Instant = 0;

  constructor(
    private readonly gitlab: GitLab,
    private readonly settings: { project: string; watch: string[] },
    private readonly now: Clock,
  ) {}

  /** `RCA_PROJECT` as it was given. */
  get homeEntry(): string {
    return this.settings.project;
  }

  /** The project that holds the incidents. */
  async home(): Promise<Project> {
    const project = await this.#project(this.settings.project);
    if (project) return project;
    // Under a wrong GITLAB_URL everything is missing, and this says so.
    await this.gitlab.accounts.me();
    throw new MissingHomeError(this.settings.project);
  }

  /** The addresses that links to this GitLab start with. People may know it by another one than the bot does. */
  async addresses(): Promise<string[]> {
    const { url, path } = await this.home();
    const external = url.endsWith(`/${path}`) && URL.canParse(url) ? [url.slice(0, -path.length - 1)] : [];
    return [...new Set([this.gitlab.url, ...external])];
  }

  watched(): Promise<Watched[]> {
    return Promise.all(
      this.settings.watch.map(async (entry): Promise<Watched> => {
        const project = await this.#project(entry);
        if (project) return { entry, kind: 'project', project };
        const path = await this.remembered(`group ${entry}`, () => unlessDenied(this.gitlab.projects.groupPath(entry)));
        return path ? { entry, kind: 'group', path } : { entry, kind: 'missing' };
      }),
    );
  }

  /** The projects named one by one, the home project first. */
  async namedProjects(): Promise<Project[]> {
    const watched = (await this.watched()).flatMap((each) => (each.kind === 'project' ? [each.project] : []));
    return [...new Map([await this.home(), ...watched].map((project) => [project.id, project])).values()];
  }

  /** The named projects, and those in the watched groups. */
  allProjects(): Promise<Project[]> {
    return this.remembered('all projects', async () => {
      const projects = await this.namedProjects();
      for (const watched of await this.watched()) {
        if (watched.kind !== 'group') continue;
        for await (const project of this.gitlab.projects.inGroup(watched.path)) projects.push(project);
      }
      return [...new Map(projects.map((project) => [project.id, project])).values()];
    });
  }

  /** The projects that a part of the configuration applies to. */
  async projectsFor({ enabled, groups }: { enabled: boolean; groups: boolean }): Promise<Project[]> {
    if (!enabled) return [];
    return groups ? this.allProjects() : this.namedProjects();
  }

  async locate({ path, id }: ProjectHint): Promise<Project | 'not_watched' | 'forbidden'> {
    const named = await this.namedProjects();
    const direct = named.find((project) => project.id === id || project.path.toLowerCase() === path?.toLowerCase());
    if (direct && (id ?? direct.id) === direct.id) return direct;

    const groups = (await this.watched()).flatMap((each) => (each.kind === 'group' ? [each.path] : []));
    const roots = [this.settings.project, ...this.settings.watch, ...groups].filter((root) => !/^\d+$/.test(root));
    const covered = (candidate: string): boolean =>
      roots.some((root) => `${candidate}/`.toLowerCase().startsWith(`${root}/`.toLowerCase()));
    if (path === null || !covered(path)) return 'not_watched';

    const project = await this.#project(String(id ?? path));
    if (!project) return 'forbidden';
    // GitLab follows a project that has moved, perhaps out of the watched group.
    return covered(project.path) || named.some((each) => each.id === project.id) ? project : 'not_watched';
  }

  #project(pathOrId: string): Promise<Project | null> {
    return this.remembered(`project ${pathOrId.toLowerCase()}`, () =>
      unlessDenied(this.gitlab.projects.show(pathOrId)),
    );
  }

  /** Shares one answer from GitLab among the tasks of the next minute. */
  remembered<Result>(key: string, lookUp: () => Promise<Result>): Promise<Result> {
    if (Math.abs(this.now() - this.#lookupsFrom) >= FRESH_FOR) {
      this.#lookups = new Map();
      this.#lookupsFrom = this.now();
    }
    const lookups = this.#lookups;
    const known = lookups.get(key) as Promise<Result> | undefined;
    if (known) return known;
    const lookup = lookUp();
    lookups.set(key, lookup);
    lookup.catch(() => lookups.delete(key));
    return lookup;
  }
}
