import { ROLES } from '../../gitlab/administration.js';
import type { Clock } from '../../model/time.js';
import type { SimPipeline, SimProject, SimUser } from './records.js';

/** Everything that the simulated instance holds. */
export class World {
  readonly users: SimUser[] = [];
  readonly projects: SimProject[] = [];
  readonly pipelines: SimPipeline[] = [];
  /** Set once the server listens. */
  url = '';
  #lastId = 100;

  constructor(readonly now: Clock) {}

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
