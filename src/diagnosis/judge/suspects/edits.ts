import { TOKEN } from '../../../logs/mentions/compared.js';
import { STRING } from '../../../model/code-edits.js';
import type { FileDiff } from '../../../model/diff.js';
import type { Mentions } from '../../../model/mentions.js';
import { COMMENT_LINE, diffLines } from './hunks.js';
import type { Shared } from './shared-text.js';

const MAX_LINE_LENGTH = 200;
/** `def a`, `func (t T) a`, `a = (b) =>` and `int a(b) {`. */
const DEFINITION =
  /\b(?:def|defp|defn|fn|fun|function\*?|sub|func(?: \([^)]*\))?) +(?:self\.)?(\w+)|\b(\w+) *[=:] *(?:async *)?(?:function\b|\([^)]*\)[^=]*=>|\($)|\b(?!if|for|while|switch|catch)(\w+) *\([^()]*\)[\w :<>,[\]]*\{\s*$/;
/** Much quicker, and false for most lines. */
const MAY_DEFINE = /def|fn |fun|sub |=>|[({]\s*$/;

const STRINGS = new RegExp(STRING, 'g');

export interface Contradiction extends Shared {
  isInString: boolean;
  isOnBothSides: boolean;
}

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
): Map<string, Contradiction> {
  const harmful = { removed: new Set<string>(expected), added: new Set<string>(actual) };
  const edits = new Map<string, Record<'added' | 'removed', Shared[]>>();
  for (const file of expected.length + actual.length > 0 ? diffs : []) {
    for (const at of diffLines(file.patch)) {
      if (at.side === 'context' || at.text.length > MAX_LINE_LENGTH || COMMENT_LINE.test(at.text)) continue;
      for (const text of at.text.slice(1).match(TOKEN) ?? []) {
        if (!harmful.removed.has(text) && !harmful.added.has(text)) continue;
        const sides = edits.get(text) ?? { added: [], removed: [] };
        sides[at.side].push({ text, file, at });
        edits.set(text, sides);
      }
    }
  }
  const found = new Map<string, Contradiction>();
  for (const [text, sides] of edits) {
    const side = sides.added.length > sides.removed.length ? 'added' : 'removed';
    if (sides.added.length === sides.removed.length || !harmful[side].has(text)) continue;
    const inString = sides[side].find(({ at }) => at.text.match(STRINGS)?.some((string) => string.includes(text)));
    const isOnBothSides = sides.added.length > 0 && sides.removed.length > 0;
    found.set(text, { ...(inString ?? (sides[side][0] as Shared)), isInString: inString !== undefined, isOnBothSides });
  }
  return found;
}
