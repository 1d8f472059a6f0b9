<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Minitest::Result" skipped="1" failures="3" errors="1" tests="7" assertions="6" time="0.0004368619993329048">
  <testcase name="test_sizes_large" classname="Minitest::Result" assertions="1" time="0.00010991400085913483">
    <failure type="test_sizes_large" message="Expected: &quot;small&quot;...">
Failure:
test_sizes_large(Minitest::Result) [/builds/acme/app/test/cart_test.rb:10]:
Expected: "small"
  Actual: "large"
    </failure>
  </testcase>
  <testcase name="test_empty" classname="Minitest::Result" assertions="2" time="2.496699926268775e-05">
  </testcase>
  <testcase name="test_label" classname="Minitest::Result" assertions="1" time="6.0940999901504256e-05">
    <failure type="test_label" message="Expected: &quot;tea&quot;...">
Failure:
test_label(Minitest::Result) [/builds/acme/app/test/cart_test.rb:7]:
Expected: "tea"
  Actual: "coffee"
    </failure>
  </testcase>
  <testcase name="test_added" classname="Minitest::Result" assertions="1" time="2.335499993932899e-05">
    <failure type="test_added" message="not done">
Failure:
test_added(Minitest::Result) [/builds/acme/app/test/cart_test.rb:12]:
not done
    </failure>
  </testcase>
  <testcase name="test_sizes_small" classname="Minitest::Result" assertions="1" time="7.450998964486644e-06">
  </testcase>
  <testcase name="test_rate" classname="Minitest::Result" assertions="0" time="0.00015326900029322132">
    <error type="test_rate" message="KeyError: no rate for DE...">
Failure:
test_rate(Minitest::Result) [/builds/acme/app/lib/cart.rb:3]:
KeyError: no rate for DE
    /builds/acme/app/lib/cart.rb:3:in `rate'
    /builds/acme/app/test/cart_test.rb:8:in `test_rate'
    </error>
  </testcase>
  <testcase name="test_skipped" classname="Minitest::Result" assertions="0" time="5.696500011254102e-05">
    <skipped type="test_skipped"/>
  </testcase>
</testsuite>
