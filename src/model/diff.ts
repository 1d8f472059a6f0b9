/** Why a file's hunks are not read. Before 18.4 GitLab sends a large diff `empty`, and does not say why. */
export const UNREAD = ['too_large', 'collapsed', 'generated', 'binary', 'empty'] as const;
export type Unread = (typeof UNREAD)[number];

/** One file of a change. */
export interface FileDiff {
  path: string;
  /** Differs from `path` for a file that was renamed. */
  oldPath: string;
  status: 'added' | 'modified' | 'renamed' | 'deleted';
  /** Unified hunks. They are not redacted, which would cost more than ranking them: redact whatever is quoted. */
  patch: string;
  unread: Unread | null;
}
