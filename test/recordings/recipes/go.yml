tools:
  go: { from: conda-forge go-nocgo, version: go version }
  golangci-lint: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep golangci }

projects:
  service:
    files:
      go.mod: |
        module example.com/acme/app

        go 1.22
      cart/cart.go: |
        package cart

        func Total(prices []int) (sum int) {
          for _, price := range prices {
            sum += price
          }
          return sum
        }
      cart/cart_test.go: |
        package cart

        import "testing"

        func TestEmpty(t *testing.T) { t.Log("retrying after error: connection refused") }

recipes:
  go-test-failure:
    batch: 1
    tool: go
    project: service
    files:
      cart/total_test.go: |
        package cart

        import "testing"

        func TestTotal(t *testing.T) {
          if got := Total([]int{1, 2}); got != 4 {
            t.Errorf("Total() = %d, want 4", got)
          }
        }
    run: go test -v ./...
    family: test
    line: ["want 4", "--- FAIL"]

  go-proxy-502:
    batch: 1
    tool: go
    project: service
    setup: echo 'require example.com/acme/money v1.3.0' >>go.mod
    stub: { .: 502 }
    run: go mod download
    family: network
    transient: true
    line: "502 Bad"

  go-test-timeout:
    batch: 2
    tool: go
    project: service
    files:
      cart/sync_test.go: |
        package cart

        import (
          "testing"
          "time"
        )

        func TestSync(t *testing.T) { time.Sleep(time.Hour) }
    run: go test -timeout 1s ./...
    family: [test, timeout]
    line: "panic: test timed out"

  golangci-errcheck:
    batch: 2
    tool: golangci-lint
    project: service
    files:
      cart/save.go: |
        package cart

        import "os"

        func Save() { os.Chdir("data") }
    run: golangci-lint run
    family: lint
    line: '\(errcheck\)'

  go-missing-sum:
    batch: 3
    tool: go
    project: service
    setup: echo 'require example.com/acme/money v1.3.0' >>go.mod
    files:
      main.go: |
        package main

        import _ "example.com/acme/money"

        func main() {}
    stub: {}
    run: go build ./...
    family: dependency
    line: "missing go.sum"

  go-undefined:
    batch: 3
    tool: go
    project: service
    files:
      main.go: |
        package main

        import "example.com/acme/app/cart"

        func main() { println(cart.Sum(nil)) }
    run: go build -o app .
    family: build
    line: "undefined:"

  go-version-too-old:
    batch: 4
    tool: go
    project: service
    setup: sed -i 's/go 1.22/go 1.99/' go.mod
    run: go build ./...
    family: [dependency, config]
    line: "requires go"

  go-vet-printf:
    batch: 4
    tool: go
    project: service
    files:
      cart/print.go: |
        package cart

        import "fmt"

        func Print(name string) { fmt.Printf("%d items\n", name) }
    run: go vet ./...
    family: lint
    line: "wrong type"

  go-nil-panic:
    batch: 5
    tool: go
    project: service
    files:
      cart/user_test.go: |
        package cart

        import "testing"

        func TestOwner(t *testing.T) {
          var owner *struct{ name string }
          t.Log(owner.name)
        }
    run: go test ./...
    family: test
    line: ["^panic:", "--- FAIL"]

  go-proxy-reset:
    batch: 5
    tool: go
    project: service
    setup: echo 'require example.com/acme/money v1.3.0' >>go.mod
    stub: { .: reset }
    run: go mod download
    family: network
    transient: true
    line: "reset by peer"

  go-data-race:
    batch: 6
    tool: go
    project: service
    env: { CGO_ENABLED: "1", CC: gcc }
    files:
      cart/count_test.go: |
        package cart

        import "testing"

        func TestCount(t *testing.T) {
          count, done := 0, make(chan bool)
          go func() { count++; done <- true }()
          count++
          <-done
        }
    run: go test -race ./...
    family: test
    line: ["DATA RACE", "race detected"]

  gofmt-silent:
    batch: 6
    tool: go
    project: service
    run: test -z "$(gofmt -l .)"
    family: lint
    line: '^\$ test'

  go-private-module:
    batch: 7
    tool: go
    project: service
    env: { GOPRIVATE: gitlab.example.com }
    stub:
      go-get:
        - 200
        - '<meta name="go-import" content="gitlab.example.com/acme/money git https://gitlab.example.com/acme/money.git">'
      .: [401, Unauthorized, { www-authenticate: Basic realm="GitLab" }]
    run: go get gitlab.example.com/acme/money@v1.3.0
    family: auth
    line: "could not read Username"
