import type { Step } from '../dialects/steps.js';
import { isFiller, isProgress, isStackFrame } from '../rank/line-kinds.js';
import type { LineStore } from '../read/line-store.js';
import { withoutRelayPrefix } from '../read/relay-prefix.js';

export const MAX_LINES = 30;
/** The first failure gets this many lines before the others get any. */
const LEAD_LINES = 16;
const MAX_FURTHER_FAILURES = 6;
const TOP_FRAMES = 4;
/** Context above a block whose rule asks for none. */
const LINES_ABOVE = 3;
const UNSURE = { linesAbove: 15, lastLines: 8 };
/** How far to look for lines worth showing. */
const REACH = 150;

/** The line with which Python and its test runners open a report. */
const OPENS_REPORT = /^_{3,} .* _{3,}$|^Traceback \(most recent call last\)|^\s*\d+\) \S/;

export interface ExcerptPlan {
  /** The output that the lead belongs to. */
  range: Pick<Step, 'start' | 'end'>;
  lead: { index: number; linesBefore: number };
  /** Further failures of the same kind. */
  others: number[];
  /** The tool's closing count, below which its report does not go on. */
  summary: number | null;
  /** Lines from outside `range`, such as the last output before a timeout. */
  context: number[];
  /** No rule knows the shape of this report, so spare room goes to what is above it and to the command's last words. */
  unsure: boolean;
}

/** The lines worth showing next to `index`, nearest first, up to where work was going well again. */
function blockFrom(lines: LineStore, index: number, direction: 1 | -1, limit: number, count: number): number[] {
  const block: number[] = [];
  for (let near = index + direction; near !== limit && Math.abs(near - index) < REACH; near += direction) {
    const line = withoutRelayPrefix(lines.text(near));
    if (isProgress(line)) break;
    if (isFiller(line)) continue;
    block.push(near);
    if (block.length === count || (direction < 0 && OPENS_REPORT.test(line))) break;
  }
  return block;
}

function withoutDeepFrames(lines: LineStore, block: number[]): number[] {
  let depth = 0;
  return block.filter((index) => {
    depth = isStackFrame(lines.text(index)) ? depth + 1 : 0;
    return depth <= TOP_FRAMES;
  });
}

/** The last lines of a step that say anything. */
export function tailOf(lines: LineStore, { start, end }: ExcerptPlan['range'], count: number): number[] {
  const tail: number[] = [];
  for (let index = end - 1; index >= Math.max(start, end - REACH) && tail.length < count; index--) {
    if (!isFiller(lines.text(index))) tail.push(index);
  }
  return tail;
}

/** Every line that could be shown, the most telling first. Lazy, because the first few usually fill the excerpt. */
function* byPriority(lines: LineStore, plan: ExcerptPlan): Iterable<number[]> {
  const { range, lead, others, summary, context } = plan;
  const below = (index: number, count: number) =>
    blockFrom(lines, index, 1, summary !== null && summary > index ? summary + 1 : range.end, count);
  const above = blockFrom(lines, lead.index, -1, range.start - 1, Math.max(lead.linesBefore, LINES_ABOVE));
  const opening = above.slice(0, lead.linesBefore);
  const report = below(lead.index, 2 * MAX_LINES);
  const further = others.filter((index) => index !== lead.index).slice(0, MAX_FURTHER_FAILURES);
  yield [lead.index, ...opening, ...context];
  yield withoutDeepFrames(lines, report).slice(0, Math.max(LEAD_LINES - opening.length, LEAD_LINES / 2));
  for (const index of further) yield [index, ...below(index, 1)];
  if (summary !== null) yield [summary];
  yield report;
  yield others;
  for (const index of further) yield withoutDeepFrames(lines, below(index, MAX_LINES));
  const opensReport = OPENS_REPORT.test(lines.text(lead.index));
  if (!opensReport) yield above;
  if (!plan.unsure) return;
  yield tailOf(lines, range, UNSURE.lastLines).filter((index) => !isProgress(lines.text(index)));
  if (!opensReport) yield blockFrom(lines, lead.index, -1, range.start - 1, UNSURE.linesAbove);
}

/** Picks the lines that explain a failure, the most telling first. */
export function chooseExcerpt(lines: LineStore, plan: ExcerptPlan): number[] {
  const chosen = new Map<string, number>();
  for (const indexes of byPriority(lines, plan)) {
    for (const index of indexes) {
      const text = lines.text(index);
      // Short lines, such as a closing brace, repeat for good reasons.
      const key = text.trim().length < 8 ? `${index}` : text;
      if (!chosen.has(key) && chosen.size < MAX_LINES) chosen.set(key, index);
    }
    if (chosen.size === MAX_LINES) break;
  }
  return [...chosen.values()];
}
