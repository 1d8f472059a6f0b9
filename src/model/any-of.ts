/** One pattern that matches whatever one of these does. Their own flags are dropped. */
export function anyOf(patterns: RegExp[], flags = ''): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
