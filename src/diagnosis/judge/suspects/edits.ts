import { TOKEN } from '../../../logs/mentions/compared.js';
import { STRING } from '../../../model/code-edits.js';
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
/** These run without being called by name. */
const UNCALLED = /^(?:__\w+__|init(?:ialize)?|constructor|new|call|to_?(?:s|string|json)|string|fmt|equals|render)$/;
/** Or is empty. */
const CLOSES_A_BLOCK = /^\s*(?:end|[)\]};,]*)\s*$/;
const BEGINS_A_TEST =
  /^\+\s*(?:(?:it|test|specify|scenario|describe|context)(?:\.each\b|[ (]+['"`])|(?:async )?def test|func Test|(?:public )?function test|@Test\b|@pytest\.mark|#\[test\])/;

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
      const defined = nameDefinedIn(at.text);
      if (defined) name = at.side === 'added' ? undefined : defined;
      if (name && at.side !== 'context' && !edited.has(name.toLowerCase()))
        edited.set(name.toLowerCase(), { text: name, file, at });
    }
  }
  return edited;
}

/** Whether every edit is in a function, old or new, that is not named. `isNamed` gets its name in lower case. */
export function editsOnlyOtherFunctions({ patch, status }: FileDiff, isNamed: (name: string) => boolean): boolean {
  if (status !== 'modified' || patch === '') return false;
  let enclosing: { name: string; depth: number }[] = [];
  for (const { text, side } of diffLines(patch)) {
    if (text.startsWith('@@')) enclosing = [];
    const code = text.replace(/^@@.*?@@ ?|^./, '');
    if (CLOSES_A_BLOCK.test(code) || COMMENT_LINE.test(text)) continue;
    const depth = code.search(/\S/);
    enclosing = enclosing.filter((each) => each.depth < depth);
    const name = nameDefinedIn(code)?.toLowerCase();
    if (name) enclosing.push({ name, depth });
    const mayRun = enclosing.length === 0 || enclosing.some((each) => isNamed(each.name) || UNCALLED.test(each.name));
    if (side !== 'context' && mayRun) return false;
  }
  return true;
}

/** The edited lines, without those of whole tests that are new and are at none of these lines. */
export function editsBesideNewTests(lines: readonly DiffLine[], failing: readonly number[]): DiffLine[] {
  const runs: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.side === 'context') runs.push([]);
    else runs.at(-1)?.push(line);
  }
  const isAnotherTest = (run: DiffLine[]): boolean =>
    run.every(({ side, line }) => side === 'added' && !failing.includes(line)) &&
    BEGINS_A_TEST.test(
      run.find(({ text }) => !CLOSES_A_BLOCK.test(text.slice(1)) && !COMMENT_LINE.test(text))?.text ?? '',
    );
  return runs.filter((run) => !isAnotherTest(run)).flat();
}

function nameDefinedIn(text: string): string | undefined {
  const defined = text.length <= MAX_LINE_LENGTH && MAY_DEFINE.test(text) ? DEFINITION.exec(text) : null;
  return defined?.slice(1).find(Boolean);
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
