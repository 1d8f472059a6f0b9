<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="cart" time="0.017702" disabled="0" errors="0" tests="4" failures="2" skipped="1" hostname="runner-1">
		<testcase name="is empty" time="0.001065" classname="test"/>
		<testcase name="has a label" time="0.015042" classname="test" failure="Expected values to be strictly equal:+ actual - expected+ 'coffee'- 'tea'">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:+ actual - expected+ 'coffee'- 'tea'">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:
+ actual - expected

+ 'coffee'
- 'tea'
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  + actual - expected
  
  + 'coffee'
  - 'tea'
      at TestContext.&lt;anonymous> (/builds/acme/app/cart.test.js:6:34)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 'coffee',
    expected: 'tea',
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="has a rate" time="0.000149" classname="test" failure="no rate for DE">
			<failure type="testCodeFailure" message="no rate for DE">
[Error [ERR_TEST_FAILURE]: no rate for DE] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: RangeError [Error]: no rate for DE
      at exports.rate (/builds/acme/app/cart.js:2:30)
      at TestContext.&lt;anonymous> (/builds/acme/app/cart.test.js:7:45)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
		<testcase name="is skipped" time="0.000117" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testsuite name="boxes" time="0.000680" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="runner-1">
		<testcase name="sizes small" time="0.000117" classname="test"/>
		<testcase name="sizes large" time="0.000182" classname="test" failure="Expected values to be strictly equal:+ actual - expected+ 'large'- 'small'">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:+ actual - expected+ 'large'- 'small'">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:
+ actual - expected

+ 'large'
- 'small'
    at TestContext.&lt;anonymous> (/builds/acme/app/cart.test.js:11:50) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  + actual - expected
  
  + 'large'
  - 'small'
      at TestContext.&lt;anonymous> (/builds/acme/app/cart.test.js:11:85)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at TestContext.test (node:internal/test_runner/test:292:20)
      at TestContext.&lt;anonymous> (/builds/acme/app/cart.test.js:11:50)
      at async Test.run (node:internal/test_runner/test:797:9)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 'large',
    expected: 'small',
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testcase name="/builds/acme/app/more.test.js" time="0.198626" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<!-- tests 8 -->
	<!-- suites 1 -->
	<!-- pass 2 -->
	<!-- fail 5 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 483.603204 -->
</testsuites>
