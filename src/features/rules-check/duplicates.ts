import type { Expression } from '../../rules/rule.js';
import { faultAt, nameOf, type Rule, type RuleFault, type Site } from './fault.js';

/** Each item that has the key of an earlier one, with that one. */
function repeats<Item>(items: Item[], keyOf: (item: Item) => string): [Item, Item][] {
  const firsts = new Map<string, Item>();
  return items.flatMap((item): [Item, Item][] => {
    const first = firsts.get(keyOf(item));
    if (first !== undefined) return [[item, first]];
    firsts.set(keyOf(item), item);
    return [];
  });
}

function spelling(expression: Expression | null): string | null {
  if (!expression?.ignoreCase) return expression?.source ?? null;
  // `\S` is not `\s`.
  return expression.source.replace(/\\.|[A-Z]/g, (text) => (text.length === 1 ? text.toLowerCase() : text));
}

/** GitLab's files do use a name more than once. */
export function duplicateIds(rules: Rule[]): RuleFault[] {
  const ours = rules.flatMap(({ written }) =>
    written.origin.format === 'gitlab' ? [] : [{ written, line: written.origin.line }],
  );
  return repeats(ours, ({ written }) => written.id).map(([again, first]) =>
    faultAt(again, 'duplicate', `The id is already taken by ${nameOf(first)}.`),
  );
}

/** A user's copy of a built-in pattern is no fault: that is how a line is given to another category. */
export function duplicatePatterns(sites: Site[]): Map<Site, RuleFault> {
  const keyOf = ({ written, pattern }: Site) =>
    JSON.stringify([
      written.userSupplied,
      [pattern.match, pattern.followedBy, pattern.unless, pattern.command].map(spelling),
      [pattern.during, pattern.notDuring],
      pattern.with.map(spelling).sort(),
    ]);
  return new Map(
    repeats(sites, keyOf).map(([again, first]) => [
      again,
      faultAt(again, 'duplicate', `/${again.pattern.match.source}/ is already a pattern of ${nameOf(first)}.`),
    ]),
  );
}
