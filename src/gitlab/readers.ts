import { type Audience, admitsOutsidersOf, type Feature, type Obstacle, type Person } from '../model/audience.js';
import { type Account, type Issue, isAmong } from '../model/incident.js';
import type { Project } from '../model/pipeline.js';
import { ROLES } from './administration.js';
import { GitLabError, isUnavailable, unlessDenied } from './errors.js';
import type { GitLab } from './gitlab.js';
import type { Member } from './members.js';
import type { Scope } from './scope.js';

export interface ReaderSources {
  gitlab: GitLab;
  scope: Scope;
  config: { quoteLessVisibleLogs: boolean; otherBots: Account[] };
  /** The dashboard shows a project's history to whoever may read its logs. */
  hasSignIn?: boolean;
}

/** A place where the bot writes. */
interface Destination {
  sources: ReaderSources;
  project: Project;
  /** Who reads the project's issues, or its merge requests. */
  widest: Audience;
  /** Who of them reads this one. */
  audience: Audience;
  /** Those who read it whatever their role: a confidential issue's author and assignees. */
  involved: Person[];
}

const PLANNERS_AND_ABOVE: Audience = { outsiders: 'none', role: ROLES.planner };

/** Everybody who can read one text of the bot's, and so what that text may hold. See docs/visibility.md. */
export class Readers {
  private constructor(private readonly destination: Destination | null) {}

  /** Whoever holds the token, who sees all that it does. */
  static readonly TOKEN_HOLDER = new Readers(null);

  static ofIssue(
    sources: ReaderSources,
    project: Project,
    issue?: { confidential: boolean; author?: Person | null; assignees: Person[] },
  ): Readers {
    const widest = project.audiences.issues;
    if (!issue?.confidential) return new Readers({ sources, project, widest, audience: widest, involved: [] });
    const involved = [issue.author ?? [], issue.assignees].flat();
    return new Readers({ sources, project, widest, audience: PLANNERS_AND_ABOVE, involved });
  }

  static ofInternalNote(sources: ReaderSources, project: Project): Readers {
    return Readers.ofIssue(sources, project, { confidential: true, assignees: [] });
  }

  static ofMergeRequest(sources: ReaderSources, project: Project): Readers {
    const widest = project.audiences.mergeRequests;
    return new Readers({ sources, project, widest, audience: widest, involved: [] });
  }

  /** Those who see the project on the dashboard, once they have signed in. */
  static ofLogs(sources: ReaderSources, project: Project): Readers {
    const widest = project.audiences.logs;
    return new Readers({ sources, project, widest, audience: widest, involved: [] });
  }

  static ofCode(sources: ReaderSources, project: Project): Readers {
    const widest = project.audiences.code;
    return new Readers({ sources, project, widest, audience: widest, involved: [] });
  }

  /** A project that could not be looked up is given as the reason why, and counts as private. */
  async mayRead(source: Project | string | null, feature: Feature): Promise<boolean> {
    if (source === null || typeof source === 'string') return this.#needsNoCheck(feature);
    return (await this.obstacleTo(source, feature)) === null;
  }

  async mayName(issue: Pick<Issue, 'confidential'>, project: Project): Promise<boolean> {
    return !issue.confidential && (await this.mayRead(project, 'issues'));
  }

  /** The ids of those projects whose logs may be quoted. */
  async quotable(projects: Project[]): Promise<number[]> {
    const ids: number[] = [];
    for (const project of projects) if (await this.mayRead(project, 'logs')) ids.push(project.id);
    return ids;
  }

  async obstacleTo(source: Project, feature: Feature): Promise<Obstacle | null> {
    for await (const obstacle of this.obstaclesTo(source, feature)) return obstacle;
    return null;
  }

  /** One by one, since each may cost a call and the first is enough to withhold. */
  async *obstaclesTo(source: Project, feature: Feature): AsyncGenerator<Obstacle> {
    if (!this.destination || this.#needsNoCheck(feature)) return;
    const { project, audience, involved } = this.destination;
    const allowed = source.audiences[feature];
    if (!admitsOutsidersOf(allowed, audience)) return yield { kind: 'outsiders', outsiders: audience.outsiders };
    if (allowed.outsiders === 'everyone') return;
    if (source.id === project.id && allowed.role <= audience.role && involved.length === 0) return;
    try {
      yield* peopleInTheWay(this.destination, source, allowed);
    } catch (error) {
      if (!(error instanceof GitLabError) || error.status === 401) throw error;
      yield { kind: isUnavailable(error) ? 'members_unavailable' : 'members_refused', project: source.path };
    }
  }

  #needsNoCheck(feature: Feature): boolean {
    return !this.destination || (this.destination.sources.config.quoteLessVisibleLogs && feature !== 'issues');
  }
}

/** The history and the timeline are quoted in many places, so this is decided once, for the widest of them. */
export async function mayQuoteDebugLogs(sources: ReaderSources, project: Project): Promise<boolean> {
  return (
    (await Readers.ofIssue(sources, await sources.scope.home()).mayRead(project, 'debugLogs')) &&
    (await Readers.ofMergeRequest(sources, project).mayRead(project, 'debugLogs')) &&
    (!sources.hasSignIn || Readers.ofLogs(sources, project).mayRead(project, 'debugLogs'))
  );
}

/** GitLab posts an open note, without a word, for an author who may not write internal ones. */
export async function mayWriteInternalNotes(sources: ReaderSources, project: Project): Promise<boolean> {
  return (await botRoleIn(sources, project)) >= ROLES.planner;
}

/** 0 for somebody who is no member. */
export async function roleOf({ gitlab }: ReaderSources, projectId: number, user: { id: number }): Promise<number> {
  return (await unlessDenied(gitlab.administration.accessLevel(projectId, user.id))) ?? 0;
}

/** 0 if it is no member. The list is mostly at hand, but GitLab may refuse it. */
export async function botRoleIn(sources: ReaderSources, project: Project): Promise<number> {
  const { accounts, administration } = sources.gitlab;
  const [me, members] = await Promise.all([accounts.me(), membersOf(sources, project)]);
  const listed = members?.find(({ id }) => id === me.id)?.role;
  return listed ?? (await unlessDenied(administration.accessLevel(project.id, me.id))) ?? 0;
}

async function* peopleInTheWay(destination: Destination, source: Project, allowed: Audience): AsyncGenerator<Obstacle> {
  const { sources, project, widest, audience, involved } = destination;
  const [here, there] = await Promise.all([membersOf(sources, project), membersOf(sources, source)]);
  if (!here || !there) return yield { kind: 'members_refused', project: (here ? source : project).path };

  const [memberHere, memberThere] = [finder(here), finder(there.filter(({ awaiting }) => !awaiting))];
  const readers = new Set<Person>([
    ...here.filter(({ role }) => role >= audience.role),
    ...involved.flatMap((person) => memberHere(person) ?? (widest.outsiders === 'none' ? [] : person)),
  ]);
  // Between two internal projects, only an external user needs to be a member.
  const bothInternal = allowed.outsiders === 'signed-in' && widest.outsiders === 'signed-in';
  for (const person of readers) {
    const { username } = person;
    const roleThere = memberThere(person)?.role ?? 0;
    if (roleThere >= allowed.role) continue;
    if (bothInternal && !(await sources.gitlab.members.isExternal(username))) continue;
    if (await isAutomation(sources, person)) continue;
    yield { kind: 'person', username, roleHere: memberHere(person)?.role ?? 0, roleThere };
  }
}

function membersOf({ gitlab, scope }: ReaderSources, { id }: Project): Promise<Member[] | null> {
  return scope.remembered(`members of ${id}`, () => unlessDenied(gitlab.members.of(id)));
}

function finder(members: Member[]): (person: Person) => Member | undefined {
  const byId = new Map(members.map((member) => [member.id, member]));
  return ({ id, username }) =>
    id === null ? members.find((member) => isAmong([username], { ...member, bot: false })) : byId.get(id);
}

/** Tokens and service accounts are members too, but nobody reads through them. */
async function isAutomation({ gitlab, config }: ReaderSources, { id, username }: Person): Promise<boolean> {
  if (id === null) return false;
  const listed = isAmong([(await gitlab.accounts.me()).id, ...config.otherBots], { id, username, bot: false });
  return listed || gitlab.members.isBot(id);
}
