<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bun test" tests="7" assertions="4" failures="3" skipped="1" time="0.180755779">
  <testsuite name="cart.test.js" file="cart.test.js" tests="7" assertions="4" failures="3" skipped="1" time="0.094682738" hostname="runner-1" timestamp="2026-12-31T11:38:01.318Z">
    <testsuite name="cart" file="cart.test.js" line="3" tests="7" assertions="4" failures="3" skipped="1" time="0.029" hostname="runner-1" timestamp="2026-12-31T11:38:01.318Z">
      <testcase name="is empty" classname="cart" time="0.006567" file="cart.test.js" line="4" assertions="1" />
      <testcase name="has a label" classname="cart" time="0.00312" file="cart.test.js" line="5" assertions="1">
        <failure type="AssertionError" message="expect(received).toBe(expected)&#10;&#10;Expected: &quot;tea&quot;&#10;Received: &quot;coffee&quot;&#10;">AssertionError: expect(received).toBe(expected)&#10;&#10;Expected: &quot;tea&quot;&#10;Received: &quot;coffee&quot;&#10;&#10;</failure>
      </testcase>
      <testcase name="has a rate" classname="cart" time="0.020246" file="cart.test.js" line="6" assertions="0">
        <failure type="RangeError" message="no rate for DE">RangeError: no rate for DE&#10;      at cart.js:2:61&#10;      at cart.test.js:6:33&#10;</failure>
      </testcase>
      <testcase name="is skipped" classname="cart" time="0" file="cart.test.js" line="7" assertions="0">
        <skipped />
      </testcase>
      <testcase name="sizes small" classname="cart" time="0.000135" file="cart.test.js" line="8" assertions="1" />
      <testcase name="sizes large" classname="cart" time="0.000066" file="cart.test.js" line="8" assertions="1">
        <failure type="AssertionError" message="expect(received).toBe(expected)&#10;&#10;Expected: &quot;small&quot;&#10;Received: &quot;large&quot;&#10;">AssertionError: expect(received).toBe(expected)&#10;&#10;Expected: &quot;small&quot;&#10;Received: &quot;large&quot;&#10;&#10;</failure>
      </testcase>
      <testcase name="is flaky" classname="cart" time="0.000001" file="cart.test.js" line="9" assertions="0">
        <flakyFailure type="Error" message="first try">Error: first try&#10;      at cart.test.js:9:72&#10;</flakyFailure>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
