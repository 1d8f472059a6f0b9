import { hash } from 'node:crypto';
import { ANY_MASK, type Redacted } from '../model/redacted.js';
import { maskGenerated } from './redact/generated.js';
import { maskNamedSecrets } from './redact.js';

/** Part of every id. Raise it with any change that gives a reason another key. */
export const REASON_ALGORITHM = 'reason-v1';

/** Divides the reason of a log with several failures into theirs. */
export const REASON_SEPARATOR = '\n+ ';

export const MAX_REASON_LENGTH = 1024;
const MASK = '%';
/** Takes a masked value's place, and is then blanked like any digest. */
const STAND_IN = 'a1b2c3d4e5f6a7b8c9d0e1f2';

/** What differs between two runs that fail the same way. Earlier masks go first. */
const VOLATILE = [
  /(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)\/[^\s'"`:)]+|\\Temp\\[^\s'"`:)]+/g,
  /\/builds\/(?:[\w-]+\/\d+\/)?[\w.-]+\/|\/(?:home|Users)\/[\w.-]+\//g,
  /(?<=https?:\/\/[^\s?]{1,300}\?)[^\s'"]+/g,
  /\brunner-[\w-]+/g,
  /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi,
  /\[[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}\]/gi,
  /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{10,}={1,2}(?![\w"'])/g,
  /\b0x[0-9a-f]+\b|(?<![a-z0-9])(?=[a-f]*\d)[0-9a-f]{7,}(?![a-z0-9])/gi,
  /\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? (?:\d+ )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b/g,
  /(?:\d+(?:\.\d+)? ?(?:[nµum]?s|m|h|[kKMG]i?B)(?![a-zA-Z]))+/g,
  // Error codes and advisories such as E0308, TS2345 and CVE-2024-1234 name the failure, so they stay.
  /(?<!\b[A-Z]{1,2}\d{0,4}|\b(?:CVE|RUSTSEC|GO|PYSEC)-[\d-]{0,12})\d+(?:[.:,]\d+)*/g,
];

/** Words that any failure may use. A reason made of nothing else says nothing about this one. */
const GENERIC_WORDS = new Set(
  `a aborted above an and assertion build check checks code command completed details did err error errored errors example
  examples exit exited fail failed failing failure failures fatal finished for found had has have in is job make more non
  not npm occurred of ok one or out passed passing problem problems process returned run script see skipped some spec
  specs status step successfully suite suites task terminated test tests the there to total warning warnings was were with
  zero`.split(/\s+/),
);

export interface ReasonCluster {
  id: string;
  /** The masked reason, which doubles as the cluster's title. */
  key: string;
}

/** The cluster of failures that give this reason, or null for a reason as generic as "exit code 1". */
export function reasonCluster(reason: Redacted): ReasonCluster | null {
  // A reason that version 0.1 stored may still hold a generated value.
  const plain = maskGenerated(reason.slice(0, MAX_REASON_LENGTH), STAND_IN).replace(ANY_MASK, STAND_IN);
  // A generated value counts the same whether or not it was masked. One that its key names stays a mask, as in stored ids.
  const masked: string = plain.includes(STAND_IN) ? maskNamedSecrets(plain) : plain;
  const key = VOLATILE.reduce((text, mask) => text.replace(mask, MASK), masked)
    .replace(/\s+/g, ' ')
    .trim();
  const words = key.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  if (words.every((word) => GENERIC_WORDS.has(word))) return null;
  return { id: `${REASON_ALGORITHM}/${hash('sha256', key).slice(0, 32)}`, key };
}
