import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { UsageError } from '../model/errors.js';
import { valueAt } from './ignored.js';
import { parseConfig } from './load-config.js';

/** The third is a name of the user's own, such as a cause's, in which a dot parts nothing. */
const DOTTED_KEYS = 3;

/** Each value by its keys. */
type Leaves = [keys: string[], value: unknown][];

export function settingsAsYaml(settings: object): string {
  return stringify(settings, { lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' });
}

/**
 * The file's text with these settings added at its end, or null if its form allows none. Nothing is taken out or moved.
 * A section cannot be opened twice, so one that the file has already is continued with dotted keys.
 */
export function withSettings(text: string, file: string, settings: object): string | null {
  const dotted = Object.fromEntries(leavesOf(settings, DOTTED_KEYS).map(([keys, value]) => [keys.join('.'), value]));
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text.endsWith('\n') ? '\n' : '\n\n';
  const candidates = [
    ...[settings, dotted].map((each) => text + (gap + settingsAsYaml(each)).replaceAll('\n', lineEnd)),
    // For a file in braces, as JSON is.
    ...[', ', ''].map((comma) => text.replace(/(?=\}\s*$)/, () => comma + JSON.stringify(dotted).slice(1, -1))),
  ];
  return candidates.find((each) => hasSettings(each, file, leavesOf(settings))) ?? null;
}

function leavesOf(value: unknown, depth = Number.POSITIVE_INFINITY, keys: string[] = []): Leaves {
  if (!(value instanceof Object) || Array.isArray(value) || keys.length === depth) return [[keys, value]];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, depth, [...keys, key]));
}

function hasSettings(text: string, file: string, leaves: Leaves): boolean {
  try {
    const config = parseConfig(text, file);
    return leaves.every(([keys, value]) => isDeepStrictEqual(valueAt(config, keys), value));
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}
