<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="8"
	failures="3"
	disabled="1"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2026-12-31T11:38:32"
	>
	<testcase name="cart_empty" classname="cart_empty" time="0.0122542" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="cart_label" classname="cart_label" time="0.00200654" status="fail">
		<failure message=""/>
		<system-out>Assertion failed: expected "tea", got "coffee"
</system-out>
	</testcase>
	<testcase name="cart_rate" classname="cart_rate" time="0.0110239" status="fail">
		<failure message=""/>
		<system-out>error: no rate for DE
</system-out>
	</testcase>
	<testcase name="cart_skipped" classname="cart_skipped" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="cart_flaky" classname="cart_flaky" time="0.0327245" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="sizes_small" classname="sizes_small" time="0.0228329" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="sizes_large" classname="sizes_large" time="0.0219887" status="fail">
		<failure message=""/>
		<system-out>Assertion failed: expected "small", got "large"
</system-out>
	</testcase>
	<testcase name="cart_added" classname="cart_added" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: storage</system-out>
	</testcase>
</testsuite>
