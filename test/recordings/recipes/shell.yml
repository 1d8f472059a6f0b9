tools:
  bash: { from: Debian, version: bash --version }
  timeout: { from: Debian coreutils, version: timeout --version }
  jq: { from: Debian, version: jq --version }
  tar: { from: Debian, version: tar --version }
  sh: { from: Debian dash, version: dpkg-query -W dash }
  sha256sum: { from: Debian coreutils, version: sha256sum --version }
  wait-for-it: { from: Debian, version: dpkg-query -W wait-for-it }
  unzip: { from: Debian, version: unzip -v }
  bats: { from: Debian, version: bats --version }

recipes:
  bash-command-not-found:
    batch: 1
    tool: bash
    run:
      - echo "Working out the version"
      - VERSION=$(semver-tool get release 1.4.0)
    family: config
    line: "command not found"

  bash-unbound-variable:
    batch: 1
    tool: bash
    files:
      deploy.sh: |
        #!/bin/bash
        set -eu
        echo "Deploying $CI_COMMIT_SHORT_SHA"
        echo "to $DEPLOY_HOST"
    run: ./deploy.sh
    family: config
    line: "unbound variable"

  bash-disk-full:
    batch: 1
    tool: bash
    setup: mkdir dist && mount -t tmpfs -o size=64k tmpfs dist
    run:
      - echo "Collecting the binaries"
      - cp /usr/bin/bash dist/
    family: resources
    transient: true
    line: "No space left"

  bash-crlf-script:
    batch: 2
    tool: bash
    files:
      build.sh: |
        #!/usr/bin/env bash
        echo building
    setup: sed -i 's/$/\r/' build.sh
    run: ./build.sh
    family: config
    line: "No such file"

  timeout-silent:
    batch: 2
    tool: timeout
    files:
      import.sh: |
        #!/bin/sh
        echo "Importing 3 of 12 catalogues"
        exec sleep 60
    run: timeout 1 ./import.sh
    family: timeout
    transient: true
    line: '^\$ timeout'

  jq-parse-error:
    batch: 3
    tool: jq
    stub: { .: [200, <html>Sign in</html>] }
    run: curl -s https://api.example.com/releases/latest | jq -r .tag_name
    family: config
    line: "parse error"

  sh-bashism:
    batch: 3
    tool: sh
    files:
      ci/build.sh: |
        #!/bin/sh
        echo "Building"
        targets=(linux darwin)
    run: ./ci/build.sh
    family: config
    line: "Syntax error"

  grep-silent:
    batch: 3
    tool: bash
    files:
      CHANGELOG.md: |
        ## 1.3.0
    run:
      - echo "Checking that the changelog names 1.4.0"
      - grep -q "^## 1.4.0" CHANGELOG.md
    family: lint
    line: '^\$ grep'

  tar-not-gzip:
    batch: 4
    tool: tar
    stub: {}
    run:
      - curl -sSL -o tool.tar.gz https://downloads.example.com/tool/v2.tar.gz
      - tar xzf tool.tar.gz
    family: dependency
    line: "not in gzip format"

  bash-not-executable:
    batch: 4
    tool: bash
    files:
      scripts/test.sh: |
        echo testing
    run: ./scripts/test.sh
    family: config
    line: "Permission denied"

  bash-own-check-fails:
    batch: 4
    tool: bash
    files:
      scripts/check-translations.sh: |
        #!/bin/bash
        for language in de fr; do echo "OK   locales/$language.json"; done
        echo "FAIL locales/ja.json lacks 3 keys"
        exit 1
    run: ./scripts/check-translations.sh
    family: lint
    line: "^FAIL"

  sha256sum-mismatch:
    batch: 5
    tool: sha256sum
    files:
      tool.tar.gz: |
        tool
    setup: printf '%064d  tool.tar.gz\n' 0 >SHA256SUMS
    run: sha256sum -c SHA256SUMS
    family: dependency
    line: ["FAILED", "did NOT match"]

  bash-localised-missing-file:
    batch: 5
    tool: bash
    env: { LANG: fr_FR.UTF-8 }
    run:
      - mkdir public
      - cp -r dist/* public/
    family: config
    line: "^cp:"

  bash-integer-expected:
    batch: 5
    tool: bash
    files:
      coverage.sh: |
        #!/bin/bash
        set -e
        minimum=80
        coverage=81.5
        echo "Coverage is $coverage%"
        [ "$coverage" -ge "$minimum" ]
    run: ./coverage.sh
    family: config
    line: "integer expression"

  bash-gave-up-waiting:
    batch: 6
    tool: bash
    files:
      wait.sh: |
        #!/bin/bash
        for attempt in 1 2 3; do
          curl -sf https://staging.example.com/version | grep -q "$CI_COMMIT_SHORT_SHA" && exit
          echo "Not live yet (attempt $attempt of 3)"
        done
        echo "Staging still serves the old release, giving up"
        exit 1
    stub: { .: [200, 9b1e77d0] }
    run: ./wait.sh
    family: [deploy, timeout]
    line: "giving up"

  bash-shared-library:
    batch: 6
    tool: bash
    setup: |
      echo 'int main(void) {}' >main.c
      gcc -shared main.c -o /tmp/libacme.so
      gcc main.c -o report -L/tmp -Wl,--no-as-needed -lacme
    run: ./report --format pdf
    family: dependency
    line: "shared libraries"

  bash-unclosed-quote:
    batch: 6
    tool: bash
    files:
      notify.sh: |
        #!/bin/bash
        echo "Notifying the team"
        echo It's deployed
    run: ./notify.sh
    family: config
    line: "unexpected EOF"

  wait-for-it-timeout:
    batch: 7
    tool: wait-for-it
    run: wait-for-it localhost:5432 --timeout=2 --strict -- ./migrate.sh
    family: [timeout, config]
    line: "timeout occurred"

  unzip-missing-artifact:
    batch: 7
    tool: unzip
    run: unzip build/app.zip -d release
    family: [config, artifacts]
    line: "cannot find"

  bats-failure:
    batch: 7
    tool: bats
    files:
      test/release.bats: |
        @test "prints its usage" { true; }
        @test "refuses a dirty tree" {
          run true
          [ "$status" -eq 1 ]
        }
    run: bats test
    family: test
    line: ["^not ok", "status.*failed"]

  bash-open-files:
    batch: 7
    tool: bash
    files:
      watch.js: |
        const fs = require('node:fs');
        for (;;) fs.openSync('watch.js');
    run:
      - ulimit -n 64
      - node watch.js
    family: resources
    line: "Error: EMFILE"
