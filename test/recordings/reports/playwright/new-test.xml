<testsuites id="" name="" tests="8" failures="2" skipped="1" errors="2" time="15.405595000000002">
<testsuite name="cart.test.js" timestamp="2026-12-31T11:37:04.996Z" hostname="" tests="8" failures="2" skipped="1" time="0.319" errors="2">
<testcase name="cart › is empty" classname="cart.test.js" time="0.022">
</testcase>
<testcase name="cart › has a label" classname="cart.test.js" time="0.081">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-cart-has-a-label/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  cart.test.js:5:3 › cart › has a label ────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "tea"
    Received: "coffee"

      3 | test.describe('cart', () => {
      4 |   test('is empty', () => expect([]).toEqual([]));
    > 5 |   test('has a label', () => expect(label()).toBe('tea'));
        |                                             ^
      6 |   test.skip('is skipped', () => {});
      7 |   for (const size of ['small', 'large']) test(`sizes ${size}`, () => expect(size).toBe('small'));
      8 | });
        at /builds/acme/app/cart.test.js:5:45

    Error Context: test-results/cart-cart-has-a-label/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › is skipped" classname="cart.test.js">

<skipped>
</skipped>
</testcase>
<testcase name="cart › sizes small" classname="cart.test.js" time="0.053">
</testcase>
<testcase name="cart › sizes large" classname="cart.test.js" time="0.065">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-cart-sizes-large/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  cart.test.js:7:42 › cart › sizes large ───────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "small"
    Received: "large"

       5 |   test('has a label', () => expect(label()).toBe('tea'));
       6 |   test.skip('is skipped', () => {});
    >  7 |   for (const size of ['small', 'large']) test(`sizes ${size}`, () => expect(size).toBe('small'));
         |                                                                                   ^
       8 | });
       9 | test.describe('tax', () => {
      10 |   test.describe.configure({ retries: 1 });
        at /builds/acme/app/cart.test.js:7:83

    Error Context: test-results/cart-cart-sizes-large/error-context.md
]]>
</failure>
</testcase>
<testcase name="tax › has a rate" classname="cart.test.js" time="0.041">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-tax-has-a-rate/error-context.md]]

[[ATTACHMENT|test-results/cart-tax-has-a-rate-retry1/error-context.md]]
]]>
</system-out>
<error message="no rate for DE" type="RangeError">
<![CDATA[  cart.test.js:11:3 › tax › has a rate ─────────────────────────────────────────────────────────────

    RangeError: no rate for DE

       at cart.js:2

      1 | exports.label = () => 'coffee';
    > 2 | exports.rate = () => { throw new RangeError('no rate for DE'); };
        |                              ^
      3 |
        at rate (/builds/acme/app/cart.js:2:30)
        at /builds/acme/app/cart.test.js:11:35

    Error Context: test-results/cart-tax-has-a-rate/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    RangeError: no rate for DE

       at cart.js:2

      1 | exports.label = () => 'coffee';
    > 2 | exports.rate = () => { throw new RangeError('no rate for DE'); };
        |                              ^
      3 |
        at rate (/builds/acme/app/cart.js:2:30)
        at /builds/acme/app/cart.test.js:11:35

    Error Context: test-results/cart-tax-has-a-rate-retry1/error-context.md
]]>
</error>
</testcase>
<testcase name="tax › is flaky" classname="cart.test.js" time="0.047">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-tax-is-flaky/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="is added" classname="cart.test.js" time="0.01">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-is-added/error-context.md]]
]]>
</system-out>
<error message="not done" type="Error">
<![CDATA[  cart.test.js:14:1 › is added ─────────────────────────────────────────────────────────────────────

    Error: not done

      12 |   test('is flaky', () => expect(test.info().retry, 'first try').toBe(1));
      13 | });
    > 14 | test('is added', () => { throw new Error('not done'); });
         |                                ^
      15 |
        at /builds/acme/app/cart.test.js:14:32

    Error Context: test-results/cart-is-added/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>