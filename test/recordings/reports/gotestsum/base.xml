<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="13" failures="9" errors="0" time="12.486260">
	<testsuite tests="13" failures="9" time="0.029000" name="example.com/app/cart" timestamp="2026-12-31T11:35:20Z">
		
		<testcase classname="example.com/app/cart" name="TestLabel" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestLabel&#xA;    cart_test.go:4: got &#34;coffee&#34;, want &#34;tea&#34;&#xA;--- FAIL: TestLabel (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestRate" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestRate&#xA;    cart_test.go:5: no rate for DE&#xA;--- FAIL: TestRate (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSizes/large" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSizes/large&#xA;    cart_test.go:9: got &#34;large&#34;, want small&#xA;    --- FAIL: TestSizes/large (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSizes" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSizes&#xA;--- FAIL: TestSizes (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestFlaky" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFlaky&#xA;    cart_test.go:12: first try&#xA;--- FAIL: TestFlaky (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestLabel" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestLabel&#xA;    cart_test.go:4: got &#34;coffee&#34;, want &#34;tea&#34;&#xA;--- FAIL: TestLabel (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestRate" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestRate&#xA;    cart_test.go:5: no rate for DE&#xA;--- FAIL: TestRate (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSizes/large" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSizes/large&#xA;    cart_test.go:9: got &#34;large&#34;, want small&#xA;    --- FAIL: TestSizes/large (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSizes" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestSizes&#xA;--- FAIL: TestSizes (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestSkipped" time="0.000000">
			<skipped message="=== RUN   TestSkipped&#xA;    cart_test.go:6: not yet&#xA;--- SKIP: TestSkipped (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/app/cart" name="TestEmpty" time="0.000000"></testcase>
		<testcase classname="example.com/app/cart" name="TestSizes/small" time="0.000000"></testcase>
		<testcase classname="example.com/app/cart" name="TestFlaky" time="0.000000"></testcase>
	</testsuite>
</testsuites>