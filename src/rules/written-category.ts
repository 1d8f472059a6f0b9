import type { CategoryDefinition } from './rule-schema.js';

/** Where a category is written. The lists hold a line number for each entry of the list of that name. */
export interface Origin {
  file: string;
  format: 'rca-bot' | 'gitlab';
  line: number;
  /** `patterns`, then `summaries`, which is their order once compiled. */
  patterns: number[];
  match: number[];
  noMatch: number[];
}

export type WrittenCategory = CategoryDefinition & { origin: Origin };
