#!/bin/sh
# Checks that release 1.0's program, lab and examples compile, unchanged, against today's libraries.
# It takes them from Git. Without that history, as in a zip or a shallow clone, it says so and passes.
set -eu
cd "$(dirname "$0")/.."

release=cbebfba5e2b881b7ad2825087997be4aa2706f8b
if ! git cat-file -e "$release" 2>/dev/null; then
    echo "skipped: the check of the API needs release 1.0 in Git's history (git fetch --unshallow)" >&2
    exit 0
fi

old=target/release-1.0
rm -rf $old
mkdir -p $old
git archive "$release" src scripts/lab controller/examples | tar -x -C $old
mv $old/controller/examples $old/examples
git show "$release:Cargo.toml" |
    sed -E 's#^members = .*#members = ["scripts/lab"]#; s#path = "(controller|logic)"#path = "../../\1"#' >$old/Cargo.toml
# With today's versions of the dependencies, most of them are compiled already.
cp Cargo.lock $old
cargo check --quiet --workspace --bins --examples --manifest-path $old/Cargo.toml \
    --target-dir "${CARGO_TARGET_DIR:-target}"
echo "release 1.0's program, lab and examples compile against today's libraries"
