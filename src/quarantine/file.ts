import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument, stringify, type YAMLSeq } from 'yaml';
import { z } from 'zod';
import { YamlFile } from '../config/yaml-file.js';
import { UsageError } from '../model/errors.js';
import { entrySchema, idsOf, QUARANTINE_FILE, type QuarantineEntry } from './entry.js';
import { isSameError } from './same-error.js';

// The file's text goes in and comes out. An edit changes only the lines of its entry, since people write the rest.

const HEADING = '# Flaky tests. `rca-bot quarantine run` excuses each only when it fails with this error.\n';
const ONE_LINE = { lineWidth: 0, blockQuote: false };

const fileSchema = z
  .strictObject(
    { tests: z.array(entrySchema, { error: 'expected a list, with "- " before each entry' }).nullish() },
    { error: 'expected "tests:", with the entries below it' },
  )
  .nullish();

/** Throws a `UsageError` that gives the line of each fault. */
export function parseQuarantine(text: string, path = QUARANTINE_FILE): QuarantineEntry[] {
  const file = new YamlFile(path, text.replace(/^\ufeff/, ''));
  const keysAt = (section: readonly PropertyKey[]) => (section.length > 0 ? Object.keys(entrySchema.shape) : ['tests']);
  return file.parse(fileSchema, file.data, keysAt)?.tests ?? [];
}

export function isSameEntry(listed: QuarantineEntry, other: QuarantineEntry): boolean {
  return idsOf(listed).includes(other.test) && listed.in === other.in && isSameError(listed.error, other.error);
}

/** Adds the entry at the end. One that lists the same test and error is renewed in its place, and keeps its wording. */
export function addEntry(text: string, entry: QuarantineEntry, path = QUARANTINE_FILE): string {
  const entries = parseQuarantine(text, path);
  const index = entries.findIndex((listed) => isSameEntry(listed, entry));
  const listed = entries[index];
  if (!listed) return edited(text, path, [...entries, entry], (source) => appended(source, entry));

  const renewed = { ...entry, error: listed.error, ...(listed.reports && { reports: entry.reports ?? 1 }) };
  const changes = Object.entries(renewed).filter(([key, value]) => value !== Reflect.get(listed, key));
  return edited(text, path, entries.with(index, renewed), (source) =>
    changes.reduce((result, [key, value]) => withValue(result, index, key, value), source),
  );
}

/** Removes the entry's own lines. Comments above and below it stay, since they may be about its neighbours too. */
export function removeEntry(text: string, entry: QuarantineEntry, path = QUARANTINE_FILE): string {
  const entries = parseQuarantine(text, path);
  const index = entries.findIndex((listed) => isDeepStrictEqual(listed, entry));
  if (index < 0) return text;
  return edited(text, path, entries.toSpliced(index, 1), (source) => {
    const { document, list } = outline(source);
    if (!list || list.flow) return rewritten(document, () => document.deleteIn(['tests', index]));
    const start = lineStart(source, dashOf(list, index));
    const before = source.slice(0, start);
    const after = source.slice(endOf(source, list.items[index]));
    return before.endsWith('\n\n') && /^(?:\n|$)/.test(after) ? before.slice(0, -1) + after : before + after;
  });
}

/** Keeps the byte order mark and the line ends, and gives the result only if it reads back as it should. */
function edited(text: string, path: string, expected: QuarantineEntry[], edit: (source: string) => string): string {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const source = text.slice(mark.length).replaceAll('\r\n', '\n');
  const result = edit(source === '' || source.endsWith('\n') ? source : `${source}\n`);
  if (readsAs(result, expected)) return mark + (text.includes('\r\n') ? result.replaceAll('\n', '\r\n') : result);
  throw new UsageError(`${path}: this edit would change other entries too, as with a YAML anchor. Make it by hand.`);
}

function readsAs(text: string, expected: QuarantineEntry[]): boolean {
  const defined = (entry: QuarantineEntry) => JSON.parse(JSON.stringify(entry));
  try {
    return isDeepStrictEqual(parseQuarantine(text), expected.map(defined));
  } catch {
    return false;
  }
}

function appended(source: string, entry: QuarantineEntry): string {
  const { document, list } = outline(source);
  const lines = stringify([entry], ONE_LINE);
  if (list && !list.flow) {
    const last = list.items.length - 1;
    const dash = dashOf(list, last);
    const start = lineStart(source, dash);
    const gap = last > 0 && /\n\n(?: *#.*\n)*$/.test(source.slice(0, start)) ? '\n' : '';
    const indent = dash - start;
    // A comment that is indented further than the dash belongs to the last entry.
    const end = endOf(source, list.items[last]);
    const at = end + (new RegExp(`^(?: {${indent + 1},}#.*\n)*`).exec(source.slice(end))?.[0].length ?? 0);
    return source.slice(0, at) + gap + indented(lines, indent) + source.slice(at);
  }
  const emptyList = /^(tests:)(?: *(?:\[ *\]|null|~))?( *(?:#.*)?\n(?: +#.*\n)*)/m;
  if (emptyList.test(source)) return source.replace(emptyList, (_, key, rest) => key + rest + indented(lines, 2));
  if (!isMap(document.contents)) return `${source || HEADING}tests:\n${indented(lines, 2)}`;
  return rewritten(document, () => (list ? list.add(entry) : document.set('tests', [entry])));
}

function withValue(source: string, index: number, key: string, value: unknown): string {
  const { document, list } = outline(source);
  const item = list?.items[index];
  if (!isMap(item) || !item.range) return source;
  const old = item.get(key, true);
  const written = item.flow ? JSON.stringify(value) : stringify(value, ONE_LINE).trimEnd();
  if (isScalar(old) && old.range) return source.slice(0, old.range[0]) + written + source.slice(old.range[1]);
  if (item.flow || old) return rewritten(document, () => item.set(key, value));
  const end = endOf(source, item);
  const indent = item.range[0] - lineStart(source, item.range[0]);
  return source.slice(0, end) + indented(`${key}: ${written}\n`, indent) + source.slice(end);
}

/** For a list in brackets, where an entry has no lines of its own. The library keeps the comments. */
function rewritten(document: Document, change: () => void): string {
  change();
  return document.toString(ONE_LINE);
}

function outline(source: string): { document: Document; list: YAMLSeq | undefined } {
  const document = parseDocument(source, { keepSourceTokens: true, merge: true });
  const list = document.get('tests', true);
  return { document, list: isSeq(list) ? list : undefined };
}

function dashOf({ srcToken }: YAMLSeq, index: number): number {
  const tokens = srcToken?.type === 'block-seq' ? srcToken.items.flatMap(({ start }) => start) : [];
  return tokens.filter(({ type }) => type === 'seq-item-ind')[index]?.offset ?? 0;
}

/** Just after the line on which the entry's last value ends. */
function endOf(source: string, item: unknown): number {
  const last = isMap(item) && !item.flow ? item.items.at(-1)?.value : item;
  return source.indexOf('\n', ((isNode(last) && last.range?.[1]) || source.length) - 1) + 1;
}

const lineStart = (source: string, offset: number): number => source.lastIndexOf('\n', offset - 1) + 1;
const indented = (lines: string, spaces: number): string => lines.replace(/(?<=^|\n)(?!$)/g, ' '.repeat(spaces));
