import { CamelCasePlugin, type PluginTransformResultArgs, type QueryResult, type UnknownRow } from 'kysely';

/**
 * Makes a row of its values. Each begins as a copy of one blank row, since a wide object that grows key by key is several
 * times slower to build and to read, and a page reads thousands.
 */
export function rowMaker(columns: string[]): (values: unknown[]) => UnknownRow {
  const blank = Object.fromEntries(columns.map((name) => [name, null]));
  return (values) => {
    const row: UnknownRow = { ...blank };
    columns.forEach((name, index) => {
      row[name] = values[index];
    });
    return row;
  };
}

/** For tables whose rows are read and written as records. It leaves the values as they are. */
export class CamelCaseRows extends CamelCasePlugin {
  override async transformResult({ result }: PluginTransformResultArgs): Promise<QueryResult<UnknownRow>> {
    const rowOf = rowMaker(Object.keys(result.rows[0] ?? {}).map((name) => this.camelCase(name)));
    return { ...result, rows: result.rows.map((row) => rowOf(Object.values(row))) };
  }
}
