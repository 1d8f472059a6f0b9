const TOKEN = /\*+|\[[!^]?(?:\\.|[^\]\\])*\]|\\.|./gsu;
const IN_BRACKETS = /(\\.|.)(?:-(\\.|.))?/gsu;

type Matcher<Item> = ((item: Item) => boolean) | 'any run';

/** Ruby's `File.fnmatch` with `FNM_PATHNAME | FNM_DOTMATCH`. Glob libraries differ on groups, `[!a]` and a final `**`. */
export function fnmatch(pattern: string): (path: string) => boolean {
  const parts: string[][] = [[]];
  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === '/' || token === '\\/') parts.push([]);
    else parts.at(-1)?.push(token);
  }
  const segments = parts.map((tokens, index): Matcher<string> => {
    if (tokens.join('') === '**' && index < parts.length - 1) return 'any run';
    const matchers = tokens.map(characterMatcher);
    return (name) => matchesAll(matchers, [...name]);
  });
  return (path) => matchesAll(segments, path.split('/'));
}

function characterMatcher(token: string): Matcher<string> {
  if (token.startsWith('*')) return 'any run';
  // A bracket that is not closed matches nothing.
  if (token === '?' || token === '[') return () => token === '?';
  if (!token.startsWith('[')) return (character) => character === unescaped(token);
  const isNegated = /^\[[!^]/.test(token);
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(IN_BRACKETS)].map(([, from = '', to = from]) => ({
    from: unescaped(from),
    to: unescaped(to),
  }));
  return (character) =>
    isNegated !==
    ranges.some(({ from, to }) => character === from || character === to || (from < character && character < to));
}

function unescaped(token: string): string {
  return token.replace(/^\\(?=.)/s, '');
}

/** Goes back only to the last wildcard, so no pattern takes exponential time. */
function matchesAll<Item>(matchers: Matcher<Item>[], items: Item[]): boolean {
  let next = 0;
  let wildcard: { next: number; index: number } | null = null;
  for (let index = 0; index < items.length; ) {
    const matcher = matchers[next++];
    if (matcher === 'any run') wildcard = { next, index };
    else if (matcher?.(items[index] as Item)) index++;
    else if (wildcard) [next, index] = [wildcard.next, ++wildcard.index];
    else return false;
  }
  return matchers.slice(next).every((matcher) => matcher === 'any run');
}
