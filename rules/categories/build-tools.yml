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
      - 'No `pyproject\.toml` found in|could not find a pyproject\.toml file|Neither ''setup\.py'' nor ''pyproject\.toml'' found|package ID specification `\S+` did not match|(?:does not|none of the selected packages) contains? (?:this|these) features?|error: no (?:bin|example|test) target named|no Go files in |does not contain main module|Justfile does not contain recipe|task: Task "\S+" does not exist|does not appear to contain CMakeLists\.txt|Composer could not find a composer\.json|No pubspec\.yaml file found|Could not find lane ''|does not contain a Gradle build|Command "\S+" is not defined\.'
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
    rootCause: unknown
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
    traits: [wrapsOutput, printedByLinters]
    rootCause: unknown
    strength: generic
    advice: Read the derivation's log with `nix log`; for a hash mismatch, update the hash.
    patterns:
      - match: "hash mismatch in fixed-output derivation"
        strength: specific
      - 'builder for ''\S*/nix/store/\S+'' failed|^error: Cannot build ''/nix/store/'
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
      - '^(?:! |\S+\.tex:\d+: )(?:(?:LaTeX|Package \S+) Error: |Undefined control sequence|Missing \S+ inserted|Emergency stop|Too many \}|Extra |File ended while|Paragraph ended before|Misplaced |Argument of |Use of \S+ doesn|I can.t find file|Font \S+ not loadable|Double s\w+script|Illegal |TeX capacity exceeded)'
      - match: 'LaTeX Warning: There were (?:undefined references|multiply-defined labels)|^Overfull \\hbox '
        strength: generic
    summaries:
      - "Fatal error occurred, no output PDF file produced"
    commands: ['\b(?:latexmk|pdflatex|xelatex|lualatex)\b']
    examples:
      match: ["! Undefined control sequence."]
      noMatch: ["Output written on paper.pdf (4 pages)."]
  toolchain_install_failed:
    description: A version manager could not install the language version that the job asks for.
    family: dependency
    rootCause: dependency_upgrade
    strength: symptom
    advice: Check that the version exists for the runner's system and processor.
    patterns:
      - 'Version ''.*'' not found - try `nvm ls-remote`|N/A: version ".*" is not yet installed|Unable to find (?:Node|Go) version ''|Could not find satisfied version for SemVer|No (?:preset )?version (?:is set|installed) for command|Unable to download \S+ archive\. The archive may not exist|Unknown ruby interpreter version|python-build: definition not found|I don''t have any idea what to do with|\bis not a valid candidate version|mise ERROR Failed to install'
      # The setup actions of GitHub, and the language set-up of Travis
      - 'Unknown version \S+ for \w+ on |update-java-alternatives: directory does not exist|Sorry, but JDK .\S+. is not known|Could not setup PHP|Could not find a Julia version that matches'
      - 'The version ''\S+'' with architecture ''\w+'' was not found for (?:this|macOS|Windows)|Unknown version \S+ for |Unable to find \w+ version (?:''|for)|Could not find Xcode version that satisfied|Unable to determine Flutter version|Failed to install dotnet|No download found for request'
    commands:
      - '\b(?:nvm|rvm|rbenv|pyenv|phpenv|asdf|mise|sdk|ghcup|rustup|kerl|gimme|perlbrew) (?:install|use|global|toolchain)\b'
    examples:
      match: ["Version '99' not found - try `nvm ls-remote` to browse available versions."]
      noMatch: ["Now using node v20.11.0 (npm v10.2.4)"]
  api_docs_failed:
    description: The API documentation has errors, or warnings that count as errors.
    family: lint
    rootCause: static_analysis
    advice: Fix the doc comment at the line named.
    patterns:
      - match: '^(?:\[ERROR\] )?(?<file>\S+\.java):\d+: error: (?:reference not found|unknown tag|malformed HTML|bad use of|@param name not found|self-closing element|unexpected (?:end tag|text)|invalid use of @|no (?:@param|@return|comment))'
        strength: decisive
      - match: '(?<!\S)(?<file>\S+):\d+: (?:error|warning): .*(?:is not documented|of command @param is not found|[Ff]ound unknown command)'
        strength: generic
    summaries:
      - match: "MavenReportException: Error while (?:generating|creating)|Javadoc generation failed|^error: could not document "
        strength: generic
    commands: ['\b(?:javadoc|doxygen|typedoc|haddock|yardoc)\b']
    examples:
      match: ["src/Cart.java:9: error: reference not found"]
      noMatch: ["Generating target/apidocs/index.html..."]
  coverage_upload_failed:
    description: The coverage report could not be sent to its service.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry, and check the service's status and the upload token.
    patterns:
      - "Codecov(?::| -) Failed to (?:properly )?(?:upload|create (?:commit|report))|There was an error running the uploader|Could not submit coverage|Coveralls (?:API )?(?:error|encountered an exception)|Couldn't find a repository matching this job|Report submission to Coveralls API failed"
    examples:
      match: ["Could not submit coverage: 502 Server Error"]
      noMatch: ["Coverage submitted!"]
  device_cloud_unavailable:
    description: The job could not get a browser or device from a testing service.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry, and check the service's status and how many sessions the account may run at once.
    patterns:
      - "Could not start Sauce Connect|Sauce Connect could not establish a connection|Failed to start Sauce Connect|All parallel tests are currently in use|BROWSERSTACK_QUEUE_SIZE_EXCEEDED"
    examples:
      match: ["Error: Could not start Sauce Connect. Exit code 1 signal: null"]
      noMatch: ["Sauce Connect is up, you may start your tests."]
  deployment_failed:
    description: The job's deployment step failed.
    family: deploy
    rootCause: unknown
    strength: generic
    advice: Read the deployment tool's output above this line, and check the target's state before you retry.
    patterns:
      - '^SSHKit::\w+::\w+: |^rsync: (?!connection).{0,200} failed'
      - 'Failed to create deployment \(status|Deployment (?:request failed|cancelled)|The deployment was rejected|is not allowed to deploy to \S+ due to environment|A request to the Cloudflare API \(\S+\) failed|Failed to deploy web package|Package deployment using \w+ Deploy failed|Push rejected, failed to compile'
      - "^error: no objects passed to apply|has been (?:rolled back|uninstalled) due to |can't deploy hosting to site"
    commands:
      - '\bcf push\b|\bfastlane (?:beta|pilot|deliver|supply)\b|\bwrangler\b'
      - '\b(?:vercel|netlify|flyctl|fly|firebase|heroku|surge|dpl|cap|kamal|eb|railway)\b.* (?:deploy|--prod)|\b(?:scp|sftp|lftp)\s|\brsync\s.*\S:|appleboy/(?:ssh|scp)-action|(?:actions-gh|deploy)-pages'
    summaries:
      - '^failed to deploy$|^Script failed with status \d+|\b[Dd]eploy(?:ment)? (?:has )?failed\b|\b[Ff]ailed to (?:deploy|publish)\b'
    wording:
      - match: '(?i)\broll(?:ing|ed) ?back\b|\bhealth ?check\b.{0,40}\b(?:fail|unhealthy)|\b(?:deploy(?:ment)?|rollout|release|publish(?:ing)?|upload)\b.{0,60}\b(?:fail|error|abort|rejected|unsuccessful)|\b(?:failed|unable) to (?:upload|release|promote|update (?:the )?(?:service|stack|app))'
        during: [deploy, unknown]
        unless: "(?i)auth|token|credential|permission|denied|quota|time(?:d )?out|unavailable|connect|not (?:set|found)|missing"
    examples:
      match: ["Deployment failed."]
      noMatch: ["Deployment finished."]
