const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Plain text on one line. Entities disarm `<!channel>`, and a zero-width space the `@here` that Mattermost obeys. */
export function chatText(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? '')
    .replace(/@|\](?=\()|:(?=\/\/)/g, '$&\u200b')
    .replaceAll('`', "'")
    .trim();
}

export function chatCode(text: string): string {
  return `\`${chatText(text)}\``;
}

export function chatLink(address: string, label: string): string {
  return `<${address.replace(/[<>|\s]/g, encodeURIComponent)}|${chatText(label)}>`;
}
