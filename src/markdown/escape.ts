/** Text that is already safe to post, which the template engine must not escape again. */
export class Markdown {
  constructor(readonly source: string) {}

  toString(): string {
    return this.source;
  }
}

// Control characters, and the ones that reorder text on screen.
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const WORD_JOINER = '\u2060';

/** GitLab deletes every carriage return before it parses, which could join two runs of backticks. */
function printable(text: string): string {
  return text.replace(INVISIBLE, '');
}

function oneLine(text: string): string {
  return printable(text.replace(/[\r\n\t]+/g, ' '));
}

function backticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(atLeast, longest + 1));
}

/** A word joiner after a sigil keeps `@all`, `#1` and `/close` from being recognised at all. */
function withoutReferences(text: string): string {
  return text.replace(/[@#!~%&$](?=[^\s])|^\s*\/|:(?=\/\/)/g, (sigil) => sigil + WORD_JOINER);
}

/** Plain text. */
export function escapeText(text: string): string {
  return withoutReferences(oneLine(text).replace(/[\\`*[\]<>|~$&!#{}]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&'))
    .replace(/^\s*(?=[-+=]|\d+[.)](?:\s|$))/, WORD_JOINER)
    .replace(/^\s+/, ' ');
}

export function code(text: string): Markdown {
  const content = oneLine(text).trim();
  if (!content) return new Markdown('');
  const ticks = backticksAround(content, 1);
  const padding = ticks.length > 1 ? ' ' : '';
  return new Markdown(ticks + padding + content + padding + ticks);
}

/** A title is not Markdown: its backslashes would show, and GitLab looks for references even between its backticks. */
export function asTitle(markdown: string): string {
  return markdown
    .replace(
      /\\([^a-z\d\s])|(`+)(?!`).*?(?<!`)\2(?!`)/gi,
      (span, escaped?: string) => escaped ?? withoutReferences(span),
    )
    .replace(/\s+/g, ' ');
}

/** Code inside a table, where a pipe would end the cell even between backticks. */
export function cell(text: string): Markdown {
  return new Markdown(code(text).source.replace(/\\?\|/g, (pipe) => (pipe === '|' ? '\\|' : '\\ \\|')));
}

/** A code block. Use it at the start of a line. */
export function fence(text: string): Markdown {
  // Older GitLab versions look for commands and fences line by line; a space hides these lines from them.
  const content = printable(text).replace(/^(?=\/\w+(?:\s|$)|```|~~~|>>>|<!--)/gm, ' ');
  const ticks = backticksAround(content, 3);
  return new Markdown(`${ticks}text\n${content}\n${ticks}`);
}

/** `[text](address)`, or an address alone, in angle brackets or without the punctuation that follows it. */
const LINK =
  /(?:\[([^[\]]{1,200})\]\((https?:\/\/(?:[^\s()]|\([^\s()]*\))+)\))|<?(https?:\/\/(?:[^\s<>()]*\([^\s()]*\))?(?:[^\s<>()]*[^\s<>().,;:!?'"])?)>?/g;

function withLinks(text: string): string {
  let linked = '';
  let done = 0;
  for (const { 0: whole, 1: label, 2: target, 3: bare = '', index } of text.matchAll(LINK)) {
    if (!URL.canParse(target ?? bare)) continue;
    linked += `${escapeText(text.slice(done, index))}[${label ? escapeText(label) : code(bare)}](${url(target ?? bare)})`;
    done = index + whole.length;
  }
  return linked + escapeText(text.slice(done));
}

/** A rule's own sentence, never a log's: plain text, in which `backtick spans` stay code and web addresses are links. */
export function prose(text: string): Markdown {
  const pieces = oneLine(text).split(/(?<!`)`([^`]*[^`\s][^`]*)`(?!`)/);
  return new Markdown(pieces.map((piece, index) => (index % 2 ? code(piece).source : withLinks(piece))).join(''));
}

/** The target of a link. */
export function url(address: string): Markdown {
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return new Markdown(printable(address).replace(/[ \t\n()<>[\]|`"\\]/g, encode));
}

export function mentions(usernames: readonly string[]): Markdown | null {
  const valid = usernames.filter((name) => /^[\w][\w./-]*$/.test(name) && name.toLowerCase() !== 'all');
  return valid.length > 0 ? new Markdown(valid.map((name) => `@${name}`).join(' ')) : null;
}

/** In a code block, where it does not run and waits to be copied. */
export function quickAction(command: string): Markdown {
  const ticks = backticksAround(command, 3);
  return new Markdown(`${ticks}\n${oneLine(command)}\n${ticks}`);
}

export function labelCommand(label: string): Markdown {
  return quickAction(`/label ~"${label}"`);
}
