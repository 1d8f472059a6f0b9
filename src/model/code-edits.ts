import type { FileDiff } from './diff.js';
import { kindOf } from './file-kinds.js';

export const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/;
const HASH = /(?<!\S)#(?!\{).*/;
/** A hunk may begin or end inside a block, whose lines then begin with a star. */
const BLOCK = /(?<![^\s(,;{])\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?<=^[ \t]*)\*(?:\/|(?: .*)?$)/;
const SLASHES = /(?<![^\s,;{])\/\/.*/;
const DOCSTRING = /(?<=(?:^[ \t]*(?:async def|def|class|\)).*:\n|(?<![\s\S]))[ \t]*)"""[\s\S]*?"""/;
const DASHES = /(?<!\S)--(?: .*)?$/;
const COMMENT_MARK = /[#*%]|\/\/|--|"""|=begin|[\s+-];/;
/** Comments that a compiler, an interpreter or a test runner obeys. */
const DIRECTIVE =
  /^#!|^#\[|^\/\/(?:go:|\s*\+build|\/\s*<reference|\s*Output:)|@(?:ts-|jsx|flow|jest-|vitest-|dataProvider)|^#\s*(?:type:|frozen_string_literal|(?:-\*- *)?(?:en)?coding[:=]|syntax=)|>>>|```/;

/** `free`: spacing only parts tokens. `indented`: a line's indentation counts too. `words`: so does having a space at all. */
type Layout = 'free' | 'indented' | 'words';

/** By extension or, without one, by name. In any other file every character counts. */
const LANGUAGES: [names: string, comments: RegExp[], layout: Layout][] = [
  [
    'js jsx mjs cjs ts tsx mts cts java kt kts scala groovy gradle go rs swift dart cs c h cc cpp cxx hpp m mm proto scss less json jsonc mod',
    [SLASHES, BLOCK],
    'free',
  ],
  ['css', [BLOCK], 'free'],
  ['php tf hcl', [SLASHES, BLOCK, HASH], 'free'],
  ['py pyi', [HASH, DOCSTRING], 'indented'],
  ['rb rake gemspec Gemfile Rakefile', [HASH, /^=begin\b[\s\S]*?^=end\b/], 'free'],
  ['ex exs pl pm r R jl nix toml graphql', [HASH], 'free'],
  ['sh bash zsh yml yaml mk Makefile Dockerfile cmake cfg ini properties', [HASH], 'words'],
  ['sql lua', [DASHES, BLOCK], 'free'],
  ['hs elm', [DASHES], 'indented'],
  ['el clj cljs lisp scm', [/(?<!\S);.*/], 'free'],
  ['erl hrl', [/(?<!\S)%.*/], 'free'],
  ['xml csproj', [/<!--[\s\S]*?-->/], 'free'],
];

interface Syntax {
  /** Its first group is a comment, and its second the indentation of a line. */
  token: RegExp;
  layout: Layout;
}

const SYNTAXES = new Map(
  LANGUAGES.flatMap(([names, comments, layout]) => {
    const comment = comments.map(({ source }) => source).join('|');
    const word = layout === 'words' ? /[^\s"']+|\S/ : /\w+|[-+&|<>=]+|\S/;
    const token = new RegExp(`(${comment})|(\\n[ \\t]*)|${STRING.source}|${word.source}`, 'gm');
    return names.split(' ').map((name): [string, Syntax] => [name, { token, layout }]);
  }),
);

/** Longer hunks are taken for code unread, which bounds the time that a range takes. */
const MAX_HUNK_CHARS = 20_000;

/** False for a change that touches only docs, comments or spacing. A diff that was not read could. */
export function couldAffectJob(diffs: readonly FileDiff[], ciConfigPath: string): boolean {
  return diffs.some((diff) => kindOf(diff.path, ciConfigPath) !== 'docs' && codeEditsOf(diff) !== null);
}

/** The diff without the hunks that change only comments or spacing. Null if nothing is left. */
export function codeEditsOf(diff: FileDiff): FileDiff | null {
  return keepHunks(diff, (hunk) => editsCode(diff.path, hunk));
}

/** Null if none is kept. What cannot be read as code is kept without asking. */
export function keepHunks(diff: FileDiff, keeps: (hunk: string) => boolean): FileDiff | null {
  if (!syntaxOf(diff.path) || diff.status !== 'modified' || diff.patch === '') return diff;
  const hunks = diff.patch.split(/^(?=@@ )/m);
  const kept = hunks.filter((hunk) => hunk.length > MAX_HUNK_CHARS || keeps(hunk));
  if (kept.length === 0) return null;
  return kept.length === hunks.length ? diff : { ...diff, patch: kept.join('') };
}

function syntaxOf(path: string): Syntax | undefined {
  return SYNTAXES.get(path.split(/[./]/).at(-1) ?? '');
}

function editsCode(path: string, hunk: string): boolean {
  // Most hunks have no comment, and differ in more than spacing. That is much quicker to see.
  const squeezed = (edits: RegExp): string => (hunk.match(edits) ?? []).join('').replace(/[\s+-]+/g, '');
  if (!COMMENT_MARK.test(hunk) && squeezed(/^-.*/gm) !== squeezed(/^\+.*/gm)) return true;
  return codeTokens(path, sideOf(hunk, '-')).join(' ') !== codeTokens(path, sideOf(hunk, '+')).join(' ');
}

export function sideOf(hunk: string, mark: '-' | '+'): string {
  return hunk
    .split('\n')
    .flatMap((line) => (line[0] === mark || line[0] === ' ' ? line.slice(1) : []))
    .join('\n');
}

/** The tokens that decide what the text does. */
export function codeTokens(path: string, text: string): string[] {
  const syntax = syntaxOf(path);
  if (!syntax) return [text];
  const { token, layout } = syntax;
  const code: string[] = [];
  let lineStart = `\n${/^[ \t]*/.exec(text)?.[0]}`;
  let openBrackets = 0;
  for (const [found, comment, indentation] of text.matchAll(token)) {
    if (indentation !== undefined) lineStart = indentation;
    if (indentation !== undefined || (comment !== undefined && !DIRECTIVE.test(comment))) continue;
    if (lineStart && (layout === 'words' || (layout === 'indented' && openBrackets === 0))) code.push(lineStart);
    if ('([{'.includes(found)) openBrackets++;
    if (')]}'.includes(found) && openBrackets > 0) openBrackets--;
    code.push(found);
    lineStart = '';
  }
  return code;
}
