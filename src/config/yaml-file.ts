import { readFileSync } from 'node:fs';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLError } from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../model/errors.js';
import { decodeText } from './decode-text.js';
import { describeFileError } from './file-errors.js';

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
    const document = parseDocument(text, { lineCounter: this.#lines, merge: true, prettyErrors: false });
    const [error] = document.errors;
    if (error) {
      const { line } = this.#lines.linePos(error.pos[0]);
      throw new UsageError(
        `${path}:${line}: not valid YAML: ${error.message}.${hintFor(error, text.split('\n')[line - 1] ?? '')}`,
      );
    }
    this.#root = document.contents;
    try {
      this.data = document.toJS();
    } catch (error) {
      throw new UsageError(`${path}: not valid YAML: ${messageOf(error)}`);
    }
  }

  /** The line of the key or list entry, or else of the nearest one above it that is written out. */
  lineOf(keys: Keys): number {
    let node = this.#root;
    let offset = 0;
    for (const key of keys) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key) : null;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (!isNode(start) || !start.range) break;
      offset = start.range[0];
    }
    return Math.max(1, this.#lines.linePos(offset).line);
  }

  /** `keysAt` names the keys that a section may have, for the error about one that it may not. */
  parse<Value>(schema: z.ZodType<Value>, data = this.data, keysAt: KeysAt = () => []): Value {
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    throw new UsageError(result.error.issues.flatMap((issue) => this.#describe(issue, [], keysAt)).join('\n'));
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

/** The parser's messages do not name the commonest slips. */
function hintFor({ code }: YAMLError, line: string): string {
  if (code === 'BAD_DQ_ESCAPE') return ' Put the pattern in single quotes.';
  if (line.includes('\u00a0')) return ' The line holds a no-break space, as text copied from a web page does.';
  return line.startsWith('```') ? ' Remove the Markdown fence.' : '';
}

/** `contents` says what the file is for, as in "cannot read the rules". */
export function readText(path: string, contents: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`${path}: cannot read ${contents}. ${describeFileError(error)}`);
  }
}
