<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t_cart_t" errors="0" failures="3" skipped="1" tests="6" time="0.133569955825806">
    <system-out>ok 1 - is empty
not ok 2 - has a label
not ok 3 - has a rate
ok 4 # skip is skipped
ok 5 - sizes small
not ok 6 - sizes large
1..6
</system-out>
    <testcase name="is empty" classname="t_cart_t" time="0.111721038818359" />
    <testcase name="has a label" classname="t_cart_t" time="0.00667500495910645">
      <failure message="not ok 2 - has a label" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="has a rate" classname="t_cart_t" time="0.000859975814819336">
      <failure message="not ok 3 - has a rate" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 1" classname="t_cart_t" time="0.000587940216064453">
      <skipped message="ok 4 # skip is skipped" />
    </testcase>
    <testcase name="sizes small" classname="t_cart_t" time="0.000278949737548828" />
    <testcase name="sizes large" classname="t_cart_t" time="0.00018000602722168">
      <failure message="not ok 6 - sizes large" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
</testsuites>
