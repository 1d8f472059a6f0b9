/** A report is `{ test_suites: [{ test_cases: [...] }] }`, so its cases are in the lists at this depth. */
const LIST_DEPTH = 4;
const SLICE_BYTES = 256 * 1024;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export interface SplitReport {
  /** The JSON, with each list of cases replaced by a list of its slices' numbers. */
  outline: string;
  /** Some whole items of such a list, with the commas between them. */
  slices: Buffer[];
}

/** Parsed in one piece, a report takes four times its size. It checks nothing: what is not JSON gives parts that are not. */
export function splitReport(bytes: Buffer): SplitReport {
  const report: SplitReport = { outline: '', slices: [] };
  let depth = 0;
  let inList = false;
  let start = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      while (++index < bytes.length && bytes[index] !== QUOTE) if (bytes[index] === BACKSLASH) index++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth !== LIST_DEPTH || byte !== OPEN_LIST) continue;
      report.outline += bytes.toString('utf8', start, index + 1);
      start = index + 1;
      inList = true;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (depth-- !== LIST_DEPTH || !inList) continue;
      report.outline += report.slices.push(bytes.subarray(start, index)) - 1;
      start = index;
      inList = false;
    } else if (byte === COMMA && inList && depth === LIST_DEPTH && index - start >= SLICE_BYTES) {
      report.outline += `${report.slices.push(bytes.subarray(start, index)) - 1},`;
      start = index + 1;
    }
  }
  report.outline += inList ? '' : bytes.toString('utf8', start);
  return report;
}
