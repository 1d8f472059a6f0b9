import { TOKEN } from '../../../logs/mentions/compared.js';
import type { FileDiff } from '../../../model/diff.js';
import type { Mentions } from '../../../model/mentions.js';
import { COMMENT_LINE, type DiffLine, diffLines } from './hunks.js';
import type { Shared } from './shared-text.js';

const MAX_LINE_LENGTH = 200;
/** `def a`, `func (t T) a`, `a = (b) =>` and `int a(b) {`. */
const DEFINITION =
  /\b(?:def|defp|defn|fn|fun|function\*?|sub|func(?: \([^)]*\))?) +(?:self\.)?(\w+)|\b(\w+) *[=:] *(?:async *)?(?:function\b|\([^)]*\)[^=]*=>|\($)|\b(?!if|for|while|switch|catch)(\w+) *\([^()]*\)[\w :<>,[\]]*\{\s*$/;
/** Much quicker, and false for most lines. */
const MAY_DEFINE = /def|fn |fun|sub |=>|[({]\s*$/;

/** The functions whose bodies these diffs edit, by their names in lower case. */
export function editedFunctions(diffs: readonly FileDiff[]): Map<string, Shared> {
  const edited = new Map<string, Shared>();
  for (const file of diffs) {
    let name: string | undefined;
    for (const at of diffLines(file.patch)) {
      if (at.text.startsWith('@@')) name = undefined;
      const defined = at.text.length <= MAX_LINE_LENGTH && MAY_DEFINE.test(at.text) && DEFINITION.exec(at.text);
      if (defined) name = at.side === 'added' ? undefined : (defined[1] ?? defined[2] ?? defined[3]);
      if (name && at.side !== 'context' && !edited.has(name.toLowerCase()))
        edited.set(name.toLowerCase(), { text: name, file, at });
    }
  }
  return edited;
}

/** The tokens that these diffs remove although a test expects them, or add although the test got them instead. */
export function contradictions(
  diffs: readonly FileDiff[],
  { expected, actual }: Mentions['differences'],
): Map<string, Shared> {
  const harmful = new Map<string, DiffLine['side']>();
  for (const token of expected) harmful.set(token, 'removed');
  for (const token of actual) harmful.set(token, 'added');
  const found = new Map<string, Shared>();
  const balance = new Map<string, number>();
  for (const file of harmful.size > 0 ? diffs : []) {
    for (const at of diffLines(file.patch)) {
      if (at.side === 'context' || at.text.length > MAX_LINE_LENGTH || COMMENT_LINE.test(at.text)) continue;
      for (const text of at.text.slice(1).match(TOKEN) ?? []) {
        if (!harmful.has(text)) continue;
        const isHarmful = harmful.get(text) === at.side;
        balance.set(text, (balance.get(text) ?? 0) + (isHarmful ? 1 : -1));
        if (isHarmful && !found.has(text)) found.set(text, { text, file, at });
      }
    }
  }
  return new Map([...found].filter(([text]) => (balance.get(text) ?? 0) > 0));
}
