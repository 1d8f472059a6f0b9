import { Buffer } from 'node:buffer';
import { LiteralFinder } from './literal-finder.js';
import { type Category, type Expression, type Pattern, toRegExp } from './rule.js';

/** Only the end of a literal goes into the automaton, which keeps its busy states in the processor's cache. */
const KEY_LENGTH = 10;
/** A literal shorter than this is found on too many lines to be worth searching for, if there is a choice. */
const WEAK_LITERAL_LENGTH = 6;

interface Literal {
  text: string;
  ignoreCase: boolean;
  /** Indexes into `searched`. */
  expressions: number[];
}

/** Such a pattern is only tried where its `with` has been found, after the log has been read. */
export function waitsForCompanions({ match, with: companions }: Pattern): boolean {
  return companions.length > 0 && (match.literals ?? ['']).some(({ length }) => length < WEAK_LITERAL_LENGTH);
}

function literalsOf(expressions: Expression[]): Literal[] {
  const literals = new Map<string, Literal>();
  for (const [id, { literals: texts, ignoreCase }] of expressions.entries()) {
    for (const text of texts ?? []) {
      const key = `${ignoreCase} ${text}`;
      const known = literals.get(key);
      if (known) known.expressions.push(id);
      else literals.set(key, { text, ignoreCase, expressions: [id] });
    }
  }
  return [...literals.values()];
}

function endsAt(text: string, end: number, literal: Literal): boolean {
  if (!literal.ignoreCase) return text.endsWith(literal.text, end);
  return text.slice(Math.max(0, end - literal.text.length), end).toLowerCase() === literal.text;
}

/** Categories with the index that finds which of their expressions could match a line. It serves any number of logs. */
export class RuleSet {
  /** The expressions that are searched for while a log is read. */
  readonly searched: Expression[];
  private readonly literals: Literal[];
  private readonly finder: LiteralFinder;
  private readonly withoutLiterals: number[];
  private readonly regExps = new Map<Expression, RegExp>();

  constructor(readonly categories: readonly Category[]) {
    this.searched = categories
      .flatMap(({ patterns }) => patterns)
      .flatMap((pattern) => (waitsForCompanions(pattern) ? pattern.with : [pattern.match, ...pattern.with]));
    this.literals = literalsOf(this.searched);
    this.finder = new LiteralFinder(this.literals.map(({ text }) => text.slice(-KEY_LENGTH)));
    this.withoutLiterals = this.searched.flatMap(({ literals }, id) => (literals ? [] : [id]));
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

  /** What is worth trying, as a flat list of pairs: an index into `lines`, then one into `searched`. */
  candidates(lines: readonly string[]): number[] {
    const pairs: number[] = [];
    const lastLineOf = new Int32Array(this.searched.length).fill(-1);
    const text = lines.join('\n');
    let line = -1;
    let nextLineStart = 0;
    this.finder.search(Buffer.from(text, 'latin1'), (offset, found) => {
      for (const position of found) {
        const literal = this.literals[position] as Literal;
        if (!endsAt(text, offset + 1, literal)) continue;
        while (offset >= nextLineStart) nextLineStart += (lines[++line] as string).length + 1;
        for (const id of literal.expressions) {
          if (lastLineOf[id] !== line) pairs.push(line, id);
          lastLineOf[id] = line;
        }
      }
    });
    for (const id of this.withoutLiterals) {
      for (let index = 0; index < lines.length; index++) pairs.push(index, id);
    }
    return pairs;
  }
}
