/** A quotation mark as it stands, or as JSON, XML or a URL carries it, however many times over. */
export const QUOTE = String.raw`(?:\\{0,15}["'\x60]|\\{1,8}u002[27]|&(?:amp;)?(?:quot|apos|#3[49]|#x2[27]);|%(?:25)?2[27])`;

// What languages put before a string: b'…', Some("…"), ["…"], string(8) "…", s:8:"…".
const PREFIX = String.raw`(?:[bufrL@]|(?:[\w.:]{0,24}[([] ?){1,3}|string\(\d{1,6}\) |s:\d{1,6}:)?`;
const OPENING = new RegExp(String.raw`^${PREFIX}(""(?=\w)|"""|'''|${QUOTE})`);
const MASKED = new RegExp(String.raw`^${PREFIX}\[(?:MASKED|REDACTED|FILTERED|secure|hidden)\]`);
// A quotation mark ends a bare value, unless more of the value follows it.
const BARE = /(?:[^\s"'\\]+|\\+(?![\\"'])|\\*["'](?=\w)){1,64}/y;
const PEEK = 256;

/** Stands for a secret, or says that there is none. */
const PLACEHOLDER = /^(?:\$\{|\$\(|(?:\$[A-Z_][A-Z\d_]*|\$[a-z_]+|\*+|[~^]?\d+\.\d+\.\d+|)$)/;
const NO_VALUE = /^(?:null|nil|none|undefined|true|false|yes|no|str|string|<nil>|[^\p{L}\d]{1,3})$/iu;
/** Source code that gets a secret, or the start of a structure, whose own keys are looked at in their turn. */
const CODE =
  /^(?:[a-z_.]+\((?:[a-z_.]*(?:[,)(]|$))|[{[(]+$|\[?\{(?:\\*["']|\w+[:=]|:)|(?:self|this|process\.env)\.[a-z_.]+$)/i;

/** What shells, argument parsers and validators say after a setting's name. One word alone could be a password. */
export const COMPLAINT = `(?:${[
  '(?:unbound|readonly|[Uu]ndefined) variable',
  'parameter (?:null|not set)',
  'command not found',
  '[Nn]o such file',
  '[Pp]ermission denied',
  '(?:[Nn]ot|[Tt]oo) (?:set|found|defined|provided|short|long|weak)',
  "(?:[Mm]ust|[Ss]hould|[Cc]annot|[Cc]an't|may not|does not|doesn't) (?:be|not|have|contain|include|match)",
  '(?:(?:option|flag|argument|variable|[Tt]his field|[Ff]ield) )?(?:is|was|are) (?:not|too|required|missing|empty|invalid|incorrect|unset|undefined|expired|deprecated|mandatory)',
  '(?:requires|needs|expects|expected) (?:an?|one) (?:argument|value)',
].join('|')})\\b`;

export interface Value {
  /** With its quotation marks. */
  start: number;
  quote: string | null;
  /** Its beginning, without them. */
  sample: string;
}

/** Null where what stands there gives nothing away. It reads no further than a fixed distance. */
export function valueAt(text: string, start: number): Value | null {
  const near = text.slice(start, start + PEEK);
  if (MASKED.test(near)) return null;
  const [opening, quote] = OPENING.exec(near) ?? [];
  if (opening && quote) {
    const sample = near.slice(opening.length, closingIn(near, opening.length, quote).start);
    return MASKED.test(sample) || PLACEHOLDER.test(sample)
      ? null
      : { start: start + opening.length - quote.length, quote, sample };
  }
  const sample = near.slice(0, bareEnd(near, 0));
  return [PLACEHOLDER, NO_VALUE, CODE].some((each) => each.test(sample)) ? null : { start, quote: null, sample };
}

export function endOf(text: string, { start, quote }: Value): number {
  return quote ? closingIn(text, start + quote.length, quote).end : bareEnd(text, start);
}

export function lineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** The punctuation of whatever holds the pair is not part of the value. */
function bareEnd(text: string, start: number): number {
  BARE.lastIndex = start;
  let end = start + (BARE.exec(text)?.[0].length ?? 0);
  while (end > start && ',;)}'.includes(text.charAt(end - 1))) end--;
  return end;
}

/** A string that is never closed ends with its line. */
function closingIn(text: string, from: number, quote: string): { start: number; end: number } {
  const mark = quote.replace(/^\\+/, '');
  const depth = quote.length - mark.length;
  let backslashes = 0;
  let at = from;
  for (; at < text.length && text[at] !== '\n'; at++) {
    // Each level of nesting doubles the backslashes, so their number tells the string's own mark from one inside it.
    if (text.startsWith(mark, at) && backslashes % (2 * depth + 2) === depth) {
      // Nor has it ended where a word goes on: the mark was doubled, or escaped in some other way.
      const next = at + mark.length + (text.startsWith(quote, at + mark.length) ? quote.length : 0);
      if (!/\w/.test(text.charAt(next))) return { start: at - depth, end: at + mark.length };
      at = next - 1;
    }
    backslashes = text[at] === '\\' ? backslashes + 1 : 0;
  }
  return { start: at, end: at };
}

/** Letters and digits, and not a name such as `api-tls-v2`, a path or a position in a file. */
export function mixesLettersAndDigits(sample: string): boolean {
  const isName = /^[a-z\d]{1,12}(?:[-_./:]+[a-z\d]{1,12})+$|^[./~]|\.\w{1,4}:\d|^[A-Za-z_.]+\d{1,2}\W*$/.test(sample);
  return sample.length >= 8 && /\d/.test(sample) && /[a-z]/i.test(sample) && !/\s/.test(sample) && !isName;
}
