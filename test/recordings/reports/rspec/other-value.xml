<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="7" skipped="1" failures="3" errors="0" time="0.076682" timestamp="2026-12-31T11:50:44+00:00" hostname="runner-1">

<testcase classname="spec.cart_spec" name="Cart is empty" file="./spec/cart_spec.rb" time="0.002054"></testcase>
<testcase classname="spec.cart_spec" name="Cart has a label" file="./spec/cart_spec.rb" time="0.060379"><failure message="
expected: &quot;tea&quot;
     got: &quot;juice&quot;

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&apos;has a label&apos;) { expect(Cart.label).to eq(&apos;tea&apos;) }

  expected: &quot;tea&quot;
       got: &quot;juice&quot;

  (compared using ==)
./spec/cart_spec.rb:6:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart has a rate" file="./spec/cart_spec.rb" time="0.000296"><failure message="no rate for DE" type="KeyError">Failure/Error: def self.rate = raise(KeyError, &apos;no rate for DE&apos;)

KeyError:
  no rate for DE
./lib/cart.rb:3:in `rate&apos;
./spec/cart_spec.rb:7:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart is skipped" file="./spec/cart_spec.rb" time="0.000099"><skipped/></testcase>
<testcase classname="spec.cart_spec" name="Cart sizes small" file="./spec/cart_spec.rb" time="0.000218"></testcase>
<testcase classname="spec.cart_spec" name="Cart sizes large" file="./spec/cart_spec.rb" time="0.000224"><failure message="
expected: &quot;small&quot;
     got: &quot;large&quot;

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: %w[small large].each { |size| it(&quot;sizes #{size}&quot;) { expect(size).to eq(&apos;small&apos;) } }

  expected: &quot;small&quot;
       got: &quot;large&quot;

  (compared using ==)
./spec/cart_spec.rb:9:in `block (3 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart is flaky" file="./spec/cart_spec.rb" time="0.000128"></testcase>
</testsuite>
