<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="7"
	failures="3"
	disabled="1"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2026-12-31T11:38:25"
	>
	<testcase name="cart_empty" classname="cart_empty" time="0.0141767" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="cart_label" classname="cart_label" time="0.0193723" status="fail">
		<failure message=""/>
		<system-out>Assertion failed: expected "tea", got "coffee"
</system-out>
	</testcase>
	<testcase name="cart_rate" classname="cart_rate" time="0.0185537" status="fail">
		<failure message=""/>
		<system-out>error: no rate for DE
</system-out>
	</testcase>
	<testcase name="cart_skipped" classname="cart_skipped" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="cart_flaky" classname="cart_flaky" time="0.0142853" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="sizes_small" classname="sizes_small" time="0.0267598" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="sizes_large" classname="sizes_large" time="0.0252199" status="fail">
		<failure message=""/>
		<system-out>Assertion failed: expected "small", got "large"
</system-out>
	</testcase>
</testsuite>
