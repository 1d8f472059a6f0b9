export interface Thresholds {
  openAt: number;
  closeBelow: number;
}

export interface FiledIssue {
  open: boolean;
  /** The bot's last word on it was to close it. */
  closedByPolicy: boolean;
  jobsLost: number;
}

/** The gap between the thresholds keeps an issue from flapping, and whatever a person did to it stands. */
export function changeFor(
  { open, closedByPolicy, jobsLost }: FiledIssue,
  { openAt, closeBelow }: Thresholds,
): 'close' | 'reopen' | null {
  if (open && !closedByPolicy && jobsLost < closeBelow) return 'close';
  return !open && closedByPolicy && jobsLost >= openAt ? 'reopen' : null;
}
