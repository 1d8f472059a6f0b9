<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t_cart_t" errors="0" failures="3" skipped="1" tests="6" time="0.154524087905884">
    <system-out>ok 1 - is empty
not ok 2 - has a label
not ok 3 - has a rate
ok 4 # skip is skipped
ok 5 - sizes small
not ok 6 - sizes large
1..6
</system-out>
    <testcase name="is empty" classname="t_cart_t" time="0.131699085235596" />
    <testcase name="has a label" classname="t_cart_t" time="0.0145080089569092">
      <failure message="not ok 2 - has a label" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="has a rate" classname="t_cart_t" time="8.70227813720703e-05">
      <failure message="not ok 3 - has a rate" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 1" classname="t_cart_t" time="4.88758087158203e-05">
      <skipped message="ok 4 # skip is skipped" />
    </testcase>
    <testcase name="sizes small" classname="t_cart_t" time="2.90870666503906e-05" />
    <testcase name="sizes large" classname="t_cart_t" time="1.69277191162109e-05">
      <failure message="not ok 6 - sizes large" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
</testsuites>
