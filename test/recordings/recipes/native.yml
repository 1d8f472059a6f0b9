tools:
  gcc: { from: Debian, version: gcc --version }
  cmake: { from: Debian, version: cmake --version }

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
