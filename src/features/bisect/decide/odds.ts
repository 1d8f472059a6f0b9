import type { Bisection } from '../../../diagnosis/bisection.js';
import type { Suspect } from '../../../diagnosis/suspects.js';

/** Whole numbers keep the marker short. */
const SCALE = 1000;

/**
 * Groups a range's commits into changes, and gives each its odds. `urls` has each commit's change, where that is known.
 * The commits within a merge request were never the branch's head, so only its last is worth a run.
 */
export function changesWithOdds(urls: (string | null)[], suspects: Suspect[]): Bisection['changes'] {
  const ends = urls.flatMap((url, index) =>
    url !== null && url === urls[index + 1] ? [] : { url, commits: index + 1 },
  );
  const known = ends.map(({ url }) => suspects.find((suspect) => suspect.url === url)?.probability);
  const rest = Math.max(0, 1 - known.reduce<number>((all, each) => all + (each ?? 0), 0));
  // What is left is also the odds that no change did it, so an unlisted change never outranks a listed one.
  const unlisted = Math.min(
    rest / known.filter((each) => each === undefined).length,
    ...known.flatMap((each) => each || []),
  );
  return ends.map(({ commits }, index) => [commits, Math.max(1, Math.round(SCALE * (known[index] ?? unlisted)))]);
}
