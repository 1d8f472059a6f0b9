import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { packageFile } from '../config/package-files.js';
import type { Category } from './rule.js';
import { builtInRuleFiles } from './rule-files.js';

/** The build writes this file. */
export const COMPILED_RULES = packageFile('dist/built-in-rules.json');

interface CompiledRules {
  fingerprint: string;
  categories: Category[];
}

function fingerprintOf(files: string[]): string {
  return files.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
}

/** Loading the YAML parser, Zod and the pattern parser takes longer than classifying a log, hence the late imports. */
export async function compileBuiltInRules(): Promise<CompiledRules> {
  const { readRuleFile } = await import('./read-rule-file.js');
  const { compileCategory } = await import('./compile-category.js');
  const files = builtInRuleFiles();
  const categories = files.flatMap((file) => readRuleFile(file, false)).map(compileCategory);
  return { fingerprint: fingerprintOf(files), categories };
}

let loaded: Promise<Category[]> | undefined;

/** The categories as the build compiled them, unless a rule file has changed since. A process reads them once. */
export function builtInCategories(): Promise<Category[]> {
  loaded ??= load();
  return loaded;
}

async function load(): Promise<Category[]> {
  const built: CompiledRules | null = existsSync(COMPILED_RULES)
    ? JSON.parse(readFileSync(COMPILED_RULES, 'utf8'))
    : null;
  return (built?.fingerprint === fingerprintOf(builtInRuleFiles()) ? built : await compileBuiltInRules()).categories;
}
