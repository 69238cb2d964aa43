#!/bin/sh
# Makes an archive of the portable program for each target, and SHA256SUMS, in target/dist.
# Usage: scripts/release.sh [TARGET...]. Without any, it takes those that this machine can build.
set -eu
cd "$(dirname "$0")/.."

host=$(rustc --print host-tuple)
build=${CARGO_TARGET_DIR:-target}
dist=$build/dist
version=$(cargo pkgid --package dyad | sed 's/.*[#@]//')

# Prints the C compiler that links for a target, or nothing if the default does. Fails if there is none.
linker_for() {
    case $host/$1 in
        "$1/$1" | *-darwin/*-darwin | *-msvc/*-msvc | "${1%-musl}-gnu/$1") ;;
        */x86_64-pc-windows-gnu) command -v x86_64-w64-mingw32-gcc ;;
        */*-unknown-linux-gnu) command -v "${1%%-*}-linux-gnu-gcc" ;;
        *) false ;;
    esac
}

# Rust's targets are the folders with a standard library in them.
buildable_targets() {
    for library in "$(rustc --print sysroot)"/lib/rustlib/*/lib; do
        target=$(basename "$(dirname "$library")")
        if linker_for "$target" >/dev/null; then echo "$target"; else echo "no linker for $target" >&2; fi
    done
}

# The licences of the crates inside the program ask that their notices go with it.
notices() {
    cargo tree --locked --package dyad --target "$1" --edges normal,no-proc-macro --prefix none --format '{p}|{l}' |
        grep -v '^dyad' | sed 's/ (\*)$//; s/ v/-/' | sort -u | while IFS='|' read -r crate licence; do
        printf '\n===== %s (%s)\n\n' "$crate" "$licence"
        find "$work/crates/$crate" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' \) -exec cat {} +
    done
}

package() {
    name=dyad-$version-$1 program=dyad flags=
    case $1 in *-windows-*) program=dyad.exe ;; esac
    # Otherwise it would need Visual C++'s runtime to be installed.
    case $1 in *-msvc) flags='-C target-feature=+crt-static' ;; esac
    linker=$(linker_for "$1" || true)
    # Setting RUSTFLAGS also keeps out a target-cpu of the builder's own.
    RUSTFLAGS="-C strip=symbols $flags ${linker:+-C linker=$linker}" CARGO_INCREMENTAL=0 \
        cargo build --release --locked --package dyad --target "$1"
    mkdir "$work/$name"
    cp -R "$build/$1/release/$program" ./*.md LICENSE docs "$work/$name"
    notices "$1" >"$work/$name/THIRD-PARTY.txt"
    case $1 in
        *-windows-*) (cd "$work" && archive_as_zip "out/$name.zip" "$name") ;;
        *) (cd "$work" && tar -czf "out/$name.tar.gz" "$name") ;;
    esac
}

archive_as_zip() {
    if command -v zip >/dev/null; then zip -qr "$@"; else 7z a -tzip "$@" >/dev/null; fi
}

checksums() {
    if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

unset EVALFILE
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/out"
cargo vendor --quiet --locked --respect-source-config --versioned-dirs "$work/crates" >/dev/null
for target in ${*:-$(buildable_targets)}; do
    package "$target"
done
(cd "$work/out" && checksums dyad-* >SHA256SUMS)
rm -rf "$dist"
mv "$work/out" "$dist"
ls "$dist"/*
