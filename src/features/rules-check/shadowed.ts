import type { RuleSet } from '../../logs/scan/rule-set.js';
import type { Watchdog } from '../../logs/scan/scanner.js';
import { type Expression, type Pattern, toRegExp } from '../../rules/rule.js';
import { verdictOn } from './check-examples.js';
import { faultAt, nameOf, type RuleFault, type Site } from './fault.js';
import { chooser, parsePattern, sampleOf } from './sample-text.js';

const VARIANTS = 60;

/** Short logs that meet the pattern and its conditions. */
function* logsMatching({ match, followedBy, unless, with: companions }: Pattern): Generator<string> {
  const lineFor = (expression: Expression, variant: number) => {
    const line = sampleOf(parsePattern(expression.source), chooser(variant));
    return toRegExp(expression).test(line) ? line : null;
  };
  const expressions = [match, ...(followedBy ? [followedBy] : []), ...companions];
  const seen = new Set<string>();
  for (let variant = 0; variant < VARIANTS; variant++) {
    const lines = expressions.map((expression) => lineFor(expression, variant));
    const log = lines.join('\n');
    if (lines.includes(null) || seen.has(log) || (unless && toRegExp(unless).test(lines[0] ?? ''))) continue;
    seen.add(log);
    yield log;
  }
}

/**
 * A pattern is shadowed when every text made to fit it goes to another category.
 * Asking the classifier itself keeps this true however the ranking works.
 */
export function findShadow(site: Site, rules: RuleSet, safeSites: Site[], watchdog: Watchdog): RuleFault | null {
  // Made-up logs have no command.
  if (site.pattern.command || site.pattern.during.length > 0) return null;
  const { source } = site.pattern.match;
  let loss: { log: string; winner: Site | undefined } | undefined;
  for (const log of logsMatching(site.pattern)) {
    const { category, pattern } = verdictOn(log, rules, watchdog);
    if (category === site.written.id || pattern === null) return null;
    const isWinner = (other: Site) => other.written.id === category && other.pattern.match.source === pattern;
    if (!loss?.winner) loss = { log, winner: safeSites.find(isWinner) };
  }
  if (!loss?.winner) return null;

  // A line that two tools print alike can still be the one quoted, once a second line has told them apart.
  for (const sibling of safeSites.filter((other) => other.written === site.written && other !== site)) {
    const [company] = logsMatching(sibling.pattern);
    const verdict = company === undefined ? null : verdictOn(`${loss.log}\n${company}`, rules, watchdog);
    if (verdict?.category === site.written.id && verdict.pattern === source) return null;
  }
  const { winner } = loss;
  return faultAt(
    site,
    'shadowed',
    `What /${source}/ matches goes to /${winner.pattern.match.source}/ of ${nameOf(winner)}.`,
  );
}
