import { RuleSet } from '../../logs/scan/rule-set.js';
import type { Watchdog } from '../../logs/scan/scanner.js';
import { compileCategory } from '../../rules/compile-category.js';
import type { Category, Expression, Pattern } from '../../rules/rule.js';
import type { WrittenCategory } from '../../rules/written-category.js';
import { checkExamples } from './check-examples.js';
import { duplicateIds, duplicatePatterns } from './duplicates.js';
import { faultAt, type Rule, type RuleFault, type Site, sitesOf } from './fault.js';
import { findOverBreadth } from './over-broad.js';
import { findShadow } from './shadowed.js';
import { findRunaway } from './unsafe.js';

export interface CheckOptions {
  watchdog: Watchdog;
  /** The ids of the configured root causes. */
  rootCauses: readonly string[];
}

function expressionsOf({ match, with: companions, followedBy, unless, command, quote, title }: Pattern): Expression[] {
  return [match, ...companions, followedBy, unless, command, quote, title].filter((expression) => expression !== null);
}

function unsearchedExpressionsOf({ commands, wording, lasting }: Category): Expression[] {
  return [...commands, ...wording.flatMap(expressionsOf), ...(lasting ? [lasting.when] : [])];
}

function runawayIn(
  site: Pick<Site, 'written' | 'line'>,
  expressions: Expression[],
  watchdog: Watchdog,
): RuleFault | null {
  for (const expression of expressions) {
    const probe = findRunaway(expression, watchdog);
    if (!probe) continue;
    const line = `${probe.start && `${JSON.stringify(probe.start)} and then `}${JSON.stringify(probe.repeated)}`;
    return faultAt(site, 'unsafe', `/${expression.source}/ backtracks past the time limit on ${line} repeated.`);
  }
  return null;
}

function failedExamples({ written }: Rule, rules: RuleSet, watchdog: Watchdog): RuleFault[] {
  return checkExamples(written, rules, watchdog).map(({ kind, position, got }) => {
    const outcome = kind === 'match' ? `should match, but is classified as ${got}` : 'matches, but should not';
    const [firstLine] = (written.examples[kind][position] ?? '').trim().split('\n');
    const line = written.origin[kind][position] ?? written.origin.line;
    return faultAt({ written, line }, 'example', `"${firstLine}" ${outcome}.`);
  });
}

function unknownRootCause({ written }: Rule, rootCauses: readonly string[]): RuleFault[] {
  if (!written.userSupplied || rootCauses.includes(written.rootCause)) return [];
  const message = `${written.rootCause} is not a configured root cause, so it gets the label of unknown.`;
  return [faultAt({ written, line: written.origin.line }, 'root-cause', message)];
}

/** Everything that is wrong with the categories, by file and line. A pattern is reported once, for its worst fault. */
export function checkRules(categories: WrittenCategory[], { watchdog, rootCauses }: CheckOptions): RuleFault[] {
  const rules = categories.map((written): Rule => ({ written, compiled: compileCategory(written) }));
  const sites = rules.flatMap(sitesOf);
  const builtIn = rules.filter(({ written }) => !written.userSupplied);
  const builtInCategories = builtIn.map(({ written }) => written);
  // A user's categories are meant to outrank the built-in ones, which is no fault of those.
  const [all, builtInOnly] = [rules, builtIn].map((some) => new RuleSet(some.map(({ compiled }) => compiled)));
  const rivalsOf = ({ written }: Rule) => (written.userSupplied ? all : builtInOnly) as RuleSet;

  const runaways = new Map(sites.map((site) => [site, runawayIn(site, expressionsOf(site.pattern), watchdog)]));
  // The other checks run a pattern with no time limit.
  const safeSites = sites.filter((site) => !runaways.get(site));
  const duplicates = duplicatePatterns(sites);
  const faultOf = (site: Site): RuleFault | null =>
    runaways.get(site) ??
    duplicates.get(site) ??
    findOverBreadth(site, builtInCategories) ??
    findShadow(site, rivalsOf(site), safeSites, watchdog);
  const faultsOfCategory = (rule: Rule): (RuleFault | null)[] => [
    runawayIn({ ...rule, line: rule.written.origin.line }, unsearchedExpressionsOf(rule.compiled), watchdog),
    ...failedExamples(rule, rivalsOf(rule), watchdog),
    ...unknownRootCause(rule, rootCauses),
  ];
  return [...duplicateIds(rules), ...sites.map(faultOf), ...rules.flatMap(faultsOfCategory)]
    .filter((problem) => problem !== null)
    .sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
