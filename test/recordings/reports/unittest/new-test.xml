<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_cart.CartTest-20261231113245" tests="6" file="test_cart.py" time="0.011" timestamp="2026-12-31T11:32:45" failures="3" errors="1" skipped="1">
		<testcase classname="test_cart.CartTest" name="test_empty" time="0.000" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="5"/>
		<testcase classname="test_cart.CartTest" name="test_added" time="0.003" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="23">
			<failure type="AssertionError" message="'a' != 'b'
- a
+ b
"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 24, in test_added
    self.assertEqual("a", "b")
AssertionError: 'a' != 'b'
- a
+ b

]]></failure>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_label" time="0.001" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="8">
			<failure type="AssertionError" message="'coffee' != 'tea'
- coffee
+ tea
"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 9, in test_label
    self.assertEqual(label(), "tea")
AssertionError: 'coffee' != 'tea'
- coffee
+ tea

]]></failure>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_sizes (size='large')" time="0.000" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="18">
			<failure type="AssertionError" message="'large' != 'small'
- large
+ small
"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 21, in test_sizes
    self.assertEqual(size, "small")
AssertionError: 'large' != 'small'
- large
+ small

]]></failure>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_rate" time="0.000" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="11">
			<error type="LookupError" message="no rate for DE"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 12, in test_rate
    self.assertGreater(rate(), 0)
                       ^^^^^^
  File "/builds/acme/app/cart.py", line 5, in rate
    raise LookupError("no rate for DE")
LookupError: no rate for DE
]]></error>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_skipped" time="0.006" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="14">
			<skipped type="skip" message="not yet"/>
		</testcase>
	</testsuite>
</testsuites>
