import { DateTime } from 'luxon';
import type { Sources } from '../history/sources.js';
import type { HistoryFilter } from '../history/types.js';
import type { LabelScheme } from '../model/root-cause.js';
import type { Instant } from '../model/time.js';
import type { Query, Selection } from './selection.js';

export const PAGE_SIZE = 50;

/** The dashboard reads the database alone, so it works while GitLab is down. */
export type DashboardSources = Pick<Sources, 'store' | 'config' | 'now'> & { scheme: LabelScheme };

export interface PageRequest extends DashboardSources {
  selection: Selection;
  /** The selected period and place. */
  filter: HistoryFilter;
  projects: { id: number; path: string; url: string }[];
}

/** Returns the values for the template of the same name. */
export type Page = (request: PageRequest) => Promise<{ heading: string } & Record<string, unknown>>;

export function localTime({ config }: DashboardSources, instant: Instant): string {
  return DateTime.fromMillis(instant, { zone: config.timezone }).toFormat('yyyy-MM-dd HH:mm');
}

export function skipped({ query }: Selection): number {
  return ((query.page ?? 1) - 1) * PAGE_SIZE;
}

export function pager(selection: Selection, page: string, kept: Query, hasMore: boolean): object {
  const number = selection.query.page ?? 1;
  return {
    previous: number > 1 ? selection.link(page, { ...kept, page: number - 1 }) : null,
    next: hasMore ? selection.link(page, { ...kept, page: number + 1 }) : null,
  };
}

/** Addresses come from GitLab and from people, and only web addresses are made links. */
export function webLink(address: string | null): string | null {
  return address && /^https?:\/\//i.test(address) ? address : null;
}

export class NotFound extends Error {}
