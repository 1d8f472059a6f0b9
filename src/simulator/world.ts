import { ROLES } from '../gitlab/administration.js';
import type { Clock } from '../model/time.js';
import type { SimPipeline, SimProject, SimUser } from './records.js';

export interface Edition {
  /** Such as `17.2`. */
  version: string;
  tier: 'free' | 'premium';
}

export const NEWEST: Edition = { version: '19.4', tier: 'premium' };

/** A role's access level, where 0 is nobody, or on Premium one user. */
export type Grant = number | SimUser;

export interface Protection {
  project: SimProject;
  kind: 'branch' | 'environment';
  /** A branch's may hold `*`. */
  name: string;
  /** Who may merge, or deploy. */
  allowed: Grant[];
}

/** Everything that the simulated instance holds. */
export class World {
  readonly users: SimUser[] = [];
  readonly projects: SimProject[] = [];
  readonly pipelines: SimPipeline[] = [];
  readonly protections: Protection[] = [];
  /** Set once the server listens. */
  url = '';
  #lastId = 100;

  constructor(
    readonly now: Clock,
    readonly edition: Edition = NEWEST,
  ) {}

  /** Whether it has what came with this version. */
  isAtLeast(version: string): boolean {
    return this.edition.version.localeCompare(version, 'en', { numeric: true }) >= 0;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  roleOf(user: SimUser, project: SimProject): number {
    return project.roles.get(user.id) ?? ROLES.maintainer;
  }

  canSee(user: SimUser, project: SimProject): boolean {
    return project.visibility !== 'private' || this.roleOf(user, project) > 0;
  }
}
