import { ruleChangesSchema } from '../config/rule-settings.js';
import { readText, YamlFile } from '../config/yaml-file.js';
import { UsageError } from '../model/errors.js';
import type { Changes } from './customise.js';
import { isGitLabPatternFile, readGitLabPatterns, TIERS, tierOf } from './gitlab-patterns.js';
import { ruleFileSchema } from './rule-schema.js';
import type { WrittenCategory } from './written-category.js';

const fileSchema = ruleChangesSchema.extend({ categories: ruleFileSchema.shape.categories.default({}) });

export interface RuleFile {
  categories: WrittenCategory[];
  changes: Changes;
  /** Files of a lower tier come first. Only GitLab's have one above zero. */
  tier: number;
}

/** Reads our own format or GitLab's, whichever the file is in. */
export function openRuleFile(path: string, userSupplied: boolean): RuleFile {
  const file = new YamlFile(path, readText(path, 'the rules'));
  const where = `${path}: `;
  if (file.data === null) throw new UsageError(`${where}the file is empty; expected the key \`categories\`.`);
  if (isGitLabPatternFile(file)) {
    return { categories: readGitLabPatterns(file), changes: { where }, tier: TIERS.indexOf(tierOf(path)) };
  }

  const { categories, ...changes } = file.parse(fileSchema);
  const written = Object.entries(categories).map(([id, category]): WrittenCategory => {
    const linesOf = (entries: unknown[], ...keys: string[]) =>
      entries.map((_, index) => file.lineOf(['categories', id, ...keys, index]));
    const origin = {
      file: path,
      format: 'rca-bot' as const,
      line: file.lineOf(['categories', id]),
      patterns: [...linesOf(category.patterns, 'patterns'), ...linesOf(category.summaries, 'summaries')],
      match: linesOf(category.examples.match, 'examples', 'match'),
      noMatch: linesOf(category.examples.noMatch, 'examples', 'noMatch'),
    };
    return { ...category, id, userSupplied, origin };
  });
  return { categories: written, changes: { ...changes, where }, tier: 0 };
}

export function readRuleFile(path: string, userSupplied: boolean): WrittenCategory[] {
  return openRuleFile(path, userSupplied).categories;
}
