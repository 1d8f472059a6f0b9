tools:
  rspec: { from: Debian ruby-rspec, version: rspec --version }
  rubocop: { from: Debian, version: rubocop --version }
  bundler: { from: Debian, version: bundle --version }
  minitest: { from: Debian ruby-minitest, version: ruby -rminitest -e 'puts Minitest::VERSION' }
  rake: { from: Debian, version: rake --version }
  gem: { from: Debian ruby, version: gem --version }
  cucumber: { from: Debian, version: cucumber --version }

projects:
  shop:
    files:
      lib/cart.rb: |
        class Cart
          def self.total(items)
            items.sum { |item| item.fetch(:price) }
          end
        end
      spec/empty_spec.rb: |
        require 'cart'
        RSpec.describe Cart do
          it('is free when empty') { expect(Cart.total([])).to eq(0) }
          it('survives a timeout') { warn 'DEPRECATION WARNING: Net::ReadTimeout is rescued implicitly' }
          xit('applies coupons') {}
        end

recipes:
  rspec-key-error:
    batch: 1
    tool: rspec
    project: shop
    files:
      spec/cart_spec.rb: |
        require 'cart'
        RSpec.describe Cart do
          it 'adds up gifts' do
            expect(Cart.total([{ name: 'gift' }])).to eq(0)
          end
        end
    run: rspec --format documentation
    family: test
    line: ["key not found", '^\s+KeyError']

  rubocop-offenses:
    batch: 1
    tool: rubocop
    project: shop
    run: rubocop lib
    family: lint
    line: 'lib/cart.rb:\d+:\d+: C'

  bundler-ruby-version:
    batch: 2
    tool: bundler
    project: shop
    files:
      Gemfile: |
        source 'https://packages.example.com'
        ruby '3.3.5'
    run: bundle install
    family: [dependency, config]
    line: "Your Ruby version"

  bundler-source-503:
    batch: 3
    tool: bundler
    project: shop
    files:
      Gemfile: |
        source 'https://packages.example.com'
        gem 'money'
    stub: { .: 503 }
    run: bundle install --retry 1
    family: network
    transient: true
    line: "^(Could not fetch|Net::|Bundler::HTTPError)"

  minitest-failure:
    batch: 3
    tool: minitest
    project: shop
    files:
      Rakefile: |
        require 'rake/testtask'
        Rake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }
      test/cart_test.rb: |
        require 'minitest/autorun'
        require 'cart'
        class CartTest < Minitest::Test
          def test_empty = assert_equal(0, Cart.total([]))
          def test_discount = assert_equal(9, Cart.total([{ price: 10 }]))
        end
    run: rake test
    family: test
    line: ["CartTest#test_discount", "Expected: 9"]

  rake-migration-not-null:
    batch: 4
    tool: rake
    files:
      Rakefile: |
        require 'active_record'
        task :migrate do
          ActiveRecord::Base.establish_connection(adapter: 'postgresql', database: 'app')
          ActiveRecord::MigrationContext.new('db', ActiveRecord::SchemaMigration).migrate
        end
      db/1_require_email.rb: |
        class RequireEmail < ActiveRecord::Migration[6.1]
          def change = change_column_null(:users, :email, false)
        end
    setup: |
      start_postgres
      psql -c 'create table users as select null::text as email'
    run: rake migrate
    family: database
    line: "^PG::NotNull"

  bundler-frozen:
    batch: 5
    tool: bundler
    project: shop
    files:
      Gemfile: |
        source 'https://packages.example.com'
        gem 'rake'
    setup: |
      bundle lock --local
      echo "gem 'minitest'" >>Gemfile
    run: BUNDLE_FROZEN=true bundle install
    family: dependency
    line: "deployment mode"

  rspec-load-error:
    batch: 5
    tool: rspec
    project: shop
    files:
      spec/coupon_spec.rb: |
        RSpec.describe Coupon do
        end
    run: rspec
    family: test
    line: ["uninitialized constant", "error occurred while loading"]

  gem-fetch-reset:
    batch: 6
    tool: gem
    stub: { .: reset }
    run: gem install --clear-sources --source https://packages.example.com danger
    family: network
    transient: true
    line: "too many connection resets"

  cucumber-step-failed:
    batch: 7
    tool: cucumber
    project: shop
    files:
      features/cart.feature: |
        Feature: Cart
          Scenario: Paying
            Given the card is charged
      features/steps.rb: |
        Given('the card is charged') { nil.charge }
    run: cucumber
    family: test
    line: ["undefined method", "^cucumber features"]

  bundler-gem-missing:
    batch: 7
    tool: bundler
    project: shop
    files:
      Gemfile: |
        source 'https://packages.example.com'
        gem 'acme-money'
    run: bundle exec rspec
    family: dependency
    line: "Could not find gem"
