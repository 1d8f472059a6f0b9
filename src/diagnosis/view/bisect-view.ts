import { type Markdown, url } from '../../markdown/escape.js';
import { formatDuration } from '../../model/duration.js';
import { MINUTE, SECOND } from '../../model/time.js';
import type { Analysis, JudgedBreak } from '../analysis.js';
import { hasFailure, isWorthBisecting } from '../judge/attribution.js';

/** The two controls, and about two runs that rule out a flake. */
const RUNS_BESIDE_HALVING = 4;

export interface AttributionView {
  kind: 'confirmed' | 'stated' | 'no_change';
  failedUrl: Markdown | null;
  passedUrl: Markdown | null;
  statedBy: string | null;
}

/** A bisection that is under way, or the cost of one that is worth asking for. */
export type BisectView =
  { running: true; run: number; left: number } | { running: false; runs: number; duration: string | null };

export function attributionView({ regression, guess }: JudgedBreak): AttributionView | null {
  if (!regression?.attribution) return null;
  const { culprit, failedIn, passedIn, statedBy = null } = regression.attribution;
  // Later evidence, such as a pass on the same commit, can take the culprit off the list.
  if (culprit && guess.suspects[0]?.url !== culprit.url) return null;
  return {
    kind: culprit ? (failedIn ? 'confirmed' : 'stated') : 'no_change',
    failedUrl: failedIn ? url(failedIn.url) : null,
    passedUrl: passedIn ? url(passedIn.url) : null,
    statedBy,
  };
}

export function bisectView(judged: JudgedBreak, { bisections = [], failedJobs }: Analysis): BisectView | null {
  const own = bisections.filter(({ failure }) => hasFailure(judged, failure));
  const [running] = own.flatMap(({ current, runs, discarded }) =>
    current ? { running: true as const, run: runs.length - discarded + 1, left: current.left } : [],
  );
  if (running || own.length > 0 || !isWorthBisecting(judged)) return running ?? null;

  const changes = judged.regression?.range?.changes ?? judged.guess.suspects.length;
  const seconds = failedJobs.find(({ job }) => job.id === judged.symptoms[0].jobs[0]?.id)?.job.seconds;
  return {
    running: false,
    runs: changes === 1 ? RUNS_BESIDE_HALVING - 1 : Math.round(Math.log2(changes)) + RUNS_BESIDE_HALVING,
    duration: seconds ? formatDuration(Math.max(seconds * SECOND, MINUTE)) : null,
  };
}
