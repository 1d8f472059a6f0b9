import { hash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { redact } from '../../src/logs/redact.js';

const VALUE = 'x7Kq'.repeat(9);

describe('redaction', () => {
  it.each([
    ...['glpat', 'glrt', 'glcbt', 'gldt', 'xoxb'].map((prefix) => `${prefix}-${VALUE}`),
    ...['ghp', 'ghs', 'github_pat', 'npm'].map((prefix) => `${prefix}_${VALUE}`),
    ['AK', 'IA', 'Z7'.repeat(8)].join(''),
    [`ey${'J'}${VALUE}`, VALUE, VALUE].join('.'),
  ])('masks a token by its shape (%#)', (token) => {
    expect(redact(`rejected ${token} twice`)).toBe('rejected [REDACTED] twice');
  });

  it.each([
    'clone https://deploy:%@example.com/a.git',
    'postgres://app:%@db/shop',
    '> Authorization: Basic %',
    'curl -H "PRIVATE-TOKEN: %" example.com',
    'curl -u admin:% example.com',
    'sent Bearer %',
    'DB_PASSWORD=% ./run',
    'export AWS_SECRET_ACCESS_KEY=%',
    'SECRET_KEY_BASE=%',
    '//registry.example.com/:_authToken=%',
    '  POSTGRES_PASSWORD: %',
    '{"client_secret": %}'.replace('%', '"%"'),
    'docker login -u ci -p % example.com',
    'tool --password % --verbose',
    'GET /file?X-Amz-Signature=%&part=1',
  ])('masks the value in %j', (template) => {
    const redacted = redact(template.replace('%', 'hunter2-x7Kq'));
    expect(redacted.replace('[REDACTED]', '%')).toBe(template.replace('"%"}', '%}'));
  });

  it.each(['', 'scan-1  | '])('masks the source line that Gitleaks quotes, after %j', (prefix) => {
    expect(redact(`${prefix}Finding:     key = "${VALUE}"\n${prefix}RuleID:      generic-api-key`)).toBe(
      `${prefix}Finding:     [REDACTED]\n${prefix}RuleID:      generic-api-key`,
    );
  });

  it.each([
    'Finding: the index is stale',
    'SyntaxError: Unexpected token: punc',
    'Checking out 3f786850e387550fdab836ed7e6dc881de23001b as main',
    `sha256:${'9f86d081'.repeat(8)}`,
    '/home/runner/work/ShopFront/ShopFront/src/main/java/com/example/shop/checkout/CartServiceImpl',
    'https://gitlab-ci-token:[MASKED]@example.com/a.git',
    'docker login -p $CI_REGISTRY_PASSWORD',
    'FATAL: password authentication failed for user "app"',
    '--- PASS: TestToken (0.00s)',
  ])('leaves %j alone', (line) => {
    expect(redact(line)).toBe(line);
  });

  it('masks values that it is told, also URL-encoded', () => {
    expect(redact('a p@ss/word b p%40ss%2Fword', ['p@ss/word', ''])).toBe('a [REDACTED] b [REDACTED]');
  });

  describe('of a private key', () => {
    const bodyLine = (seed) => hash('sha384', String(seed), 'base64');
    const body = [...Array.from({ length: 13 }, (_, seed) => bodyLine(seed)), `${bodyLine(13).slice(0, 14)}==`];
    const lines = ['BEGIN', 'END'].map((end) => `-----${end} PRIVATE KEY-----`).toSpliced(1, 0, ...body);
    const leaked = (text: string) => lines.slice(1, -1).filter((line) => redact(text).includes(line));

    it('leaves nothing of the body, wherever the text starts and ends', () => {
      for (let cut = 1; cut < lines.length; cut++) {
        expect(leaked(lines.slice(cut).join('\n'))).toEqual([]);
        expect(leaked(lines.slice(0, cut).join('\n'))).toEqual([]);
      }
    });

    it('knows each of 20,000 lines of a body on its own', () => {
      const alone = Array.from({ length: 20_000 }, (_, seed) => bodyLine(seed));
      expect(alone.filter((line) => redact(line) === line)).toEqual([]);
    });

    it('copes with prefixed lines and with escaped line breaks', () => {
      expect(leaked(lines.map((line) => `#5 0.1 ${line}`).join('\n'))).toEqual([]);
      expect(leaked(JSON.stringify({ key: lines.join('\n') }))).toEqual([]);
    });

    it('keeps the number of lines, and what follows the key', () => {
      const redacted = redact([...lines, 'Permission denied'].join('\n')).split('\n');
      expect(redacted).toHaveLength(lines.length + 1);
      expect(redacted.at(-1)).toBe('Permission denied');
    });
  });

  it('gets through a megabyte that is one run of letters, with a capital and a digit', () => {
    expect(redact(`A${'zqxj'.repeat(250_000)}1`)).toBe('[REDACTED]');
  });

  it.each(['a', 'eyJ-', '://a:', 'login ', 'token', ' ', '-----BEGIN '])('gets through a megabyte of %j', (unit) => {
    const text = unit.repeat(1_000_000 / unit.length);
    expect(redact(text)).toBe(text);
  });
});

describe('a command that is printed as a list', () => {
  it.each([
    "Command '['redis-cli', '-a', 'SECRET', 'ping']' returned non-zero exit status 1.",
    "['mysql', '-u', 'root', '-pSECRET']",
    '["docker","login","-u","me","-p","SECRET"]',
    '"curl" "-u" "admin:SECRET" "http://localhost"',
    String.raw`{"error":"[\"sshpass\", \"-p\", \"SECRET\", \"ssh\"]"}`,
    "[\n  'redis-cli',\n  '-a',\n  'SECRET'\n]",
  ])('loses its password: %s', (text) => {
    for (const password of ['Summer2024', 'open sesame'])
      expect(redact(text.replace('SECRET', password))).toBe(text.replace('SECRET', '[REDACTED]'));
  });

  it.each(["['mkdir', '-p', 'my build']", '["redis-cli", "-a", "$PASSWORD"]', "['ls', '-a', 'Summer2024']"])(
    'stays whole without one: %s',
    (text) => expect(redact(text)).toBe(text),
  );
});

it("masks the password of curl's joined options, and no other option's value", () => {
  expect(redact('curl -uadmin:Summer2024 a && curl -sSu admin:Summer2024 b')).not.toContain('Summer');
  expect(redact('curl -ooutput:1 http://localhost:80')).not.toContain('REDACTED');
});

describe('hexadecimal digits', () => {
  const HEX = hash('sha1', 'key');

  it.each([
    'GIT_ACCESS=%',
    'GIT_CRYPT=%',
    'ENCRYPTION_HASH=%',
    'VENDOR_HASH=%',
    'the api key used for git is %',
    'git push failed with %',
    'HEAD /v1/% HTTP/1.1',
    'HEAD /% HTTP/1.1',
    'sha256 signing with %',
  ])('are masked in %s', (text) => expect(redact(text.replace('%', HEX))).toBe(text.replace('%', '[REDACTED]')));

  it.each(['GIT_COMMIT=%', 'GIT_HASH=%', 'HEAD is now at %', 'git fetch origin %', 'hash mismatch: got %'])(
    'stay in %s',
    (text) => expect(redact(text.replace('%', HEX))).toContain(HEX),
  );

  it('are masked in a Buffer that is long enough for a key', () => {
    expect(redact(`bad key <Buffer ${HEX.match(/../g).join(' ')}>`)).toBe('bad key <Buffer [REDACTED]>');
    expect(redact('got <Buffer 1f 8b 08>')).toBe('got <Buffer 1f 8b 08>');
  });
});

describe('after the name of a secret', () => {
  it.each([
    './deploy.sh: line 3: DEPLOY_TOKEN: unbound variable',
    'DB_PASSWORD: parameter null or not set',
    'SSH_KEY: unbound variable',
    'error: --password is required',
    'error: option --password requires an argument',
    'password: must be at least 8 characters',
  ])('a complaint stays: %s', (text) => expect(redact(text)).toBe(text));

  it.each([
    'DB_PASSWORD: unbound',
    'password: must',
    'password: is my dog',
    '--password required',
    'DB_PASSWORD=not set',
  ])('a weak password is masked: %s', (text) => expect(redact(text)).toContain('[REDACTED]'));
});
