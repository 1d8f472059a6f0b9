import type { Step } from '../dialects/steps.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type CitedFailure, textAt } from './cited-failure.js';

const SEARCHED_LINES = 20_000;
const ADVISORY = /\b(?:(?:CVE|RUSTSEC|GO|PYSEC)-\d{4}-\d+|GHSA(?:-\w{4}){3})\b/;
/** Such a line gives an advisory's id outright. Any other id in its record is an alias or a mention. */
const ID_FIELD = /^\W*(?:ID|CVE|GHSA|Advisory|Vulnerability #\d+): +\S+[ |]*$/;
const TITLE_FIELD = /^\W*Title: /;
const LINK_FIELD = /^\W*(?:URL|Advisory|More info|Solution): /;
const MAY_MATTER = /^$|^\+-|:|-\d{4}-|GHSA-/;
const STARTS_RECORD = /^$|^(?:Crate|Name): |^(?:error|warning)\[|^Vulnerability #|^\+-{5}/;
/** cargo-audit and cargo-deny also list advisories that do not fail the job. */
const ONLY_WARNS = /^Warning: |^warning\[/;
/** A script's comments and options name the advisories that it ignores. */
const IGNORES = /^\s*[#$]|\bignor/i;
const DENIES_WARNINGS = /^error: \d+ denied warning/;

interface Line {
  index: number;
  text: string;
}

/** Only the lines that have a colon or an id, since most of a report is dependency trees. */
function recordsOf(log: ScannedLog, { start, end }: Step): Line[][] {
  const records: Line[][] = [[]];
  for (let index = Math.max(start, end - SEARCHED_LINES); index < end; index++) {
    if (!MAY_MATTER.test(log.lines.text(index))) continue;
    const text = textAt(log, index);
    if (STARTS_RECORD.test(text)) records.push([]);
    records.at(-1)?.push({ index, text });
  }
  return records;
}

function failure(id: Line, shown = id): CitedFailure {
  const narrow = (text: string) => `ID: ${ADVISORY.exec(text)?.[0] ?? text}`;
  return { test: null, file: null, line: shown.index, reason: { lines: [id.index], narrow } };
}

const says = (pattern: RegExp) => (line: Line) => pattern.test(line.text);

/** The advisories that a scanner reported, each known by its id alone, since titles wrap and versions move. */
export function advisoriesIn(log: ScannedLog, step: Step): CitedFailure[] {
  const records = recordsOf(log, step);
  const warningsFail = records.some((record) => record.some(says(DENIES_WARNINGS)));
  return records
    .filter((record) => warningsFail || !record.some(says(ONLY_WARNS)))
    .flatMap((record) => {
      const mentions = record.filter(({ text }) => ADVISORY.test(text) && !IGNORES.test(text));
      const field = mentions.find(says(ID_FIELD));
      if (field) return [failure(field, record.find(says(TITLE_FIELD)))];
      // What is left is a table or a list, unless it is the rest of a record that a blank line divided.
      return mentions.filter(({ text }) => !LINK_FIELD.test(text)).map((id) => failure(id));
    });
}
