// What kind of failure a message describes, for tools and home-made scripts that no rule knows.

import { anyOf } from '../../model/any-of.js';
import type { Family } from '../../model/verdict.js';

/** A breach of the project's conventions. */
export const FINDING = anyOf(
  [
    /\b(?:not|n't|in)(?: (?:be|been|in|properly|correctly))? ?(?:sorted|alphabeti[cz]\w+|formatted|indented|up.to.date|in sync)\b/,
    /\b(?:out of (?:date|sync|order)|unsorted|unformatted|misspel+(?:ed|ing)|typos?|needs? (?:re)?formatting|formatted incorrectly)\b/,
    /\b(?:trailing (?:white ?)?spaces?|(?:contains?|uses?|found) (?:hard )?tabs|line (?:is )?too long|line length|line (?:is )?longer than|newline at (?:the )?end)\b/,
    /\b(?:incorrect|wrong|bad) (?:format(?:ting)?|indent\w*|line endings?|order)\b|\b(?:coding|code) (?:style|standards?)\b/,
    /\b(?:broken|dead|duplicated?) (?:links?|urls?|entr(?:y|ies))\b|\b(?:change ?log|news) (?:entry|fragment)\b|\bsigned-off-by\b|\b(?:licen[cs]e|copyright) headers?\b/,
    /\b(?:over|exceeds?) (?:the|its) (?:size )?budget\b/,
    /\b(?:imported but unused|unused (?:dependenc|import|export)\w+|undocumented|(?:pull request|merge request|PR|commit) (?:title|message|subject))\b/,
  ],
  'i',
);

/** Linters name the rule after the message; compilers that do so begin it with `-W`. */
const NAMES_RULE =
  /(?:\d:\d+|\bL\d+|\^)\W.* (?:[([](?:[a-z]+(?:[-/][a-z]+)+|[A-Z]{1,4}\d{3,4})[)\]]| [a-z@]+(?:[-/][a-z]+)+)$/;

/** Wording that holds whatever the command is called: `npm test` also lints, compiles and installs. */
const TELLING: [RegExp, Family][] = [
  [/\bassert(?:ion)?(?:s|Error)?\b|\bexpected\b.{0,80}\b(?:got|but (?:was|found|received)|actual)\b/i, 'test'],
  [FINDING, 'lint'],
  [NAMES_RULE, 'lint'],
  [/^(?:\S+:\d+:\d+:? )?[A-Z]{1,3}\d{3}:? [A-Za-z]|\bline has more than \d/, 'lint'],
  [/\bundefined reference\b|\btype mismatch\b|^\W*error\W+\S+\.(?!test\.|spec\.)\w+:\d+:\d+: /, 'build'],
  [/\b\d+ (?:\w+ )?test(?:s|\(s\))? failed\b|\b\d+ failing \w*tests?\b/, 'test'],
  [/\bsyntax ?error\b|\b(?:could not|failed to) compile\b|\bcompil(?:ation|er?) (?:error|failed)\b/i, 'build'],
  [
    /\bunsatisfi\w+ (?:requirement|dependenc|constraint)|\b(?:package|dependency) \S+ (?:is |was )?not (?:found|available)/i,
    'dependency',
  ],
];

/** Wording that is better than nothing, when the command gives no hint. */
const SUGGESTIVE: [RegExp, Family][] = [
  [/\btime(?:d )?out (?:while )?waiting\b/i, 'timeout'],
  [/\b(?:credentials?|unauthori[sz]ed|authenticat\w+|password|log ?in failed)\b/i, 'auth'],
  [
    /\b(?:differs?|different|mismatch|does not match)\b.*\b(?:expected|golden|reference|baseline|snapshot)\b|\btest ?case\b/i,
    'test',
  ],
  [
    /\b(?:should|must|may)(?: not)? (?:be(?! run| set)|have|end|start|contain|use)\b|\bnot (?:allowed|listed|permitted)\b|\b(?:forbidden|disallowed|violat\w+)\b/i,
    'lint',
  ],
  [
    /^\W*\d+ (?:problems?|issues?|findings?)\b|^\s*(?:Checking|Validating|Verifying|Linting) (?!out |connectivity)/,
    'lint',
  ],
];

/** A path within the repository, or a file of a kind that is kept there. */
const PROJECT_FILE =
  /(?:^|\s)(?:\.\/)?(?:[\w.-]+\/[\w./-]+\.[a-z]{1,5}|[\w-]+\.(?:md|rst|json|ya?ml|toml|cfg|txt)|[\w.-]+\.[a-z]+:\d+)(?:[\s:,]|$)/;

function firstFamily(table: [RegExp, Family][], lines: string[]): Family | null {
  return table.find(([wording]) => lines.some((line) => wording.test(line.slice(0, 400))))?.[1] ?? null;
}

export function familyToldBy(line: string): Family | null {
  return firstFamily(TELLING, [line]);
}

export function familySuggestedBy(lines: string[]): Family | null {
  return firstFamily([...TELLING, ...SUGGESTIVE], lines);
}

/** A script that stops with a remark about one of the project's files is most often checking them. */
export function remarksOnFile(line: string): boolean {
  return PROJECT_FILE.test(line.slice(0, 400));
}
