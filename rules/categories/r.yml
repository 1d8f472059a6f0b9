categories:
  r_package_missing:
    description: An R package is not available, or could not be installed.
    family: dependency
    rootCause: dependency_upgrade
    advice: List the package in `DESCRIPTION`, and check that it exists for this R version.
    patterns:
      - "Packages? (?:required but not available|suggested but not available:)|there is no package called |ERROR: dependenc(?:y|ies) .* not available for package"
      - match: 'installation of package .* had non-zero exit status|package .* is not available (?:\(for R|for this version)'
        strength: symptom
      - "Could not solve package dependencies|Can't find package called"
    examples:
      match: ["Error in library(cart) : there is no package called 'cart'"]
      noMatch: ["* checking package dependencies ... OK"]
  r_test_failure:
    description: An R package's tests or examples failed.
    family: test
    rootCause: code_change
    advice: Run `devtools::test()` and `devtools::run_examples()` on this commit.
    patterns:
      - '^\s*(?:──|--|\d+\.) (?:\d+\. )?(?:Failure|Error)(?: \(|: |\()(?<test>.*)'
      - "^Running (?:examples|the tests) in .* failed"
    summaries:
      - '\[ FAIL [1-9]\d* \| WARN|^\s*Error: (?:testthat unit tests failed|Test failures)'
    examples:
      match: ["[ FAIL 2 | WARN 0 | SKIP 0 | PASS 40 ]"]
      noMatch: ["[ FAIL 0 | WARN 0 | SKIP 0 | PASS 40 ]"]
  r_check_failed:
    description: "`R CMD check` or an R script ended with an error."
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `R CMD check` on this commit, and read the first check that is not OK.
    patterns:
      - '^Installation failed\.$|^ERROR: (?:compilation|lazy loading|configuration) failed for package'
      - '^\* checking .* \.\.\. ERROR$'
      - match: '^\* checking .* \.\.\. WARNING$|^Error in \S.* : |^Error: processing vignette '
        strength: generic
      - match: '^[❯>] checking .* \.\.\. (?:ERROR|WARNING)$'
        with: ["R CMD check found "]
    summaries:
      - match: '^Execution halted$|^Status: \d+ ERROR|Found warnings, treating as errors|R CMD check found (?:ERROR|WARNING)s'
        strength: wrapper
    commands: ['\bR CMD\b']
    examples:
      match: ["* checking PDF version of manual ... ERROR"]
      noMatch: ["* checking examples ... OK"]
