<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_cart.CartTest-20261231113245" tests="5" file="test_cart.py" time="0.006" timestamp="2026-12-31T11:32:45" failures="2" errors="1" skipped="1">
		<testcase classname="test_cart.CartTest" name="test_empty" time="0.004" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="5"/>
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
		<testcase classname="test_cart.CartTest" name="test_rate" time="0.001" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="11">
			<error type="LookupError" message="no rate for DE"><![CDATA[Traceback (most recent call last):
  File "/builds/acme/app/test_cart.py", line 12, in test_rate
    self.assertGreater(rate(), 0)
                       ^^^^^^
  File "/builds/acme/app/cart.py", line 5, in rate
    raise LookupError("no rate for DE")
LookupError: no rate for DE
]]></error>
		</testcase>
		<testcase classname="test_cart.CartTest" name="test_skipped" time="0.000" timestamp="2026-12-31T11:32:45" file="test_cart.py" line="14">
			<skipped type="skip" message="not yet"/>
		</testcase>
	</testsuite>
	<testsuite name="unittest.loader._FailedTest-20261231113245" tests="1" file="unittest/loader.py" time="0.000" timestamp="2026-12-31T11:32:45" failures="0" errors="1" skipped="0">
		<testcase classname="unittest.loader._FailedTest" name="test_more" time="0.000" timestamp="2026-12-31T11:32:45" file="/usr/lib/python3.11/unittest/loader.py" line="33">
			<error type="ImportError" message="Failed to import test module: test_more
Traceback (most recent call last):
  File &quot;/usr/lib/python3.11/unittest/loader.py&quot;, line 407, in _find_test_path
    module = self._get_module_from_name(name)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File &quot;/usr/lib/python3.11/unittest/loader.py&quot;, line 350, in _get_module_from_name
    __import__(name)
  File &quot;/builds/acme/app/test_more.py&quot;, line 1, in &lt;module&gt;
    import storage
ModuleNotFoundError: No module named 'storage'
"><![CDATA[ImportError: Failed to import test module: test_more
Traceback (most recent call last):
  File "/usr/lib/python3.11/unittest/loader.py", line 407, in _find_test_path
    module = self._get_module_from_name(name)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/usr/lib/python3.11/unittest/loader.py", line 350, in _get_module_from_name
    __import__(name)
  File "/builds/acme/app/test_more.py", line 1, in <module>
    import storage
ModuleNotFoundError: No module named 'storage'

]]></error>
		</testcase>
	</testsuite>
</testsuites>
