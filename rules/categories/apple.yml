categories:
  swift_compile_error:
    description: Swift code does not compile.
    family: build
    rootCause: code_change
    advice: Build this commit with the job's Xcode or Swift version, and start with the first error.
    patterns:
      - match: '(?<file>/[^:]+\.swift|\S+\.swift):\d+:\d+: error: '
        unless: " Violation: "
      - '(?:❌|\[x\]) +(?<file>/[^:]+\.(?:swift|mm?|h)):\d+:\d+: '
      - match: 'error: Build input files? cannot be found|^❌ +(?:fatal )?error: |<unknown>:0: error: (?!-\[)'
        strength: symptom
      - match: '^\t\S'
        with: ["Testing cancelled because the build failed"]
        followedBy: "Testing cancelled because the build failed"
        linesBefore: 1
    summaries:
      - match: '^\*\* (?:BUILD|ARCHIVE|TEST BUILD) FAILED \*\*|^The following build commands failed:'
        strength: generic
    commands: ['\bswift build\b|\bxcodebuild\b']
    examples:
      match: ["/app/Cart.swift:9:5: error: cannot find 'total' in scope"]
      noMatch: ["/app/Cart.swift:9:5: warning: variable 'total' was never used"]
  xctest_failure:
    description: An XCTest or Swift Testing test failed.
    family: test
    rootCause: code_change
    advice: Run the test named on the job's simulator or platform.
    patterns:
      - '(?<!\S)(?<file>\S+):\d+: error: (?<test>-\[.+?\]|\w+\.\w+) : '
      - '^\s+✗ (?<test>\w+), |✘ Test .* recorded an issue|^\s+\w+, XCT\w+ failed'
      - "^Test [Cc]ase '(?<test>.+)' failed"
    summaries:
      - 'Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures?'
      - match: '^\*\* TEST (?:EXECUTE )?FAILED \*\*|^Failing tests:$'
        strength: wrapper
    commands: ['\bswift test\b|\bxcodebuild\b.*\btest\b|fastlane (?:scan|test)']
    examples:
      match: ["Test Case '-[ShopTests.CartTests testTotal]' failed (0.01 seconds)."]
      noMatch: ["Executed 9 tests, with 0 failures (0 unexpected) in 0.1 seconds"]
  xcode_setup_error:
    description: Xcode lacks the simulator, scheme or SDK that the job names.
    family: config
    rootCause: ci_config
    advice: Compare the destination and scheme with what the runner's Xcode offers.
    patterns:
      - match: 'xcodebuild: error: |Unable to find a (?:destination|device) matching|xcrun: error: |xcode-select: error: |is not currently configured for the \w+ action'
        unless: "Could not resolve package|Failed to build (?:workspace|project)"
    examples:
      match: ['xcodebuild: error: The project named "Shop" does not contain a scheme named "App".']
      noMatch: ["Using the first of multiple matching destinations"]
  code_signing_failed:
    description: The app could not be signed.
    family: auth
    rootCause: ci_config
    advice: Renew the certificate or provisioning profile, and unlock the runner's keychain.
    patterns:
      - 'No signing certificate "|No profiles for ''\S+'' were found|requires a (?:provisioning profile|development team)|Provisioning profile ".*" (?:has expired|doesn''t)|Code ?Sign(?:ing)? [Ee]rror|errSecInternalComponent|Keystore (?:file .* not found|was tampered with)'
    examples:
      match: ["error: No profiles for 'com.example.shop' were found"]
      noMatch: ['Signing Identity: "Apple Development"']
  apple_dependency_failed:
    description: CocoaPods, Carthage or SwiftPM could not resolve the dependencies.
    family: dependency
    rootCause: dependency_upgrade
    advice: Update the spec repository, resolve again, and commit the lockfile.
    patterns:
      - 'CocoaPods could not find compatible versions|Unable to (?:find a specification for|satisfy the following requirements)|None of your spec sources contain a spec|The sandbox is not in sync with the Podfile\.lock|Could not resolve package dependencies|error: Dependencies could not be resolved|No (?:available|tagged) versions? (?:found )?for github'
    commands: ['\bpod (?:install|update)\b|\bcarthage (?:bootstrap|update|checkout)\b']
    examples:
      match: ['[!] CocoaPods could not find compatible versions for pod "Cart":']
      noMatch: ["Pod installation complete!"]
  podspec_invalid:
    description: A podspec did not pass validation.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `pod lib lint --verbose`, and fix the first `ERROR` entry.
    patterns:
      - '^\s+- ERROR \| '
      - match: '^\s+- WARN +\| '
        with: ['did not pass validation, due to \d+ warning']
    summaries:
      - "did not pass validation, due to"
    examples:
      match: ["[!] Cart did not pass validation, due to 1 error."]
      noMatch: ["Cart passed validation."]
  swiftlint_violations:
    description: SwiftLint found serious violations.
    family: lint
    rootCause: static_analysis
    advice: Run `swiftlint --fix`, and fix by hand what remains.
    patterns:
      - '(?<!\S)(?<file>\S+\.swift):\d+(?::\d+)?: error: .* Violation: '
    summaries:
      - 'Done linting! Found \d+ violations?, [1-9]\d* serious'
    commands: ['\bswift(?:lint|format)\b']
    examples:
      match: ["/app/Cart.swift:9:5: error: Force Cast Violation: Force casts should be avoided (force_cast)"]
      noMatch: ["Done linting! Found 2 violations, 0 serious in 9 files."]
