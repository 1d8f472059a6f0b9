import { type Category, type Expression, type Pattern, toRegExp } from '../../rules/rule.js';
import type { Page } from '../read/page.js';
import { LiteralFinder } from './literal-finder.js';

/** Only so much of a literal goes into the automaton, which keeps its busy states in the processor's cache. */
const KEY_LENGTH = 10;
const MOST_USES_OF_A_KEY = 2;
/** A literal shorter than this is found on too many lines to be worth searching for, if there is a choice. */
const WEAK_LITERAL_LENGTH = 6;

/** Searched for along with the rules, for the sake of redaction. */
export const KEY_MARKER: Expression = { source: 'PRIVATE KEY', ignoreCase: false, literals: ['PRIVATE KEY'] };

interface Literal {
  text: string;
  ignoreCase: boolean;
  /** The code of its first character, with the bit for lower case set. */
  initial: number;
  /** Where in `text` the part that is searched for ends. */
  keyEnd: number;
  /** Indexes into `searched`. */
  expressions: number[];
}

/** Such a pattern is only tried where its `with` has been found, after the log has been read. */
export function waitsForCompanions({ match, with: companions }: Pattern): boolean {
  return companions.length > 0 && (match.literals ?? ['']).some(({ length }) => length < WEAK_LITERAL_LENGTH);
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

function isAt(text: string, start: number, literal: Literal): boolean {
  if (!literal.ignoreCase) return text.startsWith(literal.text, start);
  // The automaton ignores case too, so it has already compared all of a short literal.
  return (
    literal.text.length <= KEY_LENGTH || text.slice(start, start + literal.text.length).toLowerCase() === literal.text
  );
}

/** Categories with the index that finds which of their expressions could match a line. It serves any number of logs. */
export class RuleSet {
  /** The expressions that are searched for while a log is read. */
  readonly searched: Expression[];
  /** The position of each searched expression's category. */
  private readonly owners = new Map<Expression, number>();
  private readonly literals: Literal[];
  private readonly finder: LiteralFinder;
  private readonly withoutLiterals: number[];
  private readonly lastLineOf: Int32Array;
  private readonly prefilters = new Map<Expression, RegExp>();
  private readonly regExps = new Map<Expression, RegExp>();

  constructor(readonly categories: readonly Category[]) {
    for (const [position, { patterns }] of categories.entries()) {
      for (const pattern of patterns) {
        const expressions = waitsForCompanions(pattern) ? pattern.with : [pattern.match, ...pattern.with];
        for (const expression of expressions) this.owners.set(expression, position);
      }
    }
    this.searched = [...this.owners.keys(), KEY_MARKER];
    this.lastLineOf = new Int32Array(this.searched.length);
    this.literals = distinctLiterals(this.searched);
    this.finder = new LiteralFinder(this.literals.map(({ text, keyEnd }) => text.slice(0, keyEnd).slice(-KEY_LENGTH)));
    this.withoutLiterals = this.searched.flatMap(({ literals }, id) => (literals ? [] : [id]));
  }

  /** The categories that these expressions belong to, in their order. The others need not be looked at. */
  categoriesOf(expressions: Iterable<Expression>): Category[] {
    const positions = new Set([...expressions].flatMap((expression) => this.owners.get(expression) ?? []));
    return [...positions].sort((a, b) => a - b).map((position) => this.categories[position] as Category);
  }

  /** Compiled on first use: a typical log needs few of them. */
  regExp(expression: Expression): RegExp {
    let regExp = this.regExps.get(expression);
    if (!regExp) {
      regExp = toRegExp(expression);
      this.regExps.set(expression, regExp);
    }
    return regExp;
  }

  /** Is found in every line that the expression matches, and fails faster. */
  literalsOf(expression: Expression): RegExp {
    let prefilter = this.prefilters.get(expression);
    if (!prefilter) {
      const source = expression.literals?.map((text) => text.replace(/[^\w\s]/g, '\\$&')).join('|') ?? '[^]';
      prefilter = new RegExp(source, expression.ignoreCase ? 'gi' : 'g');
      this.prefilters.set(expression, prefilter);
    }
    return prefilter;
  }

  /** What is worth trying, as a flat list of pairs: a line of the page, then an index into `searched`. */
  candidates(page: Page): number[] {
    const pairs: number[] = [];
    if (page.length === 0) return pairs;
    const lastLineOf = this.lastLineOf.fill(-1);
    const { text } = page;
    let line = 0;
    let nextStart = -1;
    this.finder.search(text, (offset, found) => {
      for (let each = 0; each < found.length; each++) {
        const literal = this.literals[found[each] as number] as Literal;
        const start = offset + 1 - literal.keyEnd;
        // Most false finds differ in their first character, which is cheaper to compare than all of them.
        if (start < 0 || (text.charCodeAt(start) | 32) !== literal.initial || !isAt(text, start, literal)) continue;
        if (offset >= nextStart) {
          line = page.lineAt(offset, line);
          nextStart = line + 1 < page.length ? page.start(line + 1) : text.length;
        }
        for (const id of literal.expressions) {
          if (lastLineOf[id] !== line) pairs.push(line, id);
          lastLineOf[id] = line;
        }
      }
    });
    for (const id of this.withoutLiterals) {
      for (let index = 0; index < page.length; index++) pairs.push(index, id);
    }
    return pairs;
  }
}
