import type { PlacedBreak } from '../history/break-record.js';
import { filterFor } from '../history/history-figures.js';
import type { IncidentBreak, IncidentRecord, ToldPlace } from '../history/incident-record.js';
import { NO_END, type RedSpan } from '../history/red-hours.js';
import { teamFinder } from '../history/teams.js';
import { groupedBy } from '../model/grouped.js';
import { DAY, type Period } from '../model/time.js';
import {
  type BreakPlace,
  type CountedBreak,
  countedBreaks,
  type Owners,
  ownersAmong,
  placeOfRecord,
} from '../reports/break-figures.js';
import { openedIn } from '../reports/incident-figures.js';
import { countedWith } from '../reports/outages.js';
import type { PageRequest } from './page.js';

export interface SelectedIncidents {
  /** An outage is among them once. */
  counted: IncidentRecord[];
  /** The further incidents of each outage, by the one that is counted, which may be of another period. */
  further: Map<number, IncidentRecord[]>;
  /** Those that may belong to the selected project and branch, but are not known to. */
  unplaced: IncidentRecord[];
}

/** An outage at a period's edge must be the same outage from whichever period it is seen. */
function widened({ start, end }: Period): Period {
  return { start: start - DAY, end: end + DAY };
}

function spanOf(instants: number[]): Period {
  return {
    start: instants.reduce((a, b) => Math.min(a, b), NO_END),
    end: instants.reduce((a, b) => Math.max(a, b), 0),
  };
}

function isAtPlace({ selection }: PageRequest, projectId: number | null, branch: string | null): boolean {
  const { place, query } = selection;
  // The store has left out what the viewer may not read.
  return (
    (!query.project || !place.projectIds || place.projectIds.some((id) => id === projectId)) &&
    (place.branch ?? branch) === branch
  );
}

export function atPlace<Told extends ToldPlace>(request: PageRequest, told: Told[]): Told[] {
  return told.filter(({ brokenProjectId, branch }) => isAtPlace(request, brokenProjectId, branch));
}

/**
 * The incidents and breaks of one period that the filters let through. A figure and the list that it links to both come
 * from here, which is why they agree. Each thing is read once, and only if it is needed.
 */
export class Selected {
  #opened?: Promise<IncidentRecord[]>;
  #told?: Promise<ToldPlace[]>;
  #clues?: Promise<IncidentBreak[]>;
  #owners?: Promise<Record<'team' | 'project', Owners>>;

  constructor(
    private readonly request: PageRequest,
    private readonly period: Period = request.selection.period,
  ) {}

  /** Where the breaks are that the incidents' threads tell of, in the selected project and branch. */
  told(): Promise<ToldPlace[]> {
    this.#told ??= this.request.store.incidentBreaks
      .placesIn(widened(this.period))
      .then((told) => atPlace(this.request, told));
    return this.#told;
  }

  owners(): Promise<Record<'team' | 'project', Owners>> {
    const { store, selection, config } = this.request;
    this.#owners ??= (async () => {
      const around = widened(this.period);
      // An outage is one because of the other projects, which a filter leaves out.
      const recorded = await store.breaks.during(filterFor(around, selection.readable), { onlyTransient: true });
      const told = (await this.#outageClues()).filter(({ transientCause }) => transientCause);
      const transient = countedBreaks({ start: 0, end: around.end }, recorded, told);
      return {
        team: ownersAmong(transient, teamFinder(config.teams)),
        project: ownersAmong(transient, ({ projectPath }) => projectPath),
      };
    })();
    return this.#owners;
  }

  /** Keeps what is of the selected team, and of the selected row of the projects' table. */
  async owned<Item>(items: Item[], placesOf: () => Promise<(item: Item) => BreakPlace[] | undefined>): Promise<Item[]> {
    const { team, share } = this.request.selection.query;
    if (items.length === 0 || !(team || share)) return items;
    const [owners, places] = [await this.owners(), await placesOf()];
    return items.filter(
      (item) =>
        (!team || owners.team(places(item)).includes(team)) && (!share || owners.project(places(item)).includes(share)),
    );
  }

  /** Those opened in the period, or in this part of it, that have any failure in the selected place. */
  async incidents(period = this.period): Promise<SelectedIncidents> {
    const { projectIds, branch } = this.request.selection.place;
    const opened = openedIn(widened(period), await this.#openedAround());
    const placed = new Set(projectIds || branch ? (await this.told()).map(({ iid }) => iid) : []);
    const isSelected = (each: IncidentRecord): boolean =>
      placed.has(each.iid) || isAtPlace(this.request, each.brokenProjectId, each.branch);
    const mayBe = (each: IncidentRecord): boolean =>
      isAtPlace(this.request, each.brokenProjectId ?? projectIds?.[0] ?? null, each.branch ?? branch ?? null);

    const outageOf = countedWith(opened.filter(isSelected), await this.#outageClues());
    const owned = await this.owned(openedIn(period, opened), async () => {
      const toldIn = groupedBy(await this.told(), ({ iid }) => iid);
      return ({ iid }) => toldIn.get(iid);
    });
    const all = owned.filter(isSelected);
    return {
      counted: all.filter(({ iid }) => !outageOf.has(iid)),
      further: groupedBy(all, ({ iid }) => outageOf.get(iid) ?? null),
      unplaced: owned.filter((each) => !isSelected(each) && mayBe(each)),
    };
  }

  /** Those that began in the period, as the summary counts them. */
  async begunBreaks(): Promise<CountedBreak[]> {
    const { store, selection } = this.request;
    const iids = new Set(openedIn(this.period, await this.#openedAround()).map(({ iid }) => iid));
    const told = atPlace(this.request, await store.incidentBreaks.openedIn(this.period)).filter(({ iid }) =>
      iids.has(iid),
    );
    const recorded = await store.breaks.during(filterFor(this.period, selection.place));
    return this.owned(countedBreaks(this.period, recorded, told), async () => (each) => each.places);
  }

  /** Those of the selected team. */
  ofTeam<Break extends PlacedBreak>(records: Break[]): Promise<Break[]> {
    const { request } = this;
    return this.owned(records, async () => {
      const read = groupedBy((await this.#told) ?? [], ({ breakId }) => breakId);
      const unread = records.flatMap(({ breakId }) => (read.has(breakId) ? [] : breakId));
      const told = atPlace(request, await request.store.incidentBreaks.placesOf('breakId', unread));
      const toldOf = groupedBy(told, ({ breakId }) => breakId);
      return (record) => read.get(record.breakId) ?? toldOf.get(record.breakId) ?? [placeOfRecord(record)];
    });
  }

  /** For a team, the times in which a default branch had one of its breaks. */
  async redSpans(): Promise<RedSpan[]> {
    const { store, selection } = this.request;
    const filter = filterFor(this.period, selection.place);
    if (!filter.team) return store.breaks.redSpans(filter);
    const records = await this.ofTeam(await store.breaks.causingRed(filter));
    return records.map(({ projectId, pipelineId, branch, since: from, endsAt: until }) => ({
      projectId,
      pipelineId,
      branch,
      from,
      until,
    }));
  }

  #openedAround(): Promise<IncidentRecord[]> {
    const { start, end } = widened(this.period);
    this.#opened ??= this.request.store.incidents.openedIn({ since: start, until: end });
    return this.#opened;
  }

  #outageClues(): Promise<IncidentBreak[]> {
    this.#clues ??= this.request.store.incidentBreaks.outageClues(widened(this.period));
    return this.#clues;
  }
}

/** Of breaks of any time, those of the selected team. */
export function breaksOfTeam<Break extends PlacedBreak>(request: PageRequest, records: Break[]): Promise<Break[]> {
  return new Selected(request, spanOf(records.map(({ since }) => since))).ofTeam(records);
}

/** Of incidents of any time, the numbers of those that the filters let through. */
export async function selectedAmong(request: PageRequest, iids: number[]): Promise<Set<number>> {
  const { store, selection } = request;
  const { projectIds, branch, team } = selection.place;
  if (!(projectIds || branch || team)) return new Set(iids);
  const toldIn = groupedBy(atPlace(request, await store.incidentBreaks.placesOf('iid', iids)), ({ iid }) => iid);
  const placed = (await store.incidents.numbered(iids)).filter(
    (each) => toldIn.has(each.iid) || isAtPlace(request, each.brokenProjectId, each.branch),
  );
  const span = spanOf(placed.map(({ createdAt }) => createdAt));
  const owned = await new Selected(request, span).owned(placed, async () => (each) => toldIn.get(each.iid));
  return new Set(owned.map(({ iid }) => iid));
}

/** For the template `unplaced`. */
export function unplacedNote({ selection }: PageRequest, unplaced: IncidentRecord[]): object {
  return { count: unplaced.length, href: selection.link('incidents', { project: undefined, branch: undefined }) };
}
