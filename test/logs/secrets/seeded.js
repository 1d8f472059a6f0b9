import { hash } from 'node:crypto';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const BASE62 = LOWER + UPPER + DIGITS;
const HEX = '0123456789abcdef';

/** Numbers in [0, 1) that depend on the seed alone. */
export function randomOf(seed) {
  let [block, drawn] = [Buffer.alloc(0), 0];
  return () => {
    if (drawn % 16 === 0) block = hash('sha512', `${seed} ${drawn}`, 'buffer');
    return block.readUInt32BE(4 * (drawn++ % 16)) / 2 ** 32;
  };
}

const pick = (random, items) => items[Math.floor(random() * items.length)];
const from = (alphabet) => (random, length) => Array.from({ length }, () => pick(random, alphabet)).join('');

/** Each makes a secret of about this length, unless its kind has lengths of its own. */
export const KINDS = {
  base62: from(BASE62),
  base64: (random, length) => from(`${BASE62}+/`)(random, length) + pick(random, ['', '=', '==']),
  base64url: from(`${BASE62}-_`),
  base32: from(`${UPPER}234567`),
  'lower case and digits': from(LOWER + DIGITS),
  'letters of both cases': from(LOWER + UPPER),
  'lower case': from(LOWER),
  password: from(`${BASE62}!@#$%^&*`),
  grouped: (random, length) => from(pick(random, [LOWER, UPPER]) + DIGITS)(random, length).replace(/.{4}(?=.)/g, '$&-'),
  prefixed: (random, length) => pick(random, ['acme_live_', 'key-', 'v1.', 'tok_']) + from(BASE62)(random, length),
  hex: (random) => from(pick(random, [HEX, HEX, HEX.toUpperCase()]))(random, pick(random, [32, 40, 64])),
  uuid: (random) => [8, 4, 4, 4, 12].map((length) => from(HEX)(random, length)).join('-'),
};

/** No rule names any of these. `§` is the secret. */
export const CONTEXTS = [
  '§',
  'Incorrect value provided: §.',
  'error: the server rejected § (403)',
  '$ ./deploy.sh production § --verbose',
  'PAYMENTS=§ make release',
  "ValueError: cannot use '§' here",
  '{"level":"error","args":["§"],"retry":false}',
  'GET https://api.example.com/v2/§/items failed',
  'GET https://api.example.com/items?tenant=acme&access=§ returned 401',
  'deploy: [staging, §]',
  'at Client.connect(§)',
  '<item>§</item>',
  'vault-cli --with=§',
  'expected "§" to be valid',
];

export function seededSecrets(seed, count, lengths, kinds = Object.keys(KINDS)) {
  const random = randomOf(seed);
  return Array.from({ length: count }, () => {
    const secret = KINDS[pick(random, kinds)](random, pick(random, lengths));
    return { secret, line: pick(random, CONTEXTS).replace('§', () => secret) };
  });
}

/** Eight characters in a row count as a leak, apart from those of a prefix. */
export function leaks(secret, text) {
  const body = secret.replace(/^acme_live_|^key-|^v1\.|^tok_/, '');
  return Array.from({ length: body.length - 7 }, (_, at) => body.slice(at, at + 8)).some((part) => text.includes(part));
}
