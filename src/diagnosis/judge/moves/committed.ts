import { codeEditsOf } from '../../../model/code-edits.js';
import type { FileDiff } from '../../../model/diff.js';
import { type FileKind, kindOf } from '../../../model/file-kinds.js';
import { spelling } from '../../../model/job-input.js';
import type { MovedInput } from './compare-inputs.js';

const DECLARES_INPUTS: FileKind[] = ['lockfile', 'manifest', 'toolchain', 'ci'];
const COMMENT_LINE = /^[ +-][ \t]*(?:#|\/\/).*/gm;

/** A file's diff in one `spelling`, so a version's dots are dashes too. */
interface EditedFile {
  diff: FileDiff;
  declaresInputs: boolean;
  all: string;
  added: string;
  removed: string;
}

/** Finds the file whose diff brought a move about, if one did. */
export function committedIn(
  diffs: readonly FileDiff[],
  ciConfigPath: string,
): (move: MovedInput) => FileDiff | undefined {
  const files = diffs.flatMap((whole): EditedFile[] => {
    const kind = kindOf(whole.path, ciConfigPath);
    const diff = kind === 'docs' || kind === 'test' ? null : codeEditsOf(whole);
    if (!diff) return [];
    const all = spelling(diff.patch.replace(COMMENT_LINE, ''));
    const [added = '', removed = ''] = [/^\+.*/gm, /^-.*/gm].map((side) => all.match(side)?.join('\n'));
    return [{ diff, declaresInputs: DECLARES_INPUTS.includes(kind), all, added, removed }];
  });
  return (move) => files.find((file) => bringsAbout(file, move))?.diff;
}

function bringsAbout({ diff, declaresInputs, all, added, removed }: EditedFile, move: MovedInput): boolean {
  const { kind, name, from, to, lockfiles } = move;
  if (kind === 'runner') return false;
  // GitLab withholds a large diff, and a lockfile's often is.
  if (diff.patch === '') return lockfiles.includes(diff.path.split('/').at(-1) ?? '');
  const shortName =
    (kind === 'package'
      ? name.split(':').at(-1)
      : name
          .replace(/:[^/]*$/, '')
          .split('/')
          .at(-1)) ?? name;
  const named = wordPattern(shortName);
  const isNamed = all.search(named) >= 0 || (kind === 'tool' && diff.path.includes(shortName));
  if (versionPattern(to).test(added) && (isNamed || (declaresInputs && versionPattern(from).test(removed))))
    return true;
  // A digest moves under its tag.
  if (!declaresInputs || to.startsWith('sha256:')) return false;
  if (
    kind === 'tool' &&
    (diff.path.includes(`${shortName}-version`) || (name === 'node' && diff.path.endsWith('.nvmrc')))
  )
    return true;
  return constraintsOn(named, added) !== constraintsOn(named, removed);
}

/** What follows a name, such as `>=2.0`. A line also changes when it gains a comma, or another package. */
function constraintsOn(name: RegExp, lines: string): string {
  const following = new RegExp(`${name.source}((?:version|v(?=\\d)|[^a-z\\n])*)`, 'g');
  return [...lines.matchAll(following)]
    .map(([, text = '']) => text.match(/[<>=~^!]*\d+/g)?.join() ?? '')
    .filter(Boolean)
    .sort()
    .join(' ');
}

const escaped = (text: string): string => spelling(text).replace(/\W/g, '\\$&');

function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![a-z\\d]|[a-z\\d]-)${escaped(name)}(?![a-z\\d]|-(?!version)[a-z])`);
}

function versionPattern(version: string): RegExp {
  return new RegExp(`(?<!\\d-?)${escaped(version.replace(/^v/, ''))}(?!-?\\d)`);
}
