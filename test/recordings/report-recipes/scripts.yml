phpunit:
  from: Debian
  version: phpunit --version
  run: phpunit --bootstrap src/Cart.php --log-junit junit.xml tests
  files:
    src/Cart.php: |
      <?php
      function label() { return 'coffee'; }
      function rate() { throw new RuntimeException('no rate for DE'); }
    tests/CartTest.php: |
      <?php
      namespace Shop;
      class CartTest extends \PHPUnit\Framework\TestCase {
        function testEmpty() { $this->assertEmpty([]); }
        function testLabel() { $this->assertSame('tea', label()); }
        function testRate() { $this->assertSame(1, rate()); }
        function testSkipped() { $this->markTestSkipped('not yet'); }
        static function sizes() { return ['small' => ['small'], 'large' => ['large']]; }
        /** @dataProvider sizes */
        function testSizes($size) { $this->assertSame('small', $size); }
      }
  source: src/Cart.php
  changes:
    new-test: echo '<?php class MoreTest extends PHPUnit\Framework\TestCase { function testAdded() { $this->fail("not done"); } }' >tests/MoreTest.php
    load-error: echo '<?php class MoreTest extends PHPUnit\Framework\TestCase { /** @dataProvider storage */ function testAdded($a) {} }' >tests/MoreTest.php
    crash: echo '<?php class MoreTest extends PHPUnit\Framework\TestCase { function testAdded() { exit(3); } }' >tests/MoreTest.php

bats:
  from: Debian
  version: bats --version
  # Bats does not wait for its report to be written.
  run: bats --report-formatter junit test || { sleep 1; exit 1; }
  report: report.xml
  files:
    cart.sh: |
      label() { echo coffee; }
      rate() { echo 'error: no rate for DE' >&2; return 1; }
      same() { [ "$1" = "$2" ] || { echo "expected $2, got $1"; return 1; }; }
    test/cart.bats: |
      source cart.sh
      @test "is empty" { true; }
      @test "has a label" {
        same "$(label)" tea
      }
      @test "has a rate" {
        rate
      }
      @test "is skipped" { skip; }
      @test "sizes large" {
        same large small
      }
      @test "is flaky" {
        BATS_TEST_RETRIES=1
        ! mkdir seen
      }
  source: cart.sh
  changes:
    new-test: echo '@test "is added" { false; }' >test/more.bats
    load-error: printf 'load storage\n@test "is added" { true; }\n' >test/more.bats
    crash: echo '@test "is added" { kill -KILL $$; }' >test/more.bats

prove:
  from: Debian libtap-harness-junit-perl
  version: prove --version
  run: prove -l --harness TAP::Harness::JUnit
  report: junit_output.xml
  files:
    lib/Cart.pm: |
      package Cart;
      sub label { 'coffee' }
      sub rate { die "no rate for DE\n" }
      1;
    t/cart.t: |
      use Test::More;
      use Cart;
      ok(1, 'is empty');
      is(Cart::label(), 'tea', 'has a label');
      ok(eval { Cart::rate() }, 'has a rate') or diag($@);
      SKIP: { skip('is skipped', 1) }
      is($_, 'small', "sizes $_") for qw(small large);
      done_testing;
  source: lib/Cart.pm
  changes:
    new-test: echo "use Test::More; fail('is added'); done_testing;" >t/more.t
    load-error: echo 'use Storage;' >t/more.t
    crash: echo "use Test::More; pass('is added'); kill 'KILL', \$\$;" >t/more.t
