<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="7" failures="3" disabled="1" errors="0" time="0.01" timestamp="2026-12-31T11:33:56.931" name="AllTests">
  <testsuite name="Cart" tests="5" failures="2" disabled="1" skipped="1" errors="0" time="0.01" timestamp="2026-12-31T11:33:56.931">
    <testcase name="Empty" file="cart_test.cc" line="3" status="run" result="completed" time="0" timestamp="2026-12-31T11:33:56.931" classname="Cart" />
    <testcase name="Label" file="cart_test.cc" line="4" status="run" result="completed" time="0" timestamp="2026-12-31T11:33:56.931" classname="Cart">
      <failure message="cart_test.cc:4&#x0A;Expected equality of these values:&#x0A;  label()&#x0A;    Which is: &quot;coffee&quot;&#x0A;  &quot;tea&quot;" type=""><![CDATA[cart_test.cc:4
Expected equality of these values:
  label()
    Which is: "coffee"
  "tea"]]></failure>
    </testcase>
    <testcase name="Rate" file="cart_test.cc" line="5" status="run" result="completed" time="0.01" timestamp="2026-12-31T11:33:56.931" classname="Cart">
      <failure message="unknown file&#x0A;C++ exception with description &quot;no rate for DE&quot; thrown in the test body." type=""><![CDATA[unknown file
C++ exception with description "no rate for DE" thrown in the test body.]]></failure>
    </testcase>
    <testcase name="DISABLED_Skipped" file="cart_test.cc" line="6" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Cart" />
    <testcase name="SkippedToo" file="cart_test.cc" line="7" status="run" result="skipped" time="0" timestamp="2026-12-31T11:33:56.942" classname="Cart">
      <skipped message="cart_test.cc:7&#x0A;"><![CDATA[cart_test.cc:7
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="All/Box" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-31T11:33:56.942">
    <testcase name="Sizes/0" value_param="&quot;small&quot;" file="cart_test.cc" line="9" status="run" result="completed" time="0" timestamp="2026-12-31T11:33:56.942" classname="All/Box" />
    <testcase name="Sizes/1" value_param="&quot;large&quot;" file="cart_test.cc" line="9" status="run" result="completed" time="0" timestamp="2026-12-31T11:33:56.942" classname="All/Box">
      <failure message="cart_test.cc:9&#x0A;Expected equality of these values:&#x0A;  GetParam()&#x0A;    Which is: &quot;large&quot;&#x0A;  &quot;small&quot;" type=""><![CDATA[cart_test.cc:9
Expected equality of these values:
  GetParam()
    Which is: "large"
  "small"]]></failure>
    </testcase>
  </testsuite>
</testsuites>
