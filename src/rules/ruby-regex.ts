const POSIX_CLASSES = new Map([
  ['alnum', 'A-Za-z0-9'],
  ['alpha', 'A-Za-z'],
  ['ascii', '\\x00-\\x7f'],
  ['blank', ' \\t'],
  ['cntrl', '\\x00-\\x1f\\x7f'],
  ['digit', '0-9'],
  ['graph', '!-~'],
  ['lower', 'a-z'],
  ['print', ' -~'],
  ['punct', '!-\\/:-@\\[-`{-~'],
  ['space', '\\s'],
  ['upper', 'A-Z'],
  ['word', '\\w'],
  ['xdigit', '0-9A-Fa-f'],
]);
const HEX_DIGITS = '0-9A-Fa-f';

/** Text to match at the current position, and what it becomes, or the name under which it is refused. */
type Rewrite = [RegExp, string | ((match: RegExpExecArray) => string) | { refuse: string }];

function posixClass([text, name = '']: RegExpExecArray): string {
  const members = POSIX_CLASSES.get(name.toLowerCase());
  if (members === undefined) throw refusal('the character class', text);
  return members;
}

const EVERYWHERE: Rewrite[] = [
  [/\\u\{([\da-f]{1,4})\}/iy, ([, code = '']) => `\\u${code.padStart(4, '0')}`],
  [/\\u\{[^}]*\}/y, { refuse: 'the code point escape' }],
  [/\\P\{[^}]*\}/y, { refuse: 'the negated property' }],
  [/\\a/y, '\\x07'],
];

const IN_CLASS: Rewrite[] = [
  ...EVERYWHERE,
  [/\[:(\^?\w+):\]/y, posixClass],
  [/\\p\{([^}]*)\}/y, posixClass],
  [/\\h/y, HEX_DIGITS],
  [/\\e/y, '\\x1b'],
  [/\\H/y, { refuse: 'the negated class inside a class' }],
  [/&&/y, { refuse: 'the class intersection' }],
  [/\[/y, { refuse: 'the nested character class' }],
];

const OUTSIDE_CLASS: Rewrite[] = [
  ...EVERYWHERE,
  [/\\A/y, '^'],
  [/\\[zZ]/y, '$'],
  [/\\h/y, `[${HEX_DIGITS}]`],
  [/\\H/y, `[^${HEX_DIGITS}]`],
  [/\\p\{([^}]*)\}/y, (match) => `[${posixClass(match)}]`],
  [/\{,(\d+)\}/y, ([, max]) => `{0,${max}}`],
  [/\(\?#[^)]*\)/y, ''],
  [/\(\?'(\w+)'/y, ([, name]) => `(?<${name}>`],
  [/\\k'(\w+)'/y, ([, name]) => `\\k<${name}>`],
  // GitLab matches every pattern without regard to case, so asking for that changes nothing.
  [/\(\?i(?:-[mx]+)?\)/y, ''],
  [/\(\?i(?:-[mx]+)?:/y, '(?:'],
  [/\(\?[imxadu-]+[:)]/y, { refuse: 'the inline option' }],
  [/[*+?]\+/y, { refuse: 'the possessive quantifier' }],
  [/\(\?>/y, { refuse: 'the atomic group' }],
  [/\(\?~/y, { refuse: 'the absence operator' }],
  [/\(\?\(/y, { refuse: 'the conditional group' }],
  [/\\g[<'][^>']*[>']/y, { refuse: 'the subexpression call' }],
  [/\\K/y, { refuse: 'the match reset' }],
  [/\\G/y, { refuse: 'the search anchor' }],
  [/\\X/y, { refuse: 'the grapheme cluster' }],
  [/(?:\\[nR]|\n)(?![?*])/y, { refuse: 'the line break' }],
  [/\\(?:e|x1[bB]|033)/y, { refuse: 'the colour code' }],
  [/\\R/y, '\\n'],
];

function refusal(name: string, text: string): Error {
  return new Error(`${name} \`${text.replace('\n', '\\n')}\` is not supported`);
}

function rewriteAt(source: string, index: number, rewrites: Rewrite[]): { length: number; text: string } {
  for (const [pattern, result] of rewrites) {
    pattern.lastIndex = index;
    const match = pattern.exec(source);
    if (!match) continue;
    if (typeof result === 'object') throw refusal(result.refuse, match[0]);
    return { length: match[0].length, text: typeof result === 'string' ? result : result(match) };
  }
  const length = source[index] === '\\' ? 2 : 1;
  return { length, text: source.slice(index, index + length) };
}

/**
 * A Ruby pattern as a JavaScript one that is tried, ignoring case, on one clean line at a time.
 * Throws an error that names the construct where there is none: JavaScript would read most of them as plain letters.
 */
export function translateRubyRegex(source: string): string {
  let translated = '';
  let inClass = false;
  for (let index = 0; index < source.length; ) {
    const opening: RegExpExecArray | null = inClass ? null : /^(\[\^?)(\])?/.exec(source.slice(index, index + 3));
    if (opening) {
      // In Ruby a class's first `]` is a member. In JavaScript it would end the class.
      translated += opening[2] ? `${opening[1]}\\]` : opening[0];
      index += opening[0].length;
      inClass = true;
      continue;
    }
    const { length, text } = rewriteAt(source, index, inClass ? IN_CLASS : OUTSIDE_CLASS);
    if (source[index] === ']') inClass = false;
    translated += text;
    index += length;
  }
  return translated;
}
