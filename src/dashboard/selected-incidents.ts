import type { IncidentBreak, IncidentRecord } from '../history/incident-record.js';
import type { Period } from '../model/time.js';
import { openedIn } from '../reports/incident-figures.js';
import { countedWith } from '../reports/outages.js';
import type { PageRequest } from './page.js';

export interface SelectedIncidents {
  /** An outage is among them once. */
  counted: IncidentRecord[];
  /** With the further incidents of each outage. */
  all: IncidentRecord[];
  /** For each of those, the one that it is counted with. */
  countedWith: Map<number, number>;
  /** Those that may belong to the selected project and branch, but are not known to. */
  unplaced: IncidentRecord[];
}

/** The incidents opened in the period that have any failure in the selected project and branch. */
export async function selectedIncidents({ store, selection }: PageRequest, period: Period): Promise<SelectedIncidents> {
  const { projectIds, branch } = selection.place;
  const opened = openedIn(period, await store.incidents.openedIn({ since: period.start, until: period.end }));
  const placed = projectIds || branch ? await store.incidentBreaks.incidentsAt(period, selection.place) : null;
  const inProject = (id: number | null): boolean => !projectIds || projectIds.some((each) => each === id);
  const onBranch = (name: string | null): boolean => !branch || name === branch;
  const isSelected = (each: IncidentRecord): boolean =>
    placed?.has(each.iid) || (inProject(each.brokenProjectId) && onBranch(each.branch));
  const mayBe = (each: IncidentRecord): boolean =>
    (each.brokenProjectId === null || inProject(each.brokenProjectId)) &&
    (each.branch === null || onBranch(each.branch));

  const all = opened.filter(isSelected);
  const others = countedWith(all, await store.incidentBreaks.outageClues(period));
  return {
    counted: all.filter(({ iid }) => !others.has(iid)),
    all,
    countedWith: others,
    unplaced: opened.filter((each) => !isSelected(each) && mayBe(each)),
  };
}

/** For the template `unplaced`. */
export function unplacedNote({ selection }: PageRequest, unplaced: IncidentRecord[]): object {
  return { count: unplaced.length, href: selection.link('incidents', { project: undefined, branch: undefined }) };
}

export async function breaksIn(
  { store, selection }: PageRequest,
  incidents: IncidentRecord[],
): Promise<IncidentBreak[]> {
  const iids = new Set(incidents.map(({ iid }) => iid));
  return (await store.incidentBreaks.openedIn(selection.period)).filter(({ iid }) => iids.has(iid));
}
