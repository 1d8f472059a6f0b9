import type { Step } from '../dialects/steps.js';
import { findLikelyLine } from '../rank/likely-line.js';
import { isStackFrame } from '../rank/line-kinds.js';
import type { LineStore } from '../read/line-store.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';

const REACH = 400;
/** A trace may hold this many lines in a row that are neither frames nor causes. */
const MAX_GAP = 3;

const GRADLE_BANNER = /^\* What went wrong:$|^Execution failed for task |^A problem (?:occurred|was found) /;
const GRADLE_CAUSE = /^ *> (?!Task |Run with|Get more)/;
/** A plugin of Gradle or Maven that ran another program knows only that it failed. */
const RAN_A_PROGRAM =
  /finished with non-zero exit value \d+$|failed lint check$|\(Exit value: \d+\)|exec returned: \d+/;
const BUILD_FAILED = /^FAILURE: Build (?:failed|completed)|^\[INFO\] (?:BUILD FAILURE|Reactor Summary)/;
const PLUGIN_NOISE = /^> Task |^\[INFO\] --- |^\[ERROR\] Command execution failed|ExecuteException: /;
/** Java, Node and .NET. */
const CAUSE = /^\s*(?:Caused by: \S|\[cause\]: \w|---> [\w.]+Exception)/;
/** Rust's error reports, which list the causes below it. */
const CAUSES_HEADING = /^\s*Caused by:$/;
const PYTHON_CHAIN = /^(?:The above exception was the direct cause|During handling of the above exception)/;
const PYTHON_EXCEPTION = /^(?:[a-z_][\w.]*\.)?[A-Za-z]\w*(?:: |$)/;
/** Raised and caught to steer a program, so that the exception raised while handling one says more. */
const STEERS = /^(?:KeyError|StopIteration|AttributeError|IndexError)\b/;

type Text = (index: number) => string;

/** Gradle indents each cause below its effect. Of several causes it lists the first before the others. */
function gradleCause(text: Text, index: number, end: number): number {
  let [cause, depth] = [text(index).startsWith('*') ? index + 1 : index, -1];
  for (let next = index + 1; next < end && !text(next).startsWith('* ') && next < index + 20; next++) {
    if (!GRADLE_CAUSE.test(text(next))) continue;
    const indent = text(next).indexOf('>');
    if (indent <= depth) break;
    [cause, depth] = [next, indent];
  }
  return Math.min(cause, end - 1);
}

function causeBelow(text: Text, index: number, end: number): number {
  let cause = index;
  for (let next = index + 1, gap = 0; next < end && gap <= MAX_GAP; next++) {
    if (CAUSES_HEADING.test(text(next))) {
      cause = Math.min(++next, end - 1);
      while (next + 1 < end && /^\s+\d+: (?!\s*0x)/.test(text(next + 1))) cause = ++next;
    } else if (CAUSE.test(text(next))) cause = next;
    gap = cause === next || isStackFrame(text(next)) ? 0 : gap + 1;
  }
  return cause;
}

/** Python prints the innermost exception first. */
function causeAbove(text: Text, index: number, start: number): number {
  let cause = index;
  for (let above = index - 1; above > start + 1; above--) {
    if (text(above).startsWith('Traceback (most recent call last)')) {
      const link = [above - 1, above - 2].find((near) => PYTHON_CHAIN.test(text(near)));
      const inner = link && [link - 1, link - 2].find((near) => PYTHON_EXCEPTION.test(text(near)));
      if (!link || !inner || (text(link).startsWith('During') && STEERS.test(text(inner)))) break;
      cause = above = inner;
    } else if (/^\S/.test(text(above))) break;
  }
  return cause;
}

/** What that program printed, above the build's summary. */
function programError(text: Text, index: number, start: number): number {
  let end = index;
  while (end > start && index - end < REACH && !BUILD_FAILED.test(text(end))) end--;
  let first = end;
  while (first > start && end - first < REACH && !/^> Task \S+ FAILED|^\[INFO\] --- /.test(text(first))) first--;
  const said = (near: number) => (PLUGIN_NOISE.test(text(near)) ? '' : text(near).replace(/^\[INFO\] ?/, ''));
  return (PLUGIN_NOISE.test(text(first)) && findLikelyLine({ text: said }, first, end)?.index) || index;
}

/** Of a banner or of chained exceptions, the line of the cause. Any other line stands for itself. */
export function innermostCause(lines: LineStore, index: number, step: Pick<Step, 'start' | 'end'>): number {
  const text: Text = (near) => withoutRelayPrefix(lines.text(near));
  const end = Math.min(step.end, index + REACH);
  const cause = GRADLE_BANNER.test(text(index)) ? gradleCause(text, index, end) : null;
  if (RAN_A_PROGRAM.test(text(cause ?? index))) return programError(text, cause ?? index, step.start);
  if (cause !== null) return cause;
  const above = causeAbove(text, index, Math.max(step.start, index - REACH));
  return above === index ? causeBelow(text, index, end) : above;
}
