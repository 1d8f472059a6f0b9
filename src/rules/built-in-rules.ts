import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { packageFile } from '../config/package-files.js';
import type { Category } from './rule.js';
import { builtInRuleFiles } from './rule-files.js';

const PRECOMPILED = packageFile('dist/built-in-rules.json');

interface Precompiled {
  fingerprint: string;
  categories: Category[];
}

function fingerprintOf(files: string[]): string {
  return files.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
}

/** Loading the YAML parser, Zod and the pattern parser takes longer than classifying a log, hence the late imports. */
async function compile(files: string[]): Promise<Category[]> {
  const { readRuleFile } = await import('./read-rule-file.js');
  const { compileCategory } = await import('./compile-category.js');
  return files.flatMap((file) => readRuleFile(file, false)).map(compileCategory);
}

export async function precompileBuiltInRules(): Promise<void> {
  const files = builtInRuleFiles();
  const precompiled: Precompiled = { fingerprint: fingerprintOf(files), categories: await compile(files) };
  writeFileSync(PRECOMPILED, JSON.stringify(precompiled));
}

let loaded: Promise<Category[]> | undefined;

/** The categories as the build compiled them, unless a rule file has changed since. A process reads them once. */
export function builtInCategories(): Promise<Category[]> {
  loaded ??= load();
  return loaded;
}

async function load(): Promise<Category[]> {
  const files = builtInRuleFiles();
  const precompiled = existsSync(PRECOMPILED) ? (JSON.parse(readFileSync(PRECOMPILED, 'utf8')) as Precompiled) : null;
  return precompiled?.fingerprint === fingerprintOf(files) ? precompiled.categories : compile(files);
}
