<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Minitest::Result" skipped="1" failures="2" errors="1" tests="6" assertions="5" time="0.00022391399943444412">
  <testcase name="test_rate" classname="Minitest::Result" assertions="0" time="0.00010763099999167025">
    <error type="test_rate" message="KeyError: no rate for DE...">
Failure:
test_rate(Minitest::Result) [/builds/acme/app/lib/cart.rb:3]:
KeyError: no rate for DE
    /builds/acme/app/lib/cart.rb:3:in `rate'
    /builds/acme/app/test/cart_test.rb:8:in `test_rate'
    </error>
  </testcase>
  <testcase name="test_sizes_small" classname="Minitest::Result" assertions="1" time="1.3360000593820587e-05">
  </testcase>
  <testcase name="test_label" classname="Minitest::Result" assertions="1" time="5.400000009103678e-05">
    <failure type="test_label" message="Expected: &quot;tea&quot;...">
Failure:
test_label(Minitest::Result) [/builds/acme/app/test/cart_test.rb:7]:
Expected: "tea"
  Actual: "coffee"
    </failure>
  </testcase>
  <testcase name="test_sizes_large" classname="Minitest::Result" assertions="1" time="1.5644000086467713e-05">
    <failure type="test_sizes_large" message="Expected: &quot;small&quot;...">
Failure:
test_sizes_large(Minitest::Result) [/builds/acme/app/test/cart_test.rb:10]:
Expected: "small"
  Actual: "large"
    </failure>
  </testcase>
  <testcase name="test_empty" classname="Minitest::Result" assertions="2" time="8.702998457010835e-06">
  </testcase>
  <testcase name="test_skipped" classname="Minitest::Result" assertions="0" time="2.4576000214437954e-05">
    <skipped type="test_skipped"/>
  </testcase>
</testsuite>
