export type Check =
  | { status: 'ok'; subject: string; finding: string }
  | { status: 'warning' | 'failed'; subject: string; finding: string; fix: string };

export function ok(subject: string, finding: string): Check {
  return { status: 'ok', subject, finding };
}

export function warning(subject: string, finding: string, fix: string): Check {
  return { status: 'warning', subject, finding, fix };
}

export function failed(subject: string, finding: string, fix: string): Check {
  return { status: 'failed', subject, finding, fix };
}
