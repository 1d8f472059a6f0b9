<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="8" failures="4" errors="0" time="0.067923397">
    <testsuite name="cart.test.js" timestamp="2026-12-31T11:34:12.950Z" hostname="runner-1" tests="7" failures="3" errors="0" skipped="1" time="0.04937377">
        <testcase classname="cart.test.js" name="cart &gt; is empty" time="0.015216746">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a label" time="0.016903131">
            <failure message="expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;coffee&apos; to be &apos;tea&apos; // Object.is equality

Expected: &quot;tea&quot;
Received: &quot;coffee&quot;

 ❯ cart.test.js:5:43
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; has a rate" time="0.014235061">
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
        <testcase classname="cart.test.js" name="cart &gt; sizes small" time="0.000351785">
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; sizes large" time="0.000747374">
            <failure message="expected &apos;large&apos; to be &apos;small&apos; // Object.is equality" type="AssertionError">
AssertionError: expected &apos;large&apos; to be &apos;small&apos; // Object.is equality

Expected: &quot;small&quot;
Received: &quot;large&quot;

 ❯ cart.test.js:8:66
            </failure>
        </testcase>
        <testcase classname="cart.test.js" name="cart &gt; is flaky" time="0.00042901">
        </testcase>
    </testsuite>
    <testsuite name="more.test.js" timestamp="2026-12-31T11:34:13.115Z" hostname="runner-1" tests="1" failures="1" errors="0" skipped="0" time="0.018549627">
        <testcase classname="more.test.js" name="is added" time="0.007551803">
            <failure message="not done" type="Error">
Error: not done
 ❯ more.test.js:1:30
            </failure>
        </testcase>
    </testsuite>
</testsuites>
