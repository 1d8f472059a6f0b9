import { DateTime } from 'luxon';
import type { Context } from '../features/context.js';
import type { FollowUpRecord, IncidentRecord } from '../history/incident-record.js';
import type { KnownProject } from '../history/queries/known-places.js';
import { NOBODY, OUTAGES } from '../history/teams.js';
import type { HistoryFilter } from '../history/types.js';
import type { Instant } from '../model/time.js';
import type { Viewer } from '../model/viewer.js';
import { referenceOf } from '../reports/follow-ups.js';
import type { PageName } from './page-names.js';
import type { Query, Selection } from './selection.js';

const TITLE_LENGTH = 200;

/** The dashboard reads the database alone, so it works while GitLab is down. */
export interface DashboardSources extends Context {
  /** Absent with the password, which shows everything. */
  viewer?: Viewer | undefined;
}

export interface PageRequest extends DashboardSources {
  selection: Selection;
  /** The selected period and place. */
  filter: HistoryFilter;
  /** Those that the viewer may see. */
  projects: KnownProject[];
  teams: string[];
  /** This page's address, with everything kept that is not changed. */
  here(changes: Query): string;
}

/** Returns the values for the template of the same name. A `subject` goes into the browser's title. */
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

export function followUpLink(followUp: FollowUpRecord): object {
  const { title, url, state, owner, audience } = followUp;
  if (audience === 'nobody') return { confidential: true, state };
  return { reference: referenceOf(followUp), title, url: webLink(url), state, owner };
}

/** For the template `merge-request`: its page in GitLab, and the search for its failures. */
export function mergeRequestLink({ projects, selection }: PageRequest, projectId: number, iid: number): object {
  const project = projects.find(({ id }) => id === projectId);
  const reference = `${project?.path ?? ''}!${iid}`;
  const url = project?.url ? webLink(`${project.url}/-/merge_requests/${iid}`) : null;
  return { reference, url, failures: selection.link('clusters', { q: reference }) };
}

/** Names the row of the projects' table that a list is narrowed to. */
export function shareWords(share: string): string {
  if (share === OUTAGES) return 'among the outages';
  return share === NOBODY ? 'of no known project' : `of ${share} without its outages`;
}

/** Long names of tests and errors often differ only at their ends. */
export function withBothEnds(text: string): string {
  const characters = [...text];
  if (characters.length <= TITLE_LENGTH) return text;
  return `${characters.slice(0, TITLE_LENGTH / 2).join('')}…${characters.slice(-TITLE_LENGTH / 2).join('')}`;
}

/** Parts the words of a thread or a summary, whose only Markdown is code between backticks. */
export function wordsOf(markdown: string): { text: string; isCode: boolean }[] {
  return markdown
    .split(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/)
    .flatMap((text, index) =>
      index % 3 === 1 ? [] : { text: index % 3 === 2 ? text.trim() : text, isCode: index % 3 === 2 },
    );
}

/** The views of one page, chosen by `kind`. The first is the default. */
export function tabsOf<Id extends string>(
  { selection, here }: PageRequest,
  names: Record<Id, string>,
  anchor = '',
): { kind: Id; tabs: object[] } {
  const ids = Object.keys(names) as [Id, ...Id[]];
  const kind = ids.find((id) => id === selection.query.kind) ?? ids[0];
  const fresh = { sort: undefined, order: undefined, page: undefined };
  return {
    kind,
    tabs: ids.map((id) => ({ name: names[id], href: here({ ...fresh, kind: id }) + anchor, current: id === kind })),
  };
}
