const literal = (character: string): string => character.replace(/[^\w\s]/g, '\\$&');

/** SQL's LIKE over the whole value. The pieces between `%` are found left to right, so nothing backtracks. */
export function likeMatcher(pattern: string): (value: string) => boolean {
  const sources = [''];
  for (const [token, escaped] of pattern.matchAll(/\\([%_\\])|./gs)) {
    if (token === '%') sources.push('');
    else sources[sources.length - 1] += token === '_' ? '.' : literal(escaped ?? token);
  }
  const pieces = sources.map(
    (source, index) => new RegExp(index === sources.length - 1 ? `${source}$` : source, index === 0 ? 'sy' : 'sg'),
  );

  return (value) => {
    let position = 0;
    return pieces.every((piece) => {
      piece.lastIndex = position;
      const found = piece.test(value);
      position = piece.lastIndex;
      return found;
    });
  };
}

/** A masked text, in which `%` stands for anything, as a LIKE pattern. */
export function likePatternOf(masked: string): string {
  return masked.replace(/[\\_]/g, '\\$&');
}
