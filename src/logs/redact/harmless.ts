import { anyOf } from '../../model/any-of.js';

/** Formats that look generated, and that say by themselves that they are public. */
export const PUBLIC_FORMAT = anyOf([
  /\bGHSA(?:-[a-z\d]{4}){3}\b/,
  // Digests in lock files, and fingerprints of SSH keys.
  /\b(?:sha(?:1|256|384|512)-|h1:|SHA256:)[A-Za-z\d+/]{26,88}(?![A-Za-z\d+/])={0,2}/,
  /\b\d{4}-?\d\d-?\d\d[T_-]\d\d[:.-]?\d\d[:.-]?\d\d(?:\.\d{1,9})?Z?(?![A-Za-z\d])/,
  // A version, a memory address, an IPv6 address, a short commit or a number, and a terminal's colour.
  /(?<![\w.])v?\d{1,4}(?:\.\d{1,5}){2,3}(?![A-Za-z\d])/,
  /(?<![\w-])0x[\da-fA-F]{1,16}\b|\b(?:[\da-f]{1,4}::?){3,7}[\da-f]{1,4}\b/,
  /(?<![A-Za-z\d])[\da-f]{7,11}(?![A-Za-z\d]|-[\da-f]{4}-)/,
  /(?:\\(?:x1[bB]|u001[bB]|033|e)|ESC\}?)\[[\d;?<]{0,16}[A-Za-z]/,
  // Folders that macOS, Xcode, mktemp, a compiler or the runner named.
  /\/var\/folders\/\w\w\/\w{28,32}(?=\/)|(?<=\/DerivedData\/)[\w-]{1,64}-[a-z]{28}\b/,
  /(?<=\/(?:tmp|T|deps|builds)\/)(?:tmp\.)?[\w-]{6,11}(?![\w+-])/,
  // A method in a stack trace, a symbol as a compiler mangles it, and the tail of a Kubernetes pod's name.
  /(?<![\w$.])[a-z]{2,16}(?:\.[\w$]{1,100}){2,16}(?=\()/,
  /\b__?Z(?:T[VIS])?(?:NK?)?(?:St|L)?\d{1,2}(?:[a-z_]{2}|[A-Z][a-z])[\w$.]{0,1000}|(?<=::)h[\da-f]{16}\b/,
  /(?<=[a-z]-)[b-df-hj-np-tv-xz24-9]{8,10}-[b-df-hj-np-tv-xz24-9]{5}(?![\w-])/,
]);

/** How far a word may stand from the value that it describes: in characters, with another digest between, and in words. */
export const REACH = 150;
const REACH_IN_WORDS = { secret: 3, commit: 4, digest: 6 };
/** Git and Docker abbreviate to this. */
const SHORT_ID = 12;
/** What bundlers and Cargo add to a file's name. */
const NAME_SUFFIX = 20;
const LONGEST_NUMBER = 23;
const COMMIT_LENGTH = 40;
const DIGEST_LENGTHS = [32, 40, 56, 64, 96, 128];

const SECRET =
  /key|token|secret|pass(?!ed)|pwd|auth(?!or\b)|credential|bearer|hmac|signature|signing|crypt(?!o)|salt|session|hook|licen[sc]e/;
const OF_DIGEST = /\b(?:sha ?\d*|sha\d*sum|md5(?:sum)?|digests?|checksums?|etag|fingerprint|integrity)\b/;
const OF_COMMIT =
  /\b(?:commits?|rev|revisions?|refs?|submodule|merg(?:e|ed|ing)|revert(?:s|ed)?|rebas(?:e|ing)|cherry|bisect|compare|archive|check(?:ed|ing)? ?out|not contain|match for id|rustc)\b/;
/** `git`, `head` and `hash` stand near keys too, so they count only in these phrases, and with no word of a secret. */
const OF_GIT =
  /\bgit (?:fetch|reset|show|diff|log|tag|branch|describe|switch|cat file|ls tree)\b|\b(?:git(?: sha1?| hash)?|head(?: sha| is| now| at| was| detached| to| from)*)$/;
const OF_HASH = /\bhash(?:es)?\b/;
const NAMES_HASH = /(?:^|\b(?:git|commit|content|file|source|tree|lock|build|image|config|expected|actual) )hash$/;
const NAMES_OBJECT = /\b(?:object|tree|blob|parent|layer|image|containers?|overlay2?|cache|metadata|filename)(?: id)?$/;
const NAMES_ID = /\b(?:(?:request|req|trace|span|correlation|run|job|build|order|event) id|uuid|guid|udid)$/;
/** Xcode gives every device and test run a UUID. */
const XCODE = /xcodebuild|XCTest|SimDevice|Simulator/;
/** A pinned dependency, a range of commits, and a version or an image named after its commit. */
const PINNED = /(?:[/:][\w.-]{1,64}@|\w\.\.\.?|\.git#|\d\.\d{1,4}[-+]|\w\/[\w.-]{1,64}:)$/;
/** As `git ls-remote`, `git diff`, Git LFS and `sha256sum` go on. */
const LISTED = /^(?:\] Object |\^\{|\s+(?:refs\/|HEAD\b)|\.\.\.?[\da-f]{7}|(?: {2}| \*)[\w./-]+\.\w+(?:\s|$))/;

const wordsOf = (text: string): string =>
  text
    .replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, ' ')
    .toLowerCase()
    .trim();
const last = (count: number, words: string): string => words.split(' ').slice(-count).join(' ');

/** Whether hexadecimal digits or a UUID are a number, a commit, a digest or an id. Only what stands near can tell. */
export function isHarmlessHex(value: string, before: string, after: string): boolean {
  if (value.length <= SHORT_ID || (value.length <= LONGEST_NUMBER && /^\d+$/.test(value))) return true;
  if (new Set(value).size <= 3) return true;
  const words = wordsOf(before);
  if (value.includes('-') && XCODE.test(before)) return true;
  if (SECRET.test(last(REACH_IN_WORDS.secret, words)) && !/\b(?:commit|sha256|digest)$/.test(words)) return false;
  if (NAMES_ID.test(words)) return true;
  if (value.includes('-')) return /(?:^|[^\w-])id\W{1,24}$/i.test(before);
  if (NAMES_OBJECT.test(words)) return true;
  if (value.length <= NAME_SUFFIX) return /[A-Za-z\d][-.[]$|\/\w{1,32}_$/.test(before) || /^[-_.]\w/.test(after);
  // In `NAME=value`, the name alone says what the value is.
  const name = /[\w-]{1,80}=["']?$/.exec(before)?.[0];
  const clauses = wordsOf(name ?? before.split(/&&|\|/).at(-1) ?? '').split(SECRET);
  const about = clauses.at(-1) ?? '';
  const [nearDigest, nearCommit] = [last(REACH_IN_WORDS.digest, about), last(REACH_IN_WORDS.commit, about)];
  const isPlain = clauses.length === 1 && !before.endsWith('/');
  const isHash = isPlain && (name ? NAMES_HASH : OF_HASH).test(nearDigest);
  if (DIGEST_LENGTHS.includes(value.length) && (OF_DIGEST.test(nearDigest) || isHash || LISTED.test(after)))
    return true;
  const isCommit = OF_COMMIT.test(nearCommit) || (isPlain && OF_GIT.test(nearCommit));
  return value.length === COMMIT_LENGTH && (isCommit || PINNED.test(before));
}
