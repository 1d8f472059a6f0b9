import { UsageError } from '../../../model/errors.js';

export interface Token {
  type: 'word' | 'string' | 'symbol' | 'end';
  /** A string's content, with its escapes resolved. */
  value: string;
  offset: number;
}

/** Shows the rule with a caret under the mistake. */
export class RuleSyntaxError extends UsageError {
  constructor(rule: string, offset: number, problem: string) {
    const lineStart = rule.slice(0, offset).lastIndexOf('\n') + 1;
    const line = rule.slice(lineStart).split('\n', 1)[0];
    const column = offset - lineStart + 1;
    super(`Invalid rule at column ${column}: ${problem}\n  ${line}\n  ${' '.repeat(column - 1)}^`);
  }
}

const TOKEN = /\s*(?:([A-Za-z_][\w.]*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(!=|<>|[=(),])|(\S))/gsy;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '"': '"', "'": "'" };

export function tokenize(rule: string): Token[] {
  const tokens = [...rule.matchAll(TOKEN)].map((match): Token => {
    const [whole, word, string, symbol, stray] = match;
    const offset = match.index + whole.length - whole.trimStart().length;
    if (stray)
      throw new RuleSyntaxError(
        rule,
        offset,
        /["']/.test(stray) ? 'this string is never closed' : `unexpected ${stray}`,
      );
    if (word) return { type: 'word', value: word, offset };
    if (symbol) return { type: 'symbol', value: symbol, offset };
    // Other escapes keep their backslash, so `\d` and `\_` mean what they seem to.
    const value = (string ?? '')
      .slice(1, -1)
      .replace(/\\(.)/gs, (both, character: string) => ESCAPES[character] ?? both);
    return { type: 'string', value, offset };
  });
  return [...tokens, { type: 'end', value: '', offset: rule.trimEnd().length }];
}

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
