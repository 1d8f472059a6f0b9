import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { redact } from '../../src/logs/redact.js';

const KEYS =
  `password Password PASSWORD passwd passphrase db_password DB_PASS dbPass PGPASSWORD spring.datasource.password
  accessToken AccessToken access_token refresh-token NPM_TOKEN client_secret clientSecret apiKey API_KEY x-api-key
  aws_secret_access_key secret_key_base privateKey token secret auth Pwd credentials password_confirmation`.split(
    /\s+/,
  );

const json = (text) => JSON.stringify(text);
const single = (text) => `'${text.replace(/['\\]/g, '\\$&')}'`;
const entities = (text) => text.replace(/[&<>"]/g, (c) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[c]};`);

const keyQuotings = [(key) => key, json, single, (key) => `:${key}`, (key) => `[${key}]`, (key) => `[${json(key)}]`];
const separators = ['=', ' = ', '      = ', ':', ': ', ' : ', ':\t', '=>', ' => ', ' := ', ' -> '];
const valueQuotings = [
  json,
  single,
  (text) => `b${single(text)}`,
  (text) => `Some(${json(text)})`,
  (text) => `[${json(text)}]`,
];
const wholeForms = [
  (key, value) => `<${key}>${entities(value)}</${key}>`,
  (key, value) => `<add key="${key}" value="${entities(value)}"/>`,
  (key, value) => `<input value="${entities(value)}" name="${key}">`,
  (key, value) => `<name>${key}</name><value>${entities(value)}</value>`,
  (key, value) => JSON.stringify({ name: key, value }),
  (key, value) => `(${single(key)}, ${single(value)})`,
];
const surroundings = [
  (pair) => pair,
  (pair) => `  ${pair}`,
  (pair) => `ERROR could not connect with ${pair} after 3 tries`,
  (pair) => `{user: "ada", ${pair}, port: 5432}`,
  (pair) => `Server=db;${pair};Encrypt=true`,
  (pair) => `#<Config ${pair}>`,
];
const nestings = [
  (text) => text,
  (text) => json({ body: text }),
  (text) => json({ log: json({ body: `a\n${text}` }) }),
];

const oneOf = (items) => fc.constantFrom(...items);
/** Two halves that must both go, around something that might be taken for the value's end. */
const half = fc.stringMatching(/^[G-Z][g-z][2-9][A-Za-z0-9]{3,9}$/);
const inBare = oneOf(['', '-', '/', '+', '!', '#', '@', '&', ';', ',', '=', ':', '.', '$', '%', ')', '}']);
const inQuoted = fc.oneof(inBare, oneOf([' ', '"', "'", '\\', '\\"', ', ', '<', 'é']));
const pairOf = (key, keyQuoting, separator, value) => keyQuoting(key) + separator + value;

const pairs = fc.tuple(oneOf(KEYS), half, half).chain(([key, first, second]) => {
  const secret = (middle) => middle.map((between) => first + between + second);
  const quoted = fc.tuple(oneOf(valueQuotings), secret(inQuoted)).map(([quoting, value]) => quoting(value));
  const pair = fc.oneof(
    fc.tuple(oneOf(keyQuotings), oneOf(separators), secret(inBare)).map((parts) => pairOf(key, ...parts)),
    fc.tuple(oneOf(keyQuotings), oneOf(separators), quoted).map((parts) => pairOf(key, ...parts)),
    fc.tuple(oneOf(wholeForms), secret(inQuoted)).map(([form, value]) => form(key, value)),
  );
  return fc
    .tuple(pair, oneOf(surroundings), oneOf(nestings))
    .map(([text, surround, nest]) => ({ text: nest(surround(text)), halves: [first, second] }));
});

describe('a secret that is known by its key', () => {
  it('leaks in none of 10,000 ways of printing the pair', () => {
    const leaks = fc
      .sample(pairs, { seed: 16, numRuns: 10_000 })
      .filter(({ text, halves }) => halves.some((each) => redact(text).includes(each)));
    expect(leaks.slice(0, 12).map(({ text }) => `${text}  →  ${redact(text)}`)).toEqual([]);
  });

  it.each([
    '{:user=>"ada", :password=>"%"}',
    "{ accessToken: '%' }",
    'main.Config{User:"ada", Password:"%"}',
    '{User:ada Password:% Port:1}',
    '    [password] => %',
    '  ["password"]=>\n  string(9) "%"',
    'a:1:{s:8:"password";s:9:"%";}',
    'Server=db;Uid=sa;Pwd=%;',
    '{"auths":{"registry.example.com":{"auth":"%"}}}',
    '- name: DB_PASSWORD\n  value: %',
    'password: |\n  %',
    'password: correct horse %',
    'password: str = "%"',
    '<wsse:Password Type="text">%</wsse:Password>',
    '<password><![CDATA[%]]></password>',
    '<password>\n  %\n</password>',
    '<key>apiKey</key>\n<string>%</string>',
    '{&quot;password&quot;:&quot;%&quot;}',
    '"{""password"":""%""}"',
    '{:password "%"}',
    '["deploy", "--api-token", "%"]',
    'user.setPassword("%")',
    'TOKEN_FOR_CI=%',
    'Driver=x;PWD={%}',
    '{\\"Authorization\\":\\"Basic %\\"}',
    'postgres://app:a/%@db/shop',
    'https://ci:%/b+c@example.com/a.git',
  ])('goes from %j, though it is only a word', (form) => {
    const redacted = redact(form.replace('%', 'swordfish'));
    expect(redacted).not.toContain('swordfish');
    expect([redacted.split('\n').length, redact(redacted)]).toEqual([form.split('\n').length, redacted]);
  });

  it.each([
    'machine example.com login ada password S',
    '| DB_PASSWORD | S |',
    'ENV NPM_TOKEN S',
    'rejected the token: S',
    'body=%7B%22password%22%3A%22S%22%7D',
  ])('goes from %j if it looks generated', (form) => {
    expect(redact(form.replace(/(?<![A-Z])S(?![A-Z])/, 'x7Kq9mZ2pL'))).not.toContain('x7Kq');
  });

  it.each([
    "error: expected token: ')'",
    "SyntaxError: Unexpected token 'export'",
    "syntax error near unexpected token `newline'",
    'jwt.InvalidToken: Signature has expired',
    'test_reset_password: AssertionError',
    'cat: /run/secrets/api_token: No such file or directory',
    'auth/token.go:12:3: undefined: Parse',
    'Error: secret "api-tls-v2" not found',
    'PWD=/builds/acme/app',
    'TOKEN_FILE=/run/token PASSWORD_MIN_LENGTH=12',
    'pass: 12, fail: 1',
    'password: $DB_PASSWORD',
    '{"password": null, "token": "", "auth": {"user": "ada"}}',
    "missing: ['user', 'password', 'email']",
    'token = self.next_token()',
    'assert token == expected',
    'usage: login <password> [options]',
    '"registry-auth-token": "^3.0.1"',
    'GET http://localhost:4873/@acme/app@1.0.0',
    'using password: YES',
    '--- PASS: TestParse/#00 (0.00s)',
    ' * [new branch] fix-token -> origin/fix-token',
  ])('is not what %j holds', (line) => expect(redact(line)).toBe(line));

  it.each(['token:', 'token: a ', 'password="', '<token>', 'key', 'pass.', 'token\\', '"auth",', 'value="a" token '])(
    'is looked for in 200 kB of %j',
    (unit) => expect(redact(`${unit.repeat(200_000 / unit.length)}\npassword=swordfish`)).not.toContain('swordfish'),
  );
});
