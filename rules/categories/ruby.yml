categories:
  rspec_failure:
    description: An RSpec example failed.
    family: test
    rootCause: code_change
    advice: Run the `rspec` command printed under "Failed examples" on this commit.
    patterns:
      - match: '^\s+Failure/Error:'
        linesBefore: 1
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
    summaries: ['\d+ files? inspected, [1-9]\d* offenses? detected']
    commands: ['\b(?:rubocop|standardrb)\b']
    examples:
      match: ["app/user.rb:3:1: C: Style/Documentation: Missing top-level documentation comment."]
      noMatch: ["40 files inspected, no offenses detected"]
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
      ['ActiveRecord::PendingMigrationError|Migrations are pending\. To resolve|You have \d+ pending migrations?']
    examples:
      match: ["Migrations are pending. To resolve this issue, run:"]
      noMatch: ["== 20240101000000 AddName: migrated (0.01s)"]
