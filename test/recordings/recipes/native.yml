tools:
  gcc: { from: Debian, version: gcc --version }
  cmake: { from: Debian, version: cmake --version }
  ctest: { from: Debian cmake and libgtest-dev, version: ctest --version }
  meson: { from: Debian, version: meson --version }
  clang-format: { from: Debian, version: clang-format --version }
  protoc: { from: Debian protobuf-compiler, version: protoc --version }
  make: { from: Debian, version: make --version }
  cppcheck: { from: Debian, version: cppcheck --version }
  g++: { from: Debian with libgtest-dev, version: g++ --version }

projects:
  library:
    files:
      Makefile: |
        CFLAGS = -Wall
        app: main.o util.o ; $(CC) -o $@ $^
      util.c: |
        int twice(int n) { int unused; return 2 * n; }
      main.c: |
        int twice(int n);
        int main(void) { return twice(0); }

recipes:
  gcc-undefined-reference:
    batch: 1
    tool: gcc
    project: library
    files:
      main.c: |
        int thrice(int n);
        int main(void) { return thrice(0); }
    run: make
    family: build
    line: "undefined reference"

  cmake-package-missing:
    batch: 2
    tool: cmake
    project: library
    files:
      CMakeLists.txt: |
        cmake_minimum_required(VERSION 3.20)
        project(app C)
        include(CheckIncludeFile)
        check_include_file(sys/event.h HAVE_KQUEUE)
        find_package(Qt6 REQUIRED)
    run: cmake -B build
    family: [dependency, build]
    line: ["CMake Error", "Could not find a package"]

  gcc-localised-error:
    batch: 3
    tool: gcc
    project: library
    env: { LANG: de_DE.UTF-8 }
    files:
      main.c: |
        #include "version.h"
    run: make
    family: build
    line: "version.h"

  ctest-failure:
    batch: 3
    tool: ctest
    project: library
    files:
      CMakeLists.txt: |
        cmake_minimum_required(VERSION 3.20)
        project(app C)
        enable_testing()
        add_executable(crash crash.c)
        add_test(NAME starts COMMAND true)
        add_test(NAME parses_header COMMAND crash)
      crash.c: |
        int main(void) { return *(volatile int *)0; }
    run:
      - cmake -B build && cmake --build build
      - ctest --test-dir build --output-on-failure
    family: test
    line: ["Exception: SegFault", 'parses_header \(SEGFAULT']

  gcc-address-sanitizer:
    batch: 4
    tool: gcc
    project: library
    files:
      main.c: |
        #include <stdlib.h>
        int main(void) { int *p = malloc(4); free(p); return *p; }
    run:
      - gcc -g -fsanitize=address main.c -o unit-tests
      - ./unit-tests
    family: test
    line: ["ERROR: AddressSanitizer", "^SUMMARY"]

  clang-format-dry-run:
    batch: 4
    tool: clang-format
    project: library
    run: clang-format --dry-run --Werror *.c
    family: lint
    line: "should be clang-formatted"

  meson-werror:
    batch: 5
    tool: meson
    project: library
    files:
      meson.build: |
        project('app', 'c', default_options: ['werror=true'])
        executable('app', 'main.c', 'util.c')
    run:
      - meson setup build
      - meson compile -C build
    family: build
    line: "error: unused variable"

  make-no-rule:
    batch: 5
    tool: make
    project: library
    run: make release
    family: [config, build]
    line: "No rule to make"

  protoc-unknown-type:
    batch: 6
    tool: protoc
    files:
      order.proto: |
        syntax = "proto3";
        message Order { Money total = 1; }
    run: protoc --python_out=. order.proto
    family: build
    line: "is not defined"

  cppcheck-bounds:
    batch: 6
    tool: cppcheck
    project: library
    files:
      main.c: |
        int main(void) { int sizes[2]; sizes[2] = 0; return 0; }
    run: cppcheck --error-exitcode=1 .
    family: lint
    line: "arrayIndexOutOfBounds"

  googletest-failure:
    batch: 7
    tool: g++
    files:
      cart_test.cc: |
        #include <gtest/gtest.h>
        TEST(Cart, StartsEmpty) { EXPECT_EQ(0, 0); }
        TEST(Cart, AppliesDiscount) { EXPECT_EQ(10 + 20, 27); }
    run:
      - g++ cart_test.cc -lgtest -lgtest_main -o cart_test
      - ./cart_test
    family: test
    line: "Expected equality"
