#!/bin/sh
# Compiles and lints the program for Windows, without linking it. It fetches that system's standard library.
set -eu
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-msvc
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    version=$(rustc --version | cut -d ' ' -f 2)
    sysroot=$PWD/target/std-$version
    # conda-forge has Rust's own build of it, for machines whose toolchain cannot be added to.
    if [ -d "$sysroot/lib" ] || { command -v micromamba >/dev/null && micromamba create --quiet --yes --no-deps \
        --prefix "$sysroot" --channel conda-forge "rust-std-$target=$version"; }; then
        CARGO_ENCODED_RUSTFLAGS=--sysroot=$sysroot
        export CARGO_ENCODED_RUSTFLAGS
    else
        rustup target add $target
    fi
fi
cargo clippy --quiet --workspace --locked --target $target -- --deny warnings
