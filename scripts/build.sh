#!/bin/sh
# Builds the engine for this processor, or with PORTABLE=1 for any. Arguments go to cargo.
set -eu
cd "$(dirname "$0")/.."

command -v cargo >/dev/null || { echo "cargo is missing: install Rust 1.91 or later" >&2 && exit 1; }
target=${CARGO_TARGET_DIR:-target}
if [ "${PORTABLE:-0}" = 0 ]; then
    # A folder of its own, so that this and a plain cargo build do not undo each other.
    target=$target/native
    export RUSTFLAGS="${RUSTFLAGS:-} -C target-cpu=native"
fi
case ${EVALFILE:-} in "") unset EVALFILE ;; /* | ?:[/\\]*) ;; *) EVALFILE=$PWD/$EVALFILE ;; esac
# OpenBench sets CC to the Rust compiler that it found, and make's job server is not passed on to scripts.
case ${CC:-} in *cargo* | *rustc*) unset CC ;; esac
unset MAKEFLAGS MFLAGS
cargo build --release --locked --package dyad --target-dir "$target" "$@"

# Renaming works even while XBoard runs the old program.
engine=${EXE:-engine} built=$target/release/dyad
[ ! -f "$built.exe" ] || engine=${engine%.exe}.exe built=$built.exe
cp "$built" "$engine.$$.tmp"
mv -f "$engine.$$.tmp" "$engine"
