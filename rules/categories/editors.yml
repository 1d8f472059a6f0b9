categories:
  emacs_test_failure:
    description: An ERT or Buttercup test failed.
    family: test
    rootCause: code_change
    advice: Run the test named with the job's Emacs version.
    patterns:
      - '^Test (?<test>\S+) condition:'
      - match: '^\s+FAILED +\d+/\d+ +(?<test>\S+)|^FAILED: Expected '
        linesBefore: 1
      - match: '^ +FAILED +(?<test>[a-z]\S*)'
        with: ['^\d+ unexpected results:']
    summaries:
      - '^Ran \d+ tests?, \d+ results? as expected, [1-9]\d* unexpected|^Ran \d+ (?:out of \d+ )?specs, [1-9]\d* failed'
    commands: ['\bert-runn?|\bbuttercup\b']
    examples:
      match: ["Ran 9 tests, 8 results as expected, 1 unexpected (2025-01-02 03:04:05+0000, 0.1 sec)"]
      noMatch: ["Ran 9 tests, 9 results as expected, 0 unexpected (2025-01-02 03:04:05+0000, 0.1 sec)"]
  emacs_package_missing:
    description: An Emacs package is not in the archives, or needs a newer Emacs.
    family: dependency
    rootCause: dependency_upgrade
    advice: Refresh the archives, and check which Emacs version the package requires.
    patterns:
      - 'Package [`‘]\S+[''’] (?:\(version \S+\) )?is unavailable|This package requires Emacs \d|Dependency \S+ failed to install|Some dependencies were not available'
      - match: 'Failed to download [`‘]\S+[''’] archive|Cannot open load file'
        strength: symptom
    commands: ['\bcask(?: install)?$|\beask install']
    examples:
      match: ["Package ‘dash-2.19’ is unavailable"]
      noMatch: ["Package ‘dash’ installed."]
  vim_test_failure:
    description: A Vader or Vim script test failed.
    family: test
    rootCause: code_change
    advice: Run the test file named with the job's Vim or Neovim version.
    patterns:
      - match: '^\s+\( *\d+/\d+\) \[ *[A-Z]+\] \(X\) |^Found errors in (?<test>Test_\w+)'
        linesBefore: 1
    commands: ['(?i)\bvader\b|\bthemis\b|\bvspec\b']
    examples:
      match: ["    ( 3/12) [EXECUTE] (X) 1 should be equal to 2"]
      noMatch: ["    ( 3/12) [EXECUTE] adds an item"]
