import { HOUR, type Instant } from '../model/time.js';

/** The end of what still fails. */
export const NO_END = Number.MAX_SAFE_INTEGER;

/** From when a job failed on a default branch until that job passed there. */
export interface RedSpan {
  projectId: number;
  pipelineId: number;
  branch: string;
  from: Instant;
  /** `NO_END` while it fails. */
  until: Instant;
}

/** `goesOn` where it is cut off at the end of the period. */
export type RedStretch = RedSpan & { goesOn: boolean };

/** The stretches within the period in which a branch was red without a break, each named after the pipeline that began it. */
export function redStretches(spans: RedSpan[], start: Instant, end: Instant): RedStretch[] {
  const stretches: RedStretch[] = [];
  const latest = new Map<number, RedStretch>();
  const within = spans
    .filter(({ from, until }) => from <= end && until > Math.max(from, start) && start <= end)
    .map((span) => ({ ...span, until: Math.min(span.until, end), goesOn: span.until > end }));
  for (const span of within.sort((a, b) => a.from - b.from)) {
    const open = latest.get(span.projectId);
    if (open && span.from <= open.until) {
      open.until = Math.max(open.until, span.until);
      open.goesOn ||= span.goesOn;
    } else {
      const stretch = { ...span, from: Math.max(span.from, start) };
      latest.set(span.projectId, stretch);
      stretches.push(stretch);
    }
  }
  return stretches;
}

/** The hours within the period in which these breaks kept their branches red. */
export function redHoursOf(
  breaks: (Omit<RedSpan, 'from' | 'until'> & { since: Instant; endsAt: Instant })[],
  start: Instant,
  end: Instant,
): number {
  const spans = breaks.map((each) => ({ ...each, from: each.since, until: each.endsAt }));
  return redHours(redStretches(spans, start, end), start, end);
}

/** The hours of these stretches that lie within the period, added up over the projects. */
export function redHours(stretches: RedStretch[], start: Instant, end: Instant): number {
  return (
    stretches.reduce((total, { from, until }) => total + Math.max(0, Math.min(until, end) - Math.max(from, start)), 0) /
    HOUR
  );
}
