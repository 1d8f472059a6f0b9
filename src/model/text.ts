/** Cuts a text to at most `limit` characters, ending in an ellipsis and never inside a surrogate pair. */
export function shorten<Text extends string>(text: Text, limit: number): Text {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…` as Text;
}
