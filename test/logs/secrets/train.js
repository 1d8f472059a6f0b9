// Writes src/logs/redact/letter-bits.ts from the words of the installed packages and of the recordings.
// The table decides what is masked, and so the names and clusters that are stored: do not refresh it without need.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromRoot = (file) => fileURLToPath(new URL(`../../../${file}`, import.meta.url));
const SYMBOLS = ' abcdefghijklmnopqrstuvwxyz';
/** How many words' worth of trust the shorter context gets. */
const SMOOTHING = 25;
const MOST_BITS = 13;

/** For each word, the packages and recordings that use it. Whatever may be encoded data is left out. */
const users = new Map();
function read(folder, wanted, userOf) {
  for (const entry of readdirSync(fromRoot(folder), { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !wanted.test(entry.name)) continue;
    const file = `${entry.parentPath}/${entry.name}`;
    const user = userOf(file.slice(fromRoot(folder).length + 1));
    for (const name of new Set(readFileSync(file, 'latin1').match(/[A-Za-z\d+]+/g))) {
      if (name.length > 30 || /\d.*\d.*[A-Za-z]|[A-Za-z]\d+[A-Za-z]+\d|(?:[A-Z][a-z]?){2}[A-Z][a-z]/.test(name))
        continue;
      for (const word of name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [])
        users.set(word.toLowerCase(), (users.get(word.toLowerCase()) ?? new Set()).add(user));
    }
  }
}
read('node_modules', /\.(?:md|d\.ts)$/, (file) => /^(?:@[^/]+\/)?[^/]+/.exec(file)[0]);
read('test/recordings/logs', /./, (file) => file);

const counts = new Map();
const count = (letters) => counts.get(letters) ?? 0;
for (const [word, { size }] of users) {
  if (size < 2) continue;
  const padded = `  ${word} `;
  for (let end = 3; end <= padded.length; end++) {
    for (let length = 1; length <= 3; length++) {
      for (const key of [padded.slice(end - length, end), `${padded.slice(end - length, end - 1)}*`])
        counts.set(key, count(key) + Math.sqrt(size));
    }
  }
}

function chance(context, next) {
  const shorter = context ? chance(context.slice(1), next) : 1 / SYMBOLS.length;
  return (count(context + next) + SMOOTHING * shorter) / (count(`${context}*`) + SMOOTHING);
}

const digit = (probability) => Math.round(2 * Math.min(MOST_BITS, -Math.log2(probability))).toString(36);
const table = [...SYMBOLS].flatMap((a) =>
  [...SYMBOLS].flatMap((b) => [...SYMBOLS].map((c) => digit(chance(a + b, c)))),
);
writeFileSync(
  fromRoot('src/logs/redact/letter-bits.ts'),
  `// Written by test/logs/secrets/train.js.

/** How surprising a letter is after two others, in half bits, as a digit of base 36. Symbol 0 is the edge of a word. */
export const LETTER_BITS = Uint8Array.from(
  \`
${table.join('').replace(/.{108}/g, '$&\n')}
\`.replaceAll('\\n', ''),
  (digit) => Number.parseInt(digit, 36),
);
`,
);
