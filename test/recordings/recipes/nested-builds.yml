# A compiler or a script fails inside an installer or a build tool, which adds its own errors.
tools:
  pip: { from: conda-forge, version: pip --version }
  uv: { from: conda-forge, version: uv --version }
  npm: { from: Node.js, version: npm --version }
  pnpm: { from: npm, version: pnpm --version }
  yarn: { from: npm, version: yarn --version }
  cargo: { from: rustup's stable toolchain, version: cargo --version }
  gem: { from: Debian ruby and ruby-dev, version: gem --version }
  cmake: { from: Debian, version: cmake --version }
  meson: { from: conda-forge, version: meson --version }
  nix: { from: Debian nix-bin, version: nix-build --version }
  go: { from: Debian golang-go, version: go version }

projects:
  extension:
    files:
      setup.py: |
        from setuptools import setup, Extension
        setup(name="fastcsv", version="1.0", ext_modules=[Extension("fastcsv", ["fastcsv.c"])])
    env: { CC: gcc }
  crate:
    files:
      Cargo.toml: |
        [package]
        name = "app"
        version = "0.4.0"
        edition = "2021"
      src/lib.rs: ""
  gem:
    files:
      fast.gemspec: |
        Gem::Specification.new("fast", "1.0.0") { |s| s.summary = "Fast"; s.authors = ["Acme"]; s.files = Dir["ext/*"]; s.extensions = ["ext/extconf.rb"] }
  nix:
    files:
      check.nix: |
        name: script: derivation {
          inherit name;
          system = builtins.currentSystem;
          builder = "/bin/bash";
          PATH = builtins.getEnv "PATH";
          src = ./src;
          args = [ "-ec" "echo 'Running phase: unpackPhase'; cp -r $src source; chmod -R u+w source; cd source; echo 'Running phase: buildPhase'; ${script}; touch $out" ];
        }
    setup: |
      export NIX_STORE_DIR=/srv/nix/store NIX_STATE_DIR=/srv/nix/var NIX_LOG_DIR=/srv/nix/log
      export NIX_CONFIG=$'sandbox = false\nbuild-users-group =\nsubstituters =\nexperimental-features = nix-command'

recipes:
  pip-c-compile-error:
    batch: 8
    tool: pip
    project: extension
    files:
      fastcsv.c: |
        int width(void) { int unused; return columns + 1; }
    run: pip install --no-build-isolation --target /tmp/site .
    family: [build, dependency]
    line: "error: .columns. undeclared"

  pip-linker-error:
    batch: 9
    tool: pip
    project: extension
    files:
      fastcsv.c: |
        int width(void) { return 1; }
    env: { LDFLAGS: -lcsvparse }
    run: pip wheel --no-build-isolation -v .
    family: [build, dependency]
    line: "cannot find -lcsvparse"

  pip-cython-error:
    batch: 8
    tool: pip
    files:
      setup.py: |
        from setuptools import setup
        from Cython.Build import cythonize
        setup(name="tax", version="1.0", ext_modules=cythonize("tax.pyx"))
      tax.pyx: |
        def rate(int cents):
            return cents * VAT
    run: pip install --no-build-isolation --target /tmp/site .
    family: [build, dependency]
    line: "undeclared name not builtin"

  pip-setup-import-error:
    batch: 10
    tool: pip
    files:
      vendor/geo/setup.py: |
        import numpy
    run: pip install --no-build-isolation --target /tmp/site vendor/geo
    family: [dependency, build]
    line: "No module named 'numpy'"

  uv-header-missing:
    batch: 8
    tool: uv
    project: extension
    files:
      fastcsv.c: |
        #include <csvparse.h>
    run: uv pip install --system --no-build-isolation --target /tmp/site .
    family: [build, dependency]
    line: "fatal error: csvparse.h"

  uv-build-backend-exception:
    batch: 9
    tool: uv
    files:
      setup.py: |
        from setuptools import setup
        setup(name="app", version="1.0", long_description=open("README.rst").read())
    run: uv build --wheel --no-build-isolation
    family: [build, dependency]
    line: "FileNotFoundError"

  uv-c-type-error:
    batch: 10
    tool: uv
    project: extension
    files:
      fastcsv.c: |
        struct row { int width; };
        int height(struct row *r) { return r->height; }
    run: uv pip install --system --no-build-isolation --target /tmp/site .
    family: [build, dependency]
    line: "has no member named"

  npm-prebuilt-missing-then-compiler:
    batch: 8
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { sharpen: "file:vendor/sharpen" } }
      vendor/sharpen/package.json:
        {
          name: sharpen,
          version: 2.0.0,
          scripts: { install: "curl -fsS https://downloads.example.com/sharpen.node || node-gyp rebuild" },
        }
      vendor/sharpen/binding.gyp: { targets: [{ target_name: addon, sources: [addon.cc] }] }
      vendor/sharpen/addon.cc: |
        int scale(int width) { return resize(width); }
    env: { npm_config_nodedir: /usr }
    stub: { .: 503 }
    run: npm install
    family: [build, dependency]
    line: "error: .resize. was not declared"

  npm-postinstall-throws:
    batch: 9
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { browser: "file:vendor/browser" } }
      vendor/browser/package.json: { name: browser, version: 2.0.0, scripts: { postinstall: node install.js } }
      vendor/browser/install.js: |
        console.log('Looking for a browser for ' + process.platform);
        throw new Error('No build of the browser exists for glibc 2.36');
    stub: {}
    run: npm install
    family: dependency
    line: "Error: No build of the browser exists for glibc 2.36$"

  npm-prepare-runs-tsc:
    batch: 10
    tool: npm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { money: "file:vendor/money" } }
      vendor/money/package.json:
        {
          name: money,
          version: 2.0.0,
          scripts: { postinstall: "tsc --lib es5 --types '' index.ts || tsc --lib es5 index.ts" },
        }
      vendor/money/index.ts: |
        export const cents: number = '12';
    stub: {}
    run: npm install
    family: [build, dependency]
    line: "error TS2322"

  yarn-install-script-compiler:
    batch: 9
    tool: yarn
    files:
      package.json: { name: app, version: 1.4.0, license: MIT, dependencies: { hash: "file:vendor/hash" } }
      vendor/hash/package.json: { name: hash, version: 2.0.0, scripts: { install: make } }
      vendor/hash/Makefile: "hash.o: hash.c\n"
      vendor/hash/hash.c: |
        int mix(int a) { return a ^ 7 }
    stub: {}
    run: yarn install --non-interactive
    family: [build, dependency]
    line: "error: expected"

  pnpm-postinstall-compiler:
    batch: 8
    tool: pnpm
    files:
      package.json: { name: app, version: 1.4.0, dependencies: { hash: "file:vendor/hash" } }
      vendor/hash/package.json: { name: hash, version: 2.0.0, scripts: { postinstall: make } }
      vendor/hash/Makefile: "hash.o: hash.c\n"
      vendor/hash/hash.c: |
        #include <xxhash3.h>
    stub: {}
    run: pnpm install --no-frozen-lockfile
    family: [build, dependency]
    line: "fatal error: xxhash3.h"

  cargo-build-script-compiler:
    batch: 8
    tool: cargo
    project: crate
    files:
      native.c: |
        int level(void) { return MAX_LEVEL; }
      build.rs: |
        fn main() {
            println!("cargo:rerun-if-changed=native.c");
            let output = std::process::Command::new("cc").args(["-c", "native.c"]).output().unwrap();
            for line in String::from_utf8_lossy(&output.stderr).lines() { println!("cargo:warning={line}"); }
            assert!(output.status.success(), "cc did not succeed");
        }
    run: cargo build
    family: build
    line: "error: .MAX_LEVEL. undeclared"

  cargo-build-script-panics:
    batch: 9
    tool: cargo
    project: crate
    files:
      build.rs: |
        fn main() {
            println!("cargo:rerun-if-env-changed=PROTOC");
            std::process::Command::new("protoc-25").status().expect("Could not find `protoc-25`");
        }
    run: cargo test
    family: [build, dependency]
    line: ["Could not find `protoc-25`"]

  cargo-linker-error:
    batch: 10
    tool: cargo
    project: crate
    files:
      src/main.rs: |
        #[link(name = "csvparse")]
        extern "C" { fn parse(); }
        fn main() { unsafe { parse() } }
    run: cargo build
    family: [build, dependency]
    line: "(unable to find library|cannot find) -lcsvparse"

  gem-extension-compile-error:
    batch: 8
    tool: gem
    project: gem
    files:
      ext/extconf.rb: |
        require "mkmf"
        have_header("sys/event.h")
        create_makefile("fast")
      ext/fast.c: |
        int poll_all(void) { return EVFILT_READ; }
    setup: gem build -q fast.gemspec
    run: gem install --local fast-1.0.0.gem
    family: [dependency, build]
    line: "error: .EVFILT_READ. undeclared"

  gem-extconf-aborts:
    batch: 9
    tool: gem
    project: gem
    files:
      ext/extconf.rb: |
        require "mkmf"
        abort "libmagic is missing. Install libmagic-dev." unless have_header("magick7.h")
    setup: gem build -q fast.gemspec
    run: gem install --local fast-1.0.0.gem
    family: [dependency, build]
    line: "libmagic is missing"

  cmake-probes-then-generator-fails:
    batch: 8
    tool: cmake
    files:
      CMakeLists.txt: |
        cmake_minimum_required(VERSION 3.20)
        project(app C)
        include(CheckIncludeFile)
        check_include_file(sys/event.h HAVE_KQUEUE)
        find_package(Doxygen)
        add_custom_target(tables ALL python3 ${CMAKE_SOURCE_DIR}/tables.py)
      tables.py: |
        print({"eur": 2}["jpy"])
    run: cmake -B build -G Ninja && cmake --build build
    family: build
    line: "KeyError: 'jpy'"

  cmake-download-fails:
    batch: 9
    tool: cmake
    files:
      CMakeLists.txt: |
        cmake_minimum_required(VERSION 3.24)
        project(app NONE)
        include(FetchContent)
        FetchContent_Declare(fmt URL https://downloads.example.com/fmt.tar.gz)
        FetchContent_MakeAvailable(fmt)
    stub: { .: 502 }
    run: cmake -B build
    family: network
    transient: true
    line: ["error: downloading", "returned error: 502|HTTP/1.1 502"]

  meson-tries-several-finders:
    batch: 10
    tool: meson
    files:
      meson.build: |
        project('app', 'c')
        dependency('libunwind9', required: false)
        dependency('libcsv')
    run: meson setup build
    family: [dependency, build]
    line: "ERROR: Dependency"

  nix-formatter-check:
    batch: 8
    tool: nix
    project: nix
    files:
      default.nix: import ./check.nix "formatting-check" "black --check ."
      src/cart.py: |
        total=1
    run: nix build -f .
    family: lint
    line: "would reformat"

  nix-compile-error:
    batch: 9
    tool: nix
    project: nix
    files:
      default.nix: import ./check.nix "app-1.4.0" "make main"
      src/main.c: |
        int main(void) { return status; }
    run: nix build -L -f .
    family: build
    line: "error: .status. undeclared"

  nix-tests-fail:
    batch: 10
    tool: nix
    project: nix
    files:
      default.nix: import ./check.nix "app-tests" "pytest -q"
      src/test_cart.py: |
        def test_total():
            assert sum([10, 20]) == 27
    run: nix build -f .
    family: test
    line: ["E +assert 30 == 27", "FAILED test_cart"]

  go-generate-fails:
    batch: 9
    tool: go
    files:
      go.mod: "module example.com/app\ngo 1.19\n"
      main.go: |
        package main
        //go:generate python3 enums.py
        func main() {}
      enums.py: |
        import json
        json.load(open("schema/enums.json"))
    run: [go generate ./..., go build ./...]
    family: [build, config]
    line: "FileNotFoundError"

  pip-runs-cargo:
    batch: 11
    tool: pip
    files:
      setup.py: |
        import subprocess
        subprocess.check_call(["rustc", "--crate-type=lib", "lib.rs"])
      lib.rs: |
        pub fn total() -> u32 { "30" }
    run: pip install --no-build-isolation --target /tmp/site .
    family: [build, dependency]
    line: "error.E0308"

  pip-runs-cmake:
    batch: 11
    tool: pip
    files:
      setup.py: |
        import subprocess
        subprocess.check_call(["cmake", "-B", "build"])
      CMakeLists.txt: |
        cmake_minimum_required(VERSION 3.20)
        project(geo NONE)
        find_package(Geos9 REQUIRED)
    run: pip install --no-build-isolation --target /tmp/site .
    family: [dependency, build]
    line: ["CMake Error at", "By not providing"]

  cargo-build-script-download-503:
    batch: 11
    tool: cargo
    project: crate
    files:
      build.rs: |
        fn main() {
            let status = std::process::Command::new("curl").args(["-fsS", "https://downloads.example.com/v8.a"]).status().unwrap();
            assert!(status.success());
        }
    stub: { .: 503 }
    run: cargo build
    family: network
    transient: true
    line: "returned error: 503"

  nix-shellcheck-phase:
    batch: 11
    tool: nix
    project: nix
    files:
      default.nix: import ./check.nix "deploy-script" "shellcheck deploy.sh"
      src/deploy.sh: |
        #!/bin/sh
        cd "$1"
    run: nix-build
    family: lint
    line: "SC2164"

  yarn-postinstall-download-502:
    batch: 11
    tool: yarn
    files:
      package.json: { name: app, version: 1.4.0, license: MIT, dependencies: { browser: "file:vendor/browser" } }
      vendor/browser/package.json:
        {
          name: browser,
          version: 2.0.0,
          scripts: { postinstall: "wget -nv https://downloads.example.com/browser.zip" },
        }
    stub: { .: 502 }
    run: yarn install --non-interactive
    family: network
    transient: true
    line: "ERROR 502"
