import { printable } from './terminal.js';

/** Aligns columns: numbers to the right, text to the left. The last column is left as it is. */
export function table(rows: (string | number)[][]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const cell = (value: string | number, column: number): string =>
    typeof value === 'number'
      ? String(value).padStart(widths[column] ?? 0)
      : printable(value).padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(cell).join('  ').trimEnd()).join('\n');
}
