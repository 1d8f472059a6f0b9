<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/builds/acme/app/tests" tests="7" assertions="5" errors="1" warnings="0" failures="3" skipped="1" time="0.002955">
    <testsuite name="Shop\CartTest" file="/builds/acme/app/tests/CartTest.php" tests="6" assertions="4" errors="1" warnings="0" failures="2" skipped="1" time="0.002910">
      <testcase name="testEmpty" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="4" assertions="1" time="0.001510"/>
      <testcase name="testLabel" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="5" assertions="1" time="0.000719">
        <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\CartTest::testLabel
Failed asserting that two strings are identical.
--- Expected
+++ Actual
@@ @@
-'tea'
+'coffee'

/builds/acme/app/tests/CartTest.php:5</failure>
      </testcase>
      <testcase name="testRate" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="6" assertions="0" time="0.000384">
        <error type="RuntimeException">Shop\CartTest::testRate
RuntimeException: no rate for DE

/builds/acme/app/src/Cart.php:3
/builds/acme/app/tests/CartTest.php:6</error>
      </testcase>
      <testcase name="testSkipped" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="7" assertions="0" time="0.000188">
        <skipped/>
      </testcase>
      <testsuite name="Shop\CartTest::testSizes" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000108">
        <testcase name="testSizes with data set &quot;small&quot;" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="10" assertions="1" time="0.000056"/>
        <testcase name="testSizes with data set &quot;large&quot;" class="Shop\CartTest" classname="Shop.CartTest" file="/builds/acme/app/tests/CartTest.php" line="10" assertions="1" time="0.000053">
          <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\CartTest::testSizes with data set "large" ('large')
Failed asserting that two strings are identical.
--- Expected
+++ Actual
@@ @@
-'small'
+'large'

/builds/acme/app/tests/CartTest.php:10</failure>
        </testcase>
      </testsuite>
    </testsuite>
    <testsuite name="MoreTest" file="/builds/acme/app/tests/MoreTest.php" tests="1" assertions="1" errors="0" warnings="0" failures="1" skipped="0" time="0.000045">
      <testcase name="testAdded" class="MoreTest" classname="MoreTest" file="/builds/acme/app/tests/MoreTest.php" line="1" assertions="1" time="0.000045">
        <failure type="PHPUnit\Framework\AssertionFailedError">MoreTest::testAdded
not done

/builds/acme/app/tests/MoreTest.php:1</failure>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
