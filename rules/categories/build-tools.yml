categories:
  task_not_defined:
    description: The job calls a script, task or target that the project does not define.
    family: config
    rootCause: ci_config
    advice: Check whether it was renamed, and that the job runs in the right folder.
    patterns:
      - '^npm (?:ERR!|error) [Mm]issing script: |^error Command "\S+" not found|Couldn''t find a script named|Error: no test specified|^npm (?:ERR!|error) enoent .*package\.json|Couldn''t find a package\.json file'
      - 'No Rakefile found|Don''t know how to build task|Could not locate Gemfile|Task ''\S+'' (?:not found in (?:root )?project|is not in your gulpfile)|Task never defined: |Task "\S+" not found|Unknown lifecycle phase|\(Mix\) The task "\S+" could not be found|Not a valid (?:command|key): |could not find `Cargo\.toml`|Could not open requirements file|MSB100[39]: |Could not open input file: '
      - '\*\*\* No (?:targets specified and no makefile found|rule to make target \S+\.  Stop)'
    examples:
      match:
        - 'npm error Missing script: "lint"'
        - "make: *** No rule to make target 'check'.  Stop."
      noMatch: ["Running task lint"]
  make_prerequisite_missing:
    description: A build rule needs a file that does not exist, or the Makefile is malformed.
    family: build
    rootCause: code_change
    advice: Check whether the file was moved, or was left out of the commit.
    patterns:
      - '\*\*\* No rule to make target .*, needed by|^ninja: error: |\*\*\* missing separator'
    examples:
      match: ["make: *** No rule to make target 'cart.c', needed by 'cart.o'.  Stop."]
      noMatch: ["make: Nothing to be done for 'all'."]
  make_failed:
    description: A command run by `make` or another task runner failed.
    family: build
    rootCause: code_change
    strength: wrapper
    advice: Run the target named on this commit; the cause is in the output above this line.
    summaries:
      - '^(?:g|mingw32-)?make(?:\[\d+\])?: \*\*\* .*Error \d+|recipe for target ''.*'' failed|^ninja: build stopped|^scons: \*\*\* |^error: Recipe `\S+` failed|^task: Failed to run task|''\S+'' errored after |^Aborted due to warnings\.'
    examples:
      match: ["make: *** [Makefile:4: all] Error 1"]
      noMatch: ["make: [Makefile:4: clean] Error 1 (ignored)"]
  bazel_build_failed:
    description: Bazel could not analyse or build a target.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `bazel build` on the target named, with `--verbose_failures`.
    patterns:
      - '^ERROR: (?<file>\S+(?:BUILD(?:\.bazel)?|\.bzl|WORKSPACE)):\d+:\d+: '
    summaries:
      - match: "^(?:FAILED|ERROR): Build did NOT complete successfully"
        strength: wrapper
    commands: ['\bbazel(?:isk)? build\b']
    examples:
      match: ["ERROR: /app/cart/BUILD:3:11: no such target '//lib:money'"]
      noMatch: ["INFO: Build completed successfully, 12 total actions"]
  bazel_test_failure:
    description: A Bazel test target failed.
    family: test
    rootCause: code_change
    advice: Run `bazel test` on the target named, with `--test_output=errors`.
    patterns:
      - '^(?<test>//\S+) +(?:FAILED|TIMEOUT) in '
    summaries:
      - '^Executed \d+ out of \d+ tests?: .*fails? (?:locally|remotely)'
    commands: ['\bbazel(?:isk)? test\b']
    examples:
      match: ["//cart:cart_test    FAILED in 0.4s"]
      noMatch: ["//cart:cart_test    PASSED in 0.4s"]
  nix_build_failed:
    description: Nix could not evaluate or build a derivation.
    family: build
    rootCause: code_change
    strength: generic
    advice: Read the derivation's log with `nix log`; for a hash mismatch, update the hash.
    patterns:
      - match: "hash mismatch in fixed-output derivation"
        strength: specific
      - 'builder for ''/nix/store/\S+'' failed|^error: Cannot build ''/nix/store/'
    commands: ['\bnix(?:-build| build| flake)\b']
    examples:
      match: ["error: builder for '/nix/store/abc-cart.drv' failed with exit code 2"]
      noMatch: ["building '/nix/store/abc-cart.drv'..."]
  latex_error:
    description: A LaTeX document does not compile.
    family: build
    rootCause: code_change
    advice: Open the source at the `l.` line printed under the error.
    patterns:
      - '^(?:! |\S+\.tex:\d+: )(?:(?:LaTeX|Package \S+) Error: |Undefined control sequence|Missing \S+ inserted|Emergency stop|Too many \}|Extra |File ended while|Paragraph ended before|Misplaced )'
      - match: 'LaTeX Warning: There were (?:undefined references|multiply-defined labels)|^Overfull \\hbox '
        strength: generic
    summaries:
      - "Fatal error occurred, no output PDF file produced"
    commands: ['\b(?:latexmk|pdflatex|xelatex|lualatex)\b']
    examples:
      match: ["! Undefined control sequence."]
      noMatch: ["Output written on paper.pdf (4 pages)."]
