import type { RuleSettings } from '../config/rule-settings.js';
import { builtInCategories } from './built-in-rules.js';
import { type Changes, customise } from './customise.js';
import type { Category } from './rule.js';

/** The imports are late because they take longer than classifying a log, and most runs have no rule files. */
async function compileUserRules(paths: string[]): Promise<{ categories: Category[]; changes: Changes[] }> {
  if (paths.length === 0) return { categories: [], changes: [] };
  const { readUserRules } = await import('./written-rules.js');
  const { compileCategory } = await import('./compile-category.js');
  const { categories, changes } = readUserRules(paths);
  return { categories: categories.map(compileCategory), changes };
}

/** The user's categories, then the built-in ones that they do not replace, overridden and disabled as asked. */
export async function loadRules({ paths = [], ...changes }: RuleSettings = {}): Promise<Category[]> {
  const user = await compileUserRules(paths);
  return customise(user.categories, await builtInCategories(), [...user.changes, { ...changes, where: 'rules.' }]);
}
