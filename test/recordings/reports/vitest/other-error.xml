<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="7" failures="3" errors="0" time="0.065271461">
    <testsuite name="cart.test.js" timestamp="2026-12-31T11:34:01.787Z" hostname="runner-1" tests="7" failures="3" errors="0" skipped="1" time="0.065271461">
        <testcase classname="cart.test.js" name="cart &gt; is empty" time="0.02234">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a label" time="0.023484337">
            <failure message="expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality

Expected: &quot;tea&quot;
Received: &quot;coffee&quot;

 ❯ cart.test.js:5:43
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a rate" time="0.016603524">
            <failure message="the tariff has expired" type="RangeError">
RangeError: the tariff has expired
 ❯ exports.rate cart.js:2:30
 ❯ cart.test.js:6:47
            </failure>
            <failure message="the tariff has expired" type="RangeError">
RangeError: the tariff has expired
 ❯ exports.rate cart.js:2:30
 ❯ cart.test.js:6:47
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is skipped" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes small" time="0.000352806">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes large" time="0.000712773">
            <failure message="expected &apos;large&apos; to be &apos;small&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;large&apos; to be &apos;small&apos; // Object.is equality

Expected: &quot;small&quot;
Received: &quot;large&quot;

 ❯ cart.test.js:8:66
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is flaky" time="0.000338235">
        </testcase>
    </testsuite>
</testsuites>
