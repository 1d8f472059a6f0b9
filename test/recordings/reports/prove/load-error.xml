<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t_more_t" errors="1" failures="0" skipped="0" tests="0" time="0.0196080207824707">
    <system-out></system-out>
    <testcase name="Test died too soon, even before plan." classname="t_more_t" time="0.0196080207824707">
      <failure message="The test suite died before a plan was produced. You need to have a plan." type="Plan">No plan</failure>
    </testcase>
  </testsuite>
  <testsuite name="t_cart_t" errors="0" failures="3" skipped="1" tests="6" time="0.135833024978638">
    <system-out>ok 1 - is empty
not ok 2 - has a label
not ok 3 - has a rate
ok 4 # skip is skipped
ok 5 - sizes small
not ok 6 - sizes large
1..6
</system-out>
    <testcase name="is empty" classname="t_cart_t" time="0.113445043563843" />
    <testcase name="has a label" classname="t_cart_t" time="0.000535964965820312">
      <failure message="not ok 2 - has a label" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="has a rate" classname="t_cart_t" time="0.000649929046630859">
      <failure message="not ok 3 - has a rate" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 1" classname="t_cart_t" time="0.00248503684997559">
      <skipped message="ok 4 # skip is skipped" />
    </testcase>
    <testcase name="sizes small" classname="t_cart_t" time="0.000395059585571289" />
    <testcase name="sizes large" classname="t_cart_t" time="0.000232934951782227">
      <failure message="not ok 6 - sizes large" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
</testsuites>
