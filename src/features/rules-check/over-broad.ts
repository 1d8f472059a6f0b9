import { type Expression, toRegExp } from '../../rules/rule.js';
import { passingOutput } from '../../rules/rule-files.js';
import type { WrittenCategory } from '../../rules/written-category.js';
import { faultAt, type RuleFault, type Site } from './fault.js';

/** What jobs that pass print, in the words that a careless pattern takes for a failure. */
const PASSING_OUTPUT = ['', ...passingOutput()];
/** A pattern that fits the examples of this many families describes no one failure. */
const MANY_FAMILIES = 4;

function firstMatch({ pattern }: Site, lines: string[]): string | undefined {
  const matcher = (expression: Expression) => {
    const regExp = toRegExp(expression);
    return (line: string) => regExp.test(line);
  };
  const conditions = [...pattern.with, ...(pattern.followedBy ? [pattern.followedBy] : [])];
  if (!conditions.every((condition) => lines.some(matcher(condition)))) return undefined;
  const isExcluded = pattern.unless ? matcher(pattern.unless) : () => false;
  return lines.filter(matcher(pattern.match)).find((line) => !isExcluded(line));
}

/** A user's pattern outranks every built-in one, so it is also held against their examples. */
export function findOverBreadth(site: Site, builtIn: WrittenCategory[]): RuleFault | null {
  const { written, pattern } = site;
  const report = (what: string) => faultAt(site, 'over-broad', `/${pattern.match.source}/ ${what}.`);
  const seen = PASSING_OUTPUT.filter((line) => written.anywhere || !line.startsWith('$ '));
  const healthy = firstMatch(site, seen);
  if (healthy === '') return report('matches even an empty line');
  if (healthy !== undefined) return report(`matches what a passing job prints, such as "${healthy}"`);
  if (!written.userSupplied) return null;

  const taken = builtIn.filter(({ examples }) => examples.match.some((text) => firstMatch(site, text.split('\n'))));
  const families = new Set(taken.map(({ family }) => family));
  if (families.size < MANY_FAMILIES) return null;
  return report(`takes the examples of ${taken.length} built-in categories, in ${families.size} families`);
}
