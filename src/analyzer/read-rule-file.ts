import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { type CategoryDefinition, ruleFileSchema } from '../classify/rule-schema.js';
import { messageOf, UsageError } from '../model/errors.js';

export function readRuleFile(file: string, userSupplied: boolean): CategoryDefinition[] {
  try {
    const { categories } = ruleFileSchema.parse(parse(readFileSync(file, 'utf8')));
    return Object.entries(categories).map(([id, category]) => ({ ...category, id, userSupplied }));
  } catch (error) {
    throw new UsageError(`${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`);
  }
}
