tools:
  jest: { from: npm, version: jest --version }
  vitest: { from: npm, version: vitest --version }
  mocha: { from: npm, version: mocha --version }
  node: { from: Node.js, version: node --version }
  playwright: { from: npm @playwright/test, version: playwright --version }
  c8: { from: npm, version: c8 --version }
  cucumber-js: { from: npm @cucumber/cucumber, version: cucumber-js --version }
  wait-on: { from: npm, version: jq .version node_modules/wait-on/package.json }
  ava: { from: npm, version: ava --version }
  newman: { from: npm, version: newman --version }
  jasmine: { from: npm, version: jq .version node_modules/jasmine/package.json }
  bun: { from: npm @oven/bun-linux-x64, version: bun --version }

projects:
  cart:
    files:
      package.json: { name: app, version: 1.4.0, scripts: { test: jest --ci --verbose } }
      src/cart.js: |
        exports.total = (items) => items.reduce((sum, item) => sum + item.price, 0);
      test/empty.test.js: |
        const { total } = require('../src/cart');
        describe('an empty cart', () => {
          it('costs nothing', () => { if (total([]) !== 0) throw new Error('not free'); });
          it('logs a failed price look-up', () => { console.error('Error: price service returned 503, using the cache'); });
        });
    setup: node_modules

recipes:
  jest-assertion:
    batch: 1
    tool: jest
    project: cart
    files:
      test/cart.test.js: |
        const { total } = require('../src/cart');
        test('multiplies by quantity', () => { expect(total([{ price: 5, quantity: 3 }])).toBe(15); });
    run: npm test
    family: test
    line: ["● multiplies", 'toBe\(expected']

  vitest-timeout:
    batch: 1
    tool: vitest
    project: cart
    files:
      test/sync.test.js: |
        test('syncs the basket', () => new Promise(() => {}), 500);
    run: vitest run --globals
    family: [test, timeout]
    line: ["→ Test timed out", "^Error: Test timed out"]

  mocha-hook-failure:
    batch: 2
    tool: mocha
    project: cart
    files:
      test/orders.test.js: |
        describe('orders', () => {
          before(() => { JSON.parse('{"id": 1,}'); });
          it('lists them', () => {});
        });
    run: mocha test
    family: test
    line: ['"before all" hook', "SyntaxError"]

  node-heap-exhausted:
    batch: 2
    tool: node
    files:
      build.js: |
        console.log('Bundling 2,418 modules');
        const chunks = [];
        for (;;) chunks.push(new Array(1e5).fill({}));
    run: node --max-old-space-size=32 build.js
    family: resources
    line: "FATAL ERROR"

  playwright-browser-missing:
    batch: 2
    tool: playwright
    project: cart
    files:
      e2e/login.spec.js: |
        const { test } = require('@playwright/test');
        test('logs in', async ({ page }) => { await page.goto('about:blank'); });
    run: playwright test e2e
    family: [dependency, config]
    line: "Executable doesn't exist"

  jest-snapshot:
    batch: 3
    tool: jest
    project: cart
    files:
      test/receipt.test.js: |
        test('prints the receipt', () => { expect({ total: 30 }).toMatchInlineSnapshot(`{}`); });
    run: jest --ci
    family: test
    line: ["● prints", 'toMatchInlineSnapshot\(snapshot']

  c8-coverage-threshold:
    batch: 3
    tool: c8
    project: cart
    files:
      src/refund.js: |
        exports.refund = (order) => {
          return -order.total;
        };
    run: c8 --all --src src --check-coverage --lines 90 mocha test
    family: test
    line: "ERROR: Coverage"

  wait-on-gave-up:
    batch: 3
    tool: wait-on
    project: cart
    run: wait-on -t 1500 http://localhost:3000 && npm test
    family: [test, timeout]
    line: "Timed out waiting"

  vitest-unhandled-rejection:
    batch: 4
    tool: vitest
    project: cart
    files:
      test/sync.test.js: |
        test('syncs', async () => {
          Promise.reject(new Error('basket was closed'));
          await new Promise((resolve) => setTimeout(resolve, 20));
        });
    run: vitest run --globals
    family: test
    line: ["Error: basket was closed", "Unhandled Rejection"]

  ava-failure:
    batch: 4
    tool: ava
    project: cart
    files:
      cart.test.js: |
        const test = require('ava');
        test('adds', (t) => t.is(1 + 1, 2));
        test('lists the items', (t) => t.deepEqual(['a'], ['a', 'b']));
    run: ava cart.test.js
    family: test
    line: "lists the items"

  node-port-in-use:
    batch: 4
    tool: node
    files:
      server.js: |
        require('node:http').createServer().listen(3000, '127.0.0.1');
    setup: |
      node server.js &
      wait_until nc -z localhost 3000
    run: node server.js
    family: resources
    transient: true
    line: "Error: listen EADDRINUSE"

  newman-assertion:
    batch: 4
    tool: newman
    project: cart
    files:
      api.json:
        info: { name: API }
        item:
          - name: List orders
            request: "https://staging.example.com/orders"
            event:
              - listen: test
                script: { exec: 'pm.test("has two orders", () => pm.expect(pm.response.json()).length(2))' }
    stub: { .: [200, []] }
    run: newman run api.json
    family: test
    line: ["AssertionError", 'expected \[\]']

  cucumber-js-undefined-step:
    batch: 5
    tool: cucumber-js
    project: cart
    files:
      features/cart.feature: |
        Feature: Cart
          Scenario: Adding an item
            Given an empty cart
    run: cucumber-js
    family: test
    line: ['\? Given an empty', 'Undefined\. Implement']

  jest-esm-syntax:
    batch: 5
    tool: jest
    project: cart
    files:
      test/dates.test.js: |
        import { total } from '../src/cart';
        test('totals', () => total([]));
    run: jest --ci
    family: [test, build]
    line: ["SyntaxError: Cannot use import", "Jest encountered"]

  bun-test-failure:
    batch: 5
    tool: bun
    project: cart
    files:
      test/cart.test.js: |
        test('multiplies by quantity', () => expect(5).toBe(15));
    run: bun test
    family: test
    line: ["error: expect", '\(fail\)']

  playwright-retry-then-failure:
    batch: 5
    tool: playwright
    project: cart
    files:
      e2e/orders.spec.js: |
        const { test, expect } = require('@playwright/test');
        test('loads the catalogue', async ({ request }, { retry }) => {
          await request.get(`https://staging.example.com/${retry ? 'catalogue' : 'cold'}`);
        });
        test('lists the orders', async ({ request }) => {
          expect(await (await request.get('https://staging.example.com/orders')).json()).toHaveLength(2);
        });
    stub: { cold: reset, .: [200, []] }
    run: playwright test e2e --retries 1
    family: test
    line: ['toHaveLength\(expected', '1\) .*lists the orders']

  jasmine-failure:
    batch: 6
    tool: jasmine
    project: cart
    files:
      spec/cart.spec.js: |
        describe('the cart', () => {
          it('starts empty', () => expect([]).toEqual([]));
          it('keeps its order', () => expect(['b', 'a']).toEqual(['a', 'b']));
        });
    run: jasmine spec/cart.spec.js
    family: test
    line: ["keeps its order", 'Expected \$']

  node-test-failure:
    batch: 6
    tool: node
    files:
      test/cart.test.js: |
        const assert = require('node:assert');
        const test = require('node:test');
        test('reports a timeout', () => {});
        test('applies the discount', () => assert.strictEqual(30, 27));
    run: node --test
    family: test
    line: ['not ok \d+ - applies', "Expected values"]

  node-fetch-reset:
    batch: 6
    tool: node
    files:
      scripts/fetch-translations.mjs: |
        console.log('Fetching 12 locales');
        await fetch('https://api.example.com/locales');
    stub: { .: reset }
    run: node scripts/fetch-translations.mjs
    family: network
    transient: true
    line: ["ECONNRESET", "TypeError: fetch failed"]

  playwright-web-server:
    batch: 6
    tool: playwright
    project: cart
    files:
      playwright.config.js: |
        module.exports = { webServer: { command: 'echo Compiling && sleep 60', port: 3000, timeout: 2000 } };
      e2e/home.spec.js: |
        require('@playwright/test').test('opens', () => {});
    run: playwright test e2e
    family: [test, timeout]
    line: "Timed out waiting"

  vitest-assertion:
    batch: 7
    tool: vitest
    project: cart
    files:
      test/receipt.test.js: |
        test('reports a network error', () => {
          expect({ error: 'ETIMEDOUT' }).toEqual({ error: 'ECONNRESET' });
        });
    run: vitest run --globals --retry 1
    family: test
    line: ["AssertionError", "FAIL .*reports"]

  jest-no-tests:
    batch: 7
    tool: jest
    project: cart
    run: jest --ci integration
    family: [config, test]
    line: "No tests found"

  mocha-timeout:
    batch: 7
    tool: mocha
    project: cart
    files:
      test/sync.test.js: |
        it('syncs the basket', (done) => {});
    run: mocha --timeout 300 test
    family: [test, timeout]
    line: ["Timeout of", '1\) syncs']
