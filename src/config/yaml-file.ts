import { readFileSync, statSync } from 'node:fs';
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
  YAMLParseError,
} from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../model/errors.js';
import { decodeValidText } from './decode-text.js';
import { describeFileError } from './file-errors.js';

/** Room for thousands of rules. Parsing takes hundreds of bytes of memory for each byte. */
const MAX_BYTES = 2 * 2 ** 20;

type Keys = readonly PropertyKey[];
type KeysAt = (section: Keys) => string[];

/** A YAML file whose values can be traced to their lines. Whatever is wrong with it is a `UsageError`. */
export class YamlFile {
  readonly data: unknown;
  readonly #lines = new LineCounter();
  readonly #root: unknown;

  constructor(
    readonly path: string,
    text: string,
  ) {
    const options = { lineCounter: this.#lines, merge: true, prettyErrors: false, uniqueKeys: false };
    const document = this.#refusing(() => parseDocument(text, options));
    const error = document.errors[0] ?? this.#refusing(() => badKey(document));
    if (error) {
      const { line } = this.#lines.linePos(error.pos[0]);
      throw new UsageError(
        `${path}:${line}: not valid YAML: ${error.message}.${hintFor(error, text.split('\n')[line - 1] ?? '')}`,
      );
    }
    this.#root = document.contents;
    this.data = this.#refusing(() => document.toJS());
  }

  /** The line of the key or list entry, or else of the nearest one above it that is written out. */
  lineOf(keys: Keys): number {
    return Math.max(1, this.#lines.linePos(deepest(this.#root, keys.map(String)).offset).line);
  }

  error(keys: Keys, message: string): UsageError {
    return new UsageError(this.#at(keys, message));
  }

  /** `keysAt` names the keys that a section may have, for the error about one that it may not. */
  parse<Value>(schema: z.ZodType<Value>, data = this.data, keysAt: KeysAt = () => []): Value {
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    throw new UsageError(result.error.issues.flatMap((issue) => this.#describe(issue, [], keysAt)).join('\n'));
  }

  /** The library throws for too many aliases, and for nesting that overflows its stack. */
  #refusing<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw new UsageError(`${this.path}: not valid YAML: ${messageOf(error)}`);
    }
  }

  #at(keys: Keys, message: string): string {
    return `${this.path}:${this.lineOf(keys)}: ${keys.join('.') || 'top level'}: ${message}`;
  }

  #describe(issue: z.core.$ZodIssue, parent: Keys, keysAt: KeysAt): string[] {
    const keys = [...parent, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      const known = keysAt(keys).join(', ');
      return issue.keys.map((key) => this.#at([...keys, key], `unknown key${known && `, expected one of ${known}`}`));
    }
    if (issue.code === 'invalid_key' && issue.issues[0]) return this.#describe(issue.issues[0], keys, keysAt);
    if (issue.code === 'invalid_union') {
      // The alternative that the author meant is the one whose type fits.
      const meant = issue.errors.find(([first]) => first?.code !== 'invalid_type' || first.path.length > 0);
      const issues = meant ?? issue.errors[0];
      if (issues) return issues.flatMap((inner) => this.#describe(inner, keys, keysAt));
    }
    return [this.#at(keys, issue.message.replace(/^(?:Invalid \w+|Too \w+): /, ''))];
  }
}

/** Where the longest start of the keys is written, and how many of them are left. One key may be several, with dots. */
function deepest(node: unknown, keys: string[], offset = 0): { offset: number; left: number } {
  const found = [{ offset, left: keys.length }];
  const entry = isSeq(node) ? node.items[Number(keys[0])] : null;
  if (isNode(entry) && entry.range) found.push(deepest(entry, keys.slice(1), entry.range[0]));
  for (const { key, value } of isMap(node) && keys.length > 0 ? node.items : []) {
    if (!isScalar(key) || !key.range) continue;
    const name = String(key.value);
    const count = keys.findIndex((_, index) => keys.slice(0, index + 1).join('.') === name) + 1;
    if (count > 0) found.push(deepest(value, keys.slice(count), key.range[0]));
    else if (name.startsWith(`${keys.join('.')}.`)) found.push({ offset: key.range[0], left: 0 });
  }
  return found.reduce((best, each) => (each.left < best.left ? each : best));
}

/** The parser's own check compares every key with every other, and nested keys take it exponential time to spell. */
function badKey(document: Document): YAMLError | undefined {
  let error: YAMLError | undefined;
  visit(document, {
    Pair(_, { key }) {
      if (isCollection(key) && key.range)
        error ??= new YAMLParseError(
          [key.range[0], key.range[1]],
          'NON_STRING_KEY',
          'A key must be text. Put braces in quotes',
        );
    },
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const key = items
        .map((item) => item.key)
        .find((each) => isScalar(each) && seen.size === seen.add(each.value).size);
      if (isScalar(key) && key.range)
        error ??= new YAMLParseError([key.range[0], key.range[1]], 'DUPLICATE_KEY', 'Map keys must be unique');
    },
  });
  return error;
}

/** The parser's messages do not name the commonest slips. */
function hintFor({ code }: YAMLError, line: string): string {
  if (code === 'BAD_DQ_ESCAPE') return ' Put the pattern in single quotes.';
  if (line.includes('\u00a0')) return ' The line holds a no-break space, as text copied from a web page does.';
  if (/^[\s-]*\w+: +(?:[@`]|[^\s'"[{].*: )/.test(line)) return ' Put the value in quotes.';
  return line.startsWith('```') ? ' Remove the Markdown fence.' : '';
}

/** `contents` says what the file is for, as in "cannot read the rules". */
export function readText(path: string, contents: string, maxBytes = MAX_BYTES): string {
  try {
    if (statSync(path).size > maxBytes) throw new Error(`It is over ${maxBytes / 2 ** 20} MB.`);
    return decodeValidText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${path}: cannot read ${contents}. ${describeFileError(error)}`);
  }
}
