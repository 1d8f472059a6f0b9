const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;

/** A line of a hunk that is all comment, in most languages. */
export const COMMENT_LINE = /^[-+ ]\s*(?:#(?:[ #]|$)|\/\/|\/\*|\*(?:[ /]|$)|-- |;;)/;

export interface DiffLine {
  side: 'added' | 'removed' | 'context';
  text: string;
  /** Where it stands in the new file. A removed line has the number of the line that took its place. */
  line: number;
  oldLine: number;
}

/** The lines of a file's hunks. A hunk's header counts as context, since it names the enclosing function. */
export function diffLines(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [oldLine, line] = [0, 0];
  for (const text of patch.split('\n')) {
    const mark = text[0];
    const header = mark === '@' ? HEADER.exec(text) : null;
    if (header) [oldLine, line] = [Number(header[1]), Number(header[2])];
    lines.push({ side: mark === '+' ? 'added' : mark === '-' ? 'removed' : 'context', text, line, oldLine });
    if (mark === '+' || mark === ' ') line++;
    if (mark === '-' || mark === ' ') oldLine++;
  }
  return lines;
}

/** The number that a line of the new file had before these hunks. Null for a line that they added. */
export function lineBefore(lines: readonly DiffLine[], line: number): number | null {
  let before = line;
  for (const each of lines) {
    if (each.line > line) break;
    if (each.side === 'added' && each.line === line) return null;
    before += Number(each.side === 'removed') - Number(each.side === 'added');
  }
  return before;
}
