tools:
  go: { from: conda-forge go-nocgo, version: go version }
  golangci-lint: { from: conda-forge, version: golangci-lint --version }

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
