import type { Issue, LabelEvent, User } from '../../model/incident.js';
import { causeOfLabel, type LabelScheme, type RootCause } from '../../model/root-cause.js';

export interface ChosenCause {
  cause: RootCause;
  /** As it stands on the incident, which may be an alias. */
  label: string;
  by: User | null;
}

/** Scoped labels exclude each other only on paid tiers, so of several the newest counts. */
export function chosenCause(issue: Issue, events: LabelEvent[], scheme: LabelScheme): ChosenCause | null {
  const additions = events.filter((event) => event.added).sort((a, b) => a.at - b.at);
  const candidates = issue.labels.flatMap((label) => {
    const cause = causeOfLabel(scheme, label);
    const position = additions.findLastIndex((event) => event.label === label);
    return cause ? [{ position, chosen: { cause, label, by: additions[position]?.by ?? null } }] : [];
  });
  return candidates.sort((a, b) => b.position - a.position)[0]?.chosen ?? null;
}
