/** A run of the characters that paths are written with. A part may be masked, or a route's `(shop)` or `[id]`. */
const CANDIDATE = /(?:[\w@.+~/\\-]|\[REDACTED\](?=~)|(?<=\/)(?!\[REDACTED)[([]{1,2}[\w.-]{1,40}[)\]]{1,2}(?=\/)){3,}/g;
const EXTENSION = /[\w+-]\.[A-Za-z][A-Za-z\d]{0,9}$/;
const WITHOUT_EXTENSION = /^(?:\.[a-z][\w.-]+|[A-Z][a-z]+file)$/;
/** `a.py:3`, `a.py", line 3`, `a.cs(3,1)`, `A.java:[3,1]`, `a.php on line 3`, `a.md: 3:` and `a.R#3`. */
const LINE_AFTER = /^(?::\[?|: (?=\d+:)|\(|#L?|["']?,? (?:on |at )?line:? |"\},\s*\{line,)(\d{1,6})\b/;
const LINE_BEFORE = /\bline (\d{1,6}) (?:of|in) (?:file )?["']?$/;
/** Linters print a file's name once, and a row such as `12:2  error …` for each finding. */
const ROW = /^\s*(?:line |L)?(\d{1,6})(?::\d+|, col \d+)?\s{1,8}(?:(?:\| )?(?:error|warning)|[✖×⚠])/i;

/** Libraries and toolchains, whose files no change in the repository has touched. */
const THIRD_PARTY =
  /(?:^|\/)(?:node_modules|(?:site|dist)-packages|gems|\.cargo|\.rustup|\.rvm|\.nvm|\.m2|\.gradle|pkg\/mod|lib\/python[\d.]+)\/|^\/(?:usr\/(?:local\/)?(?:lib|include|go|share|bin)|rustc)\/|^internal\/.*\.js$/;

export interface PathInLine {
  path: string;
  line: number | null;
  thirdParty: boolean;
  /** Where its folders stand in the text, as `[start, end)`. */
  folders: [number, number];
}

/** Whatever may be a file's name. Some of it is not, such as `user.name`, and then matches no changed file. */
export function pathsIn(text: string): PathInLine[] {
  return [...text.matchAll(CANDIDATE)].flatMap(({ 0: written, index }): PathInLine[] => {
    const trimmed = written.replace(/\.+$/, '');
    const isUrl = text[index - 1] === ':' && trimmed.startsWith('//') && !trimmed.startsWith('///');
    const slashed = trimmed.replaceAll('\\', '/');
    const name = slashed.slice(slashed.lastIndexOf('/') + 1);
    if (isUrl || !(EXTENSION.test(name) || WITHOUT_EXTENSION.test(name) || /\w\/[A-Za-z]/.test(trimmed))) return [];

    const path = slashed.replace(/\/{2,}/g, '/').replace(/^(?:\.{1,2}\/)+/, '');
    const after = text.slice(index + trimmed.length, index + trimmed.length + 24);
    const line = LINE_AFTER.exec(after)?.[1] ?? LINE_BEFORE.exec(text.slice(Math.max(0, index - 24), index))?.[1];
    const folders: [number, number] = [index, index + slashed.length - name.length];
    return [{ path, line: line ? Number(line) : null, thirdParty: THIRD_PARTY.test(path), folders }];
  });
}

/** The line number in a linter's row, which is about the file that was named last. */
export function rowNumber(text: string): number | null {
  const number = ROW.exec(text)?.[1];
  return number ? Number(number) : null;
}
