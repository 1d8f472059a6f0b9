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
