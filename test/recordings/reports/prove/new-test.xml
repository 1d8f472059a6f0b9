<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t_cart_t" errors="0" failures="3" skipped="1" tests="6" time="0.209714889526367">
    <system-out>ok 1 - is empty
not ok 2 - has a label
not ok 3 - has a rate
ok 4 # skip is skipped
ok 5 - sizes small
not ok 6 - sizes large
1..6
</system-out>
    <testcase name="is empty" classname="t_cart_t" time="0.177785873413086" />
    <testcase name="has a label" classname="t_cart_t" time="0.00094914436340332">
      <failure message="not ok 2 - has a label" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="has a rate" classname="t_cart_t" time="0.00337386131286621">
      <failure message="not ok 3 - has a rate" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 1" classname="t_cart_t" time="0.00370407104492188">
      <skipped message="ok 4 # skip is skipped" />
    </testcase>
    <testcase name="sizes small" classname="t_cart_t" time="0.00782108306884766" />
    <testcase name="sizes large" classname="t_cart_t" time="0.000468969345092773">
      <failure message="not ok 6 - sizes large" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
  <testsuite name="t_more_t" errors="0" failures="1" skipped="0" tests="1" time="0.179676055908203">
    <system-out>not ok 1 - is added
1..1
</system-out>
    <testcase name="is added" classname="t_more_t" time="0.163552045822144">
      <failure message="not ok 1 - is added" type="TAP::Parser::Result::Test"></failure>
    </testcase>
  </testsuite>
</testsuites>
