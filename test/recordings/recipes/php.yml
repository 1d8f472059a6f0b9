tools:
  composer: { from: Debian, version: composer --version }
  phpunit: { from: Debian, version: phpunit --version }
  phpcs: { from: Debian php-codesniffer, version: phpcs --version }
  php: { from: Debian php-cli, version: php --version }

projects:
  site:
    env: { COMPOSER_ALLOW_SUPERUSER: "1" }
    files:
      src/Cart.php: |
        <?php
        function total(array $prices): int { return array_sum($prices); }
      composer.json:
        name: acme/app
        require: { acme/money: ^2.0 }
        repositories: [{ type: composer, url: "https://packages.example.com" }, { packagist: false }]

recipes:
  composer-missing-extension:
    batch: 1
    tool: composer
    project: site
    stub:
      packages.json:
        - 200
        - packages:
            acme/money: { 2.1.0: { name: acme/money, version: 2.1.0, type: metapackage, require: { ext-bcmath: "*" } } }
    run: composer install --no-interaction --no-progress
    family: dependency
    line: ["requires ext-bcmath", "could not be resolved"]

  phpunit-failure:
    batch: 2
    tool: phpunit
    project: site
    files:
      tests/CartTest.php: |
        <?php
        require 'src/Cart.php';
        class CartTest extends PHPUnit\Framework\TestCase {
          function testEmpty() { $this->assertSame(0, total([])); }
          function testNothing() {}
          function testDiscount() { $this->assertSame(27, total([10, 20])); }
        }
    run: phpunit tests
    family: test
    line: ["Failed asserting", "CartTest::testDiscount"]

  phpcs-violations:
    batch: 3
    tool: phpcs
    project: site
    run: phpcs --standard=PSR12 src
    family: lint
    line: '\| ERROR'

  composer-registry-504:
    batch: 4
    tool: composer
    project: site
    stub: { .: 504 }
    run: composer install --no-interaction
    family: network
    transient: true
    line: ["could not be download", "HTTP/1.1 504"]

  php-memory-limit:
    batch: 5
    tool: php
    project: site
    files:
      bin/import.php: |
        <?php
        echo "Importing the catalogue\n";
        $rows = str_repeat('x', 1 << 28);
    run: php -d memory_limit=128M bin/import.php
    family: resources
    line: "Allowed memory size"

  php-lint:
    batch: 6
    tool: php
    project: site
    files:
      src/Order.php: |
        <?php
        function ship() { return true }
    run: find src -name "*.php" -print0 | xargs -0 -n1 php -l
    family: [build, lint]
    line: "Parse error"
