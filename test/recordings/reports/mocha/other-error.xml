<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.023" tests="7" failures="3" skipped="1">
  <testsuite name="Root Suite" timestamp="2026-12-31T11:40:10" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="cart" timestamp="2026-12-31T11:40:10" tests="7" file="/builds/acme/app/cart.test.js" time="0.017" failures="3">
    <testcase name="cart is empty" time="0.000" classname="is empty">
    </testcase>
    <testcase name="cart has a label" time="0.004" classname="has a label">
      <failure message="Expected values to be strictly equal:
+ actual - expected

+ &apos;coffee&apos;
- &apos;tea&apos;" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
+ actual - expected

+ 'coffee'
- 'tea'
    at Context.<anonymous> (cart.test.js:7:34)
    at process.processImmediate (node:internal/timers:483:21)

      + expected - actual

      -coffee
      +tea
      ]]></failure>
    </testcase>
    <testcase name="cart has a rate" time="0.000" classname="has a rate">
      <failure message="the tariff has expired" type="RangeError"><![CDATA[RangeError: the tariff has expired
    at exports.rate (cart.js:2:30)
    at Context.<anonymous> (cart.test.js:8:45)
    at process.processImmediate (node:internal/timers:483:21)]]></failure>
    </testcase>
    <testcase name="cart sizes small" time="0.000" classname="sizes small">
    </testcase>
    <testcase name="cart sizes large" time="0.000" classname="sizes large">
      <failure message="Expected values to be strictly equal:
+ actual - expected

+ &apos;large&apos;
- &apos;small&apos;" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
+ actual - expected

+ 'large'
- 'small'
    at Context.<anonymous> (cart.test.js:10:75)
    at process.processImmediate (node:internal/timers:483:21)

      + expected - actual

      -large
      +small
      ]]></failure>
    </testcase>
    <testcase name="cart is flaky" time="0.000" classname="is flaky">
    </testcase>
  </testsuite>
</testsuites>