spec:
  inputs:
    job:
      description: The name of your test job. Give it its image and before_script yourself, but no script.
      regex: ^[A-Za-z0-9][A-Za-z0-9 _:.-]*$
    run:
      description: The command that runs the tests.
    junit:
      description: The JUnit reports that it writes, as a path from the project's root. It may hold * and **.
    failure-code:
      description: The command's exit code when tests fail.
      type: number
      default: 1
    file:
      description: The quarantine file.
      default: ""
    stage:
      description: The stage of the job that judges. It must not come before the test job's.
      default: test
    image:
      description: An image with Node.js 20.19 or later for the job that judges.
      default: node:22-bookworm
    command:
      description: How to run rca-bot in that image.
      default: rca-bot
    rules:
      description: When both jobs run.
      type: array
      default: [{ when: on_success }]
---
"$[[ inputs.job ]]":
  rules: $[[ inputs.rules ]]
  # Only a run in which nothing but tests failed gets this code. A crash, a kill or a timeout fails this job itself.
  allow_failure:
    exit_codes: [213]
  artifacts:
    when: always
    paths: [".rca-quarantine/$[[ inputs.job ]]/"]
    reports:
      junit: $[[ inputs.junit ]]
  script:
    - |
      cd "$CI_PROJECT_DIR"
      rm -rf '.rca-quarantine/$[[ inputs.job ]]'
      record='.rca-quarantine/$[[ inputs.job ]]'/${CI_NODE_INDEX:-1}
      mkdir -p "$record"
      # The output is no artifact, because GitLab masks secrets only in the log.
      work=$(mktemp -d)
      cat > "$work/command" <<'END_OF_COMMAND'
      $[[ inputs.run ]]
      END_OF_COMMAND
      touch "$work/started"
      # Some versions of find compare whole seconds.
      sleep 1
    - |
      ( set +e; ( set -e; . "$work/command" ) 2>&1; echo $? > "$work/code" ) | tee "$work/output"
      code=$(cat "$work/code")
    - |
      if [ "$code" != 0 ]; then
      refuse() { echo "rca-bot: Nothing is excused: $1"; exit "$(( code == 213 ? 1 : code ))"; }
      # The command stops at the first line that fails, as if its lines were joined by &&.
      { printf '$ '; sed '/^ *#/d; /^ *$/d; s/^ *//' "$work/command" | sed '$!s/[^\\&]$/& \&\&/' | tr '\n' ' '; echo; cat "$work/output"; } |
        tr -d '\000' | tr '\r' '\n' |
        LC_ALL=C sed "s/$(printf '\033')\[[0-9;]*[A-Za-z]//g" > "$work/lines"
      # make exits with 2 whatever its step's code was, and so does PHPUnit when a test throws.
      own=$code
      if [ "$code" = 2 ] && grep -E '^g?make[^ ]*: [*]{3} [[]' "$work/lines" > "$work/steps"; then
        [ -z "$(cut -d: -f1 "$work/steps" | sort | uniq -d)" ] || refuse 'several steps of the Makefile failed.'
        own=$(sed '1!d; s/.* //' "$work/steps")
      fi
      if [ "$own" = 2 ] && grep -qx 'ERRORS!' "$work/lines"; then own=1; fi
      [ "$own" = '$[[ inputs.failure-code ]]' ] || [ "$own $code $[[ inputs.failure-code ]]" = '1 2 2' ] ||
        refuse "the command ended with $own, so it may have crashed."
      if LC_ALL=C grep -E \
        -e 'Required test coverage of [0-9.]+% not reached|Coverage failure: total of' \
        -e 'Coverage for [a-z]+ [(][0-9.]+%[)] does not meet|^ERROR: Uncovered [a-z]+ [(][0-9]+[)] exceed' \
        -e '^Jest: .*(threshold .*not met|Uncovered count for|Coverage data for .* was not found)' \
        -e 'is below the expected minimum coverage|Coverage checks have not been met' \
        -e '^Vitest caught [0-9]+ unhandled error|^ +Errors +[0-9]+ errors?$|^# Unhandled error between tests' \
        -e '[0-9]+ errors? occurred outside of examples|[0-9]+ errors? (was|were) not a part of any test' \
        -e '^INTERNALERROR>|^Error: Obsolete snapshots found' \
        -e '^ +[^ ]+ Test suite failed to run|^FAIL.*[[](build|setup) failed]|^_+ ERROR collecting |[*]Not Run +[0-9]' \
        -e '^Fatal Python error: |^.gw[0-9]+. node down: |^FATAL ERROR: .*out of memory|^panic: |^fatal error: ' \
        -e '(^|: +|[0-9] +)(Segmentation fault|Illegal instruction|Bus error|Aborted [(]core dumped[)])|(^|: +[0-9]+ +)Killed( {2,}.*)?$' \
        -e 'Worker exited unexpectedly' \
        -e '^# bats warning: Executed [0-9]+ instead of expected' \
        -e '^[[]  FAILED  ] [^ ]+: SetUpTestSuite or TearDownTestSuite' \
        -e '^[^ ]+ +[(]Wstat: [1-9].* Failed: 0[)]' \
        -e '[[]ERROR] .*The forked VM terminated without properly saying goodbye' \
        -e '> Process .Gradle Test Executor [0-9]+. finished with non-zero exit value' \
        -e '^The active test run was aborted' \
        -e '^!+ .*(stopping after [0-9]+ failures|Interrupted|Exit: )|Testing stopped early after [0-9]+ maximum' \
        -e '^Test Suites: .* [0-9]+ of [0-9]+ total|tests? (was|were) not run due to|^.INFO. .*[.] SKIPPED$' \
        -e '^[$>] [^ ].* --?(bail|fail-?fast|exitfirst|stop-on-(failure|error|defect))([= ](1|true))?($| [^0-9])' \
        -e '^Found [1-9][0-9]* errors?( in ([0-9]+ files?|the same file|[^ ]+:[0-9])|[.]$)|^[^ ]+ [0-9]+ problems? [(][1-9][0-9]* errors?|^[^ ]+[(][0-9,]+[)]: error TS[0-9]' \
        -e '^[0-9]+ files? would be reformatted|Code style issues found in |^[0-9]+ files? inspected, [1-9][0-9]* offenses?' \
        -e '^[$>] ([^ ].*(-[a-z]*c|&&|;) )?([A-Z_]+=[^ ]* )*(npx |[a-z0-9.]+ (run|exec|-m) )*([^ ]*/)?(pytest(-3)?|vitest|jest|mocha|rspec|gotestsum|phpunit|ctest|bats|(go|npm|pnpm|yarn|bun|playwright|make|mvnw?|gradlew?|cargo|dotnet)( run)? test)( ([^;&|]|>&)*)?&&' \
        "$work/lines"; then refuse 'the lines above show another failure, or a part of the run that was left out.'; fi
      if grep -Eq '^ *Coverage enabled with ' "$work/lines" && ! grep -Eq 'Coverage report from |^=+ Coverage summary' "$work/lines"; then
        refuse 'Vitest did not check the coverage, because a test failed. Set coverage.reportOnFailure.'
      fi
      # In find a * also matches a slash, so this may copy too much. The job that judges applies the glob again.
      pattern=$(echo '$[[ inputs.junit ]]' | sed 's,^\./,,; s,\*\*/,*,g')
      find . \( -name .git -o -name node_modules -o -name .rca-quarantine \) -prune -o -type f -path "./$pattern" -print > "$work/reports"
      while IFS= read -r report; do
        mkdir -p "$record/fresh/${report%/*}" "$record/stale/${report%/*}"
        if [ -n "$(find "$report" -newer "$work/started")" ]; then cp "$report" "$record/fresh/$report"; else touch "$record/stale/$report"; fi
      done < "$work/reports"
      echo "tests-failed ${CI_NODE_TOTAL:-1}" > "$record/result"
      echo 'rca-bot: Tests failed. The job "$[[ inputs.job ]]:quarantine" decides whether they are excused.'
      exit 213
      fi
      echo "passed ${CI_NODE_TOTAL:-1}" > "$record/result"

"$[[ inputs.job ]]:quarantine":
  image: $[[ inputs.image ]]
  stage: $[[ inputs.stage ]]
  rules: $[[ inputs.rules ]]
  needs: ["$[[ inputs.job ]]"]
  before_script: []
  after_script: []
  script:
    - |
      run=$(mktemp)
      cat > "$run" <<'END_OF_COMMAND'
      $[[ inputs.run ]]
      END_OF_COMMAND
      set -- --junit '$[[ inputs.junit ]]' --script "$run"
      if [ -n '$[[ inputs.file ]]' ]; then set -- "$@" --file '$[[ inputs.file ]]'; fi
      $[[ inputs.command ]] quarantine judge '.rca-quarantine/$[[ inputs.job ]]' "$@"
