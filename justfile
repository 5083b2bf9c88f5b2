set positional-arguments

# List the recipes
default:
    @just --list

# Run life with any arguments, as in `just run acorn`
run *args:
    cargo run --release -- "$@"

# Run every test
test:
    cargo test --workspace

# Check formatting, lints and API docs
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps

# Build the Python package in target/venv, then test and lint it
python:
    .ci/python

# Check for macOS, Windows and Arm on the oldest Rust, and test NEON under qemu
platforms:
    .ci/platforms

# Run every benchmark
bench:
    cargo bench --workspace
