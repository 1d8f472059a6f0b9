import { TOKEN } from '../../../logs/mentions/compared.js';
import { codeTokens, keepHunks, STRING, sideOf } from '../../../model/code-edits.js';
import type { FileDiff } from '../../../model/diff.js';
import type { Mentions } from '../../../model/mentions.js';

const SYNTAX_ERROR = /syntax ?error|parse error|unexpected (?:token|character|indent)|\bexpected ['‘`]?[;,)\]}]/i;
const UNKNOWN_NAME =
  /not defined|undefined (?:local|variable|name)|undefined:|undeclared|unbound|unresolved|cannot (?:find|import)|no attribute|uninitialized|symbol:|not found|keyword|(?:not|never) used|unused/i;

const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php)$/;
/** What formatters add and remove, besides spacing and the kind of quotes. */
const FORMATTING: [language: RegExp, written: RegExp, plain: (...match: string[]) => string][] = [
  [
    SCRIPT,
    /(?<=(?:=>?|\breturn|\bassert) )\(\n([^;]*?[^,\s])\n\s*\)(?=;?$)/gm,
    (_, inner) => inner.replace(/\s+/g, ' '),
  ],
  [/(?<!\.json)$/, /,(?=[ \t]*\n\s*[)\]}])/g, () => ''],
  [/\.py$/, /\\\n/g, () => ''],
  [/\.[cm]?[jt]sx?$/, /;$|\((\w+)\)(?= *=>)/gm, (_, parameter = '') => parameter],
];

/** What stands before the text of an error or of a log's line, and before an assertion's own message. */
const REPORTS =
  /\b(?:raise|throw|panic|Errorf?|Fatalf?|errors\.New|console\.(?:warn|error)|(?:log|logger|logging)\.\w+)\b[^'"`\n]{0,60}?(?:\n\s*)?/;
const ASSERTS = /\bassert(?: |(?:\.ok|True|False|!)?\().{1,200}, /;
const MESSAGE = new RegExp(
  `(${REPORTS.source})f?(${STRING.source})|(${ASSERTS.source})f?(${STRING.source})(?=$|(?<=assert\\S*\\(.*)\\);?$)`,
  'gm',
);
const INTERPOLATION = /[$#]?\{([^{}]*)\}/g;
const PLACEHOLDER = /%[-+#.\d]*[a-zA-Z]|\{\}/g;
const LOOKED_BACK = 50;
const NAME = /^[A-Za-z_]\w*$/;

/**
 * The diff without the hunks that only reformat code, rename local variables or reword messages. Such a hunk may hold
 * the failing line, which the log then repeats, and yet the program does what it did. It stays if the failure is about it.
 */
export function withoutHarmlessEdits(diff: FileDiff, mentions: Mentions): FileDiff | null {
  if (mentions.phrases.some(({ text }) => SYNTAX_ERROR.test(text) && !/\b(?:raise|throw)\b/.test(text))) return diff;
  const newText = sideOf(diff.patch, '+');
  return keepHunks(diff, (hunk) => {
    if (!hunk.includes('\n-') || !hunk.includes('\n+')) return true;
    const [oldSide, newSide] = [sideOf(hunk, '-'), sideOf(hunk, '+')];
    const [before, after] = [read(diff.path, oldSide, oldSide), read(diff.path, newSide, oldSide)];
    const renames = renamesBetween(before.tokens, after.tokens);
    return (
      !renames ||
      [...renames].some(([from, to]) => !isLocal(to, newText) || isUnknownTo(mentions, [from, to])) ||
      isCompared(before.messages, after.messages, mentions)
    );
  });
}

/** One side of a hunk: its messages, and the rest as tokens that no formatter changes. */
function read(path: string, side: string, oldSide: string): { tokens: string[]; messages: string[] } {
  const messages: string[] = [];
  const known = new Set(oldSide.match(/\w+/g));
  const code = FORMATTING.reduce(
    (text, [language, written, plain]) => (language.test(path) ? text.replace(written, plain) : text),
    side,
  ).replace(MESSAGE, (whole, reports, reported, asserts, asserted) => {
    const message: string = reported ?? asserted;
    if (!message.includes(' ')) return whole;
    messages.push(message.slice(1, -1));
    // What a message computes can fail. A variable that was there already cannot.
    const computed = [...message.matchAll(INTERPOLATION)].map(([, inner = '']) => inner.replace(/![rs]$/, ''));
    const isSafe = (inner: string): boolean => known.has(inner) || (NAME.test(inner) && isLocal(inner, side));
    const placeholders = message.match(PLACEHOLDER) ?? [];
    return `${reports ?? asserts}"" ${[...computed.filter((inner) => !isSafe(inner)), ...placeholders].join(' ')}`;
  });
  const tokens = codeTokens(path, code);
  return { tokens: SCRIPT.test(path) ? tokens.flatMap(partsOfString) : tokens, messages };
}

/** Without the kind of its quotes, unless that decides what it holds, and with the names in it apart. */
function partsOfString(token: string): string[] {
  if (!/^["'`]./.test(token)) return [token];
  const quote = /[$#\\]/.test(token) ? token.charAt(0) : '"';
  const parts = token.slice(1, -1).split(INTERPOLATION);
  return parts.flatMap((part, index) => (index % 2 === 0 ? quote + part : (part.match(/\w+|\S/g) ?? [])));
}

/** Each old name with its new one. Null if the tokens differ in more than the names of variables. */
function renamesBetween(before: string[], after: string[]): Map<string, string> | null {
  if (before.length !== after.length) return null;
  const renames = new Map<string, string>();
  const taken = new Set(before.filter((_, index) => !isMemberOrKey(before, index)));
  for (const [index, from] of before.entries()) {
    const to = after[index] as string;
    if (from === to) continue;
    if (!NAME.test(from) || !NAME.test(to) || isMemberOrKey(before, index)) return null;
    if (taken.has(to) || (renames.get(from) ?? to) !== to) return null;
    renames.set(from, to);
  }
  return new Set(renames.values()).size === renames.size ? renames : null;
}

/** Other code knows these by name: `a.name`, `@name`, `{ name }` and `{ name: 1 }`. */
function isMemberOrKey(tokens: string[], index: number): boolean {
  const [previous = '', next = ''] = [tokens[index - 1], tokens[index + 1]];
  if (/^(?:\.|->|@)$/.test(previous)) return tokens[index - 2] !== '.';
  const bracket = tokens.slice(Math.max(0, index - LOOKED_BACK), index).findLast((token) => '([{'.includes(token));
  return /^[{,]$/.test(previous) && (next === '}' || (bracket === '{' && /^[,:]$/.test(next)));
}

/** Whether the text declares this name as a parameter or a variable that it does not export, and uses it too. */
function isLocal(name: string, text: string): boolean {
  const declarations = [
    `^(?![ \\t]*(?:export|pub|public) )[ \\t]*(?:[\\w<>[\\]]+ ){0,2}\\$?(?:\\w+, )?${name}(?:, \\w+)?(?:: [^=\\n]+)? :?= `,
    `\\b(?:for|catch|as)\\b[\\w (,$]{0,30}\\b${name}\\b`,
    `\\b(?:def|fn|fun|func|function)\\b[^(\\n]*\\([^)]*\\b${name}\\b`,
    `\\b${name}\\b[\\w, ]*(?:\\)? =>|\\|$|\\| )`,
  ];
  return new RegExp(declarations.join('|'), 'm').test(text) && text.split(new RegExp(`\\b${name}\\b`)).length > 2;
}

function isUnknownTo({ phrases }: Mentions, names: string[]): boolean {
  return phrases.some(({ text }) => UNKNOWN_NAME.test(text) && text.split(/\W+/).some((word) => names.includes(word)));
}

/** Whether a test looks at a reworded message: the failure has its old text, or its values differ as the texts do. */
function isCompared(before: string[], after: string[], { phrases, differences }: Mentions): boolean {
  const [old, reworded] = [
    before.filter((text) => !after.includes(text)),
    after.filter((text) => !before.includes(text)),
  ];
  const tokensOf = (texts: string[]): Set<string> => new Set(texts.join(' ').match(TOKEN));
  const [was, is] = [tokensOf(old), tokensOf(reworded)];
  const holds = (text: string, messages: string[]): boolean => messages.some((message) => text.includes(message));
  return (
    [...differences.expected, ...differences.actual].some((token) => was.has(token) !== is.has(token)) ||
    phrases.some(({ text }) =>
      holds(
        reworded.reduce<string>((rest, each) => rest.replace(each, ''), text),
        old,
      ),
    )
  );
}
