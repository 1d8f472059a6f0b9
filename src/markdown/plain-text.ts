/** An escape, a code span, a link's target, or markup that has no text. Users' brackets and tags are always escaped. */
const INLINE = /\\([^\w\s]|_)|(`+)(?!`)(.*?[^`])\2(?!`)|\]\(([^\s)]*)\)|\[|\*\*|\u2060|<\/?(?:details|summary)>/g;

function inline(text: string): string {
  return text.replace(INLINE, (_whole, escaped?: string, _ticks?: string, code?: string, target?: string) => {
    if (code) return `\`${code.trim()}\``;
    return target ? ` (${target})` : (escaped ?? '');
  });
}

function tableRow(line: string): string {
  const cells = line.split(/(?<!\\)\|/).map((cell) => inline(cell.replaceAll('\\|', '|')).trim());
  return `- ${cells.filter(Boolean).join('; ')}`;
}

/** The Markdown that our templates write, for a reader who has nothing to render it with. */
export function plainText(markdown: string): string {
  const lines = markdown.split('\n');
  const plain: string[] = [];
  let fence: string | undefined;
  for (const [index, line] of lines.entries()) {
    const ticks = /^(`{3,})\w*$/.exec(line)?.[1];
    if (fence ? line === fence : ticks) fence = fence ? undefined : ticks;
    else if (fence) plain.push(`    ${line}`);
    else if (lines[index + 1]?.startsWith('|---')) plain.push(`${inline(line.split('|')[1] ?? '').trim()}:`);
    else if (line.startsWith('|---')) continue;
    else
      plain.push(line.startsWith('|') ? tableRow(line) : inline(line.replace(/^#+ /, '').replace(/<\/summary>$/, ':')));
  }
  return plain
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trimEnd();
}
