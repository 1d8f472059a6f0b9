import type { FollowUpRecord, IncidentRecord } from '../history/incident-record.js';
import { groupedBy } from '../model/grouped.js';
import { type LabelScheme, UNKNOWN_CAUSE } from '../model/root-cause.js';

/** One that will come back unless something changes. Nobody can prevent what is unknown. */
export function isLasting(scheme: LabelScheme, cause: string | null): boolean {
  return cause !== null && cause !== UNKNOWN_CAUSE && !scheme.causes.find(({ id }) => id === cause)?.transient;
}

export function withoutFollowUp(
  incidents: readonly IncidentRecord[],
  followUps: readonly FollowUpRecord[],
  scheme: LabelScheme,
): IncidentRecord[] {
  const followedUp = new Set(followUps.map(({ incidentIid }) => incidentIid));
  return incidents.filter(({ iid, cause }) => isLasting(scheme, cause) && !followedUp.has(iid));
}

export function isOpen({ state }: FollowUpRecord): boolean {
  return state === 'open' || state === 'unknown';
}

/** Each once, with all the incidents that link to it, the longest linked first. */
export function distinctFollowUps(
  followUps: readonly FollowUpRecord[],
): (FollowUpRecord & { incidentIids: number[] })[] {
  const oldestFirst = followUps.toSorted((a, b) => a.linkedAt - b.linkedAt || a.url.localeCompare(b.url));
  return [...groupedBy(oldestFirst, ({ url, audience }) => `${audience} ${url}`).values()].map((links) => ({
    ...links[0],
    incidentIids: links.map(({ incidentIid }) => incidentIid),
  }));
}

/** Such as `acme/app#12` or `acme/app!12`. */
export function referenceOf({ projectPath, kind, iid }: FollowUpRecord): string {
  return `${projectPath}${kind === 'issue' ? '#' : '!'}${iid}`;
}
