import { type Category, type Expression, type Pattern, toRegExp } from '../../rules/rule.js';
import type { Page } from '../read/page.js';
import { LiteralFinder } from './literal-finder.js';
import { indexLiterals, isAt, type Literal, type LiteralIndex } from './literal-index.js';
import { FAILED_TALLY, GAVE_UP, KEY_MARKER, TALLY } from './markers.js';

/** A literal shorter than this is found on too many lines to be worth searching for, if there is a choice. */
const WEAK_LITERAL_LENGTH = 6;

/** Such a pattern is only tried where its `with` has been found, after the log has been read. */
export function waitsForCompanions({ match, with: companions }: Pattern): boolean {
  return companions.length > 0 && (match.literals ?? ['']).some(({ length }) => length < WEAK_LITERAL_LENGTH);
}

/** Categories with the index that finds which of their expressions could match a line. It serves any number of logs. */
export class RuleSet {
  /** The expressions that are searched for while a log is read. */
  readonly searched: Expression[];
  private readonly index: LiteralIndex;
  /** The position of each searched expression's category. */
  private readonly owners = new Map<Expression, number>();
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
    this.searched = [...this.owners.keys(), KEY_MARKER, GAVE_UP, TALLY, FAILED_TALLY];
    this.lastLineOf = new Int32Array(this.searched.length);
    this.index = indexLiterals(this.searched);
    this.finder = new LiteralFinder(this.index.automaton);
    this.withoutLiterals = this.searched.flatMap(({ literals }, id) => (literals ? [] : [id]));
  }

  /** The categories that these expressions belong to, in their order. The others need not be looked at. */
  categoriesOf(expressions: Iterable<Expression>): Category[] {
    const positions = new Set([...expressions].flatMap((expression) => this.owners.get(expression) ?? []));
    return [...positions].sort((a, b) => a - b).map((position) => this.categories[position] as Category);
  }

  /** Compilers and checkers often run inside a tool that indents their output. */
  mayBeNested(expression: Expression): boolean {
    const owner = this.categories[this.owners.get(expression) ?? -1];
    return owner !== undefined && !owner.userSupplied && (owner.family === 'build' || owner.family === 'lint');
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
    const { literals } = this.index;
    let line = 0;
    let nextStart = -1;
    this.finder.search(text, (offset, found) => {
      for (let each = 0; each < found.length; each++) {
        const literal = literals[found[each] as number] as Literal;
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
