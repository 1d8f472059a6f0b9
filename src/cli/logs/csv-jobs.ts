import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { decodeText, SAVE_AS_UTF_8 } from '../../config/decode-text.js';
import { describeFileError } from '../../config/file-errors.js';
import { messageOf, UsageError } from '../../model/errors.js';
import { STDIN } from './local-logs.js';

const DELIMITERS = [',', ';', '\t', '|'];
const WEB_ADDRESS = /https?:\/\/[^\s"<>]+/i;
/** A zip archive (.xlsx, .ods, .numbers), or the older .xls. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

export interface CsvJob {
  /** The cell as it is, if it holds no URL. */
  url: string;
  createdAt: string;
  line: number;
}

interface Row {
  cells: string[];
  line: number;
}

/** `Job URL`, `job-url` and `JOB_URL` are one name. */
function columnOf({ cells }: Row, name: 'joburl' | 'createdat'): number {
  return cells.findIndex((cell) => cell.toLowerCase().replace(/[^a-z]/g, '') === name);
}

function isHeader(row: Row): boolean {
  return columnOf(row, 'joburl') >= 0;
}

/** An empty row, a comment, or the header again where two exports were joined. `#` may also start a job's number. */
function isFiller(row: Row): boolean {
  const isComment = row.cells[0]?.startsWith('#') && !row.cells.slice(1).some((cell) => WEB_ADDRESS.test(cell));
  return isComment || !row.cells.some(Boolean) || isHeader(row);
}

function rowsOf(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    on_record: (cells: string[], { lines }) => {
      rows.push({ cells: cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')), line: lines });
      return null;
    },
  });
  return rows;
}

/** The delimiter is the one that makes a cell of the header's name, wherever a title has pushed the header. */
function findDelimiter(text: string): string | undefined {
  const candidates = text.split('\n').filter((line) => /job.?url/i.test(line));
  return DELIMITERS.find((delimiter) => candidates.some((line) => isHeader({ cells: line.split(delimiter), line: 0 })));
}

function jobsIn(text: string): CsvJob[] {
  const delimiter = findDelimiter(text);
  const rows = delimiter ? rowsOf(text, delimiter) : [];
  const header = rows.find(isHeader);
  if (!header)
    throw new Error('found no JOB_URL column. Expected the header CREATED_AT,JOB_URL, in a file saved as UTF-8.');
  const [urlColumn, timeColumn] = [columnOf(header, 'joburl'), columnOf(header, 'createdat')];
  return rows
    .filter((row) => row.line > header.line && !isFiller(row))
    .map(({ cells, line }) => {
      // An unquoted comma, as in `Dec 1, 2026`, pushes the URL to the right.
      const surplus = Math.max(0, cells.length - header.cells.length);
      const candidates = cells.slice(urlColumn, urlColumn + surplus + 1);
      // The address may sit inside a HYPERLINK formula.
      const url = WEB_ADDRESS.exec(candidates.join(' '))?.[0] ?? cells[urlColumn] ?? '';
      const createdAt = cells[timeColumn] ?? '';
      // Other columns are not read, so a spreadsheet's own encoding does no harm there.
      if (`${url}${createdAt}`.includes('\ufffd')) throw new Error(`line ${line} is not valid text. ${SAVE_AS_UTF_8}`);
      return { url, createdAt, line };
    });
}

/** The rows of GitLab's batch format, `CREATED_AT,JOB_URL`, however a spreadsheet has saved it. */
export async function readCsvJobs(file: string): Promise<CsvJob[]> {
  const bytes = await buffer(file === STDIN ? process.stdin : createReadStream(file)).catch((error: unknown) => {
    throw new UsageError(`${file}: ${describeFileError(error)}`);
  });
  if (WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4))) {
    throw new UsageError(`${file}: this is a workbook or an archive. Save the sheet as CSV.`);
  }
  try {
    // DOS tools end a file with Ctrl-Z.
    return jobsIn(decodeText(bytes).replace(/\x1a\s*$/, ''));
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}
