// "A retry will probably pass" excuses a job, so a network error has to be what the command died of.
import type { Step } from '../dialects/steps.js';
import { withoutNesting, withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt, familyOfJob } from './command-family.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate } from './matches.js';

const LIST_REACH = 12;
const MAX_READ_LENGTH = 400;
const BULLET = /^\s*(?:[-*•+]|\d+[.)]) +(?=\S)/;
/** A scanner's or a link checker's record of one request: a status beside an address, in a table, or as evidence. */
const FINDING =
  /^\s+(?:[-*] )?(?:[A-Z]{3,7} )?https?:\/\/\S+(?<!:)\s+[([]?(?:[45]\d\d)\b|^\s*(?:\S )?\[[45]\d\d\] |^\s*[|│].*[|│].*\b[45]\d\d\b.*[|│]$|^\W*(?:evidence|received|actual|payload|response)"? ?: |^\+ (?:\/|OSVDB|[A-Z]{3,7} \/)|^(?:\[[\w:.-]+\] ){2}\[(?:info|low|medium|high|critical)\]|^(?:WARN|FAIL)-(?:NEW|INPROG): /i;
const TROUBLE =
  /\b(?:5\d\d|429)\b|connect|network|time[d -]*out|unavailable|unreachable|resol(?:ve|ution)|\bEOF\b|reset|refused|\bE[A-Z_]{5,}\b/i;
const FAILS = /\b(?:not|no|n't|missing|unable|cannot|fail\w*|error|invalid|denied|unauthori[sz]ed)\b/i;
/** What a program says when it gives up on a transfer, and what the next one says of the file that never came. */
const AFTERMATH =
  /download|fetch|request|retriev|retr(?:y|ies)|attempt|transfer|upload|install|pull|push|clon(?:e|ing)|\bload|https?:|registry|repositor|mirror|server|remote|proxy|socket|no such file|cannot (?:open|stat|find|access)|(?<!\bin archive): (?:\w+ )?not found$|end of (?:file|\w+ input)|not in gzip|not look like|not recoverable|child returned|previous errors|checksum|parse error|JSON|no objects passed|no valid OpenPGP|empty|undefined|null|NoneType|(?:unable to locate|no match for|could not find|no matching) (?:package|argument|a version|dist)/i;
/** An error that ends in "failed" without a reason of its own leaves the reason to the lines above it. */
const GIVES_NO_REASON =
  /\b(?:failed|failure|errors?|occurred|aborted|aborting|exiting|unsuccessful\w*)\W*$|^\W*(?:\w+\W+)?(?:failed|unable|could not|cannot)\b[^:]*:?$/i;

const textAt = ({ lines }: ScannedLog, index: number) => withoutRelayPrefix(lines.text(index)).slice(0, MAX_READ_LENGTH);

/** One of several things that a tool tried, of which another failed in a way that no retry mends. */
function isOneAttempt(log: ScannedLog, index: number): boolean {
  const bulletOf = (near: number) => BULLET.exec(textAt(log, near))?.[0].replace(/\d+/, '');
  const bullet = bulletOf(index);
  if (bullet === undefined || bullet.startsWith('+')) return false;
  return [-1, 1].some((direction) => {
    for (let near = index + direction; Math.abs(near - index) < LIST_REACH; near += direction) {
      if (bulletOf(near) !== bullet) return false;
      if (FAILS.test(textAt(log, near)) && !TROUBLE.test(textAt(log, near))) return true;
    }
    return false;
  });
}

/** The line is an entry in a report, and not the program's own error. */
export function isListed(log: ScannedLog, index: number): boolean {
  return FINDING.test(textAt(log, index)) || isOneAttempt(log, index);
}

/** The command went on from the line at `last`, and then failed for a reason that has nothing to do with it. */
function failedOtherwise(log: ScannedLog, last: number, step: Step, others: Candidate[]): boolean {
  // Indented lines go on with the same error.
  let next = last + 1;
  while (next < step.end && /^(?:\s|$)/.test(textAt(log, next))) next++;
  const later = findLikelyLine(log.lines, next, step.end);
  if (!later?.looksLikeError) return false;
  const text = withoutNesting(log.lines.text(later.index));
  const rules = others.filter(({ matches }) => matches.some(({ index }) => index === later.index));
  if (TROUBLE.test(text) || (text.endsWith(':') && TROUBLE.test(textAt(log, later.index + 1)))) return false;
  const family = familyAt(log, step, last) ?? familyOfJob(log);
  if (rules.some(({ category, strength }) => category.family === family && strength !== 'wrapper')) {
    if (family === 'test' || family === 'lint') return true;
  }
  return !AFTERMATH.test(text) && !GIVES_NO_REASON.test(text);
}

const isOutage = ({ category }: Candidate) => category.transient && category.family === 'network';

/** Leaves out the network errors that a check listed or provoked, and those that the script got past. */
export function withoutSurvivedOutages(log: ScannedLog, candidates: Candidate[]): Candidate[] {
  const lastOwnError = ({ matches }: Candidate) => matches.findLast(({ index }) => !isListed(log, index));
  const outages = new Map(candidates.filter(isOutage).map((outage) => [outage, lastOwnError(outage)]));
  return candidates.filter((candidate) => {
    const { category, strength, lead } = candidate;
    if (category.userSupplied || lead.step?.phase !== 'script') return true;
    if (!outages.has(candidate)) {
      const isAboutAReply =
        category.traits.includes('aboutASite') || (category.family === 'auth' && strength === 'symptom');
      return !isAboutAReply || candidate.matches.some(({ index }) => !FINDING.test(textAt(log, index)));
    }
    if (!outages.get(candidate)) return false;
    const ends = [...outages.values()].flatMap((last) => (last?.step === lead.step ? last.index : []));
    return strength === 'specific' || !failedOtherwise(log, Math.max(...ends), lead.step, candidates);
  });
}
