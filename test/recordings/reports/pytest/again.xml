<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="3" skipped="1" tests="7" time="0.206" timestamp="2026-12-31T11:32:22.815292" hostname="runner-1"><testcase classname="tests.test_cart" name="test_empty" time="0.001" /><testcase classname="tests.test_cart" name="test_label" time="0.001"><failure message="AssertionError: assert 'coffee' == 'tea'&#10;  - tea&#10;  + coffee">def test_label():
&gt;       assert label() == "tea"
E       AssertionError: assert 'coffee' == 'tea'
E         - tea
E         + coffee

tests/test_cart.py:8: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_rate" time="0.000"><failure message="LookupError: no rate for DE">def test_rate():
&gt;       assert rate() &gt; 0

tests/test_cart.py:11: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

    def rate():
&gt;       raise LookupError("no rate for DE")
E       LookupError: no rate for DE

cart.py:5: LookupError</failure></testcase><testcase classname="tests.test_cart" name="test_skipped" time="0.000"><skipped type="pytest.skip" message="not yet">/builds/acme/app/tests/test_cart.py:13: not yet</skipped></testcase><testcase classname="tests.test_cart" name="test_sizes[small]" time="0.000" /><testcase classname="tests.test_cart" name="test_sizes[large]" time="0.000"><failure message="AssertionError: assert 'large' == 'small'&#10;  - small&#10;  + large">size = 'large'

    @pytest.mark.parametrize("size", ["small", "large"])
    def test_sizes(size):
&gt;       assert size == "small"
E       AssertionError: assert 'large' == 'small'
E         - small
E         + large

tests/test_cart.py:19: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_flaky" time="0.011" /></testsuite></testsuites>