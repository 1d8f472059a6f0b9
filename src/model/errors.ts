/** Wrong usage or configuration. The message is for the user, and the exit code is 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A log that cannot be classified: binary, corrupt or too large. The message is for the user. */
export class UnreadableLogError extends Error {
  override name = 'UnreadableLogError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
