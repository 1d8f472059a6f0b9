tools:
  rspec: { from: Debian ruby-rspec, version: rspec --version }
  rubocop: { from: Debian, version: rubocop --version }
  bundler: { from: Debian, version: bundle --version }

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
