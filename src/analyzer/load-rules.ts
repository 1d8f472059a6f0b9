import { statSync } from 'node:fs';
import type { Category } from '../classify/rule.js';
import type { RuleSettings } from '../config/rule-settings.js';
import { builtInCategories } from './built-in-rules.js';
import { ruleFilesIn } from './rule-files.js';

async function userCategories(paths: string[]): Promise<Category[]> {
  if (paths.length === 0) return [];
  const { readRuleFile } = await import('./read-rule-file.js');
  const { compileCategory } = await import('../classify/compile-category.js');
  return paths
    .flatMap((path) => (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? ruleFilesIn(path) : [path]))
    .flatMap((file) => readRuleFile(file, true))
    .map(compileCategory);
}

/** The user's categories, then the built-in ones that they do not replace, less the disabled ones. */
export async function loadRules(settings: RuleSettings = { paths: [], disable: [] }): Promise<Category[]> {
  const added = await userCategories(settings.paths);
  const replaced = new Set(added.map(({ id }) => id));
  const builtIn = (await builtInCategories()).filter(({ id }) => !replaced.has(id));
  return [...added, ...builtIn].filter(({ id }) => !settings.disable.includes(id));
}
