import type { Step } from '../dialects/steps.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { type CitedFailure, range, textAt } from './cited-failure.js';

const SEARCHED_LINES = 20_000;
const ADVISORY = /\b(?:(?:CVE|RUSTSEC|GO|PYSEC)-\d{4}-\d+|GHSA(?:-\w{4}){3})\b/;
/** Such a line gives an advisory's id outright. Any other id in its record is an alias or a mention. */
const ID_FIELD = /^\W*(?:ID|CVE|GHSA|Advisory|Vulnerability #\d+): +\S+[ |]*$/;
const TITLE_FIELD = /^\W*Title: /;
const STARTS_RECORD = /^$|^(?:Crate|Name): |^(?:error|warning)\[|^Vulnerability #|^\+-{5}/;
/** cargo-audit and cargo-deny also list advisories that do not fail the job. */
const ONLY_WARNS = /^Warning: |^warning\[/;
/** A script's comments and options name the advisories that it ignores. */
const IGNORES = /^\s*[#$]|\bignor/i;
const DENIES_WARNINGS = /^error: \d+ denied warning/;

function recordsOf(log: ScannedLog, { start, end }: Step): number[][] {
  const records: number[][] = [[]];
  for (const index of range(Math.max(start, end - SEARCHED_LINES), end)) {
    if (STARTS_RECORD.test(textAt(log, index))) records.push([]);
    records.at(-1)?.push(index);
  }
  return records;
}

/** The advisories that a scanner reported, each known by its id alone, since titles wrap and versions move. */
export function advisoriesIn(log: ScannedLog, step: Step): CitedFailure[] {
  const says = (pattern: RegExp) => (index: number) => pattern.test(textAt(log, index));
  const records = recordsOf(log, step);
  const warningsFail = records.some((record) => record.some(says(DENIES_WARNINGS)));
  const failure = (id: number, line = id): CitedFailure => ({
    test: null,
    file: null,
    line,
    reason: { lines: [id], narrow: (text) => `ID: ${ADVISORY.exec(text)?.[0] ?? text}` },
  });
  return records
    .filter((record) => warningsFail || !record.some(says(ONLY_WARNS)))
    .flatMap((record) => {
      const mentions = record.filter(says(ADVISORY)).filter((index) => !says(IGNORES)(index));
      const field = mentions.find(says(ID_FIELD));
      if (field !== undefined) return [failure(field, record.find(says(TITLE_FIELD)))];
      // What is left is a table or a list, unless it is the rest of a record that a blank line divided.
      return mentions
        .filter((index) => !/^\W*(?:URL|Advisory|More info|Solution): /.test(textAt(log, index)))
        .map((id) => failure(id));
    });
}
