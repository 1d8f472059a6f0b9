import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { messageOf, UsageError } from '../model/errors.js';
import type { LabelScheme } from '../model/root-cause.js';
import { findConfigFile } from './config-file.js';
import { decodeText } from './decode-text.js';
import { buildLabelScheme } from './label-scheme.js';
import { type Config, configSchema } from './schema.js';

export interface LoadedConfig {
  /** The file that was read, or null when everything is at its default. */
  file: string | null;
  config: Config;
  scheme: LabelScheme;
}

export function loadConfig(env: NodeJS.ProcessEnv): LoadedConfig {
  const file = findConfigFile(env);
  const config = file ? parseConfig(readConfigFile(file), file) : configSchema.parse({});
  return { file, config, scheme: buildLabelScheme(config.labels, file ?? undefined) };
}

function readConfigFile(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new UsageError(`${file}: cannot read the configuration (${messageOf(error)}). Check RCA_CONFIG.`);
  }
}

/** Paths in the result are resolved against the file's folder. */
export function parseConfig(text: string, file: string): Config {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true });
  const [syntaxError] = document.errors;
  if (syntaxError) throw new UsageError(`${file}: not valid YAML: ${syntaxError.message}`);

  const result = configSchema.safeParse(withoutEmptyKeys(toPlainData(document, file)) ?? {});
  if (!result.success) {
    const problems = result.error.issues.flatMap(problemsOf).map(({ keys, message }) => {
      const line = lineOf(document, keys, lineCounter);
      return `${file}${line ? `:${line}` : ''}: ${keys.join('.') || 'top level'}: ${message}`;
    });
    throw new UsageError(problems.join('\n'));
  }

  const config = result.data;
  const besideFile = (relative: string): string => path.resolve(path.dirname(file), relative);
  return {
    ...config,
    templates: config.templates && besideFile(config.templates),
    rules: { ...config.rules, paths: config.rules.paths.map(besideFile) },
  };
}

function toPlainData(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new UsageError(`${file}: not valid YAML: ${messageOf(error)}`);
  }
}

/** A section whose keys are all commented out reads as null, and means the defaults. */
function withoutEmptyKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutEmptyKeys(member)]));
}

function problemsOf(issue: z.core.$ZodIssue): { keys: PropertyKey[]; message: string }[] {
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(issue.path);
    const message = known.length > 0 ? `unknown key, expected one of ${known.join(', ')}` : 'unknown key';
    return issue.keys.map((key) => ({ keys: [...issue.path, key], message }));
  }
  const message = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return [{ keys: issue.path, message: message.replace(/^(?:Invalid \w+|Too \w+): /, '') }];
}

function keysAt(keys: PropertyKey[]): string[] {
  let section: unknown = configSchema.parse({});
  for (const key of keys) section = section instanceof Object ? Reflect.get(section, key) : undefined;
  return section instanceof Object ? Object.keys(section) : [];
}

function lineOf(document: Document, keys: PropertyKey[], lineCounter: LineCounter): number | null {
  const node = document.getIn(keys, true);
  return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : null;
}
