<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="8" failures="4" errors="0" time="2.968">
  <testsuite name="cart" errors="0" failures="3" skipped="1" timestamp="2026-12-31T11:33:29" time="1.799" tests="6">
    <testcase classname="cart is empty" name="cart is empty" time="0.021">
    </testcase>
    <testcase classname="cart has a label" name="cart has a label" time="0.017">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: &quot;tea&quot;
Received: &quot;coffee&quot;
    at Object.toBe (/builds/acme/app/cart.test.js:4:43)
    at Promise.then.completed (/builds/acme/app/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/builds/acme/app/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/builds/acme/app/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/builds/acme/app/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:121:9)
    at run (/builds/acme/app/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/builds/acme/app/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/builds/acme/app/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
    <testcase classname="cart has a rate" name="cart has a rate" time="0">
      <failure>RangeError: no rate for DE
    at Object.&lt;anonymous&gt;.exports.rate (/builds/acme/app/cart.js:2:30)
    at Object.rate (/builds/acme/app/cart.test.js:5:33)
    at Promise.then.completed (/builds/acme/app/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/builds/acme/app/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/builds/acme/app/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/builds/acme/app/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:121:9)
    at run (/builds/acme/app/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/builds/acme/app/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/builds/acme/app/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
    <testcase classname="cart is skipped" name="cart is skipped" time="0">
      <skipped/>
    </testcase>
    <testcase classname="cart sizes small" name="cart sizes small" time="0">
    </testcase>
    <testcase classname="cart sizes large" name="cart sizes large" time="0.015">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: &quot;small&quot;
Received: &quot;large&quot;
    at toBe (/builds/acme/app/cart.test.js:7:66)
    at Object.&lt;anonymous&gt; (/builds/acme/app/node_modules/jest-each/build/bind.js:81:13)
    at Promise.then.completed (/builds/acme/app/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/builds/acme/app/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/builds/acme/app/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/builds/acme/app/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:121:9)
    at run (/builds/acme/app/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/builds/acme/app/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/builds/acme/app/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2026-12-31T11:33:31" time="0.439" tests="1">
    <testcase classname=" is flaky" name=" is flaky" time="0">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="1" skipped="0" timestamp="2026-12-31T11:33:31" time="0.427" tests="1">
    <testcase classname=" is added" name=" is added" time="0.001">
      <failure>Error: not done
    at Object.&lt;anonymous&gt; (/builds/acme/app/more.test.js:1:30)
    at Promise.then.completed (/builds/acme/app/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/builds/acme/app/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/builds/acme/app/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/builds/acme/app/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/builds/acme/app/node_modules/jest-circus/build/run.js:126:9)
    at run (/builds/acme/app/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/builds/acme/app/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/builds/acme/app/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/builds/acme/app/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
  </testsuite>
</testsuites>