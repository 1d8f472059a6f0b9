import { RE2JS } from 're2js';
import { messageOf } from '../../../model/errors.js';
import { likeMatcher } from './like.js';
import { RuleSyntaxError, type Token, tokenize } from './tokens.js';

/** What a rule can ask about a failure. */
export interface RuleSubject {
  test: string;
  /** A comparison holds if it holds for any of these. */
  reasons: string[];
  category: string;
  variant: Record<string, string | undefined>;
}

export type Matcher = (subject: RuleSubject) => boolean;
type Operand = (subject: RuleSubject) => string[];

const MAX_LENGTH = 4096;
const MAX_DEPTH = 100;
const FIELDS = new Map<string, Operand>([
  ['test', (subject) => [subject.test]],
  ['reason', (subject) => subject.reasons],
  ['category', (subject) => [subject.category]],
]);

/** Compiles an association rule, in LUCI Analysis's language with `category` added. Throws `RuleSyntaxError`. */
export function parseRule(rule: string): Matcher {
  if (rule.length > MAX_LENGTH) throw new RuleSyntaxError(rule.slice(0, 60), 0, `longer than ${MAX_LENGTH} characters`);
  return new Parser(rule).whole();
}

class Parser {
  readonly #tokens: Token[];
  #position = 0;
  #depth = 0;

  constructor(private readonly rule: string) {
    this.#tokens = tokenize(rule);
  }

  whole(): Matcher {
    const matcher = this.#either();
    if (this.#next.type !== 'end') throw this.#expected('AND, OR or the end of the rule');
    return matcher;
  }

  #either(): Matcher {
    const options = this.#separated('OR', () => this.#both());
    return (subject) => options.some((option) => option(subject));
  }

  #both(): Matcher {
    const parts = this.#separated('AND', () => this.#term());
    return (subject) => parts.every((part) => part(subject));
  }

  #term(): Matcher {
    if (this.#accept('NOT')) return not(this.#term());
    if (this.#accept('TRUE')) return () => true;
    if (this.#accept('FALSE')) return () => false;
    if (this.#accept('REGEXP_CONTAINS')) return this.#parenthesised(() => this.#regexpArguments());
    return this.#next.type === 'symbol' && this.#next.value === '('
      ? this.#parenthesised(() => this.#either())
      : this.#comparison();
  }

  #comparison(): Matcher {
    const left = this.#operand();
    const isAmong =
      (candidates: Operand[]): Matcher =>
      (subject) =>
        left(subject).some((value) => candidates.some((candidate) => candidate(subject).includes(value)));

    if (this.#accept('=')) return isAmong([this.#operand()]);
    if (this.#accept('!=') || this.#accept('<>')) return not(isAmong([this.#operand()]));
    const negated = this.#accept('NOT');
    const signed = (matcher: Matcher): Matcher => (negated ? not(matcher) : matcher);
    if (this.#accept('IN'))
      return signed(isAmong(this.#parenthesised(() => this.#separated(',', () => this.#operand()))));
    if (!this.#accept('LIKE')) throw this.#expected(negated ? 'IN or LIKE' : '=, !=, IN or LIKE');
    const like = likeMatcher(this.#string());
    return signed((subject) => left(subject).some(like));
  }

  #regexpArguments(): Matcher {
    const operand = this.#operand();
    if (!this.#accept(',')) throw this.#expected('a comma');
    const { offset } = this.#next;
    const source = this.#string();
    try {
      const pattern = RE2JS.compile(source);
      return (subject) => operand(subject).some((value) => pattern.matcher(value).find());
    } catch (error) {
      throw new RuleSyntaxError(this.rule, offset, messageOf(error));
    }
  }

  #operand(): Operand {
    const { type, value } = this.#next;
    const key = /^variant\.(\w+)$/.exec(value)?.[1];
    const variant: Operand | undefined = key
      ? (subject) => [Object.hasOwn(subject.variant, key) ? (subject.variant[key] ?? '') : '']
      : undefined;
    const operand = type === 'string' ? () => [value] : (FIELDS.get(value) ?? variant);
    if (!operand) throw this.#expected('test, reason, category, variant.KEY or a string in quotes');
    this.#position++;
    return operand;
  }

  #string(): string {
    const { type, value } = this.#next;
    if (type !== 'string') throw this.#expected('a string in quotes');
    this.#position++;
    return value;
  }

  #parenthesised<Inner>(inner: () => Inner): Inner {
    if (++this.#depth > MAX_DEPTH) throw this.#expected('fewer parentheses');
    if (!this.#accept('(')) throw this.#expected('(');
    const result = inner();
    if (!this.#accept(')')) throw this.#expected(')');
    this.#depth--;
    return result;
  }

  #separated<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()];
    while (this.#accept(separator)) items.push(item());
    return items;
  }

  get #next(): Token {
    return this.#tokens[this.#position] ?? { type: 'end', value: '', offset: this.rule.length };
  }

  #accept(keyword: string): boolean {
    const found = this.#next.type !== 'string' && this.#next.value.toUpperCase() === keyword;
    if (found) this.#position++;
    return found;
  }

  #expected(what: string): RuleSyntaxError {
    return new RuleSyntaxError(this.rule, this.#next.offset, `expected ${what}`);
  }
}

function not(matcher: Matcher): Matcher {
  return (subject) => !matcher(subject);
}
