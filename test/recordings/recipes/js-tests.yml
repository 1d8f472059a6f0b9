tools:
  jest: { from: npm, version: jest --version }
  vitest: { from: npm, version: vitest --version }
  mocha: { from: npm, version: mocha --version }
  node: { from: Node.js, version: node --version }
  playwright: { from: npm @playwright/test, version: playwright --version }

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
    line: ["Test timed out", "FAIL .*syncs"]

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
