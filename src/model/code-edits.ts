import type { FileDiff } from './diff.js';
import { kindOf } from './file-kinds.js';

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/;
const HASH = /(?<!\S)#(?!\{).*/;
/** A hunk may begin or end inside a block, whose lines then begin with a star. */
const BLOCK = /(?<![^\s(,;{])\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?<=^[ \t]*)\*(?:\/|(?: .*)?$)/;
const SLASHES = /(?<![^\s,;{])\/\/.*/;
const DOCSTRING = /(?<=(?:^[ \t]*(?:async def|def|class|\)).*:\n|(?<![\s\S]))[ \t]*)"""[\s\S]*?"""/;
const DASHES = /(?<!\S)--(?: .*)?$/;
const COMMENT_MARK = /[#*%]|\/\/|--|"""|[\s+-];/;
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
  ['rb rake gemspec Gemfile Rakefile ex exs pl pm r R jl nix toml graphql', [HASH], 'free'],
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
  const syntax = SYNTAXES.get(diff.path.split(/[./]/).at(-1) ?? '');
  if (!syntax || diff.status !== 'modified' || diff.patch === '') return diff;
  const hunks = diff.patch.split(/^(?=@@ )/m);
  const kept = hunks.filter((hunk) => editsCode(hunk, syntax));
  if (kept.length === 0) return null;
  return kept.length === hunks.length ? diff : { ...diff, patch: kept.join('') };
}

function editsCode(hunk: string, syntax: Syntax): boolean {
  if (hunk.length > MAX_HUNK_CHARS) return true;
  // Most hunks have no comment, and differ in more than spacing. That is much quicker to see.
  const squeezed = (edits: RegExp): string => (hunk.match(edits) ?? []).join('').replace(/[\s+-]+/g, '');
  if (!COMMENT_MARK.test(hunk) && squeezed(/^-.*/gm) !== squeezed(/^\+.*/gm)) return true;
  return codeOf(sideOf(hunk, '-'), syntax) !== codeOf(sideOf(hunk, '+'), syntax);
}

function sideOf(hunk: string, mark: '-' | '+'): string {
  return hunk
    .split('\n')
    .flatMap((line) => (line[0] === mark || line[0] === ' ' ? line.slice(1) : []))
    .join('\n');
}

/** The tokens that decide what the text does. */
function codeOf(text: string, { token, layout }: Syntax): string {
  let code = '';
  let lineStart = `\n${/^[ \t]*/.exec(text)?.[0]}`;
  let openBrackets = 0;
  for (const [found, comment, indentation] of text.matchAll(token)) {
    if (indentation !== undefined) lineStart = indentation;
    if (indentation !== undefined || (comment !== undefined && !DIRECTIVE.test(comment))) continue;
    if (layout === 'words' || (layout === 'indented' && openBrackets === 0)) code += lineStart;
    if ('([{'.includes(found)) openBrackets++;
    if (')]}'.includes(found) && openBrackets > 0) openBrackets--;
    code += `${found} `;
    lineStart = '';
  }
  return code;
}
