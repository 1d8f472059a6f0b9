import type { FileDiff } from '../../../model/diff.js';
import { topicFolder } from '../../../model/file-names.js';
import type { Notation } from '../../../model/mentions.js';
import type { Family } from '../../../model/verdict.js';
import { editsBesideNewTests, editsOnlyOtherFunctions } from './edits.js';
import type { Examined, ExaminedFile, Naming } from './examine.js';
import { diffLines, lineBefore } from './hunks.js';
import { type Lineup, type Observation, rarity, type Signal, strongest } from './signal.js';
import { isImported } from './test-source.js';

/** An edit this many lines from the failing one counts half. */
const HALF_AT_LINES = 3;
/** Further away than this, it is in another function. */
const MAX_LINES_AWAY = 25;
/** A diff that GitLab withholds may be anywhere in the file. */
const UNSEEN_EDIT = 0.4;
/** These name the files that were running, where a compiler or a linter names the one at fault. */
const HAS_STACK: Family[] = ['test', 'dependency', 'network', 'auth'];
/** A file that asked for a package or a host has seldom caused the answer. */
const ASKED_THE_WORLD = 0.5;
const EDITED_SINCE = 0.5;
/** A test imports more than it tests. */
const IMPORTED = 0.5;
/** The test may still reach an edited function that it does not name. */
const OTHER_FUNCTION = 0.6;

/** The strongest naming of a file, in the words of a path if the failure has one: a reader finds that sooner. */
function observe(file: string, namings: Naming[]): Observation[] {
  const best = strongest(namings);
  const path = namings.find(({ as }) => as === 'file');
  return best ? [{ strength: best.strength, file, text: (path ?? best).text }] : [];
}

function naming({ files }: Examined, counts: (file: ExaminedFile) => boolean): Observation | null {
  return strongest(files.filter(counts).flatMap(({ diff, named }) => observe(diff.path, named)));
}

/** Edits of functions that neither the test nor its failure names only order the list: they tie nothing. */
function unlessElsewhere(found: Observation, { files }: Examined, { tests, clues }: Lineup): Observation {
  if (tests.length === 0) return found;
  const isNamed = (name: string): boolean =>
    tests.some(({ words }) => words.has(name)) || clues.mentions.words.some(({ text }) => text.toLowerCase() === name);
  const source = files.find(({ kind, diff }) => kind === 'source' && diff.path === found.file);
  const isElsewhere = source && editsOnlyOtherFunctions(source.diff, isNamed);
  return isElsewhere ? { strength: found.strength * OTHER_FUNCTION } : found;
}

const namedOutsideTests = (change: Examined): Observation | null => naming(change, ({ part }) => part !== 'tests');

export const namedFile: Signal = (change, { clues }) =>
  HAS_STACK.includes(clues.family) ? null : namedOutsideTests(change);

export const fileInStack: Signal = (change, lineup) => {
  const { family } = lineup.clues;
  const found = HAS_STACK.includes(family) ? namedOutsideTests(change) : null;
  return found && family !== 'test'
    ? { ...found, strength: found.strength * ASKED_THE_WORLD }
    : found && unlessElsewhere(found, change, lineup);
};

/** Where both the failing line and the edits are known, their distance says more: the file holds other tests too. */
export const testFile: Signal = (change) =>
  naming(
    change,
    ({ part, diff, named }) => part === 'tests' && (diff.patch === '' || named.every(({ line }) => line === null)),
  );

export const importedFile: Signal = (change, lineup) => {
  const imported = change.files.flatMap(({ kind, diff: { path } }) => {
    const test = kind === 'source' && lineup.tests.find((each) => isImported(path, each));
    return test ? { strength: IMPORTED, file: path, text: test.path } : [];
  });
  return strongest(imported.map((found) => unlessElsewhere(found, change, lineup)));
};

/** `src/cart/total.ts` is beside `src/cart/index.test.ts`, and beside `test/cart/sums.ts`. */
export const besideTheTest: Signal = ({ files }, { testFolders }) =>
  strongest(
    files.map(({ kind, diff }) => ({ strength: (kind === 'source' && testFolders.get(topicFolder(diff.path))) || 0 })),
  );

/** Whoever adds a file writes every line of it, which says less once another change has edited it. */
function shareOf({ status, path }: FileDiff, { changes }: Lineup): number {
  if (status !== 'added') return 1;
  const statuses = changes.flatMap(({ files }) => files.flatMap(({ diff }) => (diff.path === path ? diff.status : [])));
  return statuses.includes('modified') && !statuses.includes('deleted') ? EDITED_SINCE : 1;
}

export const addedOrRemovedFile: Signal = ({ files }, lineup) =>
  strongest(
    files.flatMap(({ diff, named }) => {
      const { status, path, oldPath } = diff;
      if (status === 'modified') return [];
      return named.map(
        ({ strength }): Observation => ({
          strength: strength * shareOf(diff, lineup),
          file: status === 'renamed' ? oldPath : path,
          verb: status === 'deleted' ? 'removed' : status,
        }),
      );
    }),
  );

export const relatedFile: Signal = (change, lineup) => {
  const related = change.files.flatMap(({ kind, diff, related }) =>
    kind === 'source' ? observe(diff.path, related) : [],
  );
  return strongest(related.map((found) => unlessElsewhere(found, change, lineup)));
};

export const failingLine: Signal = (change, lineup) => nearFailingLine(change, lineup, false);

export const failingTestLine: Signal = (change, lineup) => nearFailingLine(change, lineup, true);

function nearFailingLine(change: Examined, lineup: Lineup, inTests: boolean): Observation | null {
  const { changes } = lineup;
  const later = changes.slice(changes.indexOf(change) + 1).reverse();
  return strongest(
    change.files.flatMap(({ diff, named, part }): Observation[] => {
      const places = named.flatMap(({ line, strength }) => (line === null ? [] : { line, strength }));
      if (places.length === 0 || (part === 'tests') !== inTests) return [];
      if (diff.patch === '') return places.map(({ strength }) => ({ strength: strength * UNSEEN_EDIT }));
      const lines = diffLines(diff.patch);
      const since = later.flatMap(({ diffs }) =>
        diffs.filter(({ path }) => path === diff.path).map(({ patch }) => diffLines(patch)),
      );
      return places.map(({ line, strength }): Observation => {
        // Later changes may have moved the line. A merge request's diff counts from its own base, so they may not have.
        const moved = since.reduce<number | null>((at, lines) => (at === null ? null : lineBefore(lines, at)), line);
        const edits = inTests
          ? editsBesideNewTests(lines, [line, moved ?? line])
          : lines.filter(({ side }) => side !== 'context');
        const away = edits.reduce(
          (least, edit) => Math.min(least, Math.abs(edit.line - line), Math.abs(edit.line - (moved ?? line))),
          Number.POSITIVE_INFINITY,
        );
        const nearness = away > MAX_LINES_AWAY ? 0 : HALF_AT_LINES / (HALF_AT_LINES + away);
        return {
          strength: strength * nearness * shareOf(diff, lineup),
          file: diff.path,
          line,
          ...(away === 0 && { verb: 'changed' }),
        };
      });
    }),
  );
}

/** What a file counts for in a failure that is not of its own kind. CI files are edited more often, and more harmlessly. */
const ANY_FAILURE = { dependencies: 0.5, ci: 0.3 };
/** An added or removed line, other than the one with a package's own version. */
const NOT_A_RELEASE = /^[+-](?!\s*["']?version["']?\s*[:=])/im;

export const dependencies: Signal = ({ files }, { clues: { family, mentions } }) => {
  const isOwn = family === 'dependency' || (family === 'build' && mentions.inLibrary);
  const file =
    files.find(({ kind }) => kind === 'toolchain') ??
    files.find(
      ({ kind, diff: { patch } }) =>
        kind === 'lockfile' || (kind === 'manifest' && (patch === '' || NOT_A_RELEASE.test(patch))),
    );
  return file ? { strength: isOwn ? 1 : ANY_FAILURE.dependencies, file: file.diff.path } : null;
};

export const ciFile: Signal = ({ files }, { clues: { family } }) => {
  const file = files.find(({ kind }) => kind === 'ci');
  const isOwn = family === 'config' || family === 'dependency';
  return file ? { strength: isOwn ? 1 : ANY_FAILURE.ci, file: file.diff.path } : null;
};

/** It keeps code ahead of docs where nothing else tells. */
export const sourceCode: Signal = ({ files }) => (files.some(({ kind }) => kind === 'source') ? { strength: 1 } : null);

/** An edited line, or the name of an edited function, that has to do with each way of writing a value. */
const WRITES: Record<Notation, RegExp> = {
  quotes: /^[-+@].{0,200}(?:quot|escap)/im,
  case: /^[-+@].{0,200}(?:(?:lower|upper|down|up)_?case|\b(?:to_?|strto)?(?:lower|upper)\(|capitali[sz])/im,
  spacing: /^[-+@].{0,200}(?:indent|whitespace|newline|\btrim|\b[lr]?strip\b)/im,
};

/** Values that differ only in quotes, case or spacing share no token with the edit that caused it. */
export const notation: Signal = (change, lineup) => {
  const { onlyIn } = lineup.clues.mentions.differences;
  if (!onlyIn) return null;
  const edits = ({ files }: Examined): boolean =>
    files.some(({ kind, diff, unread }) => kind === 'source' && !unread && WRITES[onlyIn].test(diff.patch));
  return edits(change) ? { strength: rarity(lineup, edits) } : null;
};
