import { DateTime } from 'luxon';
import { DAY, type Instant } from '../../../model/time.js';
import type { FailureText } from './failure-text.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `\\b(?<month>${MONTHS.join('|')})[a-z]*`;
const TIME = '(?<hour>\\d\\d):(?<minute>\\d\\d)(?::(?<second>\\d\\d))?';
const YEAR = '(?<![\\w/.-])(?<year>20\\d\\d)';
/** As logs and code write a date. */
const FORMS = [
  `${YEAR}[-/](?<month>\\d\\d)[-/](?<day>\\d\\d)(?:[T ]${TIME}(?:\\.\\d+)? ?(?<zone>[+-]\\d\\d:?\\d\\d)?)?(?![\\d-])`,
  `(?<script>new Date|Date\\.UTC)?\\(${YEAR}, ?(?:(?:time|Month)\\.)?(?<month>\\d\\d?|[a-z]+), ?(?<day>\\d\\d?)(?:, ?(?<hour>\\d\\d?), ?(?<minute>\\d\\d?))?`,
  `${MONTH} +(?<day>\\d\\d?),? (?:${TIME} )?${YEAR}(?! \\d\\d:)`,
  `\\b(?<day>\\d\\d?) ${MONTH} ${YEAR}(?: ${TIME})?`,
].map((form) => new RegExp(form, 'gi'));
const ABOUT_A_LIMIT =
  /expir|valid|deadline|until|\bdue\b|not_?after|sunset|in the (?:past|future)|\b(?:before|after|today|ends)\b|\s[<>]=?\s|(?:less|greater) ?than/i;
const MAX_LINE_LENGTH = 500;

/** From the start of the job's last pass to the start and the end of its first failure. */
export interface Interval {
  passedAt: Instant;
  failedFrom: Instant;
  failedUntil: Instant;
}

export interface PassedDate {
  /** Such as `2026-12-31`, or `2026-12-31 14:00 UTC`. */
  date: string;
  evidence: 'error' | 'test';
  /** The failure shows it. Otherwise it is only somewhere in the test's file. */
  isShown: boolean;
}

interface WrittenDate {
  at: DateTime;
  isWholeDay: boolean;
}

/**
 * A date that the failure or its test's `source` gives, and that came or went in the interval. A job prints the
 * present all the time, so today's date and a time of day count only in a line about a limit.
 */
export function passedDate(failure: FailureText, source: string[], interval: Interval): PassedDate | null {
  const { passedAt, failedFrom, failedUntil } = interval;
  const isBetween = (instant: Instant, end = failedUntil): boolean => instant > passedAt && instant <= end;
  const inLines = (lines: string[], isPrinted: boolean): string | undefined => {
    for (const line of lines.map((each) => each.slice(0, MAX_LINE_LENGTH))) {
      const isLimit = !isPrinted || ABOUT_A_LIMIT.test(line);
      const passed = datesIn(line).filter(({ at, isWholeDay }) =>
        isWholeDay
          ? isBetween(at.toMillis() + DAY) || (isLimit && isBetween(at.toMillis()))
          : isLimit && isBetween(at.toMillis(), failedFrom),
      );
      const [first] = passed.sort((a, b) => a.at.toMillis() - b.at.toMillis());
      if (first) return first.at.toFormat(first.isWholeDay ? 'yyyy-MM-dd' : "yyyy-MM-dd HH:mm 'UTC'");
    }
    return undefined;
  };
  const inError = inLines(failure.errors, true) ?? newYear(failure.errors, interval);
  if (inError) return { date: inError, evidence: 'error', isShown: true };
  const shown = inLines(
    failure.excerpt.filter((line) => ABOUT_A_LIMIT.test(line)),
    true,
  );
  const inTest = shown ?? inLines(source, false);
  return inTest ? { date: inTest, evidence: 'test', isShown: shown !== undefined } : null;
}

function datesIn(line: string): WrittenDate[] {
  return FORMS.flatMap((form) => [...line.matchAll(form)]).flatMap(({ groups = {} }) => {
    const { year, month = '', day, hour = 0, minute = 0, second = 0, zone, script } = groups;
    // JavaScript counts months from 0.
    const number = /\d/.test(month) ? +month + (script ? 1 : 0) : MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
    const at = DateTime.fromObject(
      { year: Number(year), month: number, day: Number(day), hour: +hour, minute: +minute, second: +second },
      { zone: zone ? `UTC${zone.replace(/:?(\d\d)$/, ':$1')}` : 'UTC', locale: 'en' },
    ).toUTC();
    return at.isValid ? { at, isWholeDay: at.toMillis() % DAY === 0 } : [];
  });
}

/** As in `expected '© 2027' to equal '© 2026'`. */
function newYear(errors: string[], { passedAt, failedUntil }: Interval): string | undefined {
  const [old, now] = [passedAt, failedUntil].map((instant) => new Date(instant).getUTCFullYear());
  const text = errors.join('\n');
  return old !== now && [old, now].every((year) => new RegExp(`\\b${year}\\b`).test(text)) ? `${now}-01-01` : undefined;
}
