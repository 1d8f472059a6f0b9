import { nearest } from '../../model/nearest.js';
import { namesRootCauses, type RootCause } from '../../model/root-cause.js';
import { CAUSE_NAMES } from './cause-names.js';

/** What a label's spelling alone says. `master-broken:flaky-test` has the prefix `master-broken:`. */
export interface LabelReading {
  label: string;
  prefix: string;
  /** The cause that the rest names, and whether it could name nothing else. */
  match: { id: string; specific: boolean } | null;
  /** Without a match: a cause that the rest holds the name of, or nearly spells. */
  resembles: string | null;
  /** It says who, how bad or how far along, as `team::infra` and `rca::pending` do. */
  isNoCause: boolean;
}

const WORD = /[\p{L}\p{N}]+/gu;
const SEPARATOR_AT_END = /(?:[:/|.=>\])]| [-–—])[^\p{L}\p{N}]*$/u;
/** The only words that make a prefix without a separator, as in `rca-flaky-test`. `not-flaky` has none. */
const PREFIX_WORD = /^(?:rca|rc|root|cause|rootcause|reason|failure|broken|red|master|main|trunk|ci|build|incident)$/;
const OTHER_DIMENSION =
  /^(?:team|group|squad|owner|dept|department|section|stage|devop|area|component|service|module|feature|env|environment|severity|sev|priority|prio|impact|urgency|statu|state|workflow|customer)$/;
const PROGRESS =
  /^(?:(?:need|needed|awaiting|pending|in|under|no|not|un)?(?:rca|rootcause|label|labell?ed|triage|triaged|review|analysi|investigation|progress)?(?:needed|required)?|todo|tbd|new|wip|missing|none|investigating|done|completed?|resolved|fixed|acknowledged|escalated|identified|confirmed|mitigated|monitoring|reverted|blocked|open|closed|duplicate|(?:p|s|sev)\d|master|main|broken)$/;
const FILLER = /^(?:issue|problem|failure|error|related)$/;

/** In lower case and the singular, which need not be good English: both sides of a comparison get the same. */
function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).map((word) => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, ''));
}

function keyOf(text: string): string {
  const words = wordsOf(text.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' '));
  return (words.length > 1 && FILLER.test(words.at(-1) ?? '') ? words.slice(0, -1) : words).join('');
}

export function labelReader(causes: RootCause[]): (label: string) => LabelReading {
  const names = new Map<string, NonNullable<LabelReading['match']>>();
  const hints = new Map<string, { id: string }>();
  for (const { id, title } of causes) {
    const { specific = '', generic = '', vague = '' } = CAUSE_NAMES[id] ?? {};
    for (const name of [id, title, ...specific.split(',')]) names.set(keyOf(name), { id, specific: specific !== '' });
    for (const name of generic.split(',')) names.set(keyOf(name), { id, specific: false });
    for (const name of vague.split(',')) if (name) hints.set(keyOf(name), { id });
  }
  names.delete('');

  function resembled(name: string): string | null {
    const key = keyOf(name);
    const near = nearest(key, [...names.keys()], key.length < 6 ? 0 : key.length < 9 ? 1 : 2);
    const words = wordsOf(name);
    if (words.some((word) => /^no[nt]?$/.test(word))) return null;
    const parts = [...words.slice(1).map((word, index) => words[index] + word), ...words];
    return [near, ...parts].map((part) => names.get(part ?? '') ?? hints.get(part ?? '')).find(Boolean)?.id ?? null;
  }

  return (label) => {
    const prefixes = [...label.matchAll(WORD)].map(({ index }) => label.slice(0, index)).filter(canBePrefix);
    const readings = prefixes.map((prefix) => ({ prefix, match: names.get(keyOf(nameIn(label, prefix))) ?? null }));
    const { prefix, match } = readings.find((each) => each.match) ?? {
      prefix: prefixes.findLast((each) => SEPARATOR_AT_END.test(each)) ?? prefixes.at(-1) ?? '',
      match: null,
    };
    const name = label.slice(prefix.length);
    const isNoCause =
      wordsOf(prefix).some((word) => OTHER_DIMENSION.test(word)) || PROGRESS.test(wordsOf(name).join(''));
    return { label, prefix, match, resembles: match ? null : resembled(name), isNoCause };
  };
}

function canBePrefix(text: string): boolean {
  return SEPARATOR_AT_END.test(text) || wordsOf(text).every((word) => PREFIX_WORD.test(word));
}

/** `rca::infrastructure::disk-full` is a kind of `infrastructure`. */
function nameIn(label: string, prefix: string): string {
  const name = label.slice(prefix.length);
  return namesRootCauses(prefix) && prefix.endsWith(':') ? name.replace(/:.*/, '') : name;
}
