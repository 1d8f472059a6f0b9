import { type AST, visitRegExpAST } from '@eslint-community/regexpp';
import type { Watchdog } from '../../logs/scan/scanner.js';
import { type Expression, toRegExp } from '../../rules/rule.js';
import { chooser, parsePattern, sampleOf, textLeadingTo } from './sample-text.js';

/** The most of a line that a pattern gets to see. */
const LINE_LENGTH = 4000;
/** Fewer repeats than this cannot multiply into a long wait. */
const MANY_REPEATS = 10;
const GROUP_VARIANTS = [0, 1, 2, 3, 4, 5];
/** An ending that few patterns accept: it is the failing match that tries every way. */
const ENDING = '\x01\r';

/** A line that drives a backtracking matcher to its worst: `start`, then `repeated` up to the line's limit. */
export interface Probe {
  start: string;
  repeated: string;
}

function probesOf(source: string): Probe[] {
  const loops: AST.Quantifier[] = [];
  visitRegExpAST(parsePattern(source), { onQuantifierEnter: (node) => node.max >= MANY_REPEATS && loops.push(node) });
  const probes = loops.flatMap((loop) => {
    const start = textLeadingTo(loop);
    const variants = 'alternatives' in loop.element ? GROUP_VARIANTS : [0];
    const bodies = variants.map((variant) => sampleOf(loop.element, chooser(variant)));
    // Repeating the start too lets each of several loops in a row stop in many places.
    return [...bodies.map((repeated) => ({ start, repeated })), { start: '', repeated: start + bodies[0] }];
  });
  return [
    ...new Map(probes.filter(({ repeated }) => repeated).map((probe) => [JSON.stringify(probe), probe])).values(),
  ];
}

/** A line on which the scanner would have to give up on the expression, if one can be found. */
export function findRunaway(expression: Expression, watchdog: Watchdog): Probe | null {
  const regExp = toRegExp(expression);
  const finishes = ({ start, repeated }: Probe) => {
    const line = start + repeated.repeat(Math.max(1, (LINE_LENGTH - start.length) / repeated.length));
    return watchdog(() => regExp.test(line + ENDING));
  };
  // One interruption may be a busy machine.
  return probesOf(expression.source).find((probe) => !finishes(probe) && !finishes(probe)) ?? null;
}
