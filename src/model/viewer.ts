/** Somebody who has signed in with GitLab, and what GitLab lets them read. Where there is none, nothing is withheld. */
export interface Viewer {
  username: string;
  /** The projects whose job logs they may read. Nothing of any other project is shown. */
  projects: ViewedProject[];
  /** The address of the project that holds the incidents, if they may read its issues. */
  tracker: string | null;
  /** They may read everything in every watched project, and so also a text whose source is not known. */
  readsAll: boolean;
}

export interface ViewedProject {
  id: number;
  url: string;
  /** They may also read its code and its merge requests. */
  code: boolean;
  issues: boolean;
}

export function mayReadLogs(viewer: Viewer | undefined, projectId: number): boolean {
  return !viewer || viewer.projects.some(({ id }) => id === projectId);
}

/** The ids of the projects whose code, and so whose CODEOWNERS, they may read. */
export function projectsWithCode({ projects }: Viewer): number[] {
  return projects.flatMap(({ id, code }) => (code ? id : []));
}

/** By the address of a commit or a merge request (`code`), or of an issue. */
export function mayOpen(viewer: Viewer | undefined, feature: 'code' | 'issues', address: string): boolean {
  if (!viewer) return true;
  const isIn = (url: string | null): boolean =>
    url !== null && address.toLowerCase().startsWith(`${url.toLowerCase()}/`);
  if (feature === 'issues' && isIn(viewer.tracker)) return true;
  return viewer.readsAll || viewer.projects.some((project) => project[feature] && isIn(project.url));
}
