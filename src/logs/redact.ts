import { anyOf } from '../model/any-of.js';
import { MASK, type Redacted } from '../model/redacted.js';
import { PASSWORD_PLACES } from './redact/commands.js';
import { maskGenerated } from './redact/generated.js';
import { maskListedCommands } from './redact/lists.js';
import { maskSecretPairs } from './redact/pairs.js';
import { randomness } from './redact/randomness.js';
import { QUOTE } from './redact/value.js';

/** A shorter value would blank out ordinary words. */
const MIN_KNOWN_SECRET_LENGTH = 6;

// Every pattern here runs in linear time: a repeat is either bounded, or can start only once in a run of its characters.

/** Tokens that need not look generated all through: they may be short, or hold numbers and words. */
const TOKEN = anyOf(
  [
    /gl(?:pat|oas|dt|rt|rtr|cbt|ptt|ft|imt|agent|soat|ffct|wt)-[\w.-]{8,}/,
    /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|npm_[A-Za-z0-9]{30,}|(?:AKIA|ASIA)[A-Z0-9]{16}/,
    /xox[abeoprs]-[\w-]{8,}|xapp-\d-[\w-]{8,}/,
    /(?<![\w-])eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/,
  ],
  'g',
);

const VALUE = String.raw`(?:"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|["']?[^\s"']+)`;

const LOGINS = [
  /(\b(?:curl|wget)\b[^\n]{0,256}? (?:-u|--user)[ =]["']?[^\s:]{1,128}:)[^\s"']+/g,
  new RegExp(
    String.raw`(\blogin\b[^\n]{0,256}? -p[ =]|\bsshpass -p ?|\bmysql\w{0,5} [^\n]{0,256}?(?<= )-p)(?!\$)${VALUE}`,
    'g',
  ),
];

/** Credentials that are recognisable by what introduces them. The first group is the introduction, which stays. */
const INTRODUCED = [
  /(:\/\/[^\s:/@]{0,256}:)(?!\[MASKED\]@)[^\s/]{1,2048}(?=@)/g,
  // A password with a slash in it, as against a port and a path that holds an @.
  /((?<!file):\/\/[^\s:/@]{0,256}:)(?!\[(?:MASKED|REDACTED)\]@|(?<=https?:\/\/[^\s:/@]{0,256}:)\d{1,5}\/)(?:(?!:\/\/)[^\s@"']){1,256}(?<!\/)(?=@[\w[])/g,
  /(https?:\/\/)[\w-]{20,256}(?=@)/g,
  /(hooks\.slack\.com\/(?:services|workflows)\/)[\w/]+/g,
  /(\bBearer {1,8})(?=[\w.~+/=-]{0,64}[\d._-])[\w.~+/=-]{8,}/gi,
  /([?&](?:sig|signature|x-amz-signature|x-goog-signature|key|code)=)[^\s&"']{8,}/gi,
  ...LOGINS,
  // Gitleaks quotes the source line around a secret, whatever the setting is called.
  /(^(?:[^\n]{0,64}[ \]])?(?:Finding|Secret): {2,8})\S[^\n]*/gm,
];

/** These hold a scheme and its parameters, or several cookies, so all the rest goes. */
const HEADER = new RegExp(
  String.raw`((?:authorization|x-[\w-]{0,24}(?:key|token)|cookie)${QUOTE}?\]? ?(?::|=>?) {0,8}(?:\[?${QUOTE})?(?:(?:bearer|basic|token|digest|negotiate) {1,8})?)[^\s"'][^\n"']*`,
  'gi',
);

/** Node prints a key byte by byte, so no part of it looks generated. */
const BUFFER = /(<Buffer |\[Uint8Contents\]: <)[\da-f]{2}(?: [\da-f]{2}){7,4096}/g;

const KEY_BEGIN = /-----BEGIN [A-Z0-9 ]{0,32}PRIVATE KEY(?: BLOCK)?-----/;
const KEY_END = /-----END [A-Z0-9 ]{0,32}PRIVATE KEY(?: BLOCK)?-----/;
const BASE64_RUN = /(?<![A-Za-z0-9+/]|sha\d{3}-)[A-Za-z0-9+/]{60,}={0,2}/g;
const MAY_HOLD_KEY = /PRIVATE KEY|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60}/;
const LAST_WORD_IS_BASE64 = /(?<![^\s"'])[A-Za-z0-9+/=]+(?=["',]{0,2}\s{0,8}$)/;
const KEY_HEADER = /^\s{0,32}(?:$|(?:Proc-Type|DEK-Info|Version|Comment): )/;

/** Masks what lies between the markers on one line, as in a key printed with `\n` escapes. */
function maskBesideMarkers(line: string): string {
  const begin = KEY_BEGIN.exec(line);
  const from = begin ? begin.index + begin[0].length : 0;
  const end = line.slice(from).search(KEY_END);
  const to = end < 0 ? line.length : line.lastIndexOf('-----END ');
  return /\w/.test(line.slice(from, to)) ? line.slice(0, from) + MASK + line.slice(to) : line;
}

/** A quote may hold neither marker of a key, so a body is also recognised by its look. */
function maskPrivateKeys(text: string): string {
  if (!MAY_HOLD_KEY.test(text)) return text;
  const lines = text.split('\n');
  let inBody = false;
  return lines
    .map((line, index) => {
      if (KEY_BEGIN.test(line) || KEY_END.test(line)) {
        inBody = line.lastIndexOf('-----BEGIN ') > line.lastIndexOf('-----END ');
        return maskBesideMarkers(line);
      }
      const masked = line.replace(BASE64_RUN, (run) =>
        /[G-Z]/.test(run) && randomness(run) > run.length / 2 ? MASK : run,
      );
      if (masked !== line) {
        inBody ||= masked.trimEnd().endsWith(MASK);
        return masked;
      }
      if (!inBody && !KEY_END.test(lines[index + 1] ?? '')) return line;
      if (KEY_HEADER.test(line)) return line;
      const word = LAST_WORD_IS_BASE64.exec(line);
      const isProse = word === null || (word[0].length < 16 && /[a-z] $/.test(line.slice(0, word.index)));
      inBody &&= !isProse;
      return isProse ? line : line.replace(LAST_WORD_IS_BASE64, MASK);
    })
    .join('\n');
}

function maskKnownSecrets(text: string, knownSecrets: readonly string[]): string {
  return knownSecrets
    .flatMap((secret) => secret.split(/\r?\n/))
    .filter((secret) => secret.length >= MIN_KNOWN_SECRET_LENGTH)
    .flatMap((secret) => [secret, new URLSearchParams({ s: secret }).toString().slice(2)])
    .sort((a, b) => b.length - a.length)
    .reduce((result, secret) => result.replaceAll(secret, MASK), text);
}

/** Few texts hold a secret, and a search that finds nothing is much faster than such a replacement. */
function maskAfter(text: string, introduction: RegExp): string {
  return text.search(introduction) < 0 ? text : text.replace(introduction, `$1${MASK}`);
}

const maskCommand = (line: string): string => [...LOGINS, ...PASSWORD_PLACES].reduce(maskAfter, line);

/** Masks what a key, a header or an address calls a secret. Stored clusters' ids depend on what this covers. */
export function maskNamedSecrets(text: string): string {
  return maskAfter(maskSecretPairs(INTRODUCED.reduce(maskAfter, text), MASK), HEADER);
}

/** Masks credentials, and keeps the number of lines. Call it before cutting text: half a token is not recognisable. */
export function redact(text: string, knownSecrets: readonly string[] = []): Redacted {
  const withoutShapes = maskPrivateKeys(maskKnownSecrets(text, knownSecrets)).replace(TOKEN, MASK);
  const withoutNamed = PASSWORD_PLACES.reduce(maskAfter, maskNamedSecrets(withoutShapes));
  return maskGenerated(maskListedCommands(maskAfter(withoutNamed, BUFFER), maskCommand), MASK) as Redacted;
}

/** Shortens text that is already redacted. It keeps the start, and the part around `focus` if that comes later. */
export function shorten(text: Redacted, maxLength: number, focus = 0): Redacted {
  if (text.length <= maxLength) return text;
  const part = (start: number, length: number) =>
    text.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '') +
    (start + length < text.length ? '…' : '');
  const around = Math.floor(maxLength / 5);
  const head = maxLength - around - 2;
  if (focus < head + around / 4) return part(0, maxLength - 1) as Redacted;
  return (part(0, head) + part(focus - Math.floor(around / 4), around)) as Redacted;
}

/** Redacts lines as one text, since a private key spans several. */
export function redactLines(lines: readonly string[], knownSecrets: readonly string[] = []): Redacted[] {
  return redact(lines.join('\n'), knownSecrets).split('\n') as Redacted[];
}
