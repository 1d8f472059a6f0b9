<?xml version="1.0" encoding="UTF-8"?>
<testsuites time="0.170">
<testsuite name="cart.bats" tests="6" failures="3" errors="0" skipped="1" time="0.170" timestamp="2026-12-31T11:38:44" hostname="runner-1">
    <testcase classname="cart.bats" name="is empty" time="0.019" />
    <testcase classname="cart.bats" name="has a label" time="0.052">
        <failure type="failure">(from function `same&#39; in file cart.sh, line 3,
 in test file test/cart.bats, line 4)
  `same &quot;$(label)&quot; tea&#39; failed
expected tea, got coffee</failure>
    </testcase>
    <testcase classname="cart.bats" name="has a rate" time="0.029">
        <failure type="failure">(from function `rate&#39; in file cart.sh, line 2,
 in test file test/cart.bats, line 7)
  `rate&#39; failed
error: no rate for DE</failure>
    </testcase>
    <testcase classname="cart.bats" name="is skipped" time="0">
        <skipped></skipped>
    </testcase>
    <testcase classname="cart.bats" name="sizes large" time="0.026">
        <failure type="failure">(from function `same&#39; in file cart.sh, line 3,
 in test file test/cart.bats, line 11)
  `same large small&#39; failed
expected small, got large</failure>
    </testcase>
    <testcase classname="cart.bats" name="is flaky" time="0.026">
        <failure type="failure"></failure>
    </testcase>
    <testcase classname="cart.bats" name="begin 6 is flaky" time="0.044" />

</testsuite>
</testsuites>
