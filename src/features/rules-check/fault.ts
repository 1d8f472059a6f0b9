import type { Category, Pattern } from '../../rules/rule.js';
import type { WrittenCategory } from '../../rules/written-category.js';

export interface RuleFault {
  kind: 'example' | 'duplicate' | 'shadowed' | 'over-broad' | 'unsafe' | 'root-cause';
  file: string;
  line: number;
  category: string;
  message: string;
}

/** A category in both its forms. */
export interface Rule {
  written: WrittenCategory;
  compiled: Category;
}

/** One pattern, and where it is written. */
export interface Site extends Rule {
  pattern: Pattern;
  line: number;
}

export function sitesOf(rule: Rule): Site[] {
  const { origin } = rule.written;
  return rule.compiled.patterns.map((pattern, index) => ({
    ...rule,
    pattern,
    line: origin.patterns[index] ?? origin.line,
  }));
}

export function faultAt(
  { written, line }: { written: WrittenCategory; line: number },
  kind: RuleFault['kind'],
  message: string,
): RuleFault {
  return { kind, file: written.origin.file, line, category: written.id, message };
}

/** Names another pattern in a message. */
export function nameOf({ written, line }: { written: WrittenCategory; line: number }): string {
  return `${written.id} (${written.origin.file}:${line})`;
}
