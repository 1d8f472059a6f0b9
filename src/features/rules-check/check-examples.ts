import { LogClassifier } from '../../logs/log-classifier.js';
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

function categoryOf(example: string, rules: RuleSet, watchdog?: Watchdog): string {
  const classifier = new LogClassifier(rules, watchdog ? { watchdog } : {});
  classifier.push(example);
  const { verdict } = classifier.finish();
  return verdict.pattern === null ? 'unknown' : verdict.category;
}

/** A `match` example must get the category against all the other rules; a `noMatch` example not even without them. */
export function checkExamples(definition: CategoryDefinition, rules: RuleSet, watchdog?: Watchdog): ExampleFailure[] {
  const { id, examples } = definition;
  const alone = new RuleSet(rules.categories.filter((category) => category.id === id));
  const run = (kind: ExampleFailure['kind'], against: RuleSet) =>
    examples[kind].map((example, position) => ({ kind, position, got: categoryOf(example, against, watchdog) }));
  return [
    ...run('match', rules).filter(({ got }) => got !== id),
    ...run('noMatch', alone).filter(({ got }) => got === id),
  ];
}
