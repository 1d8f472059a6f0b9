import type { Tie } from '../../suspects.js';
import * as files from './file-signals.js';
import type { Signal } from './signal.js';
import * as text from './text-signals.js';

export interface WeighedSignal {
  name: string;
  observe: Signal;
  /** What full strength adds to the log odds of a change. bench/suspects/fit.js prints its fit beside it. */
  weight: number;
  /** A large diff meets it by chance, so it counts for less there. */
  byChance: boolean;
  /** Signals of one group say the same thing twice, so only the strongest counts. */
  group?: 'place' | 'file' | 'setup';
  /** Its sentence, and the strength from which it ties a change to the failure. The others only order the list. */
  tie?: { kind: Tie['kind']; from: number };
}

const named = { kind: 'named', from: 0.25 } as const;
const related = { kind: 'related_file', from: 0.25 } as const;
const inText = { kind: 'text', from: 0.25 } as const;

export const SIGNALS: WeighedSignal[] = [
  // An edit at the failing line tells apart the changes that touch one file.
  { name: 'failingLine', observe: files.failingLine, group: 'place', weight: 5.2, byChance: true, tie: named },
  // A missing file or a new one is seldom a coincidence.
  {
    name: 'addedOrRemovedFile',
    observe: files.addedOrRemovedFile,
    group: 'place',
    weight: 4.4,
    byChance: true,
    tie: named,
  },
  // A compiler, a linter or a stack frame points at the file.
  { name: 'namedFile', observe: files.namedFile, group: 'file', weight: 3.5, byChance: true, tie: named },
  // The code under test is likelier to break a test than an edit elsewhere in the test's own file.
  { name: 'relatedFile', observe: files.relatedFile, group: 'file', weight: 4.8, byChance: true, tie: related },
  { name: 'testFile', observe: files.testFile, weight: 0.5, byChance: true, tie: named },
  // A rare name or a message, both in the failure and in a hunk.
  { name: 'identifier', observe: text.identifier, weight: 4.8, byChance: true, tie: inText },
  { name: 'phrase', observe: text.phrase, weight: 2.7, byChance: true, tie: inText },
  // These can break anything, and leave no name in the log.
  {
    name: 'dependencies',
    observe: files.dependencies,
    group: 'setup',
    weight: 2.2,
    byChance: true,
    tie: { kind: 'dependencies', from: 1 },
  },
  { name: 'ciFile', observe: files.ciFile, group: 'setup', weight: 4.6, byChance: true, tie: { kind: 'ci', from: 1 } },
  // With nothing literal: a shared vocabulary, a title or path on the failure's subject, and code rather than docs.
  { name: 'wordOverlap', observe: text.wordOverlap, weight: 2.7, byChance: true },
  { name: 'topic', observe: text.topic, weight: 2.6, byChance: true },
  { name: 'sourceCode', observe: files.sourceCode, weight: 0.5, byChance: false },
];

/** The log odds that none of ten changes is to blame, fitted with the weights. */
export const NOBODY = 3.7;
