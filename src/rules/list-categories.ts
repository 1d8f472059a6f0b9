import { compileCategory } from './compile-category.js';
import type { Category } from './rule.js';
import type { WrittenCategory } from './written-category.js';

/** A line of `rules list --json`. */
export interface ListedCategory
  extends Pick<Category, 'id' | 'description' | 'advice' | 'family' | 'rootCause' | 'transient' | 'failureReasons'> {
  /** As a verdict's `pattern` spells them, without their conditions. */
  patterns: string[];
  examples: WrittenCategory['examples'];
  builtIn: boolean;
  file: string;
  line: number;
}

/** One entry per id: a name that recurs in GitLab's files is one category with all of its patterns. */
export function listCategories(categories: WrittenCategory[]): ListedCategory[] {
  const listed = new Map<string, ListedCategory>();
  for (const written of categories) {
    const { id, description, advice, family, rootCause, transient, failureReasons, ...compiled } =
      compileCategory(written);
    const entry = listed.get(id) ?? {
      ...{ id, description, advice, family, rootCause, transient, patterns: [], failureReasons },
      examples: written.examples,
      builtIn: !written.userSupplied,
      file: written.origin.file,
      line: written.origin.line,
    };
    listed.set(id, {
      ...entry,
      patterns: [...entry.patterns, ...[...compiled.patterns, ...compiled.wording].map(({ match }) => match.source)],
    });
  }
  return [...listed.values()];
}
