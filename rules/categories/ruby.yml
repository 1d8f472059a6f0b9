categories:
  rspec_failure:
    description: An RSpec example failed.
    family: test
    rootCause: code_change
    advice: Run the `rspec` command printed under "Failed examples" on this commit.
    patterns:
      - match: '^\s+Failure/Error:'
        linesBefore: 1
        quote: '^\s+(?!RSpec::Expectations)(?:(?:[A-Z]\w*::)+[A-Z]\w*|\w*(?:Error|Exception|Exit|Iteration)):$'
      - '^rspec ''?(?<test>(?:\./)?(?<file>[^\s:\[]+)(?::\d+|\[[\d:,]+\]))''? # '
    summaries: ['^\d+ examples?, [1-9]\d* failures?']
    commands: ['\brspec\b']
    examples:
      match: ["rspec ./spec/user_spec.rb:12 # User has a name"]
      noMatch: ["12 examples, 0 failures"]
  rubocop_offenses:
    description: RuboCop found offenses.
    family: lint
    rootCause: static_analysis
    advice: Run `rubocop -a` on the files named, and fix by hand what remains.
    patterns:
      - '^(?<file>[^\s:]+):\d+:\d+: [CWEFR]: '
    summaries: ['\b\d+ files? inspected, [1-9]\d* offenses? detected']
    commands: ['\b(?:rubocop|standardrb)\b']
    examples:
      match: ["app/user.rb:3:1: C: Style/Documentation: Missing top-level documentation comment."]
      noMatch: ["40 files inspected, no offenses detected"]
  gem_source_unreachable:
    description: Bundler or RubyGems could not reach the gem server.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    advice: Retry, and cache the bundle between jobs.
    patterns:
      - match: 'Could not fetch specs from |Could not reach host \S+ Check your network|Network error while fetching |Gem::RemoteFetcher::(?:Fetch|UnknownHost)Error'
        unless: "^Retrying |Forbidden|Unauthorized|Not Found|certificate"
      - match: 'Unable to download data from \S+ - (?!bad response (?:Forbidden|Unauthorized|Not Found))|too many connection resets'
        unless: "certificate|^Retrying "
    examples:
      match: ["Bundler::HTTPError: Could not fetch specs from https://gems.example.com/"]
      noMatch:
        - "Retrying fetcher due to error (2/4): Bundler::HTTPError Could not fetch specs from https://gems.example.com/"
  bundler_resolution_failed:
    description: Bundler could not find gem versions that fit together.
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `bundle install` with the job's Ruby version, and commit `Gemfile.lock`.
    patterns:
      - 'Bundler could not find compatible versions for|Could not find compatible versions$|Could not find gem ''|Could not find [\w.-]+(?:, [\w.-]+)* in (?:any of the sources|locally installed gems)|Your bundle is locked to |Could not find a valid gem |Gem::(?:MissingSpec(?:Version)?Error|ConflictError|GemNotFoundException)|You have already activated |Could not find ''[\w-]+'' \('
    commands: ['\bbundle (?:install|update)\b|\bgem (?:install|update)\b']
    examples:
      match: ["Could not find gem 'rake (= 99)' in locally installed gems."]
      noMatch: ["Bundle complete! 4 Gemfile dependencies, 9 gems now installed."]
  rails_pending_migration:
    description: The database schema is behind the migrations.
    family: database
    rootCause: code_change
    strength: decisive
    advice: Run `rails db:migrate`, and commit the schema file.
    patterns:
      - 'ActiveRecord::PendingMigrationError|Migrations are pending\. To resolve|You have \d+ pending migrations?'
    examples:
      match: ["Migrations are pending. To resolve this issue, run:"]
      noMatch: ["== 20240101000000 AddName: migrated (0.01s)"]
  rspec_load_error:
    description: A spec file could not be loaded, so its examples did not run.
    family: test
    rootCause: code_change
    advice: Load the file named with `rspec`; the error is outside any example.
    patterns:
      - '^An error occurred (?:while loading (?<file>\S+?)\.?$|in an? `(?:before|after)\(:\w+\)` hook)'
    summaries:
      - 'examples?, \d+ failures?.*\d+ errors? occurred outside of examples'
    examples:
      match: ["An error occurred while loading ./spec/user_spec.rb."]
      noMatch: ["Finished in 1.2 seconds (files took 3 seconds to load)"]
  minitest_failure:
    description: A Minitest or Test::Unit test failed.
    family: test
    rootCause: code_change
    advice: Run the test named with the `--seed` that the log prints.
    patterns:
      - match: '^(?<test>[A-Z][\w:]*(?:[^#]{0,200})#test_.*?)(?: \[(?<file>[^\]:]+):\d+\]:?|:)$'
        linesBefore: 1
      - '^\s*(?:Failure|Error): (?<test>test[_:].*?)\([A-Z][\w:]*\)'
      - match: '^\s*(?<test>test[_:].*)\([A-Z][\w:]*\)(?: \[.*\])?:$'
        with: [' assertions, \d+ failures']
        linesBefore: 1
      - '^\s*(?:FAIL|ERROR)(?:\["| +\S*#?test_)'
    summaries:
      - '\b\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures|\d+ failures, [1-9]\d* errors)'
    commands: ['\b(?:rake|rails) (?:test|spec)\b']
    examples:
      match:
        - |
          Failure:
          CartTest#test_total [test/cart_test.rb:9]:
          Expected: 3
      noMatch: ["8 runs, 20 assertions, 0 failures, 0 errors, 0 skips"]
  cucumber_failure:
    description: A Cucumber, Behat or Behave scenario failed.
    family: test
    rootCause: code_change
    advice: Run the scenario at the file and line printed, and start at its first failing step.
    patterns:
      - '^(?:cucumber(?: -p \w+)?) (?<test>(?<file>\S+\.feature):\d+)'
      - match: '^ +(?<test>(?<file>\S+\.feature):\d+)(?:$| )'
        with: ['^\s*(?:--- )?Fail(?:ing|ed) [Ss]cenarios:']
        linesBefore: 2
      - match: '^\s*(?:--- )?Fail(?:ing|ed) [Ss]cenarios:|^\d+\) Scenario: (?<test>.*)'
        quote: '^\s+[?✖] (?:Given|When|Then|And|But) '
    summaries:
      - '^\d+ scenarios? \(.*\b[1-9]\d* failed|^\d+ scenarios? passed, [1-9]\d* failed'
    commands: ['\b(?:cucumber|behat|behave)\b']
    examples:
      match: ["cucumber features/login.feature:4 # Scenario: Sign in"]
      noMatch: ["4 scenarios (4 passed)"]
  ruby_syntax_error:
    description: A Ruby file does not parse.
    family: build
    rootCause: code_change
    advice: Run `ruby -c` on the file with the job's Ruby version.
    patterns:
      - '(?<![^\s:])(?<file>[^\s:]+):\d+: syntax errors?(?:, unexpected| found)'
    examples:
      match: ["lib/cart.rb:9: syntax error, unexpected end-of-input (SyntaxError)"]
      noMatch: ["Syntax OK"]
  ruby_load_error:
    description: Ruby could not load a file or gem.
    family: dependency
    rootCause: unknown
    strength: symptom
    advice: Add the gem to the `Gemfile`, or fix the path in `require`.
    patterns:
      - 'cannot load such file -- |no such file to load -- |is not part of the bundle\. Add it to|can''t find (?:gem|executable) \S+ '
    examples:
      match: ["app.rb:1:in 'require': cannot load such file -- rack (LoadError)"]
      noMatch: ["Loading the test environment"]
  ruby_exception:
    description: A Ruby program ended with an exception.
    family: test
    familyFromCommand: true
    rootCause: unknown
    strength: generic
    advice: Start at the first frame of the backtrace that is in the project.
    patterns:
      - '^(?<file>[^\s:]+):\d+:in [`''].*'': .*\([A-Z][\w:]*\)$'
      - "^(?:NoMethodError|NameError|ArgumentError|RuntimeError): "
    examples:
      match: ["app.rb:3:in 'run': undefined method 'size' for nil (NoMethodError)"]
      noMatch: ["app.rb:3: warning: method redefined"]
  ruby_version_mismatch:
    description: The job's Ruby or Bundler version is not one that the project or a gem accepts.
    family: dependency
    rootCause: dependency_upgrade
    advice: Align the image's Ruby with `.ruby-version`, or pin the gem to a release that supports it.
    patterns:
      - 'Your Ruby version is \S+ but your Gemfile specified|requires [Rr]uby(?:Gems)? version [>~=<]|You must use Bundler \d+ or greater|Could not find ''bundler'' \(|rbenv: version `\S+ is not installed'
      - match: 'Required (?:j?ruby)\S* is not installed|Requested binary installation but no rubies are available'
        strength: symptom
    examples:
      match: ["Your Ruby version is 3.1.4, but your Gemfile specified 3.3.0"]
      noMatch: ["Using Ruby version 3.3.0"]
  gem_install_failed:
    description: A gem could not be installed, usually because its native extension does not build.
    family: dependency
    traits: [wrapsOutput]
    rootCause: dependency_upgrade
    advice: Install the system headers that the `extconf.rb` output asks for, or pin the gem.
    patterns:
      - match: 'Failed to build gem native extension|^\*\*\* extconf\.rb failed'
        strength: decisive
      - match: 'An error occurred while installing \S+ \(|^ERROR: +(?:Error installing \S+:|While executing gem)'
        strength: generic
    examples:
      match: ["Gem::Ext::BuildError: ERROR: Failed to build gem native extension."]
      noMatch: ["Installing puma 6.4.0 with native extensions"]
  gemfile_lock_outdated:
    description: "`Gemfile.lock` does not match the `Gemfile`, or lacks the runner's platform."
    family: dependency
    rootCause: dependency_upgrade
    advice: Run `bundle lock` (with `--add-platform` if it says so), and commit the result.
    patterns:
      - "You are trying to install in deployment mode after changing|(?:frozen mode is set|lockfile can't be updated)|Your bundle only supports platforms"
    examples:
      match: ['Your bundle only supports platforms ["arm64-darwin-22"] but your local platform is x86_64-linux.']
      noMatch: ["Writing lockfile to Gemfile.lock"]
  rails_boot_failed:
    description: The Rails application could not load its code or assets.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run `rails zeitwerk:check` and `rails assets:precompile` on this commit.
    patterns:
      - 'Zeitwerk::NameError|^expected file \S+ to define constant |Sprockets::(?:FileNotFound|Rails::Helper::AssetNot\w+)|(?:Webpacker|Shakapacker)::Manifest::MissingEntryError|Propshaft::MissingAssetError|ExecJS::Runtime(?:Unavailable|Error)'
    examples:
      match: ["Zeitwerk::NameError: expected file app/models/api.rb to define constant Api"]
      noMatch: ["All is good!"]
  rake_failed:
    description: A Rake task failed.
    family: unknown
    rootCause: unknown
    strength: wrapper
    advice: Run the task with `--trace`; the cause is in the lines around this one.
    summaries:
      - '^(?:rake|rails|bin/rails) aborted!|^Command failed with status \(\d+\)'
    examples:
      match: ["rake aborted!"]
      noMatch: ["rake db:setup"]
  ruby_checker_findings:
    description: Sorbet, a template linter or i18n-tasks reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run the same check on this commit, and fix the lines named.
    patterns:
      - '^(?<file>\S+\.rbi?):\d+: .* https://srb\.\S+/\d{4}$'
      - '^(?<file>\S+\.(?:haml|slim)):\d+ \[[WE]\] \w+: '
      - '^(?:Missing translations|Unused keys) \([1-9]\d*\) \| i18n-tasks'
    commands: ['\bsrb tc\b|\bi18n-tasks\b']
    examples:
      match: ["app/views/cart.html.haml:3 [W] LineLength: Line is too long. [130/120]"]
      noMatch: ["1 file inspected, 0 lints detected"]
  danger_failed:
    description: Danger reported errors about the change.
    family: lint
    rootCause: static_analysis
    advice: Read Danger's comment on the merge request, and fix what it lists.
    patterns:
      - "Danger has failed this build|Danger: ⅹ Failing the build|Invalid `Dangerfile` file"
    commands: ['\bdanger\b']
    examples:
      match: ["Danger has failed this build."]
      noMatch: ["Danger: ✓ passed review"]
