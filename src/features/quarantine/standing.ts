import { FLAKY_FOR, type TestRun } from '../../history/records/flakiness.js';
import { DAY, type Instant } from '../../model/time.js';
import type { QuarantineEntry } from '../../quarantine/entry.js';
import { isSameError } from '../../quarantine/same-error.js';
import type { Figures } from './view.js';

/** A test is released once so many passes in a row would be this unlikely at its old rate. */
const CHANCE = 0.01;
/** A few passes may all come from one quiet hour. */
const FEWEST_PASSES = 20;
const EXPIRY_WARNING = 7 * DAY;

export interface Standing extends Figures {
  /** The passes that rule out its old rate. Null if it has never been seen to fail. */
  needed: number | null;
}

/** From then on its issue is warned, and a command renews it. */
export function nearsExpiryAt({ expires }: Pick<QuarantineEntry, 'expires'>): Instant {
  return Date.parse(expires) - EXPIRY_WARNING;
}

/** How many of a branch's latest runs failed. */
export function failuresInARow(runs: TestRun[], branch: string | null): number {
  const own = runs.filter(({ ref }) => ref === branch);
  return own.length - 1 - own.findLastIndex(({ passed }) => passed);
}

/** The old rate is only an estimate, so the chance is averaged over all rates that fit it (Laplace's rule of succession). */
export function passesToRuleOut(flakes: number, runs: number): number {
  let passes = 0;
  for (let chance = 1; chance > CHANCE; passes++) chance *= 1 - (flakes + 1) / (runs + passes + 2);
  return Math.max(passes, FEWEST_PASSES);
}

/** How a test has fared since it was listed. `runs` are oldest first. */
export function standingOf(runs: TestRun[], entries: QuarantineEntry[], branch: string, since: Instant): Standing {
  // An entry's error may go on with a diff, which the history leaves out.
  const isListed = (text: string): boolean =>
    entries.some(({ error }) => isSameError(error, text) || (text !== '' && error.startsWith(text)));
  // A merge request may break the test in a way of its own.
  const counted = runs.filter(
    ({ failure, ref }) => !failure || failure.evidence || ref === branch || isListed(failure.error.text),
  );
  const last = counted.findLastIndex(({ failure }) => failure);
  const month = counted.slice(0, last + 1).filter(({ at }) => at >= (counted[last]?.at ?? 0) - FLAKY_FOR);
  const flakes = month.filter(({ failure }) => failure).length;
  // The rate counts from the first flake. One flake alone would then be a rate of 100%.
  const before = month.length - (flakes > 1 ? month.findIndex(({ failure }) => failure) : 0);
  // A green job proves nothing here, and a merge request may hold a fix that has not landed.
  const passes = counted.slice(last + 1).filter(({ ref, at, reported }) => reported && ref === branch && at >= since);
  return {
    flakes,
    runs: before,
    passes: new Set(passes.map(({ pipelineId }) => pipelineId)).size,
    failures: failuresInARow(counted, branch),
    needed: flakes > 0 ? passesToRuleOut(flakes, before) : null,
  };
}
