import type { Issue, User } from '../model/incident.js';

export function peopleAmong(users: (User | null)[]): string[] {
  return [...new Set(users.flatMap((user) => (user && !user.bot ? [user.username] : [])))];
}

/** The assignees, else the triagers, else the author. */
export function whoToRemind(issue: Issue, triagers: string[]): string[] {
  return [peopleAmong(issue.assignees), triagers, peopleAmong([issue.author])].find((names) => names.length > 0) ?? [];
}
