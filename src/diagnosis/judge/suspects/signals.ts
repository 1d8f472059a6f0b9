import type { Tie } from '../../suspects.js';
import * as files from './file-signals.js';
import type { Signal } from './signal.js';
import * as text from './text-signals.js';

export interface WeighedSignal {
  name: string;
  observe: Signal;
  /** What full strength adds to the log odds of a change. bench/suspects/fit.js prints its fit beside it. */
  weight: number;
  /** Signals of one group say the same thing twice, so only the strongest counts. */
  group?: 'place' | 'file' | 'test' | 'word' | 'setup';
  /** Its sentence, and the strength from which it ties a change to the failure. The others only order the list. */
  tie?: { kind: Tie['kind']; from: number };
  /** A large diff meets the others by chance, so they count for less there. */
  ignoresSize?: true;
  /** It says that the change wrote the failing test, or that it touches the code which that test may run. */
  side?: 'test' | 'code';
}

const named = { kind: 'named', from: 0.25 } as const;
const related = { kind: 'related_file', from: 0.25 } as const;
const imported = { kind: 'imported', from: 0.25 } as const;
const inText = { kind: 'text', from: 0.25 } as const;

export const SIGNALS: WeighedSignal[] = [
  // An edit at the failing line, or in a function of the stack, tells apart the changes that touch one file.
  { name: 'failingLine', observe: files.failingLine, weight: 4.5, group: 'place', tie: named },
  { name: 'namedFunction', observe: text.namedFunction, weight: 2.3, tie: { kind: 'function', from: 0.5 } },
  // A missing file or a new one is seldom a coincidence.
  { name: 'addedOrRemovedFile', observe: files.addedOrRemovedFile, weight: 4, group: 'place', tie: named },
  // A compiler or a linter points at the file that is at fault. A test's stack also passes through sound ones.
  { name: 'namedFile', observe: files.namedFile, weight: 3.8, group: 'file', tie: named },
  { name: 'fileInStack', observe: files.fileInStack, weight: 1.8, group: 'file', tie: named, side: 'code' },
  // The code under test, by its name, by the test's imports or by its folder.
  { name: 'relatedFile', observe: files.relatedFile, weight: 4, group: 'file', tie: related, side: 'code' },
  { name: 'importedFile', observe: files.importedFile, weight: 3.3, group: 'file', tie: imported, side: 'code' },
  { name: 'besideTheTest', observe: files.besideTheTest, weight: 0.5, side: 'code' },
  // What an assertion expected, against what it got.
  { name: 'difference', observe: text.difference, weight: 4.1, tie: { kind: 'difference', from: 0.5 } },
  { name: 'notation', observe: files.notation, weight: 4.2 },
  // The test itself.
  { name: 'failingTestLine', observe: files.failingTestLine, weight: 4.5, group: 'file', tie: named, side: 'test' },
  { name: 'testText', observe: text.testText, weight: 2, group: 'test', tie: inText, side: 'test' },
  { name: 'testFile', observe: files.testFile, weight: 0.5, group: 'test', tie: named },
  // A rare name or a message, both in the failure and in a hunk.
  { name: 'identifier', observe: text.identifier, weight: 5.5, group: 'word', tie: inText },
  { name: 'vagueWord', observe: text.vagueWord, weight: 3.3, group: 'word' },
  { name: 'phrase', observe: text.phrase, weight: 2.3, tie: inText },
  { name: 'docsText', observe: text.docsText, weight: 3.7, tie: inText },
  // These can break anything, and leave no name in the log.
  {
    name: 'dependencies',
    observe: files.dependencies,
    weight: 2.2,
    group: 'setup',
    tie: { kind: 'dependencies', from: 1 },
  },
  { name: 'ciFile', observe: files.ciFile, weight: 5.3, group: 'setup', tie: { kind: 'ci', from: 1 } },
  // With nothing literal: a title or path on the failure's subject, and code rather than docs.
  { name: 'topic', observe: text.topic, weight: 3.4 },
  { name: 'sourceCode', observe: files.sourceCode, weight: 0.6, ignoresSize: true },
];

/** The log odds that none of ten changes is to blame, fitted with the weights. */
export const NOBODY = 3.8;
