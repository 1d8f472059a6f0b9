categories:
  perl_test_failure:
    description: A test run by `prove` failed.
    family: test
    rootCause: code_change
    advice: Run `prove -lv` on the file named.
    patterns:
      - '^\s*# +Failed test(?: ''(?<test>.+)''$| [''(]|$| at | in )'
    summaries:
      - match: '^Dubious, test returned |^Failed \d+/\d+ subtests'
        linesBefore: 2
      - '^(?<test>\S+) +\(Wstat: \d+.* Failed: [1-9]\d*\)'
      - "^Result: FAIL$|^# Looks like (?:you failed|your test exited with|you planned) "
    commands: ['\bprove\b|\bdzil test\b|\./Build test\b']
    examples:
      match: ["#   Failed test 'adds an item'"]
      noMatch: ["Result: PASS"]
  perl_module_missing:
    description: A Perl module is missing, or could not be installed.
    family: dependency
    rootCause: dependency_upgrade
    advice: Add the module to `cpanfile` or `Makefile.PL`; if its installation failed, read cpanm's `build.log`.
    patterns:
      - 'Can''t locate \S+\.pm in @INC|^! (?:Installing \S+ failed|Couldn''t find module or a distribution|Installing the dependencies failed|Configure failed for)|version \S+ required--this is only version'
    commands: ['\bcpanm?\b|\bcarton install\b']
    examples:
      match: ["Can't locate JSON/XS.pm in @INC (you may need to install the JSON::XS module)"]
      noMatch: ["Successfully installed JSON-XS-4.03"]
  perl_compile_error:
    description: A Perl file does not compile.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `perl -c` on the file named.
    patterns:
      - '^(?:syntax error|Global symbol ".*" requires explicit package name.*|Bareword ".*" not allowed.*) at (?<file>\S+) line \d+'
    summaries:
      - match: '(?:had|aborted due to) compilation errors\.|^BEGIN failed--compilation aborted'
        strength: generic
    examples:
      match: ['syntax error at lib/Cart.pm line 9, near "}"']
      noMatch: ["lib/Cart.pm syntax OK"]
