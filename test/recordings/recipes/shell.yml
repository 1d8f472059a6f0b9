tools:
  bash: { from: Debian, version: bash --version }
  timeout: { from: Debian coreutils, version: timeout --version }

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
