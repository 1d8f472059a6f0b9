<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_cart.CartTest-20261231113244" tests="5" file="test_cart.py" time="0.013" timestamp="2026-12-31T11:32:44" failures="2" errors="1" skipped="1">
		<testcase classname="test_cart.CartTest" name="test_empty" time="0.002" timestamp="2026-12-31T11:32:44" file="test_cart.py" line="5"/>
		<testcase classname="test_cart.CartTest" name="test_label" time="0.011" timestamp="2026-12-31T11:32:44" file="test_cart.py" line="8">
			<failure type="AssertionError" message="'juice' != 'tea'
- juice
+ tea
"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 9, in test_label
    self.assertEqual(label(), "tea")
AssertionError: 'juice' != 'tea'
- juice
+ tea

]]></failure>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_sizes (size='large')" time="0.000" timestamp="2026-12-31T11:32:44" file="test_cart.py" line="18">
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
		<testcase classname="test_cart.CartTest" name="test_rate" time="0.000" timestamp="2026-12-31T11:32:44" file="test_cart.py" line="11">
			<error type="LookupError" message="no rate for DE"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 12, in test_rate
    self.assertGreater(rate(), 0)
                       ^^^^^^
  File "/builds/acme/app/cart.py", line 5, in rate
    raise LookupError("no rate for DE")
LookupError: no rate for DE
]]></error>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_skipped" time="0.000" timestamp="2026-12-31T11:32:44" file="test_cart.py" line="14">
			<skipped type="skip" message="not yet"/>
		</testcase>
	</testsuite>
</testsuites>
