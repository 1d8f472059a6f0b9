<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="7" failures="3" errors="0" time="0.130251148">
    <testsuite name="cart.test.js" timestamp="2026-12-31T11:34:07.664Z" hostname="runner-1" tests="7" failures="3" errors="0" skipped="1" time="0.130251148">
        <testcase classname="cart.test.js" name="cart &gt; is empty" time="0.029350416">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a label" time="0.046526394">
            <failure message="expected &apos;juice&apos; to be &apos;tea&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;juice&apos; to be &apos;tea&apos; // Object.is equality

Expected: &quot;tea&quot;
Received: &quot;juice&quot;

 ❯ cart.test.js:5:43
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a rate" time="0.012304562">
            <failure message="no rate for DE" type="RangeError">
RangeError: no rate for DE
 ❯ exports.rate cart.js:2:30
 ❯ cart.test.js:6:47
            </failure>
            <failure message="no rate for DE" type="RangeError">
RangeError: no rate for DE
 ❯ exports.rate cart.js:2:30
 ❯ cart.test.js:6:47
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is skipped" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes small" time="0.000576931">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes large" time="0.0010725">
            <failure message="expected &apos;large&apos; to be &apos;small&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;large&apos; to be &apos;small&apos; // Object.is equality

Expected: &quot;small&quot;
Received: &quot;large&quot;

 ❯ cart.test.js:8:66
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is flaky" time="0.03585711">
        </testcase>
    </testsuite>
</testsuites>
