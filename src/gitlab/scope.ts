import type { Project } from '../model/pipeline.js';
import { type Clock, type Instant, MINUTE } from '../model/time.js';
import { isUnavailable, MissingHomeError, unlessDenied } from './errors.js';
import type { GitLab } from './gitlab.js';

// Short, since a project's visibility decides what may be quoted.
const FRESH_FOR = MINUTE;

/** An entry of `RCA_WATCH`, as GitLab knows it. */
export type Watched =
  | { entry: string; kind: 'project'; project: Project }
  | { entry: string; kind: 'group'; path: string }
  | { entry: string; kind: 'missing' };

/** A part of the configuration that applies to the named projects, and perhaps to those in the groups. */
type Setting = { enabled: boolean; groups: boolean };

const NAMED: Setting = { enabled: true, groups: false };
const ALL: Setting = { enabled: true, groups: true };

/** What GitLab answered about `RCA_WATCH`, and the error for each entry that it failed to answer about. */
export interface Survey {
  watched: Watched[];
  projects: Project[];
  failures: Map<string, unknown>;
}

type ProjectHint = { path: string | null; id?: number | null };

/** The projects that the bot may read: `RCA_PROJECT` and `RCA_WATCH`. Nothing else is so much as asked about. */
export class Scope {
  #lookups = new Map<string, Promise<unknown>>();
  #lookupsFrom: Instant = 0;
  /** The named projects among the look-ups, so that finding one waits for no other. */
  #named = new Map<number, Project>();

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

  /** The home project comes first. One entry's trouble is its own. */
  async survey({ enabled, groups }: Setting = NAMED): Promise<Survey> {
    const failures = new Map<string, unknown>();
    if (!enabled) return { watched: [], projects: [], failures };
    const look = async (entry: string): Promise<{ watched: Watched; projects: Project[] }[]> => {
      try {
        const watched = await this.#watch(entry);
        const inGroup = groups && watched.kind === 'group' ? await this.#inGroup(watched.path) : [];
        return [{ watched, projects: watched.kind === 'project' ? [watched.project] : inGroup }];
      } catch (error) {
        if (!isUnavailable(error)) throw error;
        failures.set(entry, error);
        return [];
      }
    };
    const [home, ...entries] = await Promise.all([this.home(), ...this.settings.watch.map(look)]);
    const projects = [home, ...entries.flat().flatMap((each) => each.projects)];
    return {
      watched: entries.flat().map((each) => each.watched),
      projects: [...new Map(projects.map((project) => [project.id, project])).values()],
      failures,
    };
  }

  watched(): Promise<Watched[]> {
    return Promise.all(this.settings.watch.map((entry) => this.#watch(entry)));
  }

  async watchesSeveral(): Promise<boolean> {
    return this.settings.watch.length > 1 || (await this.watched()).some(({ kind }) => kind === 'group');
  }

  /** The projects named one by one, the home project first. */
  namedProjects(): Promise<Project[]> {
    return this.projectsFor(NAMED);
  }

  /** The named projects, and those in the watched groups. */
  allProjects(): Promise<Project[]> {
    return this.projectsFor(ALL);
  }

  /** The projects that a part of the configuration applies to. It throws rather than leave one out. */
  async projectsFor(setting: Setting): Promise<Project[]> {
    const { projects, failures } = await this.survey(setting);
    throwFirst(failures);
    return projects;
  }

  /** One of them, or null. A group's projects are listed only if it is none of those that are named. */
  async find(id: number, { enabled, groups }: Setting = ALL): Promise<Project | null> {
    if (!enabled) return null;
    const among = ({ projects }: Survey): Project | undefined => projects.find((project) => project.id === id);
    const known = this.#freshNamed().get(id);
    if (known) return known;
    const named = await this.survey();
    if (among(named) || (!groups && named.failures.size === 0)) return among(named) ?? null;

    const all = await this.survey(ALL);
    const project = among(all);
    // It may be behind an entry that GitLab has failed to answer about.
    if (!project) throwFirst(all.failures);
    else if (!groups) throwFirst(named.failures, (entry) => isCalled(project, entry));
    return (groups && project) || null;
  }

  async locate({ path, id }: ProjectHint): Promise<Project | 'not_watched' | 'forbidden'> {
    const among = (projects: Project[]): Project | undefined => {
      const direct = projects.find(
        (project) => project.id === id || project.path.toLowerCase() === path?.toLowerCase(),
      );
      return direct && (id ?? direct.id) === direct.id ? direct : undefined;
    };
    const known = among([...this.#freshNamed().values()]);
    if (known) return known;
    const { projects: named, watched, failures } = await this.survey();
    const direct = among(named);
    if (direct) return direct;

    const groups = watched.flatMap((each) => (each.kind === 'group' ? [each.path] : []));
    const roots = [this.settings.project, ...this.settings.watch, ...groups].filter((root) => !/^\d+$/.test(root));
    const covered = (candidate: string): boolean =>
      roots.some((root) => `${candidate}/`.toLowerCase().startsWith(`${root}/`.toLowerCase()));
    const notWatched = (): 'not_watched' => {
      throwFirst(failures);
      return 'not_watched';
    };
    if (path === null || !covered(path)) return notWatched();

    const project = await this.#project(String(id ?? path));
    if (!project) return 'forbidden';
    // GitLab follows a project that has moved, perhaps out of the watched group.
    return covered(project.path) || named.some((each) => each.id === project.id) ? project : notWatched();
  }

  async #watch(entry: string): Promise<Watched> {
    const named = this.#freshNamed();
    const project = await this.#project(entry);
    if (project) {
      named.set(project.id, project);
      return { entry, kind: 'project', project };
    }
    const path = await this.remembered(`group ${entry}`, () => unlessDenied(this.gitlab.projects.groupPath(entry)));
    return path ? { entry, kind: 'group', path } : { entry, kind: 'missing' };
  }

  #inGroup(path: string): Promise<Project[]> {
    return this.remembered(`projects in ${path}`, async () => {
      const projects: Project[] = [];
      for await (const project of this.gitlab.projects.inGroup(path)) projects.push(project);
      return projects;
    });
  }

  #freshNamed(): Map<number, Project> {
    this.#forgetStale();
    return this.#named;
  }

  #forgetStale(): void {
    if (Math.abs(this.now() - this.#lookupsFrom) < FRESH_FOR) return;
    this.#lookups = new Map();
    this.#named = new Map();
    this.#lookupsFrom = this.now();
  }

  #project(pathOrId: string): Promise<Project | null> {
    return this.remembered(`project ${pathOrId.toLowerCase()}`, () =>
      unlessDenied(this.gitlab.projects.show(pathOrId)),
    );
  }

  /** Shares one answer from GitLab among the tasks of the next minute. */
  remembered<Result>(key: string, lookUp: () => Promise<Result>): Promise<Result> {
    this.#forgetStale();
    const lookups = this.#lookups;
    const known = lookups.get(key) as Promise<Result> | undefined;
    if (known) return known;
    const lookup = lookUp();
    lookups.set(key, lookup);
    lookup.catch(() => lookups.delete(key));
    return lookup;
  }
}

function isCalled({ id, path }: Project, entry: string): boolean {
  return entry === String(id) || entry.toLowerCase() === path.toLowerCase();
}

function throwFirst(failures: Survey['failures'], matters: (entry: string) => boolean = () => true): void {
  for (const [entry, error] of failures) if (matters(entry)) throw error;
}
