/** Finds candidates quickly. Whether the whole name is a secret's is for `keyAt` to say. */
export const SECRET_WORD = /pass|pwd|secret|token|credential|auth|key/gi;

const LONGEST_NAME = 96;
const NAME_CHARACTER = /[\w.-]/;
const NAME_REST = /[\w.-]*/y;
/** The tail of `\n` or `%22`, which only looks like the start of the name. */
const ESCAPE_TAIL = /^(?:\\(?:[nrt]|u00\w\w)|%[0-9A-F]{2})/;

const KINDS_OF_KEY = 'api|access|private|secret|signing|encryption|master|account|license|deploy|app|ssh|auth|client';
/** Tried on the name in snake case. Short words must stand alone: `bypass` and `oauth` are no secrets. */
const SECRET_NAME = new RegExp(
  `(?:(?:${KINDS_OF_KEY})_?key|pass_?(?:word|phrase|code)s?|passwd|secret|token|credentials?|(?<![a-z])(?:pass|pwd|auth))\\d*(?:_(\\w+))?$`,
);
/** What follows says the same of it, in whatever form the pair is printed. */
const SAME_THING = /^(?:value|base|b64|base64|hash|data|string|confirmation|prod|production|staging|\d+)$/;
/** `TOKEN_FILE` says where a secret is, and `PASSWORD_MIN_LENGTH` what it is like. */
const ABOUT_IT = /(?:^|_)(?:file|path|dir|name|type|length|count|limit|enabled|required|policy|timeout|ttl|expir\w+)$/;
const PLAIN_WORD = /^(?:token|secret|credentials?|pass|pwd|auth)$/;
const TEST_OR_ERROR = /(?:^|[._])(?:[Tt]est|should)|[Ii]nvalid|[Ee]xpired|[Mm]issing|[Uu]nexpected|[Ii]llegal|Bad/;

export interface Key {
  start: number;
  end: number;
  /**
   * `certain` is a setting's name. `plain` is also a word of ordinary sentences and of tests' names.
   * `loose` goes on after the secret's word, as `TOKEN_FOR_CI` does. Null is no secret's name.
   */
  kind: 'certain' | 'plain' | 'loose' | null;
  name: string;
}

/** The whole name around the word at `index`. */
export function keyAt(text: string, index: number): Key {
  NAME_REST.lastIndex = index;
  const end = index + (NAME_REST.exec(text)?.[0].length ?? 0);
  let start = index;
  while (start > 0 && index - start < LONGEST_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  start += Math.max(0, (ESCAPE_TAIL.exec(text.slice(Math.max(0, start - 1), index))?.[0].length ?? 0) - 1);
  const name = text.slice(Math.max(start, end - LONGEST_NAME), end).replace(/\.+$/, '');
  return { start, end, name, kind: kindOf(name) };
}

function kindOf(name: string): Key['kind'] {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z])|[.-]/g, '_')
    .toLowerCase()
    .replace(/_+$/, '');
  const match = SECRET_NAME.exec(words);
  if (!match) return null;
  const [, rest] = match;
  if (rest && !SAME_THING.test(rest))
    return kindOf(rest) ?? (ABOUT_IT.test(rest) || /^(?:auth|pass)_/.test(words) ? null : 'loose');
  return PLAIN_WORD.test(name.toLowerCase()) || TEST_OR_ERROR.test(name) ? 'plain' : 'certain';
}
