import type { Redacted } from '../model/redacted.js';

/** A failed call. It holds no request or response object, since those carry the token. */
export class GitLabError extends Error {
  override name = 'GitLabError';

  constructor(
    message: string,
    /** Null when no usable answer came. */
    readonly status: number | null,
    /** GitLab's own words, and its `error_code` if it sent one. */
    readonly explanation?: { text: Redacted; code: string | null },
  ) {
    super(message);
  }
}

/** The project that holds the incidents is not there, so no task can succeed. */
export class MissingHomeError extends GitLabError {
  constructor(entry: string) {
    super(`RCA_PROJECT: GitLab has no project ${entry} that GITLAB_TOKEN can see.`, 404);
  }
}

/** The thing is not there, or not there for this token: GitLab answers 404 for both. */
export function isDenied(error: unknown): boolean {
  return error instanceof GitLabError && (error.status === 403 || error.status === 404);
}

/** GitLab, or the way to it, failed. Asking again later may work. */
export function isUnavailable(error: unknown): boolean {
  return error instanceof GitLabError && (error.status === null || error.status === 429 || error.status >= 500);
}

export async function unlessDenied<Result>(call: Promise<Result>): Promise<Result | null> {
  try {
    return await call;
  } catch (error) {
    if (isDenied(error)) return null;
    throw error;
  }
}

/** GitLab said no, and would say so again. */
export function isRefusal(error: unknown): error is GitLabError {
  return error instanceof GitLabError && !isUnavailable(error) && error.status !== 401 && error.status !== 408;
}

export function passOverRefusal(error: unknown): void {
  if (!isRefusal(error)) throw error;
}
