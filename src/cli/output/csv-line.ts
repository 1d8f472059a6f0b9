import { stringify } from 'csv-stringify/sync';
import { printable } from './terminal.js';

/** One row, in which no cell runs as a formula. */
export function csvLine(values: unknown[]): string {
  // Trimmed first, since some spreadsheets would find a formula behind the spaces. Others split at a semicolon or tab.
  const cells = values.map((value) => printable(String(value ?? '')).trim());
  return stringify([cells], { escape_formulas: true, quoted_match: /[;\t]/, eof: false });
}
