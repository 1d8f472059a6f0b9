/** Where a failure stands in a log's clean lines, by index. */
export interface FailurePosition {
  lines: { text(index: number): string };
  /** The output of the command that failed, as `[start, end)`. */
  step: { start: number; end: number };
  evidence: number;
  excerpt: readonly number[];
}

const CLOSENESS = {
  /** The excerpt was chosen to explain the failure, however far its lines are from the evidence. */
  excerpt: 0.6,
  /** Where the evidence only announces a failure, the error itself is among these. */
  errorInExcerpt: 0.85,
  /** Further failures of the same command, which the excerpt had no room for. */
  otherError: 0.4,
  /** The rest of a stack trace, or a compiler's context. */
  besideExcerpt: 0.3,
  /** Runners list the code around the line that failed, and that went well. */
  listing: 0.25,
  /** Warnings are also printed by jobs that pass. */
  warning: 0.15,
};
/** Closeness halves this many lines from the evidence: the top frames of a stack count most. */
const HALVED_AT = 6;
const AROUND_EVIDENCE = { before: 15, after: 40 };
const AROUND_EXCERPT = 4;
const SEARCHED_LINES = 3000;
const MAX_OTHER_ERRORS = 60;
const LOOKED_AT_LENGTH = 300;

const ERROR =
  /\b(?:error|fail(?:ed|ure|s)?|fatal|panic(?:ked)?|undefined|cannot|could not|not found|missing)\b|\w(?:Error|Exception)\b|[✗✘✖❌]/i;
const PYTEST_ERROR = /^E {3}/;
const PYTEST_DIFF = /^E +[-+] /;
/** A runner's totals, which name nothing. */
const TOTALS =
  /^\W*(?:Tests?(?: Files| Suites)?:? +\d|Ran \d+ tests?|FAILED \(\w+=\d|\d+ (?:runs|(?:doc)?tests|examples), \d|Duration +\d)/;
/** The failing line of a listing is marked with `>`, or underlined. */
const NUMBERED_CODE = /^\s*\d+ ?\|(?! (?:ERROR|WARNING))/;
const CARET = /^[\s|]*[\^~-]/;
const WARNING = /warn(?:ing)?\b|\bdeprecat|\bnote\b/i;
/** Passing tests, progress and echoed commands name files too, and say nothing against them. */
const GOES_WELL =
  /^\W{0,12}(?:ok|PASS(?:ED)?|SKIP|RUN|Compil(?:ing|ed)|Download(?:ing|ed)|Install(?:ing|ed)|Fetching|Building|Checking|Running|Starting|Finished|Using|Linking|Copying|Generat(?:ing|ed))\b|^\s*[✓✔√]|\b(?:ok|OK|PASS(?:ED)?|SUCCESS|SKIPPED)\b[^a-z]{0,16}(?:m?s\W?)?$|^\W*\d+ of \d+\] |\[no test files\]|\b(?:Failures: 0, Errors: 0|0 failures)\b|^travis_|^section_|^[$>] [\w@./-]+(?: |$)(?!.*[(=])/;

/** The lines that belong to the failure, each with its closeness. A few hundred at most. */
export function failingLines({ lines, step, evidence, excerpt }: FailurePosition): Map<number, number> {
  const found = new Map<number, number>([[evidence, 1]]);
  const textAt = (index: number): string => lines.text(index).slice(0, LOOKED_AT_LENGTH);
  const isPytest = excerpt.some((index) => PYTEST_ERROR.test(textAt(index)));
  const isListing = (index: number): boolean =>
    isPytest ? /^ {4}/.test(textAt(index)) : NUMBERED_CODE.test(textAt(index)) && !CARET.test(textAt(index + 1));
  const add = (index: number, wanted: number): void => {
    const closeness = isListing(index) ? Math.min(wanted, CLOSENESS.listing) : wanted;
    if (GOES_WELL.test(textAt(index)) || TOTALS.test(textAt(index))) return;
    if (closeness > (found.get(index) ?? 0)) found.set(index, closeness);
  };
  const addBeside = (index: number, closeness: number): void => {
    if (index < step.start || index >= step.end) return;
    add(index, WARNING.test(textAt(index)) ? Math.min(closeness, CLOSENESS.warning) : closeness);
  };
  const nearness = (index: number): number => HALVED_AT / (HALVED_AT + Math.abs(index - evidence));

  for (const index of excerpt) {
    const isAside = WARNING.test(textAt(index)) && !WARNING.test(textAt(evidence)) && index < evidence;
    add(index, isAside ? CLOSENESS.besideExcerpt : CLOSENESS.excerpt + (1 - CLOSENESS.excerpt) * nearness(index));
    if (!isAside && ERROR.test(textAt(index))) add(index, CLOSENESS.errorInExcerpt);
    for (let near = index - AROUND_EXCERPT; near <= index + AROUND_EXCERPT; near++)
      addBeside(near, CLOSENESS.besideExcerpt);
  }
  for (let index = evidence - AROUND_EVIDENCE.before; index <= evidence + AROUND_EVIDENCE.after; index++)
    addBeside(index, CLOSENESS.excerpt * nearness(index));

  const errors: number[] = [];
  const end = Math.min(step.end, evidence + SEARCHED_LINES);
  for (let index = Math.max(step.start, evidence - SEARCHED_LINES); index < end; index++)
    if (ERROR.test(textAt(index)) || PYTEST_DIFF.test(textAt(index))) errors.push(index);
  errors.sort((a, b) => nearness(b) - nearness(a));
  for (const index of errors.slice(0, MAX_OTHER_ERRORS)) addBeside(index, CLOSENESS.otherError);
  return found;
}
