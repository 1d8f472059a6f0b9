# Network errors that are not why the job failed: a check provoked them, or the tool got past them.
tools:
  lychee: { from: conda-forge, version: lychee --version }
  linkinator: { from: npm, version: jq -r .version $TOOLS/npm/node_modules/linkinator/package.json }
  newman: { from: npm, version: newman --version }
  k6: { from: conda-forge, version: k6 version }
  pytest: { from: conda-forge, version: pytest --version }
  jest: { from: npm, version: jest --version }
  mocha: { from: npm, version: mocha --version }
  rspec: { from: Debian ruby-rspec, version: rspec --version }
  go: { from: Debian golang-go, version: go version }
  bash: { from: Debian, version: bash --version }
  curl: { from: Debian, version: curl --version }
  wget: { from: Debian, version: wget --version }
  pip: { from: conda-forge, version: pip --version }
  apt: { from: Debian, version: apt-get --version }
  python: { from: conda-forge, version: python --version }

recipes:
  header-scan-lists-statuses:
    batch: 8
    tool: bash
    files:
      scan.sh: |
        #!/bin/bash
        for path in / /orders/%00 /admin; do
          echo "WARN-NEW: Unexpected reply [100000]"
          printf '\thttps://staging.example.com%s (%s)\n' $path "$(curl -sI https://staging.example.com$path | head -1 | cut -d' ' -f2- | tr -d '\r')"
        done
        echo "FAIL-NEW: Content Security Policy Header Not Set [10038] x 3"
        printf '\thttps://staging.example.com/admin (503 Service Unavailable)\n'
        printf 'FAIL-NEW: 1\tWARN-NEW: 3\tPASS: 52\n'
        exit 1
    stub: { orders: 500, admin: 503 }
    run: ./scan.sh
    family: [lint, test]
    line: "FAIL-NEW: Content"

  lychee-lists-statuses:
    batch: 9
    tool: lychee
    files:
      README.md: |
        See http://127.0.9.9/old and http://127.0.9.9/busy.
    stub: { busy: 503 }
    run: lychee --no-progress --max-retries 0 README.md
    family: lint
    line: ["\\[404\\]", "\\[503\\]"]

  linkinator-lists-statuses:
    batch: 10
    tool: linkinator
    files:
      README.md: |
        See [old](http://staging.example.com/old) and [busy](http://staging.example.com/busy).
    stub: { busy: 502 }
    run: linkinator README.md
    family: lint
    line: ["\\[404\\]", "\\[502\\]"]

  newman-status-assertion:
    batch: 9
    tool: newman
    files:
      orders.json:
        info: { name: Orders }
        item:
          - name: An empty order
            request: { method: POST, url: "http://staging.example.com/orders" }
            event:
              [{ listen: test, script: { exec: ["pm.test('is refused', () => pm.response.to.have.status(422))"] } }]
    stub: { .: 500 }
    run: newman run orders.json
    family: test
    line: ["AssertionError", "expected response to have"]

  k6-threshold-after-errors:
    batch: 8
    tool: k6
    files:
      load.js: |
        import http from 'k6/http';
        export const options = { iterations: 3, thresholds: { http_req_failed: ['rate<0.01'] } };
        export default function () { console.error(http.get('http://staging.example.com/orders').status_text); }
    stub: { .: 500 }
    run: k6 run --quiet --no-usage-report load.js
    family: test
    line: ["thresholds on metrics", "✗"]

  pytest-logs-provoked-503:
    batch: 8
    tool: pytest
    files:
      test_client.py: |
        import logging, requests
        def fetch():
            try:
                requests.get("https://api.example.com/busy").raise_for_status()
            except requests.HTTPError:
                logging.exception("falling over")
        def test_uses_the_cache():
            assert fetch() == "cached"
    stub: { .: 503 }
    run: pytest
    family: test
    line: "^E +Assert"

  jest-expects-an-error-message:
    batch: 9
    tool: jest
    files:
      package.json: { name: app }
      client.test.js: |
        test('explains an outage', () => {
          console.error(new Error('connect ECONNREFUSED 10.0.0.4:443'));
          expect('503 Service Unavailable').toBe('Try again later');
        });
    run: jest
    family: test
    line: ["expect\\(received\\)"]

  mocha-passes-then-lint-script:
    batch: 10
    tool: mocha
    files:
      package.json: { name: app, version: 1.4.0, scripts: { test: mocha && node size.js } }
      size.js: |
        console.log('dist/main.js is 412 kB, over the budget of 400 kB'); process.exitCode = 1;
      test/client.js: |
        it('survives a reset', () => fetch('https://api.example.com').catch((error) => console.error(error)));
    stub: { .: reset }
    run: npm test
    family: [lint, build]
    line: "over the budget"

  rspec-expects-a-timeout:
    batch: 9
    tool: rspec
    files:
      spec/client_spec.rb: |
        require "net/http"
        RSpec.describe "client" do
          it "wraps a timeout" do
            expect do
              raise Net::ReadTimeout
            end.to raise_error(IOError)
          end
        end
    run: rspec
    family: test
    line: "expected IOError, got"

  go-test-logs-then-hangs:
    batch: 8
    tool: go
    files:
      go.mod: "module example.com/app\ngo 1.19\n"
      client_test.go: |
        package app
        import ("log"; "testing"; "time")
        func TestOutage(t *testing.T) { log.Print("dial tcp 10.0.0.4:443: i/o timeout") }
        func TestDrain(t *testing.T) { time.Sleep(time.Minute) }
    run: go test -v -timeout 1s ./...
    family: [test, timeout]
    line: "panic: test timed out"

  go-table-test-of-statuses:
    batch: 10
    tool: go
    files:
      go.mod: "module example.com/app\ngo 1.19\n"
      client_test.go: |
        package app
        import "testing"
        func TestRetry(t *testing.T) {
          t.Run("502 Bad Gateway", func(t *testing.T) { t.Errorf("retries(%q) = 0, want 3", "502 Bad Gateway") })
        }
    run: go test ./...
    family: test
    line: "want 3"

  mirrors-then-bad-archive:
    batch: 8
    tool: curl
    files:
      fetch.sh: |
        #!/bin/bash -e
        for host in mirror cache downloads; do curl -fsS "https://$host.example.com/$host/sdk.tar" -o sdk.tar && break; done
        tar -xf sdk.tar sdk/bin/compiler
    setup: mkdir /srv/www/downloads; tar -cf /srv/www/downloads/sdk.tar fetch.sh
    stub: { cache: 503 }
    run: ./fetch.sh
    family: [dependency, config]
    line: "Not found in archive"

  wget-second-mirror-then-version-check:
    batch: 9
    tool: wget
    files:
      setup.sh: |
        #!/bin/bash -e
        wget -nv https://cache.example.com/cache/version || wget -nv https://downloads.example.com/version
        echo "error: the SDK is $(cat version), but this project requires 5.0 or later"
        exit 1
    setup: echo 4.2 >/srv/www/version
    stub: { cache: 502 }
    run: ./setup.sh
    family: [dependency, config]
    line: "the SDK is 4.2"

  curl-retries-then-404:
    batch: 8
    tool: curl
    stub: { first: 503 }
    run: curl -fsS --retry 1 https://cache.example.com/first/sdk.tgz -O || curl -fsS https://downloads.example.com/sdk.tgz -O
    family: dependency
    line: "error: 404"

  pip-extra-index-down-then-conflict:
    batch: 9
    tool: pip
    setup: |
      publish_wheel money 1.2.0
      publish_wheel billing 2.1.0 'Requires-Dist: money<1'
    stub: {}
    run: pip install --retries 1 --extra-index-url https://mirror.example.com/simple billing money==1.2.0
    family: dependency
    line: ["ERROR: Cannot install", "ResolutionImpossible"]

  apt-source-down-then-script-fails:
    batch: 10
    tool: apt
    files:
      prepare.sh: |
        #!/bin/bash -e
        apt-get update -o Acquire::Retries=0
        python3 -c 'import sys; sys.exit("config/regions.yml names the region eu-9, which is unknown")'
    setup: rm -f /etc/apt/sources.list.d/* /etc/apt/apt.conf.d/*prox*; echo 'deb [trusted=yes] http://packages.example.com ./' >/etc/apt/sources.list
    stub: { .: 503 }
    run: ./prepare.sh
    family: [config, lint]
    line: "region eu-9"

  credential-chain-lists-attempts:
    batch: 8
    tool: python
    files:
      login.py: |
        import sys, urllib.request
        tried = ["environment: DEPLOY_TOKEN is not set"]
        try:
            urllib.request.urlopen("http://api.example.com/token", timeout=1)
        except OSError as error:
            tried.append(f"token service: {error}")
        tried.append("file: ~/.deploy/token does not exist")
        sys.exit("Error: no credentials found. Tried:\n" + "\n".join(f"  - {each}" for each in tried))
    stub: { .: 503 }
    run: python login.py
    family: [auth, config]
    line: "no credentials found"

  wait-loop-then-migration-error:
    batch: 9
    tool: bash
    files:
      start.sh: |
        #!/bin/bash
        for path in starting starting ready; do curl -fsS https://staging.example.com/$path && break; done
        echo
        python3 -c 'raise ValueError("order 17 has no currency")'
    stub: { starting: 503, ready: 200 }
    run: ./start.sh
    family: [unknown, test]
    line: "^ValueError"

  failure-then-report-upload-503:
    batch: 10
    tool: bash
    files:
      ci.sh: |
        #!/bin/bash -e
        trap 'curl -fsS -d @ci.sh https://api.example.com/reports' EXIT
        cc -c main.c
      main.c: |
        int main(void) { return code; }
    stub: { .: 503 }
    run: ./ci.sh
    family: build
    line: "error: .code. undeclared"

  unittest-logs-provoked-errors:
    batch: 11
    tool: python
    files:
      test_client.py: |
        import traceback, unittest, urllib.request
        class ClientTest(unittest.TestCase):
            def test_a_total(self):
                self.assertEqual(30, 27)
            def test_outage(self):
                try:
                    urllib.request.urlopen("https://api.example.com")
                except OSError:
                    traceback.print_exc(limit=1)
    stub: { .: 503 }
    run: python -m unittest
    family: test
    line: "AssertionError: 30"

  git-mirror-down-then-branch-missing:
    batch: 11
    tool: bash
    setup: commit; git clone -q --bare . /srv/app.git
    stub: { .: 502 }
    run: git clone https://cache.example.com/app.git src || git clone -b release-9 /srv/app.git src
    family: config
    line: "Remote branch release-9"

  telemetry-down-then-compiler:
    batch: 11
    tool: bash
    files:
      ci.sh: |
        #!/bin/bash
        curl -fsS https://api.example.com/start
        python3 -m py_compile cart.py
      cart.py: |
        def total(:
    stub: { .: reset }
    run: ./ci.sh
    family: build
    line: "SyntaxError"

  curl-retries-all-503:
    batch: 11
    tool: curl
    stub: { .: 503 }
    run: curl -fsSL --retry 2 --retry-delay 1 https://downloads.example.com/sdk.tgz | tar -xz
    family: network
    transient: true
    line: "returned error: 503"

  wget-reset-then-unzip:
    batch: 11
    tool: wget
    files:
      sdk.sh: |
        #!/bin/bash
        wget -t 1 https://downloads.example.com/sdk.zip
        unzip sdk.zip
    stub: { .: reset }
    run: ./sdk.sh
    family: network
    transient: true
    line: "Read error"
