/** What GitLab shows to different people in one project. `logs` covers the names of jobs, tests and branches too. */
export type Feature = 'issues' | 'mergeRequests' | 'code' | 'logs' | 'debugLogs';

/** Narrowest first. */
const OUTSIDERS = ['none', 'signed-in', 'everyone'] as const;
export type Outsiders = (typeof OUTSIDERS)[number];

/** Who may read something. */
export interface Audience {
  /** Which of the people who are no members. */
  outsiders: Outsiders;
  /** The lowest access level at which a member may. */
  role: number;
}

export function admitsOutsidersOf(source: Audience, destination: Audience): boolean {
  return OUTSIDERS.indexOf(source.outsiders) >= OUTSIDERS.indexOf(destination.outsiders);
}

/** The id is null for a name from the configuration or from CODEOWNERS. */
export interface Person {
  id: number | null;
  username: string;
}

/** Why a text may not be shown somewhere. */
export type Obstacle =
  | { kind: 'outsiders'; outsiders: Outsiders }
  /** Their access levels where the text would go, and where it comes from. 0 is no member. */
  | { kind: 'person'; username: string; roleHere: number; roleThere: number }
  /** GitLab refuses to list the project's members, or has failed to. */
  | { kind: 'members_refused' | 'members_unavailable'; project: string };
