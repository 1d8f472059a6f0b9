categories:
  c_compile_error:
    description: C, C++ or Objective-C code does not compile.
    family: build
    rootCause: code_change
    advice: Build this commit with the job's compiler, and start with the first error.
    patterns:
      - match: '^(?:❌ +)?(?<file>\S+\.(?:c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tcc|m|mm|cu|S|ino|[fF]90)):\d+(?::\d+)?: (?:fatal )?error: '
        unless: '\[-Werror|warnings-as-errors\]|clang-format|\[[a-z][A-Za-z]+\]$|\[\w+ \w+\] : |: No such file or directory|file not found'
        linesBefore: 2
      - '(?<![^\s(>])(?<file>[^\s(>]+)\(\d+(?:,\d+)?\) ?: (?:fatal )?error C\d{4}: '
      - match: '^(?:\S*(?:gcc|g\+\+|clang(?:\+\+)?|cc1|cc1plus)[-\d.]*|cc|c\+\+): (?:fatal )?error: (?!linker command)'
        strength: symptom
    summaries:
      - match: '^\d+ (?:warnings? and \d+ )?errors? generated\.|^compilation terminated\.'
        strength: generic
    commands: ['\b(?:gcc|clang|ninja|meson compile|cmake --build)\b|^make(?: -j ?\S*)?(?: all)?$']
    examples:
      match: ["cart.c:9:5: error: 'total' undeclared (first use in this function)"]
      noMatch: ["cart.c:9:5: warning: unused variable 'total' [-Wunused-variable]"]
  c_warning_as_error:
    description: A compiler warning is treated as an error.
    family: build
    rootCause: code_change
    advice: Fix the warning named; a newer compiler in the image may have introduced it.
    patterns:
      - match: '^(?<file>\S+):\d+:\d+: error: .*\[-Werror'
        linesBefore: 2
    summaries:
      - "(?:all|some) warnings being treated as errors"
    examples:
      match: ["cart.c:9:5: error: unused variable 'total' [-Werror=unused-variable]"]
      noMatch: ["gcc -Wall -Werror -c cart.c"]
  c_header_missing:
    description: The compiler could not find a header file.
    family: build
    rootCause: code_change
    advice: Install the library's development package in the image, or fix the include path.
    patterns:
      - match: '(?<!\S)(?<file>\S+):\d+(?::\d+)?: fatal error: (?:\S+: No such file or directory|''\S+'' file not found)'
        linesBefore: 2
    examples:
      match: ["cart.c:1:10: fatal error: zlib.h: No such file or directory"]
      noMatch: ["checking for zlib.h... no"]
  link_error:
    description: The linker could not put the program together.
    family: build
    rootCause: code_change
    advice: Find which library or object should define the symbol named, and add it to the link.
    patterns:
      - match: 'undefined reference to [`''‘]|multiple definition of [`''‘]|Undefined symbols for architecture|\bld(?:\.\w+)?: (?:error: )?(?:cannot find -l|library (?:''\S+'' )?not found|framework not found|undefined symbol|duplicate symbol|unable to find library)|rust-lld: error: |error LNK\d{4}|relocation \S+ against .* can not be used'
        linesBefore: 1
      - 'linking with `\S+` failed|error: linker `\S+` not found'
    summaries:
      - match: '\bld returned \d+ exit status|linker command failed with exit code'
        strength: generic
    examples:
      match: ["cart.c:(.text+0x1a): undefined reference to `total'"]
      noMatch: ["Linking C executable cart"]
  compiler_crashed:
    description: The compiler itself crashed.
    family: build
    rootCause: caching
    transient: true
    strength: decisive
    advice: Retry with an empty build cache; if it crashes again, change the compiler's version.
    patterns:
      - '^thread ''[^'']*'' (?:\(\d+\) )?panicked at .*(?:compiler/rustc_|librustc)'
      - 'process didn''t exit successfully: `(?:\S*/)?rustc .*\(signal: (?:4|7|11), SIG|^error: rustc interrupted by SIGSEGV'
      - "internal compiler error(?!: Killed)|the compiler unexpectedly panicked|frontend command failed (?:due to signal|with exit code)|ghc: panic!|An exception has occurred in the compiler"
    examples:
      match: ["cart.cpp:9:1: internal compiler error: in tsubst, at cp/pt.cc:100"]
      noMatch: ["The C compiler identification is GNU 13.2.0"]
  native_dependency_missing:
    description: The build's configuration step could not find a library or tool.
    family: dependency
    rootCause: dependency_upgrade
    advice: Install the development package named in the job's image, or point the build at it.
    patterns:
      - match: "^CMake Error at .*"
        followedBy: 'Could NOT find|Could not find a (?:package )?configuration file|By not providing "Find|Unable to find the requested|required packages? (?:was|were) not found'
      - "^configure: error: .*(?:not found|[Cc]ould(?: not|n't) find|[Cc]annot find|required|missing|not met|no acceptable|Unable to)"
      - 'ERROR: (?:Dependency|Program|C (?:shared or static )?library) \S+ not found|The system library `\S+` required by crate|No CMAKE_\w+_COMPILER could be found'
      - match: 'No package ''\S+'' found|was not found in the pkg-config search path'
        strength: symptom
      - match: 'Compatibility with CMake < [\d.]+ has been removed|CMake [\d.]+ or higher is required|Meson version is [\d.]+ but project requires'
        strength: decisive
    examples:
      match:
        - |
          CMake Error at CMakeLists.txt:4 (find_package):
            Could NOT find ZLIB (missing: ZLIB_LIBRARY)
      noMatch: ["-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)"]
  configure_failed:
    description: CMake, Meson or `configure` could not set up the build.
    family: build
    rootCause: code_change
    strength: symptom
    advice: Run the configuration step in an empty build folder, and read its first error.
    patterns:
      - '^CMake Error(?: at (?<file>[^\s:]+)| in |:)|^configure: error: |meson\.build:\d+:\d+: ERROR: |^configure\.(?:ac|in):\d+: error: '
    summaries:
      - match: "^-- Configuring incomplete, errors occurred!"
        strength: generic
    commands: ['\bcmake\b|\./configure\b|\bmeson setup\b|autogen\.sh|autoreconf']
    examples:
      match: ["CMake Error at CMakeLists.txt:9 (add_executable):"]
      noMatch: ["-- Configuring done"]
  cpp_test_failure:
    description: A GoogleTest, Catch2, Boost or CTest test failed.
    family: test
    rootCause: code_change
    advice: Run the test named, with `ctest --output-on-failure -R` or the test binary's filter.
    patterns:
      - '^(?:\d+: )?(?<file>\S+):\d+: (?:Failure$|FAILED:|(?:FATAL )?ERROR: (?:CHECK|REQUIRE))|\(\d+\): (?:fatal )?error: in "(?<test>[^"]+)"|^FAIL!  : '
      - '\[  FAILED  \] (?<test>\w\S*[./]\S+?)(?:,| \(|$)'
      - 'Test +#\d+: (?<test>\S+) \.*\s*\*\*\*(?:Failed|Exception|Timeout|Not Run(?! \(Disabled))'
      - '^\s+\d+ - (?<test>\S+) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted|Child aborted|OTHER_FAULT|ILLEGAL)\)|^ *\d+/\d+ .* (?:FAIL|TIMEOUT) +[\d.]+ ?s'
      # Early Boost.Test, Unity and Check
      - '^(?<file>\S+)\(\d+\): (?:fatal )?error in "(?<test>[^"]+)"'
      - '^(?<file>\S+\.c):\d+(?::(?<test>\w+):FAIL\b|:[FE]:[^:]+:\w+:\d+: )'
    summaries:
      - '% tests passed, [1-9]\d* tests? failed|^Errors while running CTest|^ ?\d+ FAILED TESTS?$|^test cases: .*\| +[1-9]\d* failed'
    commands: ['\bctest\b|\bmake (?:\S+ )*(?:test|check)\b|\bmeson test\b']
    examples:
      match: ["[  FAILED  ] Cart.AddsAnItem (0 ms)"]
      noMatch: ["100% tests passed, 0 tests failed out of 9"]
  sanitizer_report:
    description: A sanitizer or Valgrind found a memory error or undefined behaviour.
    family: test
    rootCause: code_change
    advice: Start at the first frame of the report that is in the project; a retry would only hide it.
    patterns:
      - match: '^==\d+== .* bytes in [\d,]+ blocks are definitely lost in|^==\d+== Conditional jump or move depends'
        with: ["ERROR SUMMARY: [1-9]"]
        strength: symptom
      - match: '(?:ERROR|WARNING): (?:Address|Leak|Memory)Sanitizer: |^SUMMARY: \w+Sanitizer: '
        strength: decisive
      - match: ':\d+:\d+: runtime error: |^==\d+== (?:Invalid (?:read|write|free)|ERROR SUMMARY: [1-9])'
        strength: symptom
    examples:
      match: ["==41==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020"]
      noMatch: ["==41== ERROR SUMMARY: 0 errors from 0 contexts"]
  c_style_violations:
    description: clang-format, clang-tidy or a similar checker reported problems.
    family: lint
    rootCause: static_analysis
    advice: Run the checker on the files named, in the job's version.
    patterns:
      - '^(?<file>\S+):\d+:\d+: (?:error|warning): code should be clang-formatted|,-warnings-as-errors\]$|:\d+: +.* \[\w+/[\w+/]+\] \[\d\]$'
      # Cppcheck
      - '^(?<file>\S+\.(?:c|cc|cpp|cxx|h|hpp)):\d+:\d+: (?:error|style|performance|portability): .* \[[a-z][A-Za-z]+\]$|^\[\S+:\d+\]: \((?:error|style|performance|portability)\) '
      # checkpatch
      - match: "^(?:ERROR|WARNING|CHECK):"
        with: ['^total: \d+ errors, \d+ warnings, .*lines checked']
        followedBy: '^#\d+: '
    summaries:
      - "^Total errors found: [1-9]"
    commands: ['\b(?:clang-format|clang-tidy|cppcheck|cpplint)\b']
    examples:
      match: ["cart.c:9:5: error: code should be clang-formatted [-Wclang-format-violations]"]
      noMatch: ["Total errors found: 0"]
