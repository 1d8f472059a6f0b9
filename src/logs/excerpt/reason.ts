import type { Redacted } from '../../model/redacted.js';
import { isStackFrame } from '../rank/line-kinds.js';
import type { Candidate } from '../rank/matches.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';

/** What tells a failure from others of its category. Jobs with the same reason failed the same way. */
export interface Reason {
  /** Line indexes. */
  lines: number[];
  /** Narrows each line, once redacted, to the part that matters. */
  narrow?: (line: string) => string;
  /** A test id, a file name or the phase of the job, where it belongs to the reason. */
  subject?: string | undefined;
  /** The command, where the lines would fit any. It does not make a reason of lines that are generic. */
  during?: string | undefined;
  /** The category whose matches list the job's other failures. */
  winner?: Candidate;
}

export const NO_REASON: Reason = { lines: [] };

const MESSAGE_REACH = 4;
/** An exception with a message of some length. Assertions are left out: theirs mean nothing without the test. */
const TELLING_EXCEPTION =
  /^(?:E)?\s*(?!\S*(?:Assert|Expectation|Comparison))[\w.:\\$]*\w(?:Error|Exception): (?:\S+ ){2}/;
export const URL_HOST =
  /(?<=\b(?:https?|docker|oci):\/\/(?:[^\s/@]+@)?)[a-z\d][\w.-]*(?![\w.:%[\]-]*@)|(?<=\bhost=')[\w.-]+/i;
const HOST = /\b(?:[a-z0-9-]{1,63}\.){1,6}(?:com|org|net|io|dev|internal|local|[a-z]{2})\b(?![.(]\w)/;

/** Of `outer: inner: cause`, the cause, without the runner's source position and advice. */
function innermostCause(line: string): string {
  const message = line.replace(/\.? Check https:\S+ for more information$/, '').replace(/ \(\w+\.go:\d+:\w+\)$/, '');
  return message.slice(message.lastIndexOf(': ') + 1);
}

/** Tests that one exception brought down share a reason, whichever of them a job happened to run first. */
function reasonOfTest(log: ScannedLog, lead: number, excerpt: number[], test: string | undefined): Reason {
  const text = (index: number) => withoutRelayPrefix(log.lines.text(index));
  const report = excerpt.filter((index) => index >= lead && !isStackFrame(text(index))).slice(0, MESSAGE_REACH);
  const exception = report.find((index) => TELLING_EXCEPTION.test(text(index)));
  if (exception !== undefined) return { lines: [exception] };
  return { lines: report.slice(0, text(lead).endsWith(':') ? 2 : 1), subject: test };
}

export function reasonOf(log: ScannedLog, winner: Candidate, excerpt: number[], test?: string, file?: string): Reason {
  return { ...leadingReason(log, winner, excerpt, test, file), winner };
}

/** By the leading error alone. */
function leadingReason(log: ScannedLog, candidate: Candidate, excerpt: number[], test?: string, file?: string): Reason {
  const { category, lead, matches } = candidate;
  if (lead.pattern.summary) return NO_REASON;
  const phrase = log.scanner.exec(lead.pattern.match, log.lines.text(lead.index))?.[0];
  const phraseIn = (line: string) => (phrase && line.includes(phrase) ? phrase : line);
  switch (category.family) {
    case 'test':
      return reasonOfTest(log, lead.index, excerpt, test);
    case 'runner':
      return { lines: [lead.index], narrow: innermostCause };
    // Which file was being written when the disk filled up, or fetched when the network failed, is chance.
    case 'resources':
      return { lines: [lead.index], narrow: phraseIn, subject: lead.step?.phase };
    case 'network':
      return {
        lines: [lead.index],
        narrow: (line) => `${phraseIn(line)} ${(URL_HOST.exec(line) ?? HOST.exec(line))?.[0] ?? ''}`,
      };
    case 'build':
    case 'lint': {
      // Parallel builds print the same errors in any order.
      const errors = matches.filter(({ pattern }) => pattern === lead.pattern).map(({ index }) => index);
      const first = errors.reduce((a, b) => (log.lines.text(b) < log.lines.text(a) ? b : a));
      return { lines: [first], subject: errors.length === 1 ? file?.replace(/.*[\\/]/, '') : undefined };
    }
    default:
      return { lines: [lead.index] };
  }
}

/** The reason's text, from its redacted lines and subject. Any part of redacted text is still redacted. */
export function reasonText({ narrow }: Reason, lines: Redacted[], subject: Redacted | null): Redacted {
  const parts = lines.map(withoutRelayPrefix).map((line) => narrow?.(line) ?? line);
  return [...parts, ...(subject && parts.length > 0 ? [`(${subject})`] : [])].join('\n') as Redacted;
}
