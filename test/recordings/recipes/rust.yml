tools:
  cargo: { from: rustup's stable toolchain, version: cargo --version }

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
