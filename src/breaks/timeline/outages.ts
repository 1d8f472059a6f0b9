import { groupedBy } from '../../model/grouped.js';
import { HOUR, type Instant } from '../../model/time.js';
import type { Verdict } from '../../model/verdict.js';
import { NO_RUNNER } from '../../model/verdict-kinds.js';
import type { Branch } from './branch-pipeline.js';
import { lastFailedAt, type Streak } from './streaks.js';

/** A quiet project may stay red for days after an outage, and is no bridge to the next one. */
export const LONGEST_REACH = 2 * HOUR;

/** What decides whether a failure is part of an outage. */
export interface OutageKey {
  projectId: number;
  transientCause: string | null;
  since: Instant;
  lastFailedAt: Instant;
  fixedAt: Instant | null;
}

export interface BranchStreak {
  branch: Branch;
  streak: Streak;
}

type Kind = Pick<Verdict, 'transient' | 'family' | 'category'> & { lasting?: boolean };

/** Trouble that ends by itself. All runner failures count as one cause, and that no runner is there is one of them. */
export function transientCauseOf({ transient, family, category, lasting }: Kind): string | null {
  if (lasting || !(transient || category === NO_RUNNER)) return null;
  return family === 'runner' ? family : category;
}

export function transientCause({ first, lasting }: Streak): string | null {
  return lasting ? null : transientCauseOf(first.attempt.verdict);
}

/** The one rule for an outage: one transient cause in several projects at once. */
export function outagesAmong<Item>(items: readonly Item[], keyOf: (item: Item) => OutageKey): Item[][] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  const spells: (typeof keyed)[] = [];
  for (const alike of groupedBy(keyed, ({ key }) => key.transientCause).values()) {
    let until = Number.NEGATIVE_INFINITY;
    for (const each of alike.sort((a, b) => a.key.since - b.key.since)) {
      const { since, fixedAt, lastFailedAt } = each.key;
      if (since > until) spells.push([]);
      spells.at(-1)?.push(each);
      until = Math.max(until, Math.min(fixedAt ?? Number.POSITIVE_INFINITY, lastFailedAt + LONGEST_REACH));
    }
  }
  return spells
    .filter((spell) => new Set(spell.map(({ key }) => key.projectId)).size > 1)
    .map((spell) => spell.map(({ item }) => item));
}

/** For each streak that is part of an outage, all the streaks of that outage. */
export function outagesByStreak<Each extends BranchStreak>(all: readonly Each[]): Map<Streak, Each[]> {
  const outages = outagesAmong(all, ({ branch, streak }) => ({
    projectId: branch.projectId,
    transientCause: transientCause(streak),
    since: streak.since,
    lastFailedAt: lastFailedAt(streak),
    fixedAt: streak.fix?.at ?? null,
  }));
  return new Map(outages.flatMap((outage) => outage.map(({ streak }) => [streak, outage])));
}
