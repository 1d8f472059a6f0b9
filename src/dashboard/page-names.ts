/** All at one depth, so that relative links work from each of them. */
export const PAGE_NAMES = [
  'overview',
  'breaks',
  'break',
  'red',
  'incidents',
  'follow-ups',
  'teams',
  'clusters',
  'cluster',
  'flaky',
  'quarantine',
] as const;
export type PageName = (typeof PAGE_NAMES)[number];

export function pathOf(name: PageName): string {
  return name === 'overview' ? '' : name;
}
