#!/bin/sh
# Fuzzes the named parsers, or all, one after another. Needs `cargo install --locked cargo-fuzz` and a C++ compiler.
# Usage: [FUZZ_SECONDS=300] scripts/fuzz.sh [TARGET...]
set -eu
cd "$(dirname "$0")/.."

targets=${*:-$(cargo fuzz list --fuzz-dir tests/fuzz)}
for target in $targets; do
    mkdir -p "tests/fuzz/corpus/$target"
    case $target in
        cecp | uci)
            # What the scripted conversations send, a file for each.
            awk -v folder="tests/fuzz/corpus/$target" '/^=/ { close(file); file = folder "/session-" NR }
                sub(/^> /, "") { gsub(/; /, "\n"); print > file }' tests/sessions/*."$target"
            ;;
        *) cp "tests/fuzz/seeds/$target"/* "tests/fuzz/corpus/$target" ;;
    esac
    # The parsers are safe Rust, so a sanitizer would only slow them down, and would need a nightly compiler.
    cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --codegen-units 16 "$target" "tests/fuzz/corpus/$target" \
        -- -max_total_time="${FUZZ_SECONDS:-300}" -timeout=20 -max_len=2048
done
