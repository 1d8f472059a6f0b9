<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t_cart_t" errors="0" failures="3" skipped="1" tests="6" time="0.148177146911621">
    <system-out>ok 1 - is empty
not ok 2 - has a label
not ok 3 - has a rate
ok 4 # skip is skipped
ok 5 - sizes small
not ok 6 - sizes large
1..6
</system-out>
    <testcase name="is empty" classname="t_cart_t" time="0.120242118835449" />
    <testcase name="has a label" classname="t_cart_t" time="0.00383996963500977">
      <failure message="not ok 2 - has a label" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="has a rate" classname="t_cart_t" time="0.00116705894470215">
      <failure message="not ok 3 - has a rate" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 1" classname="t_cart_t" time="0.00350785255432129">
      <skipped message="ok 4 # skip is skipped" />
    </testcase>
    <testcase name="sizes small" classname="t_cart_t" time="0.000347137451171875" />
    <testcase name="sizes large" classname="t_cart_t" time="0.000191926956176758">
      <failure message="not ok 6 - sizes large" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
  <testsuite name="t_more_t" errors="1" failures="0" skipped="0" tests="0" time="0.139625072479248">
    <system-out>ok 1 - is added
</system-out>
    <testcase name="is added" classname="t_more_t" time="0.134313106536865" />
    <testcase name="Test died too soon, even before plan." classname="t_more_t" time="0.139625072479248">
      <failure message="The test suite died before a plan was produced. You need to have a plan." type="Plan">No plan</failure>
    </testcase>
  </testsuite>
</testsuites>
