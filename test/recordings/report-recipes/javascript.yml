jest:
  from: npm jest, jest-junit
  version: jest --version
  setup: node_modules
  run: jest --ci --reporters=default --reporters=jest-junit
  files:
    package.json: &package { name: app }
    cart.js: &cart |
      exports.label = () => 'coffee';
      exports.rate = () => { throw new RangeError('no rate for DE'); };
    cart.test.js: |
      const { label, rate } = require('./cart');
      describe('cart', () => {
        it('is empty', () => expect([]).toEqual([]));
        it('has a label', () => expect(label()).toBe('tea'));
        it('has a rate', () => expect(rate()).toBe(1));
        it.skip('is skipped', () => {});
        it.each(['small', 'large'])('sizes %s', (size) => expect(size).toBe('small'));
      });
    queue.test.js: |
      jest.retryTimes(1);
      let tries = 0;
      it('is flaky', () => { if (tries++ === 0) throw new Error('first try'); });
  source: cart.js
  changes: &globals
    new-test: echo "it('is added', () => { throw new Error('not done'); });" >more.test.js
    load-error: echo "require('./storage');" >more.test.js
    crash: echo "it('is added', () => process.kill(process.pid, 'SIGKILL'));" >more.test.js

vitest:
  from: npm
  version: vitest --version
  setup: node_modules
  run: vitest run --globals --reporter=default --reporter=junit --outputFile=junit.xml
  files:
    package.json: *package
    cart.js: *cart
    cart.test.js: |
      import { label, rate } from './cart';
      let tries = 0;
      describe('cart', () => {
        it('is empty', () => expect([]).toEqual([]));
        it('has a label', () => expect(label()).toBe('tea'));
        it('has a rate', { retry: 1 }, () => expect(rate()).toBe(1));
        it.skip('is skipped', () => {});
        it.each(['small', 'large'])('sizes %s', (size) => expect(size).toBe('small'));
        it('is flaky', { retry: 1 }, () => { if (tries++ === 0) throw new Error('first try'); });
      });
  source: cart.js
  changes: *globals

mocha:
  from: npm mocha@11, mocha-junit-reporter, mocha-multi-reporters
  version: mocha --version
  setup: node_modules
  run: mocha --reporter mocha-multi-reporters --reporter-options configFile=reporters.json '*.test.js'
  report: test-results.xml
  files:
    reporters.json: { reporterEnabled: "spec, mocha-junit-reporter" }
    cart.js: *cart
    cart.test.js: |
      const assert = require('node:assert');
      const { label, rate } = require('./cart');
      let tries = 0;
      describe('cart', function () {
        this.retries(1);
        it('is empty', () => assert.deepEqual([], []));
        it('has a label', () => assert.strictEqual(label(), 'tea'));
        it('has a rate', () => assert.strictEqual(rate(), 1));
        it.skip('is skipped', () => {});
        for (const size of ['small', 'large']) it(`sizes ${size}`, () => assert.strictEqual(size, 'small'));
        it('is flaky', () => assert.ok(tries++ > 0, 'first try'));
      });
  source: cart.js
  changes: *globals

playwright:
  from: npm @playwright/test
  version: playwright --version
  setup: node_modules
  env: { PLAYWRIGHT_JUNIT_OUTPUT_NAME: junit.xml }
  run: playwright test --reporter=list,junit
  files:
    cart.js: *cart
    cart.test.js: |
      const { test, expect } = require('@playwright/test');
      const { label, rate } = require('./cart');
      test.describe('cart', () => {
        test('is empty', () => expect([]).toEqual([]));
        test('has a label', () => expect(label()).toBe('tea'));
        test.skip('is skipped', () => {});
        for (const size of ['small', 'large']) test(`sizes ${size}`, () => expect(size).toBe('small'));
      });
      test.describe('tax', () => {
        test.describe.configure({ retries: 1 });
        test('has a rate', () => expect(rate()).toBe(1));
        test('is flaky', () => expect(test.info().retry, 'first try').toBe(1));
      });
  source: cart.js
  changes:
    new-test: echo "test('is added', () => { throw new Error('not done'); });" >>cart.test.js
    load-error: echo "require('./storage');" >more.test.js
    crash: echo "test('is added', () => process.kill(process.pid, 'SIGKILL'));" >>cart.test.js

node:
  from: Node.js
  version: node --version
  run: node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=junit.xml
  files:
    cart.js: *cart
    cart.test.js: |
      const assert = require('node:assert');
      const { describe, it, test } = require('node:test');
      const { label, rate } = require('./cart');
      describe('cart', () => {
        it('is empty', () => assert.deepEqual([], []));
        it('has a label', () => assert.strictEqual(label(), 'tea'));
        it('has a rate', () => assert.strictEqual(rate(), 1));
        it.skip('is skipped', () => {});
      });
      test('boxes', async (t) => {
        for (const size of ['small', 'large']) await t.test(`sizes ${size}`, () => assert.strictEqual(size, 'small'));
      });
  source: cart.js
  changes:
    new-test: echo "it('is added', () => { throw new Error('not done'); });" >>cart.test.js
    load-error: echo "require('./storage');" >more.test.js
    crash: echo "process.kill(process.pid, 'SIGKILL');" >more.test.js

bun:
  from: npm @oven/bun-linux-x64
  version: bun --version
  setup: PATH=$TOOLS/npm/node_modules/@oven/bun-linux-x64/bin:$PATH
  run: bun test --reporter=junit --reporter-outfile=junit.xml
  files:
    cart.js: *cart
    cart.test.js: |
      import { label, rate } from './cart';
      let tries = 0;
      describe('cart', () => {
        it('is empty', () => expect([]).toEqual([]));
        it('has a label', () => expect(label()).toBe('tea'));
        it('has a rate', () => expect(rate()).toBe(1));
        it.skip('is skipped', () => {});
        it.each(['small', 'large'])('sizes %s', (size) => expect(size).toBe('small'));
        it('is flaky', () => { if (tries++ === 0) throw new Error('first try'); }, { retry: 1 });
      });
  source: cart.js
  changes: *globals
