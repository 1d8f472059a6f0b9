<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="8" failures="3" errors="0" time="0.069704483">
    <testsuite name="cart.test.js" timestamp="2026-12-31T11:34:24.292Z" hostname="runner-1" tests="7" failures="3" errors="0" skipped="1" time="0.069704483">
        <testcase classname="cart.test.js" name="cart &gt; is empty" time="0.007608708">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a label" time="0.028357205">
            <failure message="expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality

Expected: &quot;tea&quot;
Received: &quot;coffee&quot;

 ❯ cart.test.js:5:43
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a rate" time="0.015342193">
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
        <testcase classname="cart.test.js" name="cart &gt; sizes small" time="0.00040912">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes large" time="0.002716261">
            <failure message="expected &apos;large&apos; to be &apos;small&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;large&apos; to be &apos;small&apos; // Object.is equality

Expected: &quot;small&quot;
Received: &quot;large&quot;

 ❯ cart.test.js:8:66
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is flaky" time="0.000429451">
        </testcase>
    </testsuite>
    <testsuite name="more.test.js" timestamp="2026-12-31T11:34:24.354Z" hostname="runner-1" tests="1" failures="0" errors="0" skipped="0" time="0">
        <testcase classname="more.test.js" name="is added" time="0">
        </testcase>
    </testsuite>
</testsuites>
