#!/bin/sh
# Checks the GPU trainer without a GPU: lints it, compiles its kernels, and compares their games with the engine.
# Usage: check.sh [FOLDER], where FOLDER has dyad and lab already built. What it needs goes into target/gpu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../../..
tools=$root/target/gpu

[ $# -gt 0 ] || cargo build --quiet --locked --workspace --manifest-path "$root/Cargo.toml"
programs=$(cd "${1:-${CARGO_TARGET_DIR:-$root/target}/debug}" && pwd)

if ! cmp -s "$here/requirements-check.txt" "$tools/installed.txt"; then
    sh "$root/scripts/need.sh" g++ python3-venv
    python3 -m venv --clear "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$here/requirements-check.txt"
    cp "$here/requirements-check.txt" "$tools/installed.txt"
fi
PATH=$tools/bin:$(echo "$tools"/lib/python*/site-packages/nvidia/cu13/bin):$PATH

cd "$here"
ruff format --no-cache --check --quiet
ruff check --no-cache --quiet
mypy --cache-dir "$tools/mypy-cache" .
python -B check.py "$programs" "$root/logic/data/dyad.nnue"
