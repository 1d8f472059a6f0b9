categories:
  phpunit_failure:
    description: A PHPUnit or Pest test failed.
    family: test
    rootCause: code_change
    advice: Run `phpunit --filter` with the test's name.
    patterns:
      - '^\d+\) (?<test>[\w\\]+::(?:test|it_|should)\w*(?: with data set (?:#\d+|"[^"]*"))?)'
      - match: '^\d+\) (?<test>[\w\\]+::\w+(?: with data set (?:#\d+|"[^"]*"))?)'
        with: ['^There (?:was|were) \d+ (?:failure|error)s?:']
      - '^\s+FAILED +(?<test>Tests\\.+)|^Failed asserting that '
      # Codeception
      - match: '^\d+\) (?<test>\w+(?:Cest|Cept|Test): .+)'
        with: ['^There (?:was|were) \d+ (?:failure|error)s?:']
    summaries:
      - '^Tests: \d+, Assertions: \d+, .*(?:Errors|Failures): [1-9]|^There (?:was|were) \d+ (?:failure|error)s?:|^(?:FAILURES|ERRORS)!$'
    commands: ['\b(?:phpunit|pest|paratest|codecept|phpspec)\b|artisan test']
    examples:
      match: ['1) Shop\CartTest::testTotal']
      noMatch: ["OK (12 tests, 30 assertions)"]
  php_parse_error:
    description: A PHP file does not parse.
    family: build
    rootCause: code_change
    advice: Run `php -l` on the file with the job's PHP version.
    patterns:
      - 'Parse error: +.* in (?<file>\S+?)(?: on line |:)\d+|ParseError: syntax error'
    examples:
      match: ['PHP Parse error:  syntax error, unexpected token ";" in /app/Cart.php on line 9']
      noMatch: ["No syntax errors detected in Cart.php"]
  php_fatal_error:
    description: PHP ended with a fatal error.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: symptom
    advice: Open the file at the line named, and check the job's PHP version.
    patterns:
      - '^(?:.*PHP )?Fatal error: +\S.* in (?<file>\S+?)(?: on line |:)\d+'
    examples:
      match: ['PHP Fatal error:  Uncaught Error: Class "Cart" not found in /app/index.php:3']
      noMatch: ["PHP Deprecated:  Creation of dynamic property in /app/Cart.php on line 9"]
  composer_resolution_failed:
    description: Composer could not find packages that fit the project and the job's PHP.
    family: dependency
    rootCause: dependency_upgrade
    advice: Read "Problem 1", and check the PHP version and extensions in the image.
    patterns:
      - match: '^\s+- .*(?:requires?|requested|is locked to|conflicts with) .*'
        with: ['^\s+Problem 1$']
        linesBefore: 3
        unless: "-> satisfiable by"
      - 'Your requirements could not be resolved to an installable set|Your lock file does not contain a compatible set|Could not find (?:a matching version of )?package \S+/|Composer detected issues in your platform'
      - match: 'lock file is not up to date with the latest changes in composer\.json'
        strength: symptom
    commands: ['\bcomposer(?:\.phar)? (?:install|update|require)\b']
    examples:
      match: ["Your requirements could not be resolved to an installable set of packages."]
      noMatch: ["Generating autoload files"]
  php_static_analysis:
    description: PHPStan or Psalm found errors.
    family: lint
    rootCause: static_analysis
    advice: Run the analyser on this commit; fix the errors, or update its baseline on purpose.
    patterns:
      - match: '^\s+\d+ {2,}[A-Z]\w+ .*'
        with: ['\[ERROR\] Found \d+ errors?']
        linesBefore: 3
      - '^ERROR: [A-Z]\w+ - (?<file>\S+\.php):\d+'
      - '^\s+Ignored error pattern '
    summaries:
      - '\[ERROR\] Found \d+ errors?'
    commands: ['\b(?:phpstan|psalm|phan)\b']
    examples:
      match: [" [ERROR] Found 2 errors"]
      noMatch: [" [OK] No errors"]
  php_style_violations:
    description: PHP files do not follow the coding standard.
    family: lint
    rootCause: static_analysis
    advice: Run `phpcbf` or `php-cs-fixer fix` on the files named.
    patterns:
      - match: '^\s*\d+ \| ERROR +\| '
        linesBefore: 4
      - match: '^\s+\d+\) (?<file>\S+\.php)(?: \([\w, ]+\))?$'
        with: ["PHP CS Fixer|Checked all files in|files that can be fixed"]
      - match: '^\s*\d+ \| WARNING +\| '
        with: ['^FOUND \d+ (?:ERRORS?|WARNINGS?)\b']
        linesBefore: 4
      # Pint
      - match: '^\s+⨯ (?<file>\S+\.php) '
        with: ['\d+ style issues?']
    summaries:
      - '^FOUND \d+ (?:ERRORS?|WARNINGS?)\b.* AFFECTING|Found [1-9]\d* of \d+ files that can be fixed'
    commands: ['\b(?:phpcs|php-cs-fixer|pint)\b']
    examples:
      match: [" 9 | ERROR | [x] Expected 1 space after comma"]
      noMatch: ["Found 0 of 12 files that can be fixed"]
  phpt_failure:
    description: A `.phpt` test failed.
    family: test
    rootCause: code_change
    advice: Run `run-tests.php --show-diff` on the file named.
    patterns:
      - match: '^FAIL .*\[(?<test>(?<file>\S+\.phpt))\] *$'
        linesBefore: 12
    summaries:
      - "^FAILED TEST SUMMARY$"
    examples:
      match: ["FAIL Adds an item [tests/cart_add.phpt]"]
      noMatch: ["PASS Adds an item [tests/cart_add.phpt]"]
