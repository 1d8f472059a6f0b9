import { hash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { testCluster } from '../../src/history/clusters/test-cluster.js';
import { reasonCluster } from '../../src/logs/reason-cluster.js';
import { tagMasks } from '../../src/logs/redact/tags.js';
import { redact } from '../../src/logs/redact.js';
import { KINDS, leaks, randomOf, seededSecrets } from './secrets/seeded.js';

const hex = (length, seed = 'a') => hash('sha512', seed).slice(0, length);
const generated = (seed, kind = 'base62') => KINDS[kind](randomOf(seed), 24);
const COMMIT = hex(40);
const UUID = generated(1, 'uuid');
const cluster = (reason) => reasonCluster(redact(reason));
const named = (name) => tagMasks(name, redact(name));

describe('a value that looks generated', () => {
  it('leaks in none of 10,000 places that no rule names', () => {
    const leaked = seededSecrets(1, 10_000, [16, 20, 24, 32, 40, 64]).filter(({ secret, line }) =>
      leaks(secret, redact(line)),
    );
    expect(leaked).toEqual([]);
  });

  it('leaks less than once in 200 times at 12 characters', () => {
    const leaked = seededSecrets(1, 4000, [12]).filter(({ secret, line }) => leaks(secret, redact(line)));
    expect(leaked.length).toBeLessThan(20);
  });

  it.each([
    'Incorrect API key provided: §.',
    'deploy-§',
    "b'§'",
    'dial §:443',
    'fixtures/§.json',
    'GET https://api.example.com/orders/§/items?page=2',
    'at Client.connect(§)',
  ])('goes from %j, and the words around it stay', (form) => {
    expect(redact(form.replace('§', generated(1)))).toBe(form.replace('§', '[REDACTED]'));
  });

  it.each([
    `rejected ${COMMIT}`,
    `git push failed: bad token ${COMMIT}`,
    `git clone && PAYMENTS=${COMMIT} make`,
    `password hash ${hex(64)}`,
    `wallet 0x${hex(64)}`,
    `secret id ${UUID}`,
    `logged in with ${UUID}`,
  ])('goes from %j, where nothing calls it a commit, a digest or an id', (line) => {
    expect(redact(line)).not.toMatch(/[\da-f]{12}/);
  });

  it.each([
    `fatal: bad object ${COMMIT}`,
    `HEAD is now at ${COMMIT}`,
    `CI_COMMIT_SHA=${COMMIT}`,
    `${COMMIT}\trefs/heads/main`,
    `${COMMIT}..${hex(40, 'b')}`,
    `uses: acme/setup@${COMMIT}`,
    `https://gitlab.example.com/acme/app/-/commit/${COMMIT}`,
    `manifest for registry.example.com/acme/app:${COMMIT} not found`,
    `registry.example.com/acme/app@sha256:${hex(64)}`,
    `${hex(64)}  dist/app.tar.gz`,
    `checksum mismatch: expected ${hex(64)}, got ${hex(64, 'b')}`,
    `integrity sha512-${hash('sha512', 'a', 'base64')}`,
    `request id: ${UUID}`,
    `target/debug/deps/cart-${hex(16)}`,
    `example.com/x/exp v0.0.0-20230321023759-${hex(12)}`,
    'GHSA-jf85-cpcp-j695 CVE-2021-23337 RUSTSEC-2020-0071',
    'pod web-7d9f8b6c5d-x2x4z is not ready since 2025-01-02T03:04:05.678Z',
    'x86_64-unknown-linux-gnu aarch64-apple-darwin23.1.0 python3.11-dev libssl1.1_1.1.1f-1ubuntu2_amd64.deb',
    'numpy-1.26.4-cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64.whl',
    'undefined reference to _ZN4core3fmt9Formatter9write_str17h0a1b2c3d4e5f6a7bE',
    'TestOAuth2PKCEFlow XMLHttpRequest test_utf8_to_utf16le IPv6AddressTest Base64URLEncoder testS3MultipartUpload',
    'ERR_SSL_WRONG_VERSION_NUMBER ECONNREFUSED EADDRNOTAVAIL SQLSTATE[HY000] ERR_PNPM_OUTDATED_LOCKFILE',
    'TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 ECDHE-RSA-AES256-GCM-SHA384',
    'e2e:k8s-v1.29 rspec-ee:pg14-unit build:linux-arm64-gcc13 feature/PROJ-1234-fix-i18n test-py311-django42',
    'db/migrate/20240102030405_add_vat_to_orders.rb src/components/UIKit/NSURLSessionTask.swift',
    'testMatch: **/?(*.)+(spec|test).[tj]s?(x) /^-?[_a-zA-Z][_a-zA-Z0-9-]*$/',
    'cannot write /tmp/tmp.Zq81XkPw3v/a.o, /tmp/rustcQz7Xk2/b.o or /builds/xK3vQ9zP/0/acme/app',
    `[${hex(64)}] Object does not exist on the server`,
    `SimDevice: iPhone 15 (${UUID.toUpperCase()}, iOS 17.2, Booted)`,
    'Bestellbestaetigung przetwarzanie_zamowienia calcularImpuestos',
    'at acme.CartSpec$$anonfun$1.apply$mcV$sp(CartSpec.scala:12)',
  ])('is not what %j holds', (line) => expect(redact(line)).toBe(line));
});

it.each(['(', '.', '=', 'a.', 'abcd-', 'xq!Z', 'echo ', 'user ', 'A_KEY', 'a1b2c3d4e5f6a7b8 '])(
  'a generated value is found after 100 kB of %j',
  (unit) => expect(redact(`${unit.repeat(100_000 / unit.length)}\n${generated(1)}`)).toMatch(/\n\[REDACTED\]$/),
);

describe('a weak password', () => {
  it.each([
    'STRIPE_KEY=§ ./deploy',
    '  MAPS_KEY: §',
    'DB_PW=§',
    'stripe_key = "§1"',
    'Incorrect API key provided: §1.',
    'htpasswd -nbB ada §',
    'ConvertTo-SecureString "§" -AsPlainText',
    'cannot reach app:§@db:5432/shop',
    'redis-cli -h cache -a § ping',
    'mysql -u root -p§ shop',
    'mariadb-dump -p§ shop',
    'mongosh -u app -p § shop',
    'sqlcmd -S db -U sa -P §',
    'ldapsearch -x -D cn=admin -w § -b dc=example',
    'keytool -list -storepass § -keystore app.jks',
    'openssl pkcs12 -passin pass:§',
    'htpasswd -bc users ada §',
    'unzip -P § keys.zip',
    'sqlplus app/§@db',
    'echo § | docker login -u ci --password-stdin',
    'echo -n "§" | helm registry login example.com',
    "printf '%s' § | sudo -S true",
    'docker login -u ci --password-stdin <<< §',
    "CREATE USER 'app'@'db' IDENTIFIED BY '§';",
    "alter user app identified with mysql_native_password by '§'",
    "CREATE ROLE app WITH LOGIN PASSWORD '§';",
    'dial app:§@tcp(db:3306)/shop',
    'skopeo copy --dest-creds ci:§ a b',
    'POST https://chat.example.com/api/webhooks/1234/§',
    'GET https://files.example.com/a.zip?Expires=1&oss-signature=§',
  ])('goes from %j', (form) => {
    const redacted = redact(form.replace('§', 'swordfish'));
    expect(redacted).not.toContain('swordfish');
    expect(redact(redacted)).toBe(redacted);
  });

  it.each([
    'redis-cli -a $REDIS_PASSWORD ping',
    'echo "$CI_REGISTRY_PASSWORD" | docker login --password-stdin',
    'echo done | tee build.log',
    'mongosh --quiet && mkdir -p reports',
    'CACHE_KEY=gems SONAR_PROJECT_KEY=shop TLS_KEY=/etc/tls/server.key',
    "RATE_KEY = 'vat_rate'",
    'FROM node:20@sha256:1234',
    'MISSING_KEY: no translation for cart.title',
    "Can't locate revision identified by 'add_users'",
    'ERROR: .git/hooks/pre-commit failed',
  ])('is not what %j holds', (line) => expect(redact(line)).toBe(line));
});

describe('masking and clusters', () => {
  it.each(['the gateway rejected § twice', 'bad object §', 'token: § expired', 'cannot open /tmp/§/a.sock'])(
    'gives %j one cluster, whatever the value',
    (form) => {
      const values = Object.keys(KINDS).flatMap((kind) => (kind === 'prefixed' ? [] : generated(2, kind)));
      const keys = [...values, COMMIT, hex(12)].map((value) => cluster(form.replace('§', () => value))?.key);
      expect([...new Set(keys)]).toHaveLength(1);
    },
  );

  it.each([
    [`no row ${UUID}`, 'no row %'],
    [`cache entry ${hex(32)} is stale`, 'cache entry % is stale'],
    ['login refused with password=swordfish', 'login refused with password=[REDACTED]'],
    [`STRIPE_KEY=${hex(32)} is wrong`, 'STRIPE_KEY=% is wrong'],
  ])('gives %j the key that version 0.1 gave it', (reason, key) => expect(cluster(reason)?.key).toBe(key));

  it('puts what version 0.1 stored in the open with what is masked now', () => {
    expect(reasonCluster(`rejected ${generated(1)}` as never)).toEqual(cluster(`rejected ${generated(2)}`));
    expect(testCluster(`accepts ${generated(1)}`)).toEqual(testCluster(named(`accepts ${generated(2)}`)));
  });
});

describe('a name with a masked value', () => {
  it('differs from one with another value', () => {
    const names = Array.from({ length: 100 }, (_, seed) => named(`deploy: [${generated(seed)}, eu]`));
    expect(new Set(names).size).toBe(100);
    expect(names[0]).toMatch(/^deploy: \[\[REDACTED\]~[a-z]{5}, eu\]$/);
  });

  it('is the same in each shard, and when it is redacted again', () => {
    const name = named(`smoke ${generated(1)}`);
    expect(named(`smoke ${generated(1)} 2/3`)).toBe(`${name} 2/3`);
    expect(redact(name)).toBe(name);
  });

  it('has too short a tag to single out a weak password', () => {
    expect(named('login password=swordfish')).toMatch(/^login password=\[REDACTED\]~[a-z]{2}$/);
  });
});
