import type { Step } from '../dialects/steps.js';
import { tailOf } from '../excerpt/excerpt.js';
import type { LineStore } from '../read/line-store.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';
import {
  announcesRetry,
  isEcho,
  isFiller,
  isPassingTest,
  isProgress,
  isStackFrame,
  isWarning,
  pointsElsewhere,
  reportsSetUp,
  reportsSuccess,
  startsBuildStep,
} from './line-kinds.js';
import { FINDING } from './wording-family.js';

export interface LikelyLine {
  index: number;
  /** The line is worded like an error. Otherwise it is merely the last thing that was printed. */
  looksLikeError: boolean;
  /** It says so outright, as `error:` or `FAILED` does. */
  isExplicit: boolean;
}

type Lines = Pick<LineStore, 'text'>;

const SEARCHED_LINES = 600;
const MIN_ERROR_POINTS = 2;
const EXPLICIT_POINTS = 5;
/** For a line that the CI system itself marks as an error. */
const ANNOTATION_POINTS = 6;
/** Errors closer together than this are one report, of which the first line says most. */
const REPORT_GAP = 3;

const CUES: [RegExp, number][] = [
  [
    /^\W{0,6}(?:\w+\W{1,3})?(?:error|err(?=\])|fatal|panic|critical)\b(?:\[\w+\])?[:\]! ]|: (?:fatal )?error\b|^\s*[✖✗✘×❌⨯]|^E: |^\s*not ok /i,
    6,
  ],
  [/\b[A-Z]\w*(?:Error|Exception)\b(?!\.\w)|\b(?:ERROR|FATAL|FAIL(?:ED|URE)?)\b/, 5],
  [/^\s*[\w./\\-]+\.\w{1,8}(?::\d+|\(\d+)/, 4],
  [/^[\w./-]{2,40}: (?:cannot|can't|could not|unable|failed|invalid|missing|bad|no )/i, 5],
  [/\b(?:errors?|fail(?:s|ed|ure|ing)?|abort(?:ed|ing)|exception|crash(?:ed)?)\b(?![./_-]\w)/i, 3],
  [
    /\b(?:cannot|can't|could ?n[o']t|unable to|not found|no such|does ?n[o']t (?:exist|match)|invalid|illegal|missing|denied|refused|un(?:expected|defined|known|supported|resolved|available)|expected|want(?:ed)?(?=:? \S+$)|mismatch|timed out|must|not allowed|exceed(?:s|ed))\b/i,
    3,
  ],
  [FINDING, 4],
  [/^(?:--- |diff (?:-\S+ )+)\S*[./]\w|^Diff in \S|^\s*\d+\) \S/, 4],
  [
    /\b(?:should(?: not)? (?:be|have|end|start|use)|differs?|(?:is|are) not \w+|forbidden|duplicated?|incorrect|wrong)\b|^No .{1,60} found\b|^The following .*:$/i,
    2.5,
  ],
];

/** Says that something failed, and no more. */
const RELAYS_FAILURE =
  /\bexit(?:ed)?(?: with)?(?: (?:code|status|value))?:? \d+|non-zero (?:exit|code)|failed with (?:exit code|an exception)|failure status due to previous errors|\*\*\* .*Error \d+|\b(?:command|build|job|task|script|process|step|compilation)(?: '?\S+)? failed\W*$|^npm (?:ERR!|error) |^\W*(?:fail(?:ed|ure)?|error|aborted|aborting)\W*$|\bBUILD FAILURE$|^error: (?:could not compile `|aborting due to )|^FAIL\t|^(?:> Task )?:\S+ FAILED$|^\*\* \w+ FAILED \*\*$|^\S+ aborted!$|^#\d+ ERROR: |^Execution halted$|^\W*\w+ failed with \d+ errors?\b/i;
/** A count of what was reported above it. */
const COUNTS =
  /^(?:\W{0,3}(?:error|ok)\W{1,2})?\W*(?:found |total:? )?\d+ (?:\w+ )?(?:errors?|problems?|issues?|warnings?|files?|failures?)\b|^\W*(?:\w+ )?(?:passed|failed|skipped|total|run)(?: tests)?: *\d+$/i;
/** What to do about the error, which says less than the error. */
const ADVISES =
  /^\W*(?:please|to (?:fix|see|list|update|upgrade)|(?:re-?)?run|try|see|hint|help|note|you (?:can|may)|for more)\b/i;
/** A line of source in a trace. */
const RAISES = /^\s*(?:raise|throw new) [\w.]+(?:\(|$)/;
const HEADING = /^(?:\[\w+\])?\s*(?:fail(?:ed|ing) \w+|errors?|failures?|testing failed|there (?:was|were) \d+ \w+):$/i;
const BARE_EXCEPTION = /^\s*(?:[A-Z]\w*::)*[A-Z]\w*[a-z]\w*:$/;
const HEADING_REACH = 4;
const SKIPS = /\b(?:skipped: |skipping\b|# SKIP)/i;
const COUNTS_NONE = /\b(?:0|no|without) (?:errors?|fail\w+|problems?|offen[cs]es)|\b(?:errors?|fail\w*)\W{1,3}0\b/i;

function errorPoints(line: string, isAnnotated: boolean): number {
  if (line.length > 1000 || isEcho(line) || isProgress(line) || isStackFrame(line) || RAISES.test(line)) return 0;
  const cues = CUES.filter(([cue]) => cue.test(line)).map(([, points]) => points);
  if (isAnnotated) cues.push(ANNOTATION_POINTS);
  if (cues.length === 0 || COUNTS_NONE.test(line) || SKIPS.test(line)) return 0;
  const points = Math.max(...cues) + Math.min(2, cues.length - 1);
  if (RELAYS_FAILURE.test(line) || pointsElsewhere(line) || isWarning(line) || announcesRetry(line)) return 0;
  return COUNTS.test(line) || ADVISES.test(line) ? MIN_ERROR_POINTS : points;
}

/** npm and pnpm print a script's name, and below it the command. */
function isBanner(lines: Lines, index: number): boolean {
  const [above, line] = [index - 1, index].map((near) => withoutRelayPrefix(lines.text(near))) as [string, string];
  return isEcho(line) || (line.startsWith('> ') && above.startsWith('> ') && isEcho(above));
}

/** Of a heading such as "Failed tests:", the first entry, which says more. Any other line stands for itself. */
export function entryBelow(lines: LineStore, index: number, end: number): number {
  const line = withoutRelayPrefix(lines.text(index));
  if (!HEADING.test(line) && !BARE_EXCEPTION.test(line)) return index;
  for (let next = index + 1; next < Math.min(end, index + HEADING_REACH); next++) {
    if (!isFiller(lines.text(next))) return next;
  }
  return index;
}

/** The line in `[start, end)` that most likely says what went wrong, judged by its wording and place alone. */
export function findLikelyLine(lines: Lines, start: number, end: number): LikelyLine | null {
  let best = { index: -1, points: 0, score: 0 };
  let last: number | null = null;
  let seen = 0;
  for (let index = end - 1; index >= Math.max(start, end - SEARCHED_LINES); index--) {
    const line = withoutRelayPrefix(lines.text(index));
    if (isFiller(line)) continue;
    if (reportsSuccess(line) && best.index >= 0) break;
    if ((startsBuildStep(line) || reportsSetUp(line)) && last !== null) break;
    if (isBanner(lines, index)) continue;
    if (
      last === null &&
      ![RELAYS_FAILURE, ADVISES, COUNTS].some((kind) => kind.test(line)) &&
      !isStackFrame(line) &&
      !isPassingTest(line) &&
      !pointsElsewhere(line) &&
      !announcesRetry(line)
    )
      last = index;
    if (!isStackFrame(line) && !isPassingTest(line)) seen++;
    const points = errorPoints(line, /^(?:##\[error\]|::error\b)/.test(lines.text(index)));
    if (points < MIN_ERROR_POINTS) continue;
    const score = points - Math.log2(1 + seen / 5);
    const opensSameReport = best.index > index && best.index - index <= REPORT_GAP && points >= best.points;
    if (score > best.score || opensSameReport) best = { index, points, score: Math.max(score, best.score) };
  }
  if (best.index >= 0) return { index: best.index, looksLikeError: true, isExplicit: best.points >= EXPLICIT_POINTS };
  return last === null ? null : { index: last, looksLikeError: false, isExplicit: false };
}

/** Of a command that printed only that it failed, the line that says most. */
export function lastResort(lines: LineStore, step: Pick<Step, 'start' | 'end'>): LikelyLine | null {
  const said = tailOf(lines, step, REPORT_GAP).filter((index) => !isBanner(lines, index));
  const index = said.sort((a, b) => lines.text(b).length - lines.text(a).length)[0];
  return index === undefined ? null : { index, looksLikeError: false, isExplicit: false };
}
