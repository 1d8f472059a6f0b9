import type { Step } from '../dialects/steps.js';
import { findLikelyLine, type LikelyLine } from '../rank/likely-line.js';
import type { Candidate } from '../rank/matches.js';
import { withoutNesting } from '../read/relay-prefix.js';
import type { ScannedLog } from '../scan/scanned-log.js';

/** What installers and build tools say around the output of the program that failed. */
const OUTER_WORDS = new RegExp(
  [
    /^(?:error: (?:[Cc]ommand ['"]|subprocess-exited|metadata-generation|failed-wheel|legacy-install)|[×╰│] |╰─)/,
    /^(?:ERROR: )?Failed (?:to build|building wheel)|^(?:note|hint|help|cause): |finished with status|^\[end of output/,
    /^(?:\S+\.)?(?:Compile|CalledProcess|Link|DistutilsExec)Error: |^Error compiling Cython|^ERROR Backend subprocess/,
    /^(?:ERROR: +Error installing|An error occurred while installing|Could not create Makefile|\*\*\* extconf|Make sure)/,
    /^(?:libraries and\/or headers|need configuration|To see why this|extconf failed|Gem files will|Results logged)/,
    /^(?:Caused by:$|process didn't exit|--- std(?:out|err)$|cargo::?\w|For full logs|[Ll]ast \d+ log lines)/,
    /^(?:code \w+$|path \/|command (?:failed|sh -c)|gyp |A complete log|throw |Node\.js v|Exit code: |Command: )/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** A compiler's own line says more than the exception with which its caller then gives up. */
const LOCATED = /^[\w./+-]+\.\w{1,4}:\d+:\d+: (?!warning|note)|^error\[E\d+\]: /;
const SEARCHED_LINES = 600;

/** Of a tool that only reports that a program inside it failed, that program's error. */
export function nestedError(log: ScannedLog, { matches }: Candidate, step: Step): LikelyLine | null {
  const own = new Set(matches.map(({ index }) => index));
  const text = (index: number) => {
    const line = withoutNesting(log.lines.text(index));
    return own.has(index) || OUTER_WORDS.test(line) ? '' : line;
  };
  for (let index = Math.max(step.start, step.end - SEARCHED_LINES); index < step.end; index++) {
    if (LOCATED.test(text(index))) return { index, looksLikeError: true, isExplicit: true };
  }
  const guess = findLikelyLine({ text }, step.start, step.end);
  return guess?.looksLikeError ? guess : null;
}
