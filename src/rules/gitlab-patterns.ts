import path from 'node:path';
import { z } from 'zod';
import type { YamlFile } from '../config/yaml-file.js';
import { messageOf } from '../model/errors.js';
import { UNKNOWN_CAUSE } from '../model/root-cause.js';
import { translateRubyRegex } from './ruby-regex.js';
import { categoryId, categorySchema, type PatternDefinition } from './rule-schema.js';
import type { WrittenCategory } from './written-category.js';

/** In the order that GitLab tries them. */
export const TIERS = ['single', 'multiline', 'catchall'] as const;
type Tier = (typeof TIERS)[number];

/** A category as GitLab writes it, and the keys that lead to it and to its patterns. */
interface Entry {
  id: string;
  description?: string | null | undefined;
  causes?: string[] | null | undefined;
  solutions?: string[] | null | undefined;
  patterns: { pattern: PatternDefinition; keys: PropertyKey[] }[];
  keys: PropertyKey[];
}

export function isGitLabPatternFile({ data }: YamlFile): boolean {
  return Array.isArray(data) || (data instanceof Object && 'failure_categories' in data);
}

/** The three files have one shape, so only the name tells them apart. */
export function tierOf(file: string): Tier {
  const name = path.basename(file);
  return /multi[-_]?line/i.test(name) ? 'multiline' : /catch[-_]?all/i.test(name) ? 'catchall' : 'single';
}

function translate(ruby: string): string {
  const source = translateRubyRegex(ruby);
  if (source === '') throw new Error('expected a pattern that is not empty');
  // Compiled only for the error, which belongs to this line of the file.
  new RegExp(source, 'i');
  return source;
}

/** Of a pair, the first half usually names the tool and the second its failure, which is the line to quote. */
function toPattern(text: string, tier: Tier): PatternDefinition {
  const [first = '', second] = tier === 'multiline' ? text.split(',') : [text];
  return first && second ? { match: translate(second), with: [translate(first)] } : translate(first || (second ?? ''));
}

function patternSchema(tier: Tier): z.ZodType<PatternDefinition> {
  return z.string().transform((text, context) => {
    try {
      return toPattern(text, tier);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  });
}

function entriesOfMapping(file: YamlFile, tier: Tier): Entry[] {
  const category = z.object({
    description: z.string().nullish(),
    patterns: z.array(patternSchema(tier)).min(1),
    causes: z.array(z.string()).nullish(),
    solutions: z.array(z.string()).nullish(),
  });
  const { failure_categories } = file.parse(z.object({ failure_categories: z.record(categoryId, category) }));
  return Object.entries(failure_categories).map(([id, fields]) => {
    const keys = ['failure_categories', id];
    const patterns = fields.patterns.map((pattern, index) => ({ pattern, keys: [...keys, 'patterns', index] }));
    return { ...fields, id, keys, patterns };
  });
}

/** The earlier format. Only neighbours are joined, since the order of the patterns decides. */
function entriesOfList(file: YamlFile, tier: Tier): Entry[] {
  const rows = file.parse(z.array(z.object({ pattern: patternSchema(tier), failure_category: categoryId })));
  const entries: Entry[] = [];
  for (const [index, { pattern, failure_category: id }] of rows.entries()) {
    if (entries.at(-1)?.id !== id) entries.push({ id, keys: [index], patterns: [] });
    entries.at(-1)?.patterns.push({ pattern, keys: [index, 'pattern'] });
  }
  return entries;
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

function adviceOf({ causes, solutions }: Entry): string | undefined {
  const sentence = (lead: string, items: Entry['causes']) =>
    items?.length ? [`${lead}: ${items.map((item) => oneLine(item).replace(/\.$/, '')).join('; ')}.`] : [];
  return [...sentence('Possible causes', causes), ...sentence('Try', solutions)].join(' ') || undefined;
}

/** The categories of one of GitLab's own pattern files. They say nothing of family or root cause, so neither do we. */
export function readGitLabPatterns(file: YamlFile): WrittenCategory[] {
  const tier = tierOf(file.path);
  const entries = Array.isArray(file.data) ? entriesOfList(file, tier) : entriesOfMapping(file, tier);
  return entries.map((entry) => {
    const [firstParagraph = ''] = (entry.description ?? '').trim().split(/\n\s*\n/);
    const definition = categorySchema.parse({
      description: oneLine(firstParagraph) || `The log matches a pattern of \`${entry.id}\`.`,
      advice: adviceOf(entry),
      family: 'unknown',
      rootCause: UNKNOWN_CAUSE,
      strength: tier === 'catchall' ? 'generic' : 'specific',
      ignoreCase: true,
      anywhere: true,
      patterns: entry.patterns.map(({ pattern }) => pattern),
    });
    const lines = { line: file.lineOf(entry.keys), patterns: entry.patterns.map(({ keys }) => file.lineOf(keys)) };
    const origin = { file: file.path, format: 'gitlab' as const, ...lines, match: [], noMatch: [] };
    return { ...definition, id: entry.id, userSupplied: true, origin };
  });
}
