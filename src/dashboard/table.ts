import type { PageRequest } from './page.js';

const PAGE_SIZE = 50;
/** The id of a page's table. Sorting and paging lead back to it, and not to the top. */
export const ROWS_ANCHOR = '#rows';

export interface Column<Id extends string = string> {
  name: string;
  /** Its name in the URL, if the table can be sorted by it. */
  sort?: Id;
  /** Numbers and times start with the largest, and texts with A. */
  type?: 'number' | 'time';
}

export interface RowColumn<Row> extends Column {
  /** Rows without a value come last in both directions. */
  by?: (row: Row) => number | string | null | undefined;
}

export interface Sorting<Id extends string = string> {
  sort: Id;
  ascending: boolean;
}

/** What the URL asks for. A column that this table lacks, as when a filter form carried it here, gives the usual order. */
export function sortingOf<Id extends string>(
  { selection }: PageRequest,
  columns: Column<Id>[],
  usual: Id,
): Sorting<Id> {
  const { sort, order } = selection.query;
  const column = columns.find((each) => sort && each.sort === sort) ?? columns.find((each) => each.sort === usual);
  return { sort: column?.sort ?? usual, ascending: order ? order === 'asc' : column !== undefined && !column.type };
}

/** How many rows come before the page. One beyond the last row is the last page. */
export function skippedOf({ selection }: PageRequest, total: number, size = PAGE_SIZE): number {
  return (Math.max(1, Math.min(selection.query.page ?? 1, Math.ceil(total / size))) - 1) * size;
}

/** For the templates `columns` and `pager`. */
export function tableView(
  request: PageRequest,
  columns: Column[],
  sorting: Sorting,
  total: number,
  size = PAGE_SIZE,
): object {
  const skipped = skippedOf(request, total, size);
  const [page, last] = [skipped / size + 1, Math.ceil(total / size)];
  const to = (number: number): string => request.here({ page: number > 1 ? number : undefined }) + ROWS_ANCHOR;
  return {
    columns: columns.map(({ name, sort, type }) => {
      const sorted = sort === sorting.sort;
      const order = (sorted ? !sorting.ascending : !type) ? 'asc' : 'desc';
      return {
        name,
        numeric: type === 'number',
        href: sort && request.here({ sort, order, page: undefined }) + ROWS_ANCHOR,
        sorted: sorted && (sorting.ascending ? 'ascending' : 'descending'),
      };
    }),
    pager: last > 1 && {
      ...{ from: skipped + 1, to: Math.min(total, skipped + size), total },
      first: page > 2 && to(1),
      previous: page > 1 && to(page - 1),
      next: page < last && to(page + 1),
      last: page < last - 1 && to(last),
    },
  };
}

/** Sorts and pages rows that are all at hand. Equal ones keep their order. */
export function tableOf<Row>(
  request: PageRequest,
  rows: readonly Row[],
  columns: RowColumn<Row>[],
  usual: string,
): { rows: Row[]; table: object } {
  const sorting = sortingOf(request, columns, usual);
  const by = columns.find(({ sort }) => sort === sorting.sort)?.by;
  const collator = new Intl.Collator('en');
  const sorted = rows
    .map((row) => ({ row, value: by?.(row) ?? null }))
    .sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const difference = typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b));
      return sorting.ascending ? difference : -difference;
    });
  const skipped = skippedOf(request, rows.length);
  return {
    rows: sorted.slice(skipped, skipped + PAGE_SIZE).map(({ row }) => row),
    table: tableView(request, columns, sorting, rows.length),
  };
}
