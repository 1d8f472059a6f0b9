import type { Expression } from '../../rules/rule.js';
import { type Automaton, buildAutomaton } from './automaton.js';

/** Only so much of a literal goes into the automaton, which keeps its busy states in the processor's cache. */
const KEY_LENGTH = 10;
const MOST_USES_OF_A_KEY = 2;

export interface Literal {
  text: string;
  ignoreCase: boolean;
  /** The code of its first character, with the bit for lower case set. */
  initial: number;
  /** Where in `text` the part that is searched for ends. */
  keyEnd: number;
  /** Positions of the expressions that need it. */
  expressions: number[];
}

export interface LiteralIndex {
  literals: Literal[];
  /** Finds the keys of `literals`. */
  automaton: Automaton;
}

/**
 * A single word such as "connection" is common, so the key is the part with the most word boundaries inside it.
 * A phrase that many literals hold, such as " not found", is common too, and is the key of the first few only.
 */
function keyEndOf(text: string, uses: Map<string, number>): number {
  const isBoundary = (at: number) => Number(text[at] === ' ' || text[at] === ':');
  let [bestEnd, bestPoints, inside] = [text.length, 0, 0];
  for (let end = 3; end <= text.length; end++) {
    inside += isBoundary(end - 2) - (end > KEY_LENGTH ? isBoundary(end - KEY_LENGTH) : 0);
    // Keys that start with a space share their first state, and no path or hash leads into it.
    const points = end < KEY_LENGTH ? -1 : inside + (text[end - KEY_LENGTH] === ' ' ? 3 : 0);
    if (points < bestPoints || (uses.get(text.slice(end - KEY_LENGTH, end)) ?? 0) >= MOST_USES_OF_A_KEY) continue;
    bestEnd = end;
    bestPoints = points;
  }
  const key = text.slice(bestEnd - KEY_LENGTH, bestEnd);
  uses.set(key, (uses.get(key) ?? 0) + 1);
  return bestEnd;
}

function distinctLiterals(expressions: Expression[]): Literal[] {
  const literals = new Map<string, Literal>();
  const uses = new Map<string, number>();
  for (const [id, { literals: texts, ignoreCase }] of expressions.entries()) {
    for (const text of texts ?? []) {
      const key = `${ignoreCase} ${text}`;
      const known = literals.get(key);
      if (known) known.expressions.push(id);
      else
        literals.set(key, {
          text,
          ignoreCase,
          initial: text.charCodeAt(0) | 32,
          keyEnd: keyEndOf(text, uses),
          expressions: [id],
        });
    }
  }
  return [...literals.values()];
}

export function isAt(text: string, start: number, literal: Literal): boolean {
  if (!literal.ignoreCase) return text.startsWith(literal.text, start);
  // The automaton ignores case too, so it has already compared all of a short literal.
  return (
    literal.text.length <= KEY_LENGTH || text.slice(start, start + literal.text.length).toLowerCase() === literal.text
  );
}

export function indexLiterals(expressions: Expression[]): LiteralIndex {
  const literals = distinctLiterals(expressions);
  const keys = literals.map(({ text, keyEnd }) => text.slice(0, keyEnd).slice(-KEY_LENGTH));
  return { literals, automaton: buildAutomaton(keys) };
}
