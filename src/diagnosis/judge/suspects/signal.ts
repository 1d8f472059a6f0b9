import type { Verb } from '../../suspects.js';
import type { Clues, Examined } from './examine.js';
import type { TestSource } from './test-source.js';

/** What a signal saw, with all that its sentence needs. */
export interface Observation {
  /** From 0 to 1. */
  strength: number;
  /** The changed file. */
  file?: string;
  line?: number;
  /** What the failure names: another file, a module, a word or a phrase. */
  text?: string;
  verb?: Verb;
}

/** A failure, and the changes that are compared for it. */
export interface Lineup {
  clues: Clues;
  /** The parts of the failure's words, each with its closeness. */
  topics: ReadonlyMap<string, number>;
  /** The folders of the failing tests, each with its closeness. */
  testFolders: ReadonlyMap<string, number>;
  /** The failing tests' files, where they were read. */
  tests: readonly TestSource[];
  /** Oldest first. */
  changes: readonly Examined[];
}

export type Signal = (change: Examined, lineup: Lineup) => Observation | null;

export function strongest<Each extends { strength: number }>(all: readonly Each[]): Each | null {
  return all.reduce<Each | null>((best, each) => (each.strength > (best?.strength ?? 0) ? each : best), null);
}

/** 1 for what only this change has, and less with each other change of the range that has it too. */
export function rarity({ changes }: Lineup, has: (change: Examined) => boolean): number {
  let count = 0;
  for (const change of changes) if (has(change)) count++;
  return 1 / Math.max(1, count);
}
