tools:
  shellcheck: { from: Debian, version: shellcheck --version }
  yamllint: { from: Debian, version: yamllint --version }

recipes:
  shellcheck-unquoted:
    batch: 1
    tool: shellcheck
    files:
      scripts/clean.sh: |
        #!/bin/sh
        cd $1
        echo done
    run: shellcheck scripts/*.sh
    family: lint
    line: ["SC2164", "^In scripts"]

  yamllint-duplicate-key:
    batch: 1
    tool: yamllint
    files:
      values.yml: |
        replicas: 2
        image: app
        replicas: 3
    run: yamllint .
    family: lint
    line: "duplication of key"
