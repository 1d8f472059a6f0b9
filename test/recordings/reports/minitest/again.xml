<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Minitest::Result" skipped="1" failures="2" errors="1" tests="6" assertions="5" time="0.00022418400294554885">
  <testcase name="test_label" classname="Minitest::Result" assertions="1" time="9.232800039171707e-05">
    <failure type="test_label" message="Expected: &quot;tea&quot;...">
Failure:
test_label(Minitest::Result) [/builds/acme/app/test/cart_test.rb:7]:
Expected: "tea"
  Actual: "coffee"
    </failure>
  </testcase>
  <testcase name="test_rate" classname="Minitest::Result" assertions="0" time="7.586299943795893e-05">
    <error type="test_rate" message="KeyError: no rate for DE...">
Failure:
test_rate(Minitest::Result) [/builds/acme/app/lib/cart.rb:3]:
KeyError: no rate for DE
    /builds/acme/app/lib/cart.rb:3:in `rate'
    /builds/acme/app/test/cart_test.rb:8:in `test_rate'
    </error>
  </testcase>
  <testcase name="test_skipped" classname="Minitest::Result" assertions="0" time="2.2934000298846513e-05">
    <skipped type="test_skipped"/>
  </testcase>
  <testcase name="test_sizes_small" classname="Minitest::Result" assertions="1" time="6.429001587093808e-06">
  </testcase>
  <testcase name="test_sizes_large" classname="Minitest::Result" assertions="1" time="1.7076001313398592e-05">
    <failure type="test_sizes_large" message="Expected: &quot;small&quot;...">
Failure:
test_sizes_large(Minitest::Result) [/builds/acme/app/test/cart_test.rb:10]:
Expected: "small"
  Actual: "large"
    </failure>
  </testcase>
  <testcase name="test_empty" classname="Minitest::Result" assertions="2" time="9.55399991653394e-06">
  </testcase>
</testsuite>
