import { hash } from 'node:crypto';
import type { Redacted } from '../../model/redacted.js';
import type { LogFailure, Verdict } from '../../model/verdict.js';
import { type Reason, reasonText } from '../excerpt/reason.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import { MAX_REASON_LENGTH, REASON_SEPARATOR, type ReasonCluster, reasonCluster } from '../reason-cluster.js';
import type { CitedFailure } from './cited-failure.js';
import { errorText, wholeErrorText } from './test-error.js';

const MAX_FAILURES = 50;
/** Within what a cluster's key is made from. */
const MAX_JOINED_LENGTH = 900;
/** Places in a file, which move whenever a line is added above them. */
const POSITION = /(?<=\.[a-z]{1,7}(?::[ []?|\()|\bline |^ ?)\d+(?:[:,]\d+)*(?=[\s:,)\]]|$)/g;
const STOPS_SHORT =
  /\+ actual - expected$|^Failed asserting that two \w+ are|^# +Failed test |Assertion: Expected: [^,]*$/;

export interface Quoter {
  /** A line, redacted in its context. */
  whole(index: number): Redacted;
  /** A failure's error, as one line for showing. */
  shown(failure: CitedFailure): Redacted;
  name(text: string): Redacted;
}

export function linesOf(failures: CitedFailure[]): number[] {
  return failures.flatMap(({ line, headline = [], reason, message, title = line }) => [
    line,
    title,
    ...headline,
    ...reason.lines,
    ...(message?.lines ?? []),
    ...(message?.whole ?? []),
  ]);
}

function quoteReason(reason: Reason, { whole, name }: Quoter): Redacted {
  const text = reasonText(reason, reason.lines.map(whole), reason.subject ? name(reason.subject) : null);
  return reason.during && reasonCluster(text) ? (`${text}\n(${name(reason.during)})` as Redacted) : text;
}

/** Tools align their columns to the longest entry, so spacing too depends on the other failures. */
function withoutLayout(reason: Redacted): Redacted {
  const lines = reason.split('\n').map((line) => line.replace(/\s+/g, ' ').trim().replace(POSITION, '%'));
  return lines.join('\n') as Redacted;
}

/** Reasons, by their masked keys, as one. Those that do not fit count through a digest, in letters that no mask blanks. */
function together(reasons: Map<string, Redacted>): Redacted {
  const keys = [...reasons.keys()].sort();
  const masked = keys.join(REASON_SEPARATOR);
  const whole = keys.map((key) => reasons.get(key)).join(REASON_SEPARATOR) as Redacted;
  if (keys.length <= 1) return whole;
  if (masked.length <= MAX_JOINED_LENGTH) return whole.length <= MAX_REASON_LENGTH ? whole : (masked as Redacted);
  const digest = [...hash('sha256', masked, 'buffer').subarray(0, 8)]
    .map((byte) => 'ghijklmnopqrstuv'[byte % 16])
    .join('');
  return `${masked.slice(0, MAX_JOINED_LENGTH)}${REASON_SEPARATOR}and more (${digest})` as Redacted;
}

/** A line that only names the test, or stops short of the values, gives way to the test's whole error. */
function lineOrError(line: Redacted, test: string | null, error: Redacted | null): Redacted {
  return test && error && (line.includes(test) || STOPS_SHORT.test(line)) ? error : line;
}

/** A log's failures without repeats, and its own reason, which is theirs taken together in an order that no run affects. */
export function quoteFailures(cited: CitedFailure[], quoter: Quoter): Pick<Verdict, 'failures' | 'reason'> {
  const failures = new Map<string, LogFailure>();
  const lineAt = (index: number) => withoutRelayPrefix(quoter.whole(index)) as Redacted;
  const reasons = new Map<string, Redacted>();
  const clusters = new Map<Redacted, ReasonCluster | null>();
  const clusterOf = (reason: Redacted) =>
    (clusters.has(reason) ? clusters : clusters.set(reason, reasonCluster(reason))).get(reason);
  for (const failure of cited) {
    const { test, file, reason: cause, message, title } = failure;
    const reason = withoutLayout(quoteReason(cause, quoter));
    const key = clusterOf(reason)?.key;
    if (key) reasons.set(key, reason);
    const identity = test ?? key ?? reason;
    if (failures.size === MAX_FAILURES || failures.has(identity)) continue;
    const error =
      test && message?.lines.length ? errorText([message.prefix as Redacted, ...message.lines.map(lineAt)]) : null;
    const wholeMessage = error && message && wholeErrorText(message.whole.map(lineAt), message.lines.length);
    failures.set(identity, {
      test: test === null ? null : quoter.name(test),
      line: lineOrError(quoter.shown(failure), test, error),
      reason,
      ...(error !== null && { message: error }),
      ...(wholeMessage && { wholeMessage }),
      ...(title !== undefined && { title: quoter.name(lineAt(title)) }),
      file: file === null ? null : quoter.name(file.replace(/^\.\//, '')),
      cluster: clusterOf(reason)?.id ?? null,
    });
  }
  return { failures: [...failures.values()], reason: together(reasons) };
}
