gotestsum:
  from: Debian gotestsum, golang-go
  version: dpkg-query -W gotestsum
  run: gotestsum --junitfile junit.xml --rerun-fails=1 --packages ./...
  files:
    go.mod: |
      module example.com/app
      go 1.19
    cart/cart.go: |
      package cart
      import "errors"
      func Label() string { return "coffee" }
      func Rate() error { return errors.New("no rate for DE") }
    cart/cart_test.go: |
      package cart
      import ("os"; "testing")
      func TestEmpty(t *testing.T) {}
      func TestLabel(t *testing.T) { if got := Label(); got != "tea" { t.Errorf("got %q, want %q", got, "tea") } }
      func TestRate(t *testing.T) { if err := Rate(); err != nil { t.Fatal(err) } }
      func TestSkipped(t *testing.T) { t.Skip("not yet") }
      func TestSizes(t *testing.T) {
        for _, size := range []string{"small", "large"} {
          t.Run(size, func(t *testing.T) { if size != "small" { t.Errorf("got %q, want small", size) } })
        }
      }
      func TestFlaky(t *testing.T) { if os.Mkdir("seen", 0o755) == nil { t.Error("first try") } }
  source: cart/cart.go
  changes:
    new-test: echo 'func TestAdded(t *testing.T) { t.Error("not done") }' >>cart/cart_test.go
    load-error: mkdir more && echo 'package more; import "testing"; func TestAdded(t *testing.T) { storage() }' >more/more_test.go
    crash: mkdir more && echo 'package more; import ("os"; "testing"); func TestMain(m *testing.M) { os.Exit(3) }' >more/more_test.go

nextest:
  from: conda-forge cargo-nextest, and Rust
  version: cargo nextest --version
  run: cargo nextest run --offline --no-fail-fast --retries 1
  report: target/nextest/default/junit.xml
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    .config/nextest.toml: |
      [profile.default.junit]
      path = "junit.xml"
    src/lib.rs: |
      pub fn label() -> &'static str { "coffee" }
      pub fn rate() -> u32 { panic!("no rate for DE") }
    tests/cart.rs: |
      #[test] fn is_empty() {}
      #[test] fn has_label() { assert_eq!(app::label(), "tea"); }
      #[test] fn has_rate() { assert_eq!(app::rate(), 1); }
      #[test] #[ignore] fn is_skipped() {}
      mod sizes {
          #[test] fn small() {}
          #[test] fn large() { assert_eq!("large", "small"); }
      }
      #[test] fn is_flaky() { assert!(std::fs::create_dir("seen").is_err(), "first try"); }
  source: src/lib.rs
  changes:
    new-test: echo '#[test] fn is_added() { panic!("not done") }' >>tests/cart.rs
    load-error: echo 'use storage;' >tests/more.rs
    crash: echo '#[test] fn is_added() { std::process::abort() }' >>tests/cart.rs

googletest:
  from: Debian libgtest-dev
  version: dpkg-query -W libgtest-dev
  setup: build() { g++ -o cart_test cart_test.cc -lgtest -lgtest_main; }; export -f build
  run: [build, ./cart_test --gtest_output=xml:junit.xml]
  files:
    cart.h: |
      inline std::string label() { return "coffee"; }
      inline int rate() { throw std::runtime_error("no rate for DE"); }
    cart_test.cc: |
      #include <gtest/gtest.h>
      #include "cart.h"
      TEST(Cart, Empty) {}
      TEST(Cart, Label) { EXPECT_EQ(label(), "tea"); }
      TEST(Cart, Rate) { EXPECT_EQ(rate(), 1); }
      TEST(Cart, DISABLED_Skipped) {}
      TEST(Cart, SkippedToo) { GTEST_SKIP(); }
      struct Box : testing::TestWithParam<std::string> {};
      TEST_P(Box, Sizes) { EXPECT_EQ(GetParam(), "small"); }
      INSTANTIATE_TEST_SUITE_P(All, Box, testing::Values("small", "large"));
  source: cart.h
  changes:
    new-test: echo 'TEST(More, Added) { FAIL() << "not done"; }' >>cart_test.cc
    load-error: echo 'struct More:testing::Test { static void SetUpTestSuite() { FAIL() << "no storage"; } }; TEST_F(More, Added) {}' >>cart_test.cc
    crash: echo 'TEST(Cart, Zone) { abort(); }' >>cart_test.cc

ctest:
  from: Debian cmake
  version: ctest --version
  run: [cmake -B build, ctest --test-dir build --output-on-failure --repeat until-pass:2 --output-junit junit.xml]
  report: build/junit.xml
  files:
    check: |
      #!/bin/sh
      case $1 in
        label) echo 'Assertion failed: expected "tea", got "coffee"'; exit 1;;
        rate) echo 'error: no rate for DE'; exit 1;;
        large) echo 'Assertion failed: expected "small", got "large"'; exit 1;;
        flaky) if mkdir seen 2>/dev/null; then echo 'error: first try'; exit 1; fi;;
      esac
    CMakeLists.txt: |
      cmake_minimum_required(VERSION 3.21)
      project(app NONE)
      enable_testing()
      foreach(name empty label rate skipped flaky)
        add_test(NAME cart_${name} COMMAND ${CMAKE_SOURCE_DIR}/check ${name})
      endforeach()
      foreach(size small large)
        add_test(NAME sizes_${size} COMMAND ${CMAKE_SOURCE_DIR}/check ${size})
      endforeach()
      set_tests_properties(cart_skipped PROPERTIES DISABLED TRUE)
  source: check
  changes:
    new-test: echo 'add_test(NAME cart_added COMMAND false)' >>CMakeLists.txt
    load-error: echo 'add_test(NAME cart_added COMMAND storage)' >>CMakeLists.txt
    crash: echo 'add_test(NAME cart_added COMMAND sh -c "kill -SEGV $$")' >>CMakeLists.txt
