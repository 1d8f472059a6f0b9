import { statSync } from 'node:fs';
import path from 'node:path';
import { describeFileError } from '../config/file-errors.js';
import type { RuleSettings } from '../config/rule-settings.js';
import { UsageError } from '../model/errors.js';
import { type Changes, customise } from './customise.js';
import { openRuleFile, readRuleFile } from './read-rule-file.js';
import { builtInRuleFiles, ruleFilesIn } from './rule-files.js';
import type { WrittenCategory } from './written-category.js';

export interface UserRules {
  categories: WrittenCategory[];
  changes: Changes[];
}

function filesAt(location: string): string[] {
  let files: string[];
  try {
    files = statSync(location).isDirectory() ? ruleFilesIn(location) : [location];
  } catch (error) {
    throw new UsageError(`${location}: cannot read the rules. ${describeFileError(error)}`);
  }
  if (files.length === 0) throw new UsageError(`${location}: the folder holds no .yml or .yaml file.`);
  return files;
}

export function readUserRules(paths: readonly string[]): UserRules {
  // The configuration and `--rules` may well name the same file.
  const distinct = new Map(paths.flatMap(filesAt).map((file) => [path.resolve(file), file]));
  const files = [...distinct.values()].map((file) => openRuleFile(file, true)).sort((a, b) => a.tier - b.tier);
  return { categories: files.flatMap(({ categories }) => categories), changes: files.map(({ changes }) => changes) };
}

/** The same categories as `loadRules` gives, but as they are written: with examples, files and lines. */
export function readWrittenRules({ paths = [], ...changes }: RuleSettings = {}): WrittenCategory[] {
  const user = readUserRules(paths);
  const builtIn = builtInRuleFiles().flatMap((file) => readRuleFile(file, false));
  return customise(user.categories, builtIn, [...user.changes, { ...changes, where: 'rules.' }]);
}
