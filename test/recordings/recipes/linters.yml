tools:
  shellcheck: { from: Debian, version: shellcheck --version }
  yamllint: { from: Debian, version: yamllint --version }
  commitlint: { from: npm @commitlint/cli, version: commitlint --version }
  markdownlint-cli2: { from: npm, version: jq .version node_modules/markdownlint-cli2/package.json }
  cspell: { from: npm, version: cspell --version }
  redocly: { from: npm @redocly/cli, version: redocly --version }
  codespell: { from: conda-forge, version: codespell --version }
  xmllint: { from: Debian libxml2-utils, version: dpkg-query -W libxml2-utils }
  spectral: { from: npm @stoplight/spectral-cli, version: spectral --version }
  typos: { from: conda-forge, version: typos --version }
  lychee: { from: conda-forge, version: lychee --version }
  buf: { from: conda-forge, version: buf --version }
  hugo: { from: conda-forge, version: hugo version }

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

  commitlint-type-empty:
    batch: 3
    tool: commitlint
    setup: node_modules
    run: echo "fixed the failing test" | commitlint -x @commitlint/config-conventional
    family: lint
    line: "may not be empty"

  markdownlint-findings:
    batch: 3
    tool: markdownlint-cli2
    files:
      README.md: |
        # App
        ### Errors
        See https://example.com
    setup: node_modules
    run: markdownlint-cli2 README.md
    family: lint
    line: "MD0\\d\\d"

  cspell-unknown-word:
    batch: 4
    tool: cspell
    files:
      README.md: |
        The job retries when the conection fails.
    run: cspell "**/*.md"
    family: lint
    line: "Unknown word"

  redocly-unresolved-ref:
    batch: 4
    tool: redocly
    files:
      openapi.json:
        { openapi: 3.0.3, info: { title: App, version: "1" }, paths: { /orders: { $ref: "#/components/orders" } } }
    run: redocly lint --extends minimal openapi.json
    family: lint
    line: "Can't resolve"

  codespell-typo:
    batch: 5
    tool: codespell
    files:
      README.md: |
        Errors are recieved and logged.
    run: codespell
    family: lint
    line: "==>"

  xmllint-malformed:
    batch: 6
    tool: xmllint
    files:
      res/strings.xml: |
        <resources><string>Terms & conditions</string></resources>
    run: xmllint --noout res/*.xml
    family: lint
    line: "parser error"

  spectral-errors:
    batch: 6
    tool: spectral
    files:
      .spectral.yaml: |
        extends: spectral:oas
      openapi.json: { openapi: 3.0.3, info: { title: App }, paths: {} }
    run: spectral lint openapi.json
    family: lint
    line: " error  "

  typos-found:
    batch: 7
    tool: typos
    files:
      README.md: |
        Set the enviroment first.
    run: typos
    family: lint
    line: "should be"

  lychee-broken-link:
    batch: 7
    tool: lychee
    files:
      README.md: |
        See [the guide](docs/guide.md) and [home](README.md).
    run: lychee --no-progress README.md
    family: lint
    line: "ERROR.*guide"

  buf-breaking:
    batch: 7
    tool: buf
    files:
      old/order.proto: |
        syntax = "proto3";
        message Order { int32 id = 1; string note = 2; }
      proto/order.proto: |
        syntax = "proto3";
        message Order { int32 id = 1; }
    run: buf breaking proto --against old
    family: lint
    line: "was deleted"

  hugo-template-error:
    batch: 7
    tool: hugo
    files:
      hugo.toml: |
        title = "App"
      layouts/index.html: |
        {{ partial "header.html" . }}
    run: hugo --minify
    family: build
    line: 'partial "header.html" not found'
