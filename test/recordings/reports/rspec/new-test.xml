<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="8" skipped="1" failures="4" errors="0" time="0.074717" timestamp="2026-12-31T11:50:46+00:00" hostname="runner-1">

<testcase classname="spec.cart_spec" name="Cart is empty" file="./spec/cart_spec.rb" time="0.001933"></testcase>
<testcase classname="spec.cart_spec" name="Cart has a label" file="./spec/cart_spec.rb" time="0.061181"><failure message="
expected: &quot;tea&quot;
     got: &quot;coffee&quot;

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&apos;has a label&apos;) { expect(Cart.label).to eq(&apos;tea&apos;) }

  expected: &quot;tea&quot;
       got: &quot;coffee&quot;

  (compared using ==)
./spec/cart_spec.rb:6:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart has a rate" file="./spec/cart_spec.rb" time="0.000257"><failure message="no rate for DE" type="KeyError">Failure/Error: def self.rate = raise(KeyError, &apos;no rate for DE&apos;)

KeyError:
  no rate for DE
./lib/cart.rb:3:in `rate&apos;
./spec/cart_spec.rb:7:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="Cart is skipped" file="./spec/cart_spec.rb" time="0.000013"><skipped/></testcase>
<testcase classname="spec.cart_spec" name="Cart sizes small" file="./spec/cart_spec.rb" time="0.000113"></testcase>
<testcase classname="spec.cart_spec" name="Cart sizes large" file="./spec/cart_spec.rb" time="0.000177"><failure message="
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
<testcase classname="spec.cart_spec" name="Cart is flaky" file="./spec/cart_spec.rb" time="0.000136"></testcase>
<testcase classname="spec.more_spec" name="More is added" file="./spec/more_spec.rb" time="0.000192"><failure message="not done" type="RuntimeError">Failure/Error: RSpec.describe(&apos;More&apos;) { it(&apos;is added&apos;) { raise &apos;not done&apos; } }

RuntimeError:
  not done
./spec/more_spec.rb:1:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
</testsuite>
