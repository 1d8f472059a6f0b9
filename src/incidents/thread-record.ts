import type { Diagnosis } from '../diagnosis/analysis.js';
import type { Bisection } from '../diagnosis/bisection.js';
import type { Announced } from '../model/announced.js';
import type { Confidence } from '../model/verdict.js';

/** What a thread remembers, in its marker. */
export interface ThreadRecord extends Announced {
  /** The guess that people saw; frozen while the incident is labelled. `afterLabel` means that nobody saw it first. */
  guess: { cause: string; confidence: Confidence; afterLabel?: boolean } | null;
  /** What the thread said of each break. */
  breaks: Diagnosis[];
  /** The hours after the thread at which the last reminder was due. */
  remindedHours: number | null;
  closeReminded: boolean;
  obstacleAsked: boolean;
  resolved: boolean;
  recoveryNoted?: boolean;
  autoLabelled?: boolean;
  autoRetried?: boolean;
  /** A retry from before the outage was known does not use this one up. */
  outageRetried?: boolean;
  autoClosed?: boolean;
  /** The earlier incident that this one repeats, and what the two have in common. */
  repeats?: { iid: number; same: 'failure' | 'gap'; key: string };
  /** The earlier incident that has all of this one's breaks, with their ids. */
  duplicateOf?: { iid: number; breaks: string[] };
  /** The release and the rules that diagnosed the breaks. */
  version?: string;
  /** The ids of the comments whose commands have been answered. */
  commands?: number[];
  /** One for each failure that has been bisected, or is being. */
  bisections?: Bisection[];
  /** It stands in for a thread that somebody deleted, and so quotes nothing. */
  replaced?: boolean;
  /** An internal note has been posted with it. */
  internalNote?: boolean;
}
