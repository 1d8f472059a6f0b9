tools:
  cargo: { from: rustup's stable toolchain, version: cargo --version }
  clippy: { from: rustup's stable toolchain, version: cargo clippy --version }
  rustfmt: { from: rustup's stable toolchain, version: rustfmt --version }

projects:
  crate:
    files:
      Cargo.toml: |
        [package]
        name = "app"
        version = "0.4.0"
        edition = "2021"
      src/lib.rs: |
        pub fn total(prices: &[u32]) -> u32 {
            prices.iter().sum()
        }

        #[test]
        fn empty_cart_is_free() {
            assert_eq!(total(&[]), 0);
        }
      .cargo/config.toml: |
        [source.crates-io]
        replace-with = "mirror"
        [source.mirror]
        registry = "sparse+http://packages.example.com/index/"

recipes:
  cargo-borrow-error:
    batch: 1
    tool: cargo
    project: crate
    files:
      src/main.rs: |
        use std::fmt;
        fn main() {
            let name = String::from("app");
            drop(name);
            println!("{name}");
        }
    run: cargo build --release
    family: build
    line: 'error\[E0382'

  cargo-test-failure:
    batch: 2
    tool: cargo
    project: crate
    files:
      tests/cart.rs: |
        #[test]
        fn applies_discount() {
            assert_eq!(app::total(&[10, 20]), 27);
        }
    run: cargo test
    family: test
    line: ["panicked at", "assertion .left"]

  cargo-index-500:
    batch: 2
    tool: cargo
    project: crate
    setup: printf '[dependencies]\nmoney = "1"\n' >>Cargo.toml
    env: { CARGO_NET_RETRY: "1" }
    stub: { .: 500 }
    run: cargo fetch
    family: network
    transient: true
    line: ["^error", "^  failed to get successful"]

  clippy-denied:
    batch: 3
    tool: clippy
    project: crate
    files:
      src/main.rs: |
        fn main() {
            let names: Vec<String> = std::env::args().collect();
            if names.len() == 0 {
                println!("none");
            }
        }
    run: cargo clippy -- -D warnings
    family: lint
    line: "^error: length"

  cargo-fmt-check:
    batch: 4
    tool: rustfmt
    project: crate
    files:
      src/main.rs: |
        fn main(){println!("error: no input");}
    run: cargo fmt --check
    family: lint
    line: "^Diff in"

  cargo-build-script:
    batch: 4
    tool: cargo
    project: crate
    files:
      build.rs: |
        fn main() {
            std::process::Command::new("capnp").status().expect("capnp is needed to build the schema");
        }
    run: cargo build
    family: [build, dependency]
    line: ["capnp is needed", "failed to run custom build"]

  cargo-locked:
    batch: 5
    tool: cargo
    project: crate
    setup: |
      cargo generate-lockfile
      sed -i s/0.4.0/0.5.0/ Cargo.toml
    run: cargo build --locked
    family: dependency
    line: "^error"

  cargo-target-missing:
    batch: 6
    tool: cargo
    project: crate
    run: cargo build --target aarch64-unknown-linux-musl
    family: config
    line: ["can't find crate", "may not be installed"]

  cargo-no-matching-version:
    batch: 7
    tool: cargo
    project: crate
    setup: printf '[dependencies]\nmoney = "2"\n' >>Cargo.toml
    stub:
      config.json: [200, { dl: "http://packages.example.com/crates" }]
      money: [200, { name: money, vers: 1.2.0, deps: [], cksum: "00", features: {} }]
    run: cargo check
    family: dependency
    line: "failed to select"
