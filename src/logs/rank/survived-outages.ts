// "A retry will probably pass" excuses a job, so a network error has to be what the command died of.
import { anyOf } from '../../model/any-of.js';
import type { Family } from '../../model/verdict.js';
import type { Step } from '../dialects/steps.js';
import { withoutNesting, withoutRelayPrefix } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';
import { familyAt, familyOfJob } from './command-family.js';
import { findLikelyLine } from './likely-line.js';
import type { Candidate, Match } from './matches.js';

const LIST_REACH = 12;
const MAX_READ_LENGTH = 400;
const BULLET = /^\s*(?:[-*•+]|\d+[.)]) +(?=\S)/;
/** A scanner's or a link checker's record of one request. */
const FINDING = anyOf(
  [
    /^\s+(?:[-*] )?(?:[A-Z]{3,7} )?https?:\/\/\S+(?<!:)\s+[([]?[45]\d\d\b/, // ZAP
    /^\s*(?:\S )?\[[45]\d\d\] |^[45]\d\d \(.*\) - \d+ times/, // Link checkers, Schemathesis and sqlmap
    /^\+ (?:\/|OSVDB|[A-Z]{3,7} \/)|^(?:\[[\w:.-]+\] ){2}\[(?:info|low|medium|high|critical)\]/, // Nikto and Nuclei
    /^\W*(?:evidence|received|actual|payload)"? ?: |^(?:WARN|FAIL)-(?:NEW|INPROG): /,
    /^\s*[|│].*[|│].*[|│]$/, // A row of a table
  ],
  'i',
);
const QUOTED_SOURCE = /^\s*>? *\d+ ?[|│┆] /;
/** A request and its status, as a program that makes many of them lists it. */
const REPLY = /^(?<opening>[^/]{0,40}?)(?:[A-Z]{3,7} +)?(?:https?:\/)?\/\S* .{0,20}?\b(?<kind>[2-5])\d\d\b/;
/** Image scanners look in every local daemon before they ask the registry, which has the last word. */
const LOCAL_SOURCE = /^\s*[-*] (?:docker|containerd|podman|snap)(?: error)?: /;
const REGISTRY = /^\s*[-*] (?:remote|(?:oci-)?registry)(?: error)?: /;
const CHAINED = /^(?:During handling of the above|The above exception was)/;
const OF_THE_CODE: Family[] = ['test', 'build', 'lint'];
const HUNK_REACH = 60;
const TROUBLE =
  /\b(?:5\d\d|429)\b|connect|network|time[d -]*out|unavailable|unreachable|resol(?:ve|ution)|\bEOF\b|reset|refused|\bE[A-Z_]{5,}\b/i;
const FAILS = /\b(?:not|no|n't|missing|unable|cannot|fail\w*|error|invalid|denied|unauthori[sz]ed)\b/i;
/** What a program says when it gives up on a transfer, and what the next one says of the file that never came. */
const AFTERMATH =
  /download|fetch|request|retriev|retr(?:y|ies)|attempt|transfer|upload|install|pull|push|clon(?:e|ing)|\bload|https?:|registry|repositor|mirror|server|remote|proxy|socket|no such file|cannot (?:open|stat|find|access)|(?<!\bin archive): (?:\w+ )?not found$|end of (?:file|\w+ input)|not in gzip|not look like|not recoverable|child returned|previous errors|checksum|parse error|JSON|no objects passed|no valid OpenPGP|empty|undefined|null|NoneType|(?:unable to locate|no match for|could not find|no matching) (?:package|argument|a version|dist)/i;
/** An error that ends in "failed" without a reason of its own leaves the reason to the lines above it. */
const GIVES_NO_REASON =
  /\b(?:failed|failure|errors?|occurred|aborted|aborting|exiting|unsuccessful\w*|not (?:succeed|complete|finish|work))\W*$|^\W*(?:\w+\W+)?(?:failed|unable|could not|cannot)\b[^:]*:?$/i;

const textAt = ({ lines }: ScannedLog, index: number) =>
  withoutRelayPrefix(lines.text(index)).slice(0, MAX_READ_LENGTH);

/** One of several things that a tool tried, of which another failed in a way that no retry mends. */
function isOneAttempt(log: ScannedLog, index: number): boolean {
  const bulletOf = (near: number) => BULLET.exec(textAt(log, near))?.[0].replace(/\d+/, '');
  const bullet = bulletOf(index);
  if (bullet === undefined || bullet.startsWith('+') || REGISTRY.test(textAt(log, index))) return false;
  return [-1, 1].some((direction) => {
    for (let near = index + direction; Math.abs(near - index) < LIST_REACH; near += direction) {
      if (bulletOf(near) !== bullet) return false;
      if (FAILS.test(textAt(log, near)) && !TROUBLE.test(textAt(log, near))) return true;
    }
    return false;
  });
}

/** One row of a list of requests, of which a neighbour got a reply that is no outage. */
function isAmongReplies(log: ScannedLog, index: number): boolean {
  const [own, ...neighbours] = [0, -2, -1, 1, 2].map((offset) => REPLY.exec(textAt(log, index + offset))?.groups);
  const shapeOf = (opening = '') => opening.replace(/\d+|\b[A-Z]{3,7} /g, '');
  return neighbours.some(
    (other) => own && other && other.kind !== '5' && shapeOf(other.opening) === shapeOf(own.opening),
  );
}

function isInDiff(log: ScannedLog, index: number): boolean {
  let above = index;
  while (index - above < HUNK_REACH && /^(?:[-+ ]|$)/.test(textAt(log, above))) above--;
  return above < index && textAt(log, above).startsWith('@@ -');
}

/** The line is an entry in a report or a part of a quoted file, and not the program's own error. */
export function isListed(log: ScannedLog, index: number): boolean {
  const text = textAt(log, index);
  if (FINDING.test(text) || QUOTED_SOURCE.test(text) || LOCAL_SOURCE.test(text)) return true;
  return isOneAttempt(log, index) || isAmongReplies(log, index) || isInDiff(log, index);
}

/** The script had failed just before, and curl was only to tell somebody. */
function reportsFailure(log: ScannedLog, { index }: Match, others: Candidate[]): boolean {
  const endsJustAbove = ({ category, matches }: Candidate) =>
    OF_THE_CODE.includes(category.family) &&
    matches.some((match) => match.index === index - 1 && !TROUBLE.test(textAt(log, match.index)));
  return textAt(log, index).startsWith('curl: (') && others.some(endsJustAbove);
}

/** The command went on from the line at `last`, and then failed for a reason that has nothing to do with it. */
function failedOtherwise(log: ScannedLog, last: number, step: Step, others: Candidate[]): boolean {
  // Indented lines go on with the same error.
  let next = last + 1;
  while (next < step.end && /^(?:\s|$)/.test(textAt(log, next))) next++;
  if (CHAINED.test(textAt(log, next))) return false;
  const later = findLikelyLine(log.lines, next, step.end);
  if (!later?.looksLikeError) return false;
  const text = withoutNesting(log.lines.text(later.index));
  const rules = others.filter(({ matches }) => matches.some(({ index }) => index === later.index));
  if (TROUBLE.test(text) || (text.endsWith(':') && TROUBLE.test(textAt(log, later.index + 1)))) return false;
  const family = familyAt(log, step, last) ?? familyOfJob(log);
  if (rules.some(({ category, strength }) => category.family === family && strength !== 'wrapper')) {
    if (family === 'test' || family === 'lint') return true;
  }
  const isWrongSetting = ({ category, strength }: Candidate) =>
    category.family === 'config' && !category.traits.includes('missingOutput') && strength !== 'generic';
  if (rules.some(isWrongSetting)) return true;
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
      if (candidate.matches.every(({ index }) => LOCAL_SOURCE.test(textAt(log, index)))) return false;
      const isAboutAReply =
        category.traits.includes('aboutASite') || (category.family === 'auth' && strength === 'symptom');
      return !isAboutAReply || candidate.matches.some(({ index }) => !FINDING.test(textAt(log, index)));
    }
    const own = outages.get(candidate);
    if (!own || reportsFailure(log, own, candidates)) return false;
    const ends = [...outages.values()].flatMap((last) => (last?.step === lead.step ? last.index : []));
    return strength === 'specific' || !failedOtherwise(log, Math.max(...ends), lead.step, candidates);
  });
}
