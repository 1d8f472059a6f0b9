import { type Classification, LogClassifier } from '../../logs/log-classifier.js';
import { RuleSet } from '../../logs/scan/rule-set.js';
import type { Watchdog } from '../../logs/scan/scanner.js';
import type { CategoryDefinition } from '../../rules/rule-schema.js';

export interface ExampleFailure {
  kind: 'match' | 'noMatch';
  /** The example's position in its list. */
  position: number;
  /** The category that the example got. */
  got: string;
}

export function verdictOn(log: string, rules: RuleSet, watchdog?: Watchdog): Classification['verdict'] {
  const classifier = new LogClassifier(rules, { watchdog });
  classifier.push(log);
  return classifier.finish().verdict;
}

/** A `match` example must get the category against all the other rules; a `noMatch` example not even without them. */
export function checkExamples(definition: CategoryDefinition, rules: RuleSet, watchdog?: Watchdog): ExampleFailure[] {
  const { id, examples } = definition;
  const alone = new RuleSet(rules.categories.filter((category) => category.id === id));
  const run = (kind: ExampleFailure['kind'], against: RuleSet) =>
    examples[kind]
      .map((example) => verdictOn(example, against, watchdog))
      .map(({ pattern, category }, position) => ({ kind, position, got: pattern === null ? 'unknown' : category }));
  return [
    ...run('match', rules).filter(({ got }) => got !== id),
    ...run('noMatch', alone).filter(({ got }) => got === id),
  ];
}
