categories:
  rust_compile_error:
    description: Rust code does not compile.
    family: build
    rootCause: code_change
    advice: Run `cargo check --all-targets` with the job's features, and start with the first error.
    patterns:
      - '^error\[E\d{4}\]: '
      - match: "^error: (?:expected |unexpected |cannot find |unknown |mismatched |this file contains an unclosed|couldn't read |unresolved (?!link)|no rules expected|invalid |macro |proc.macro |environment variable )"
        followedBy: '^\s*--> '
      - match: "^error: "
        followedBy: '^\s*--> |^\S+\.rs:\d+'
        strength: symptom
    summaries:
      - match: "^error: (?:[Cc]ould not compile `|aborting due to )"
        strength: generic
    commands: ['\bcargo (?:\+\S+ )?(?:build|check|doc|rustc)\b|\brustc\b']
    examples:
      match: ["error[E0308]: mismatched types"]
      noMatch: ["warning: unused variable: `total`"]
  rust_lint_denied:
    description: Clippy or a denied compiler warning failed the build.
    family: lint
    rootCause: static_analysis
    advice: Run `cargo clippy --all-targets -- -D warnings` with the job's toolchain.
    patterns:
      - match: "^error: (?!aborting|could not|expected |cannot find )"
        followedBy: '^\s*--> '
        with:
          - 'implied by `-D warnings`|implied by `#\[deny\(|#\[deny\([\w:]+\)\]`? (?:\(part of .*\) )?on by default|the lint level is defined here|rust-clippy/|requested on the command line with `-D'
      - match: "^error: (?:unresolved link to|public documentation for|this URL is not a hyperlink|unclosed HTML tag)"
        followedBy: '^\s*--> '
    commands: ['\bclippy\b']
    examples:
      match:
        - |
          error: unused macro definition: `total`
           --> src/lib.rs:1:5
            = note: `-D unused-macros` implied by `-D warnings`
      noMatch:
        - |
          warning: unused macro definition: `total`
           --> src/lib.rs:1:5
  rustfmt_unformatted:
    description: Rust files are not formatted as rustfmt would format them.
    family: lint
    rootCause: static_analysis
    advice: Run `cargo fmt --all` with the job's toolchain.
    patterns:
      - '^Diff in (?<file>\S+\.rs)(?: at line |:)\d+:'
    commands: ['\bcargo (?:\+\S+ )?fmt\b|\brustfmt\b']
    examples:
      match: ["Diff in /app/src/lib.rs:9:"]
      noMatch: ["Checking formatting of src/lib.rs"]
  rust_test_failure:
    description: A Rust test failed.
    family: test
    rootCause: code_change
    advice: Run `cargo test` with the test's name and `RUST_BACKTRACE=1`.
    patterns:
      - match: '^\s*thread ''.*'' (?:\(\d+\) )?panicked at '
        with: ['^test result: FAILED|\.\.\. FAILED$|^\s+FAIL \[']
        linesBefore: 2
      - '^test (?<test>.+) \.\.\. FAILED$'
      - '^\s+(?:TRY \d+ )?(?:FAIL|(?:SIG)?(?:SEGV|ABRT)|TIMEOUT|TMT) \[ *[\d.]+s\] (?:\([ \d/─]+\) )?(?<test>.+)'
    summaries:
      - "^test result: FAILED|^error: (?:doc)?test (?:run )?failed"
    commands: ['\bcargo (?:\+\S+ )?(?:test|nextest|tarpaulin|bench)\b']
    examples:
      match: ["test cart::total ... FAILED"]
      noMatch: ["test result: ok. 4 passed; 0 failed; 0 ignored"]
  rust_panic:
    description: A Rust program panicked.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Run it again with `RUST_BACKTRACE=1`, and start at the location named.
    patterns:
      - '^\s*thread ''.*'' (?:\(\d+\) )?(?:panicked at |has overflowed its stack)'
    examples:
      match: ["thread 'main' panicked at src/main.rs:4:5:"]
      noMatch: ["test should_panic_on_empty ... ok"]
  cargo_build_script_failed:
    description: A crate's build script failed.
    family: build
    traits: [wrapsOutput]
    rootCause: unknown
    strength: symptom
    advice: Read the `--- stderr` part; most often a system library or tool is missing from the image.
    patterns:
      - "^error: failed to run custom build command for "
    examples:
      match: ["error: failed to run custom build command for `openssl-sys v0.9.99`"]
      noMatch: ["   Compiling openssl-sys v0.9.99"]
  cargo_resolution_failed:
    description: Cargo could not resolve the dependencies, or may not update `Cargo.lock`.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `cargo update -p` for the crate named, and commit `Cargo.lock`.
    patterns:
      - '^error: (?:failed to select a version for|no matching package (?:named|found)|the lock file \S+ needs to be updated|cannot update the lock file|cyclic package dependency|failed to parse (?:manifest|lock file) at)'
      - match: '^error: failed to (?:get `\S+` as a dependency|load source for|download|load manifest for)'
        strength: generic
    examples:
      match: ['error: failed to select a version for the requirement `serde = "^9"`']
      noMatch: ["    Locking 12 packages to latest compatible versions"]
  cargo_registry_unreachable:
    description: Cargo could not download the index or a crate.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache Cargo's registry folder.
    patterns:
      - match: '^\s+.*; class=(?:Net|Ssl|Http|Os) \(\d+\)|^\s+\[(?:6|7|16|18|28|35|52|55|56|92)\] [A-Z]|^\s+failed to get successful HTTP response from .* got (?:5|429)'
        with: ["^error: failed to "]
        linesBefore: 8
    examples:
      match:
        - |
          error: failed to download from `https://example.com/serde`
          Caused by:
            [28] Timeout was reached
      noMatch: ["warning: spurious network error (2 tries remaining): [28] Timeout was reached"]
  rust_toolchain_incomplete:
    description: The Rust toolchain lacks a component or target, or is too old for a crate.
    family: config
    rootCause: ci_config
    advice: Add it with `rustup component add` or `rustup target add`, or update the toolchain.
    patterns:
      - '^error: ''\S+'' is not installed for the toolchain|^error: (?:toolchain ''\S+'' (?:is not installed|does not (?:contain|support))|component ''\S+'' .*is unavailable|some components (?:are )?unavailable|rustup could not choose)|cannot be built because it requires rustc|^error: rustc [\d.]+ is not supported by'
      - match: '= note: the `\S+` target may not be installed'
        strength: decisive
        linesBefore: 2
    examples:
      match: ["error: 'cargo-fmt' is not installed for the toolchain 'stable-x86_64-unknown-linux-gnu'"]
      noMatch: ["info: installing component 'rustfmt'"]
  rust_advisory:
    description: A crate in `Cargo.lock` has a security advisory, or is banned.
    family: lint
    rootCause: dependency_upgrade
    advice: Upgrade the crate as the advisory says, or ignore the advisory on purpose.
    patterns:
      - match: '^ID: +RUSTSEC-\d+-\d+'
        with: ['^error: \d+ (?:vulnerabilit|denied warning)|^Solution: ']
        linesBefore: 6
        title: "^Title: "
      - '^error\[(?:vulnerability|unmaintained|unsound|yanked|banned|rejected|unlicensed|A00\d)\]: '
    summaries:
      - '^error: \d+ (?:vulnerabilit(?:y|ies)|denied warnings?) found|\b(?:advisories|bans|licenses) FAILED'
    commands: ['\bcargo[ -](?:audit|deny)\b']
    examples:
      match: ["error: 2 vulnerabilities found!"]
      noMatch: ["Loaded 600 security advisories"]
