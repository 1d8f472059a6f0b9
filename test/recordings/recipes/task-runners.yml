# A checker, a compiler or a test run fails inside a hook manager or a task runner.
tools:
  pre-commit: { from: conda-forge, version: pre-commit --version }
  lefthook: { from: npm, version: lefthook version }
  lint-staged: { from: npm, version: lint-staged --version }
  make: { from: Debian, version: make --version }
  just: { from: conda-forge, version: just --version }
  task: { from: conda-forge go-task, version: task --version }
  tox: { from: conda-forge, version: tox --version }
  nox: { from: conda-forge, version: nox --version }
  rake: { from: Debian, version: rake --version }
  turbo: { from: npm, version: turbo --version }
  pnpm: { from: npm, version: pnpm --version }
  concurrently: { from: npm, version: concurrently --version }
  npm-run-all: { from: npm npm-run-all2, version: npm-run-all --version }
  gulp: { from: npm, version: gulp --version }

projects:
  python:
    files:
      cart.py: |
        import os
        def total(prices: list[int]) -> str:
            return sum( prices )
      test_cart.py: |
        from cart import total


        def test_total():
            assert total([10, 20]) == 27
      deploy.sh: |
        #!/bin/sh
        cd $1
  javascript:
    files:
      eslint.config.js: |
        module.exports = [{ rules: { "no-unused-vars": "error" } }];
      src/cart.js: |
        const retries   = 3
      src/price.ts: |
        export const cents: number = "12";

recipes:
  pre-commit-black-rewrites:
    batch: 8
    tool: pre-commit
    project: python
    files:
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: codespell, name: codespell, entry: codespell, language: system }
              - { id: black, name: black, entry: black, language: system, types: [python] }
    setup: commit
    run: pre-commit run --all-files --show-diff-on-failure
    family: lint
    line: "reformatted cart.py"

  pre-commit-mypy:
    batch: 9
    tool: pre-commit
    project: python
    files:
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: mypy, name: mypy, entry: mypy, language: system, types: [python] }
              - { id: codespell, name: codespell, entry: codespell, language: system }
    setup: commit
    run: pre-commit run --all-files
    family: [lint, build]
    line: "Incompatible return value"

  pre-commit-shfmt-diff:
    batch: 10
    tool: pre-commit
    files:
      deploy.sh: |
        #!/bin/sh
        if true;then echo   "connection refused"; fi
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: shfmt, name: shfmt, entry: shfmt -w, language: system, types: [shell] }
    setup: commit
    run: pre-commit run --all-files --show-diff-on-failure
    family: lint
    line: ["shfmt\\.+Failed", "files were modified"]

  pre-commit-hook-clone-503:
    batch: 8
    tool: pre-commit
    files:
      .pre-commit-config.yaml: |
        repos:
          - { repo: "https://gitlab.example.com/acme/hooks", rev: v1.0.0, hooks: [{ id: tidy }] }
    setup: commit
    stub: { .: 503 }
    run: pre-commit run --all-files
    family: network
    transient: true
    line: "returned error: 503"

  pre-commit-own-script:
    batch: 9
    tool: pre-commit
    files:
      check.sh: |
        #!/bin/sh
        echo "migrations/0042_orders.sql has no matching down migration"; exit 1
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: down, name: down migrations, entry: ./check.sh, language: script }
              - { id: codespell, name: codespell, entry: codespell, language: system }
    setup: commit
    run: pre-commit run --all-files
    family: lint
    line: "has no matching down"

  lefthook-prettier:
    batch: 8
    tool: lefthook
    project: javascript
    files:
      lefthook.yml: |
        pre-commit:
          commands:
            format: { run: prettier --check src }
            spelling: { run: codespell src }
    setup: commit
    run: lefthook run pre-commit --all-files
    family: lint
    line: "warn.*src/cart.js"

  lint-staged-eslint:
    batch: 9
    tool: lint-staged
    project: javascript
    files:
      package.json: { name: app, lint-staged: { "src/*.js": eslint } }
    setup: commit; echo 'const limit = 1' >>src/cart.js; git commit -qam Limit
    run: lint-staged --diff HEAD~1...HEAD
    family: lint
    line: "'retries' is assigned"

  make-ignores-then-ruff:
    batch: 8
    tool: make
    project: python
    files:
      Makefile: "ci: cache style\ncache:\n\t-curl -fsS https://cache.example.com/ruff.tgz -o ruff.tgz\nstyle:\n\truff check --output-format concise .\n"
    stub: { .: 503 }
    run: make ci
    family: lint
    line: "cart.py:1:"

  make-generated-diff:
    batch: 8
    tool: make
    files:
      Makefile: "verify:\n\tsed -i s/v1/v2/ api/client.go\n\t@git diff --exit-code || (echo 'Error found, see above'; exit 1)\n"
      api/client.go: |
        package api

        const version = "v1"
    setup: commit
    run: make verify
    family: lint
    line: "^\\+const"

  make-script-see-above:
    batch: 9
    tool: make
    files:
      Makefile: "all:\n\t$(MAKE) -C docs\n"
      docs/Makefile: "all:\n\t./anchors.sh\n"
      docs/anchors.sh: |
        #!/bin/sh
        echo "Reading 14 pages"
        echo "install.md links to #proxy, which setup.md does not define"
        echo "Errors found, see above."
        exit 1
    run: make
    family: [lint, build]
    line: "links to #proxy"

  make-parallel-keep-going:
    batch: 10
    tool: make
    files:
      Makefile: "CFLAGS=-Wall\nall: a.o b.o c.o\n"
      a.c: |
        int a(void) { return missing; }
      b.c: |
        int b(void) { int error; return 0; }
      c.c: |
        int c(void) { int timeout; return 0; }
    run: make -k
    family: build
    line: "error: .missing. undeclared"

  just-shellcheck:
    batch: 8
    tool: just
    project: python
    files:
      justfile: |
        ci:
            codespell .
            shellcheck deploy.sh
    run: just ci
    family: lint
    line: "SC2164"

  just-script-counts-failures:
    batch: 8
    tool: just
    files:
      justfile: |
        test:
            @./golden.sh
      golden.sh: |
        #!/bin/sh
        echo "invoice-eur ... ok"
        echo "invoice-jpy ... total is 100.00, want 100"
        echo "invoice-usd ... ok"
        printf '\nPassed tests: 2\nFailed tests: 1\n'
        exit 1
    run: just test
    family: test
    line: "invoice-jpy"

  just-gofmt-diff:
    batch: 10
    tool: just
    files:
      justfile: |
        ci:
            gofmt -d . | tee /tmp/changes
            test ! -s /tmp/changes
      main.go: |
        package main
        func main()  { }
    run: just ci
    family: lint
    line: ["^-func", '^\+func']

  task-prefixed-go-build:
    batch: 8
    tool: task
    files:
      Taskfile.yml: |
        version: "3"
        output: prefixed
        tasks:
          ci: { cmds: [{ task: server }] }
          server: { cmds: [go build ./...] }
      go.mod: "module example.com/app\ngo 1.19\n"
      main.go: |
        package main
        func main() { serve() }
    run: task ci
    family: build
    line: "undefined: serve"

  task-prefixed-pytest:
    batch: 9
    tool: task
    project: python
    files:
      Taskfile.yml: |
        version: "3"
        output: prefixed
        tasks:
          ci: { cmds: [{ task: backend }] }
          backend: { cmds: [pytest] }
    run: task ci
    family: test
    line: ["E +assert 30 == 27"]

  tox-format-environment:
    batch: 8
    tool: tox
    project: python
    files:
      tox.ini: |
        [tox]
        env_list = format, spelling
        [testenv]
        skip_install = true
        allowlist_externals = *
        [testenv:format]
        commands = ruff format --diff .
        [testenv:spelling]
        commands = codespell cart.py
    run: tox
    family: lint
    line: ['^\+ +return', "would be reformatted"]

  nox-mypy-session:
    batch: 9
    tool: nox
    project: python
    files:
      noxfile.py: |
        import nox
        @nox.session(python=False)
        def types(session): session.run("mypy", "cart.py")
        @nox.session(python=False)
        def spelling(session): session.run("codespell", "cart.py")
    run: nox
    family: [lint, build]
    line: "Incompatible return value"

  rake-rspec-predicate:
    batch: 8
    tool: rake
    files:
      Rakefile: |
        task(:default) { sh "rspec" }
      spec/user_spec.rb: |
        User = Struct.new(:name) { def sound? = false }
        RSpec.describe User do
          it("is sound") do
            user = User.new("guest")
            expect(user).to be_sound
          end
        end
    run: rake
    family: test
    line: "expected `#<struct"

  rake-shell-compiler:
    batch: 10
    tool: rake
    files:
      Rakefile: |
        task(:native) { sh "cc -c ext.c" }
      ext.c: |
        size_t length;
    run: rake native
    family: build
    line: "unknown type name"

  turbo-eslint-in-package:
    batch: 9
    tool: turbo
    files:
      package.json: { name: app, packageManager: npm@10.0.0, workspaces: [packages/*] }
      package-lock.json: { lockfileVersion: 3, packages: {} }
      turbo.json: { tasks: { verify: {} } }
      packages/web/package.json: { name: "@acme/web", version: 1.0.0, scripts: { verify: eslint . } }
      packages/web/eslint.config.js: |
        module.exports = [{ rules: { "no-undef": "error" }, files: ["main.js"] }];
      packages/web/main.js: |
        render();
    run: turbo run verify --log-order stream
    family: lint
    line: "'render' is not defined"

  pnpm-recursive-vitest:
    batch: 8
    tool: pnpm
    files:
      package.json: { name: app }
      pnpm-workspace.yaml: "packages: [packages/*]\n"
      packages/api/package.json: { name: api, version: 1.0.0, scripts: { unit: echo done } }
      packages/web/package.json: { name: web, version: 1.0.0, scripts: { unit: vitest run --globals } }
      packages/web/cart.test.js: |
        describe('cart', () => { it('adds tax', () => { expect(100 * 1.2).toBe(119); }); });
    run: pnpm -r unit
    family: test
    line: "AssertionError: expected 120"

  concurrently-named-tsc:
    batch: 10
    tool: concurrently
    project: javascript
    run: concurrently -n types,spelling "tsc --noEmit --lib es5 src/price.ts" "codespell src"
    family: [build, lint]
    line: "error TS2322"

  run-p-labelled-eslint:
    batch: 9
    tool: npm-run-all
    project: javascript
    files:
      package.json:
        { name: app, version: 1.4.0, scripts: { "ci:js": eslint src, "ci:words": codespell src, ci: "run-p -lc ci:*" } }
    run: npm run ci
    family: lint
    line: "'retries' is assigned"

  gulp-esbuild:
    batch: 10
    tool: gulp
    files:
      gulpfile.js: |
        exports.default = async function scripts() { await require('esbuild').build({ entryPoints: ['main.js'], bundle: true, outdir: 'dist' }); };
      main.js: |
        import './missing.js';
    setup: node_modules
    run: gulp
    family: build
    line: "Could not resolve"

  lefthook-mypy:
    batch: 11
    tool: lefthook
    project: python
    files:
      lefthook.yml: |
        pre-push:
          commands:
            types: { run: mypy cart.py }
    setup: commit
    run: lefthook run pre-push --all-files
    family: [lint, build]
    line: "Incompatible return value"

  lefthook-pytest:
    batch: 11
    tool: lefthook
    project: python
    files:
      lefthook.yml: |
        ci:
          commands:
            backend: { run: pytest -q }
    setup: commit
    run: lefthook run ci --all-files
    family: test
    line: "E +assert 30 == 27"

  pre-commit-ruff-fixes:
    batch: 11
    tool: pre-commit
    project: python
    files:
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: ruff-format, name: ruff format, entry: ruff format, language: system, types: [python] }
              - { id: shellcheck, name: shellcheck, entry: shellcheck, language: system, types: [shell] }
    setup: commit
    run: pre-commit run --all-files
    family: lint
    line: ["1 file reformatted", "SC2164"]

  pre-commit-yamllint:
    batch: 11
    tool: pre-commit
    files:
      values.yaml: "replicas: 1\nreplicas: 2\n"
      .pre-commit-config.yaml: |
        repos:
          - repo: local
            hooks:
              - { id: yamllint, name: yamllint, entry: yamllint -d relaxed, language: system, files: values }
    setup: commit
    run: pre-commit run --all-files
    family: lint
    line: "duplication of key"

  task-grouped-cargo-fmt:
    batch: 11
    tool: task
    files:
      Taskfile.yml: |
        version: "3"
        output: prefixed
        tasks:
          all: { cmds: [rustfmt --check --color never main.rs] }
      main.rs: |
        fn main(){println!("hello");}
    run: task all
    family: lint
    line: "Diff in"

  just-cargo-test:
    batch: 11
    tool: just
    files:
      justfile: |
        ci:
            rustc --test cart.rs && ./cart
      cart.rs: |
        #[test]
        fn parses() { "x".parse::<u32>().unwrap(); }
    run: just
    family: test
    line: "called `Result::unwrap"

  make-python-import:
    batch: 11
    tool: make
    files:
      Makefile: "site:\n\tpython3 render.py\n"
      render.py: |
        import markdown_it_extras
    run: make site
    family: dependency
    line: "ModuleNotFoundError"

  make-tool-missing:
    batch: 11
    tool: make
    files:
      Makefile: "lint:\n\tgolangci-lint-9 run\n"
    run: make lint
    family: [config, dependency]
    line: "No such file"

  tox-pytest-fixture-error:
    batch: 11
    tool: tox
    files:
      tox.ini: |
        [testenv]
        skip_install = true
        allowlist_externals = *
        commands = pytest -q
      test_cart.py: |
        def test_total(cart): pass
    run: tox
    family: test
    line: "fixture 'cart' not found"

  concurrently-server-and-tests:
    batch: 11
    tool: concurrently
    files:
      server.js: |
        console.error('Error: connect ECONNREFUSED 10.0.0.5:6379'); setTimeout(() => {}, 60000);
      test/cart.js: |
        it('adds', () => require('assert').equal(1 + 1, 3));
    run: concurrently -k -s first -n server,e2e "node server.js" "sleep 1; mocha"
    family: test
    line: "AssertionError"

  pnpm-recursive-prettier:
    batch: 11
    tool: pnpm
    files:
      package.json: { name: app }
      pnpm-workspace.yaml: "packages: [modules/*]\n"
      modules/api/package.json: { name: api, version: 1.0.0, scripts: { verify: echo done } }
      modules/web/package.json: { name: web, version: 1.0.0, scripts: { verify: prettier --check main.js } }
      modules/web/main.js: |
        const a   = 1
    run: pnpm -r verify
    family: lint
    line: "warn.*main.js"

  turbo-jest-in-package:
    batch: 11
    tool: turbo
    files:
      package.json: { name: app, packageManager: npm@10.0.0, workspaces: [packages/*] }
      package-lock.json: { lockfileVersion: 3, packages: {} }
      turbo.json: { tasks: { unit: {} } }
      packages/web/package.json: { name: web, version: 1.0.0, scripts: { unit: jest } }
      packages/web/cart.test.js: |
        test('adds', () => { null.total; });
    run: turbo run unit --log-order stream
    family: test
    line: "TypeError: Cannot read"
