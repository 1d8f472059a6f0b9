import type { Category, Expression } from '../../rules/rule.js';
import type { LineStore } from '../read/line-store.js';
import type { Page } from '../read/page.js';
import { withoutNesting, withoutRelayPrefix } from '../read/relay-prefix.js';
import type { RuleSet } from './rule-set.js';

/** Runs `work`, and returns false if it had to be stopped for taking too long. */
export type Watchdog = (work: () => void) => boolean;

/** Of an expression with more matches than this, the first and the last are kept. */
const MAX_MATCHES = 1000;
const MAX_LATE_LINES = 50_000;
/** One interruption may be a busy machine. */
const MAX_INTERRUPTIONS = 2;

/** Finds the lines of one log that each expression matches, and gives up on expressions that run away. */
export class Scanner {
  /** Line indexes in ascending order. */
  readonly matches = new Map<Expression, number[]>();
  readonly abandoned = new Set<Expression>();
  private readonly interruptions = new Map<Expression, number>();
  private line = '';
  private inner = '';
  private running: Expression | null = null;

  constructor(
    private readonly rules: RuleSet,
    private readonly watchdog: Watchdog,
  ) {}

  scan(page: Page, firstIndex: number): void {
    const pairs = this.rules.candidates(page);
    let next = 0;
    if (pairs.length === 0) return;
    this.guarded(() => {
      let [current, text, inner, endedInSpace] = [-1, '', '', false];
      for (; next < pairs.length; next += 2) {
        const line = pairs[next] as number;
        if (line !== current) {
          current = line;
          text = page.line(line);
          inner = withoutRelayPrefix(text);
          endedInSpace = page.endedInSpace(line);
        }
        const expression = this.rules.searched[pairs[next + 1] as number] as Expression;
        // Both `failed$` and `failed: ` should match, whether or not the tool left a space at the end.
        const isMatch =
          this.test(expression, text, inner) ||
          (endedInSpace && this.test(expression, `${text} `, withoutRelayPrefix(`${text} `)));
        if (isMatch) this.record(expression, firstIndex + line);
      }
    });
  }

  /** The categories of which anything has matched. */
  matchedCategories(): Category[] {
    return this.rules.categoriesOf(this.matches.keys());
  }

  /** Tries an expression that was not searched for on every line of some ranges, or on the last lines of a long one. */
  matchLate(expression: Expression, lines: LineStore, ranges: { start: number; end: number }[]): number[] {
    if (this.matches.has(expression)) return this.matches.get(expression) as number[];
    const literals = this.rules.literalsOf(expression);
    for (const { start, end } of ranges) {
      for (const index of lines.mayHold(literals, Math.max(start, end - MAX_LATE_LINES), end)) {
        const text = lines.text(index);
        if (this.test(expression, text, withoutRelayPrefix(text))) this.record(expression, index);
      }
    }
    return this.matches.get(expression) ?? [];
  }

  /** Runs `work`, which calls `exec`, again after each interruption until it gets to its end. */
  guarded(work: () => void): void {
    while (!this.watchdog(work)) {
      const culprit = this.running;
      this.running = null;
      if (!culprit) continue;
      const count = (this.interruptions.get(culprit) ?? 0) + 1;
      this.interruptions.set(culprit, count);
      if (count >= MAX_INTERRUPTIONS) this.abandoned.add(culprit);
    }
  }

  exec(expression: Expression, line: string): RegExpExecArray | null {
    if (this.abandoned.size > 0 && this.abandoned.has(expression)) return null;
    const regExp = this.rules.regExp(expression);
    // Several expressions in a row are usually tried on one line.
    if (line !== this.line) {
      this.inner = withoutRelayPrefix(line);
      this.line = line;
    }
    const { inner } = this;
    this.running = expression;
    const match =
      regExp.exec(inner) ??
      (inner.length === line.length ? null : regExp.exec(line)) ??
      (this.isNested(expression, inner) ? regExp.exec(withoutNesting(line)) : null);
    this.running = null;
    return match;
  }

  /** As `exec`, without building the match. */
  private test(expression: Expression, line: string, inner: string): boolean {
    if (this.abandoned.size > 0 && this.abandoned.has(expression)) return false;
    const regExp = this.rules.regExp(expression);
    this.running = expression;
    const isMatch =
      regExp.test(inner) ||
      (inner.length !== line.length && regExp.test(line)) ||
      (this.isNested(expression, inner) && regExp.test(withoutNesting(line)));
    this.running = null;
    return isMatch;
  }

  private isNested(expression: Expression, inner: string): boolean {
    return (inner.startsWith(' ') || inner.startsWith('npm ')) && this.rules.mayBeNested(expression);
  }

  private record(expression: Expression, index: number): void {
    const indexes = this.matches.get(expression);
    if (!indexes) this.matches.set(expression, [index]);
    else if (indexes.push(index) > MAX_MATCHES) indexes.splice(MAX_MATCHES / 4, MAX_MATCHES / 2);
  }
}
