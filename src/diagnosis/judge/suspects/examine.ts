import { partsOfWords } from '../../../logs/mentions/words.js';
import { codeEditsOf, couldAffectJob } from '../../../model/code-edits.js';
import type { FileDiff, Unread } from '../../../model/diff.js';
import { type FileKind, kindOf } from '../../../model/file-kinds.js';
import {
  areRelated,
  type FileName,
  fileName,
  isCommonStem,
  partOfSubject,
  plain,
  sameFile,
  subjectOf,
  topicFolder,
} from '../../../model/file-names.js';
import type { Mention, Mentions } from '../../../model/mentions.js';
import type { Family } from '../../../model/verdict.js';
import { type Contradiction, contradictions, editedFunctions } from './edits.js';
import { withoutHarmlessEdits } from './harmless.js';
import { type Shared, type SharedText, SharedTextFinder } from './shared-text.js';

/** What a failure points at. */
export interface Clues {
  family: Family;
  mentions: Mentions;
  ciConfigPath: string;
}

/** A place where the failure names a changed file, or a related one. */
export interface Naming {
  text: string;
  as: 'file' | 'module';
  line: number | null;
  /** The mention's closeness, times how sure it is to mean this file. */
  strength: number;
}

/**
 * A failing test repeats its own text whoever broke it, and docs repeat the names in the code, so each is weighed apart.
 * To a compiler or a linter, a test is code.
 */
export type Part = 'code' | 'tests' | 'docs';

export interface ExaminedFile {
  diff: FileDiff;
  kind: FileKind;
  part: Part;
  named: Naming[];
  related: Naming[];
  unread: Unread | null;
}

/** A change beside a failure: all that the signals look at. */
export interface Examined {
  /** Without the hunks that change only comments or spacing, or are harmless, unless a linter failed. */
  files: ExaminedFile[];
  /** False for docs, comments and spacing. */
  touchesCode: boolean;
  /** All of them, since a comment moves the lines below it too. */
  diffs: readonly FileDiff[];
  shared: Record<Part, SharedText>;
  contradictions: Map<string, Contradiction>;
  functions: Map<string, Shared>;
  /** The failure's word parts that its title and paths have too. */
  topics: Set<string>;
  /** From 1 for a small diff towards 0 for a huge one, which shares something with any failure by chance. */
  focus: number;
}

/** How sure it is that a module's name means a file: with the folder above it, or by the file's name alone. */
const MODULE_MATCH = { withFolder: 0.9, alone: 0.6 };
/** What is read of one change's hunks, which bounds the time that a range takes. */
const MAX_PATCH_CHARS = 400_000;
/** Telling that an edit is harmless is slow, so in a larger change only the files that the failure names are tried. */
const SMALL_CHANGE_CHARS = 20_000;
/** About a screenful. */
const SMALL_DIFF_CHARS = 3000;

type NamedFile = FileName & Mentions['files'][number];
interface NamedModule extends Mention {
  stem: string;
  /** The part of the name before this one. */
  parent: string;
}

/** Lays changes beside one failure. */
export class Examiner {
  /** The parts of the failure's words, each with its closeness. */
  readonly topics = new Map<string, number>();
  readonly testFolders = new Map<string, number>();
  /** Both by the stem of what they test, which a file shares with its related files. */
  readonly #files = new Map<string, NamedFile[]>();
  readonly #modules = new Map<string, NamedModule[]>();
  readonly #tests: NamedFile[] = [];
  readonly #finder: SharedTextFinder;
  /** Narrowing a range and ranking it look at the same diffs. */
  readonly #examined = new WeakMap<readonly FileDiff[], Examined>();

  constructor(readonly clues: Clues) {
    const { files, modules, words } = clues.mentions;
    for (const file of files) {
      const name = fileName(file.text);
      append(this.#files, name.subject, { ...file, ...name });
      if (name.extension && kindOf(file.text, '') === 'test') this.#tests.push({ ...file, ...name });
      const folder = topicFolder(file.text);
      if (folder && !this.testFolders.has(folder) && kindOf(file.text, '') === 'test')
        this.testFolders.set(folder, file.closeness);
    }
    for (const module of modules) {
      // `cart.rb:12` is a file, whatever else it looks like.
      if (files.some(({ text, line }) => line !== null && text === module.text)) continue;
      const parts = module.text.split(/\.|\\|::/);
      for (const [index, part] of parts.entries()) {
        // A file is a class, the last part, or the one before a member.
        if (index < parts.length - 2 && !/^[A-Z]/.test(part)) continue;
        append(this.#modules, subjectOf(part), { ...module, stem: plain(part), parent: plain(parts[index - 1] ?? '') });
      }
    }
    for (const { text, closeness } of words.toReversed())
      for (const part of partsOfWords(text)) this.topics.set(part, closeness);
    this.#finder = new SharedTextFinder(clues.mentions);
  }

  examine(diffs: readonly FileDiff[], title = ''): Examined {
    const examined = this.#examined.get(diffs) ?? this.#examineDiffs(diffs);
    this.#examined.set(diffs, examined);
    return { ...examined, topics: new Set([...examined.topics, ...this.#topicsIn(title)]) };
  }

  #examineDiffs(diffs: readonly FileDiff[]): Examined {
    const isSmall = diffs.reduce((sum, { patch }) => sum + patch.length, 0) <= SMALL_CHANGE_CHARS;
    const files = diffs.flatMap((diff) => {
      const file = this.#examineFile(diff);
      if (this.clues.family === 'lint') return file;
      const code = codeEditsOf(diff);
      const isWorthALook = isSmall || file.named.length + file.related.length > 0;
      const counted = code && isWorthALook ? withoutHarmlessEdits(code, this.clues.mentions) : code;
      return counted ? { ...file, diff: counted } : [];
    });
    const names = new Set(
      files.flatMap(({ diff: { path } }) =>
        path
          .replace(/\.\w+$/, '')
          .split('/')
          .slice(-2),
      ),
    );
    const read = chooseToRead(files);
    const sharedIn = (part: Part): SharedText =>
      this.#finder.find(
        read.flatMap((file) => (file.part === part ? file.diff : [])),
        part === 'docs' || this.clues.family === 'lint',
      );
    const sources = read.flatMap(({ diff, kind }) => (kind === 'source' ? diff : []));
    const size = read.reduce((sum, { diff, kind }) => sum + (kind === 'lockfile' ? 0 : diff.patch.length), 0);
    return {
      files,
      touchesCode: couldAffectJob(diffs, this.clues.ciConfigPath),
      diffs,
      topics: new Set(this.#topicsIn([...names].join(' '))),
      focus: 1 / (1 + Math.log1p(size / SMALL_DIFF_CHARS) / 3),
      shared: { code: sharedIn('code'), tests: sharedIn('tests'), docs: sharedIn('docs') },
      contradictions: contradictions(sources, this.clues.mentions.differences),
      functions: editedFunctions(sources),
    };
  }

  #topicsIn(text: string): string[] {
    return partsOfWords(text).filter((part) => this.topics.has(part));
  }

  #examineFile(diff: FileDiff): ExaminedFile {
    const kind = kindOf(diff.path, this.clues.ciConfigPath);
    const file: ExaminedFile = {
      diff,
      kind,
      part: kind === 'docs' ? 'docs' : kind === 'test' && this.clues.family === 'test' ? 'tests' : 'code',
      named: [],
      related: [],
      unread: diff.unread,
    };
    for (const path of new Set([diff.path, diff.oldPath])) {
      const name = fileName(path);
      for (const other of this.#files.get(name.subject) ?? []) {
        const { text, line, closeness } = other;
        const match = sameFile(name, other);
        if (match > 0) file.named.push({ text, as: 'file', line, strength: closeness * match });
        else if (areRelated(name, other)) file.related.push({ text, as: 'file', line: null, strength: closeness });
      }
      if (file.kind === 'source')
        for (const test of this.#tests) {
          const strength = test.closeness * partOfSubject(name, test);
          if (strength > 0) file.related.push({ text: test.text, as: 'file', line: null, strength });
        }
      if (file.kind !== 'source' && file.kind !== 'test') continue;
      for (const { text, closeness, stem, parent } of this.#modules.get(name.subject) ?? []) {
        const withFolder = parent !== '' && parent === plain(name.folder);
        if (!withFolder && isCommonStem(name.subject)) continue;
        const strength = closeness * (withFolder ? MODULE_MATCH.withFolder : MODULE_MATCH.alone);
        if (stem === name.stem) file.named.push({ text, as: 'module', line: null, strength });
        else if (name.stem === name.subject) file.related.push({ text, as: 'module', line: null, strength: closeness });
      }
    }
    return file;
  }
}

/** Named files first, then the smallest; the rest are marked. A lockfile is generated, but says what nothing else does. */
function chooseToRead(files: ExaminedFile[]): ExaminedFile[] {
  const isNamed = ({ named, related }: ExaminedFile): number => Number(named.length + related.length > 0);
  const readable = files
    .filter(({ unread, kind }) => unread === null || (unread === 'generated' && kind === 'lockfile'))
    .sort((a, b) => isNamed(b) - isNamed(a) || a.diff.patch.length - b.diff.patch.length);
  let left = MAX_PATCH_CHARS;
  for (const file of readable) {
    file.unread = file.diff.patch.length > left ? 'too_large' : null;
    if (!file.unread) left -= file.diff.patch.length;
  }
  return readable.filter(({ unread }) => !unread);
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  lists.set(key, [...(lists.get(key) ?? []), value]);
}
