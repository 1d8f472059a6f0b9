import { Buffer } from 'node:buffer';
import { LiteralFinder } from './literal-finder.js';
import { type Category, type Expression, toRegExp } from './rule.js';

/** Categories with the index that finds which of their expressions could match a line. It serves any number of logs. */
export class RuleSet {
  /** The expressions that are searched for: every `match` and `with`. */
  readonly searched: Expression[];
  private readonly finder: LiteralFinder;
  private readonly withoutLiterals: number[];
  private readonly regExps = new Map<Expression, RegExp>();

  constructor(readonly categories: readonly Category[]) {
    this.searched = categories.flatMap(({ patterns }) =>
      patterns.flatMap((pattern) => [pattern.match, ...pattern.with]),
    );
    this.finder = new LiteralFinder(
      this.searched.flatMap(({ literals }, id) => (literals ?? []).map((literal) => [literal, id] as const)),
    );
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
    let line = -1;
    let nextLineStart = 0;
    this.finder.search(Buffer.from(lines.join('\n'), 'latin1'), (offset, ids) => {
      while (offset >= nextLineStart) nextLineStart += (lines[++line] as string).length + 1;
      for (const id of ids) {
        if (lastLineOf[id] !== line) pairs.push(line, id);
        lastLineOf[id] = line;
      }
    });
    for (const id of this.withoutLiterals) {
      for (let index = 0; index < lines.length; index++) pairs.push(index, id);
    }
    return pairs;
  }
}
