import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { packageFile } from '../config/package-files.js';

export function ruleFilesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /\.ya?ml$/.test(name))
    .sort()
    .map((name) => path.join(folder, name));
}

export function builtInRuleFiles(): string[] {
  return ruleFilesIn(packageFile('rules/categories'));
}

export function passingOutput(): string[] {
  return readFileSync(packageFile('rules/passing-output.txt'), 'utf8').trim().split(/\r?\n/);
}
