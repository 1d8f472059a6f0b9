rspec:
  from: Debian ruby-rspec, ruby-rspec-junit-formatter, ruby-rspec-retry
  version: rspec --version
  run: rspec --format progress --format RspecJunitFormatter --out junit.xml
  files:
    lib/cart.rb: &cart |
      module Cart
        def self.label = 'coffee'
        def self.rate = raise(KeyError, 'no rate for DE')
      end
    spec/cart_spec.rb: |
      require 'rspec/retry'
      require 'cart'
      tries = 0
      RSpec.describe Cart do
        it('is empty') { expect([]).to be_empty }
        it('has a label') { expect(Cart.label).to eq('tea') }
        it('has a rate') { expect(Cart.rate).to eq(1) }
        xit('is skipped') {}
        %w[small large].each { |size| it("sizes #{size}") { expect(size).to eq('small') } }
        it('is flaky', retry: 2) { raise 'first try' if (tries += 1) == 1 }
      end
  source: lib/cart.rb
  changes:
    new-test: echo "RSpec.describe('More') { it('is added') { raise 'not done' } }" >spec/more_spec.rb
    load-error: echo "require 'storage'" >spec/more_spec.rb
    crash: echo "RSpec.describe('More') { it('is added') { Process.kill('TERM', Process.pid); sleep 1 } }" >spec/more_spec.rb

minitest:
  from: Debian ruby-minitest, ruby-minitest-reporters
  version: ruby -rminitest -e 'puts Minitest::VERSION'
  run: ruby -Ilib -e 'Dir["./test/*_test.rb"].each { |file| require file }'
  report: test/reports/*.xml
  files:
    lib/cart.rb: *cart
    test/cart_test.rb: |
      require 'minitest/autorun'
      require 'minitest/reporters'
      require 'cart'
      Minitest::Reporters.use! [Minitest::Reporters::DefaultReporter.new, Minitest::Reporters::JUnitReporter.new]
      class CartTest < Minitest::Test
        def test_empty = assert_empty([])
        def test_label = assert_equal('tea', Cart.label)
        def test_rate = assert_equal(1, Cart.rate)
        def test_skipped = skip('not yet')
        %w[small large].each { |size| define_method("test_sizes_#{size}") { assert_equal 'small', size } }
      end
  source: lib/cart.rb
  changes:
    new-test: echo "class CartTest; def test_added = flunk('not done'); end" >>test/cart_test.rb
    load-error: echo "require 'storage'" >test/more_test.rb
    crash: echo "class CartTest; def test_added = Process.kill('KILL', Process.pid); end" >>test/cart_test.rb
