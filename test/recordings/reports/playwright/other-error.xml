<testsuites id="" name="" tests="7" failures="2" skipped="1" errors="1" time="29.318853999999998">
<testsuite name="cart.test.js" timestamp="2026-12-31T11:35:53.694Z" hostname="" tests="7" failures="2" skipped="1" time="0.45" errors="1">
<testcase name="cart › is empty" classname="cart.test.js" time="0.068">
</testcase>
<testcase name="cart › has a label" classname="cart.test.js" time="0.034">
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
<testcase name="cart › sizes small" classname="cart.test.js" time="0.064">
</testcase>
<testcase name="cart › sizes large" classname="cart.test.js" time="0.078">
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
<testcase name="tax › has a rate" classname="cart.test.js" time="0.036">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-tax-has-a-rate/error-context.md]]

[[ATTACHMENT|test-results/cart-tax-has-a-rate-retry1/error-context.md]]
]]>
</system-out>
<error message="the tariff has expired" type="RangeError">
<![CDATA[  cart.test.js:11:3 › tax › has a rate ─────────────────────────────────────────────────────────────

    RangeError: the tariff has expired

       at cart.js:2

      1 | exports.label = () => 'coffee';
    > 2 | exports.rate = () => { throw new RangeError('the tariff has expired'); };
        |                              ^
      3 |
        at rate (/builds/acme/app/cart.js:2:30)
        at /builds/acme/app/cart.test.js:11:35

    Error Context: test-results/cart-tax-has-a-rate/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    RangeError: the tariff has expired

       at cart.js:2

      1 | exports.label = () => 'coffee';
    > 2 | exports.rate = () => { throw new RangeError('the tariff has expired'); };
        |                              ^
      3 |
        at rate (/builds/acme/app/cart.js:2:30)
        at /builds/acme/app/cart.test.js:11:35

    Error Context: test-results/cart-tax-has-a-rate-retry1/error-context.md
]]>
</error>
</testcase>
<testcase name="tax › is flaky" classname="cart.test.js" time="0.17">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/cart-tax-is-flaky/error-context.md]]
]]>
</system-out>
</testcase>
</testsuite>
</testsuites>