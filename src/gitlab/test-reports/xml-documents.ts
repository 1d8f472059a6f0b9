import { isUtf8 } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { unzipSync } from 'fflate';

const MAX_UNPACKED = 100 * 2 ** 20;
/** Markup means nothing inside these. */
const VERBATIM = String.raw`<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)`;
const UTF_16_MARK = String.raw`\xff\xfe(?=[<\s]\0)|\xfe\xff(?=\0[<\s])`;
const DECLARATION = String.raw`(?:\xef\xbb\xbf)?<\?xml\s|\xef\xbb\xbf(?=<testsuite)`;
const FILE_START = new RegExp(`${VERBATIM}|(?<wide>${UTF_16_MARK})|(?<declared>${DECLARATION})|<testsuite`, 'g');
const BARE_AMPERSAND = new RegExp(String.raw`${VERBATIM}|&(?!#?\w+;)`, 'g');
/** Scripts write `message="1 < 2"`, and the parser would drop the sign. One that opens a tag is a quote left open. */
const BARE_LESS_THAN = new RegExp(
  String.raw`${VERBATIM}|(\s(?:message|name)="[^"<]*<(?![/!]|test)[^"\n]*"(?=[\s/>]))`,
  'g',
);

/** GitLab joins a job's files end to end, and each may have an encoding of its own. */
function splitFiles(bytes: Buffer): Buffer[] {
  const starts = [0];
  let inUtf16 = false;
  for (const { 0: text, index, groups } of bytes.toString('latin1').matchAll(FILE_START)) {
    if (!groups?.wide && !groups?.declared && !(inUtf16 && text === '<testsuite')) continue;
    starts.push(index);
    inUtf16 = Boolean(groups?.wide);
  }
  return starts.map((start, position) => bytes.subarray(start, starts[position + 1]));
}

/** A byte order mark overrules this. Valid UTF-8 overrules the declaration, which tools often get wrong. */
function encodingOf(file: Buffer): string {
  const head = file.toString('latin1', 0, 200);
  if (head.startsWith('<\0')) return 'utf-16le';
  if (head.startsWith('\0<')) return 'utf-16be';
  const declared = normalizeEncoding(/^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1] ?? '');
  return !declared || /^(?:utf|replacement)/.test(declared) || isUtf8(file) ? 'utf-8' : declared;
}

/** A declaration holds for its own root element, and not for a file without one that follows it. */
function splitAfterRoot(file: Buffer): Buffer[] {
  if (encodingOf(file).startsWith('utf')) return [file];
  const text = file.toString('latin1');
  const root = /<(testsuites?)\b/.exec(text)?.[1];
  let depth = 0;
  for (const { 0: tag, index } of text.matchAll(new RegExp(`</?${root}\\b[^<>]*(?<!/)>`, 'g'))) {
    depth += tag.startsWith('</') ? -1 : 1;
    if (depth === 0) return [file.subarray(0, index + tag.length), file.subarray(index + tag.length)];
  }
  return [file];
}

function decode(file: Buffer): string {
  return legacyHookDecode(file, encodingOf(file))
    .replace(BARE_AMPERSAND, (text) => (text === '&' ? '&amp;' : text))
    .replace(BARE_LESS_THAN, (text, attribute?: string) => attribute?.replaceAll('<', '&lt;') ?? text)
    .trim();
}

/** A GitLab that does not know `file_type` sends the job's whole archive, which often holds the reports too. */
function reportsInZip(bytes: Buffer): string[] {
  let room = MAX_UNPACKED;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!name.endsWith('.xml')) return false;
      room -= originalSize;
      if (room < 0) throw tooLarge();
      return true;
    },
  });
  return Object.values(files)
    .map((file) => decode(Buffer.from(file)))
    .filter((text) => /<test(?:case|suite)\b/.test(text));
}

const tooLarge = () => new Error(`it is over ${MAX_UNPACKED / 2 ** 20} MB unpacked`);

function gunzip(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : error;
  }
}

/** The text of each XML file in these bytes, which may be packed. Files without a declaration stay joined. */
export function xmlDocumentsIn(download: Uint8Array): string[] {
  const bytes = Buffer.from(download.buffer, download.byteOffset, download.length);
  if (bytes.toString('latin1', 0, 2) === 'PK') return reportsInZip(bytes);
  const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return splitFiles(isGzipped ? gunzip(bytes) : bytes)
    .flatMap(splitAfterRoot)
    .map(decode)
    .filter(Boolean);
}
