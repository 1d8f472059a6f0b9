import { DateTime } from 'luxon';
import type { IncidentRecord } from '../history/incident-record.js';
import type { Sources } from '../history/sources.js';
import type { HistoryFilter } from '../history/types.js';
import type { LabelScheme } from '../model/root-cause.js';
import type { Instant } from '../model/time.js';
import type { PageName } from './page-names.js';
import type { Query, Selection } from './selection.js';

const TITLE_LENGTH = 200;

/** The dashboard reads the database alone, so it works while GitLab is down. */
export type DashboardSources = Pick<Sources, 'store' | 'config' | 'now'> & { scheme: LabelScheme };

export interface PageRequest extends DashboardSources {
  selection: Selection;
  /** The selected period and place. */
  filter: HistoryFilter;
  projects: { id: number; path: string; url?: string }[];
  /** This page's address, with everything kept that is not changed. */
  here(changes: Query): string;
}

/** Returns the values for the template of the same name. */
export type Page = (request: PageRequest) => Promise<{ heading: string } & Record<string, unknown>>;

/** The message is for the reader, who is offered the page `instead` or else the same one without what was wrong. */
export class WrongAddress extends Error {
  constructor(
    readonly status: 400 | 404,
    message: string,
    readonly instead?: PageName,
  ) {
    super(message);
  }
}

export function localTime({ config }: DashboardSources, instant: Instant): string {
  return DateTime.fromMillis(instant, { zone: config.timezone }).toFormat('yyyy-MM-dd HH:mm');
}

/** Addresses come from GitLab and from people, and only web addresses are made links. */
export function webLink(address: string | null): string | null {
  return address && /^https?:\/\//i.test(address) ? address : null;
}

export function incidentLink({ iid, title, url }: IncidentRecord): { iid: number; title: string; url: string | null } {
  return { iid, title: title.replaceAll('`', ''), url: webLink(url) };
}

/** Long names of tests and errors often differ only at their ends. */
export function withBothEnds(text: string): string {
  const characters = [...text];
  if (characters.length <= TITLE_LENGTH) return text;
  return `${characters.slice(0, TITLE_LENGTH / 2).join('')}…${characters.slice(-TITLE_LENGTH / 2).join('')}`;
}

/** The views of one page, chosen by `kind`. The first is the default. */
export function tabsOf<Id extends string>(
  { selection, here }: PageRequest,
  names: Record<Id, string>,
): { kind: Id; tabs: object[] } {
  const ids = Object.keys(names) as [Id, ...Id[]];
  const kind = ids.find((id) => id === selection.query.kind) ?? ids[0];
  const fresh = { sort: undefined, order: undefined, page: undefined };
  return {
    kind,
    tabs: ids.map((id) => ({ name: names[id], href: here({ ...fresh, kind: id }), current: id === kind })),
  };
}
