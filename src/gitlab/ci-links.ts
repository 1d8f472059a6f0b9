import type { CiLink } from '../model/pipeline.js';

// Without `/-/`, the last `/jobs/N` wins, since a subgroup may be called jobs.
const MODERN_PATH = /^\/(.+?)\/-\/(pipelines|jobs|builds)\/(\d{1,15})(?![\da-z])/i;
const LEGACY_PATH = /^\/(?!.*\/-\/)(.+)\/(pipelines|jobs|builds)\/(\d{1,15})(?![\da-z])/i;
const CHANGE_PATH =
  /^\/(?<path>.+?)(?:\/-)?\/(?:commit\/(?<sha>[\da-f]{7,64})|merge_requests\/(?<iid>\d{1,15}))(?![\da-z])/i;
const CHANGE_REFERENCE =
  /(?<![\w./+!-])(?<path>[\w.+-]{1,255}(?:\/[\w.+-]{1,255}){1,20})?(?:!(?<iid>\d{1,15})|(?<=\w)@(?<sha>[\da-f]{7,64}))\b/g;
const ISSUE_PATH = /^(.+?)(?:\/-)?\/(?:issues(?:\/incident)?|work_items)\/(\d{1,15})\/?$/;
const PROJECT_PATH = /^(?!api\/)\w[\w.+-]*(?:\/\w[\w.+-]*|\/\.\w[\w.+-]*)+$/;
const PATH = String.raw`(/[\w./+-]{1,1000})`;

/**
 * The pipelines and jobs that a text links to, in order and each once.
 * `bases` are the addresses of the one GitLab that may be read; links to any other are ignored.
 */
export function findCiLinks(text: string, bases: readonly string[]): CiLink[] {
  const links = pathsIn(text, bases).flatMap((path) => parsePath(path) ?? []);
  return [
    ...new Map(links.map((link) => [`${link.kind} ${link.projectPath.toLowerCase()} ${link.id}`, link])).values(),
  ];
}

/** A commit or a merge request that some text points at. Without a path, it is in the text's own project. */
export type ChangeLink = { projectPath: string | null } & ({ sha: string } | { iid: number });

/** By address, or by a reference such as `acme/app!12`, `!12` or `acme/app@1a2b3c4d`. */
export function findChangeLinks(text: string, bases: readonly string[]): ChangeLink[] {
  const matches = [...pathsIn(text, bases).map((path) => CHANGE_PATH.exec(path)), ...text.matchAll(CHANGE_REFERENCE)];
  return matches.flatMap((match): ChangeLink[] => {
    if (!match?.groups) return [];
    const { path = null, sha, iid } = match.groups;
    if (path !== null && !PROJECT_PATH.test(path)) return [];
    return [sha ? { projectPath: path, sha } : { projectPath: path, iid: Number(iid) }];
  });
}

function pathsIn(text: string, bases: readonly string[]): string[] {
  const starts = bases.flatMap((base) => {
    const { host, pathname } = new URL(base);
    const subPath = literal(pathname.replace(/\/$/, ''));
    const absolute = String.raw`(?<![a-z\d.@/-])(?:https?://)?${literal(host)}(?::443|:80)?${subPath}`;
    const relativeMarkdownLink = String.raw`\]\(<?${subPath}`;
    return [absolute, relativeMarkdownLink];
  });
  const unescaped = text.replace(/\\([_.+:/-])/g, '$1');
  const matches = unescaped.matchAll(new RegExp(`(?:${starts.join('|')})${PATH}`, 'gi'));
  return [...matches].map(([, path]) => path ?? '');
}

/** The issue at an address on the one GitLab, or on any if no bases are given. */
export function findIssueLink(address: string, bases?: readonly string[]): { projectPath: string; iid: number } | null {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  const base = (bases ?? [url.origin])
    .map((each) => new URL(`${each}/`))
    .find(({ host, pathname }) => host === url.host && url.pathname.startsWith(pathname));
  const [, projectPath, iid] = (base && ISSUE_PATH.exec(url.pathname.slice(base.pathname.length))) ?? [];
  return projectPath && PROJECT_PATH.test(projectPath) ? { projectPath, iid: Number(iid) } : null;
}

/** The project of a git remote, if that is on this GitLab. SSH has a port of its own, and no sub-path. */
export function projectOfRemote(remote: string, base: string): string | null {
  const address = remote.includes('://') ? remote : remote.replace(/^([^/:]+):\/?/, 'ssh://$1/');
  if (!URL.canParse(address)) return null;
  const [url, gitlab] = [new URL(address), new URL(`${base}/`)];
  const isWeb = /^https?:$/.test(url.protocol);
  const root = isWeb ? gitlab.pathname : '/';
  if (url.hostname.toLowerCase() !== gitlab.hostname || (isWeb && url.port !== gitlab.port)) return null;
  const path = url.pathname.slice(root.length).replace(/(?:\.git)?\/*$/, '');
  return url.pathname.startsWith(root) && PROJECT_PATH.test(path) ? path : null;
}

function parsePath(path: string): CiLink | null {
  const [, projectPath, kind, id] = MODERN_PATH.exec(path) ?? LEGACY_PATH.exec(path) ?? [];
  if (!projectPath || !PROJECT_PATH.test(projectPath)) return null;
  return { kind: kind?.toLowerCase() === 'pipelines' ? 'pipeline' : 'job', projectPath, id: Number(id) };
}

function literal(text: string): string {
  return text.replace(/[^\w/]/g, '\\$&');
}
