#!/bin/sh
# Installs the programs that the tests drive, and runs every test. Arguments go to cargo test.
set -eu
cd "$(dirname "$0")/.."

# The tests are built while the packages are fetched.
cargo test --workspace --locked --no-run --quiet &
building=$!
trap 'kill $building 2>/dev/null || true' EXIT

sh scripts/need.sh xboard xvfb xauth xfonts-base xfonts-75dpi fairymax polyglot pgn-extract python3-venv \
    chromium chromium-driver bubblewrap procps

# The tests' Python has an environment of its own, which leaves the system's alone.
if [ -z "${DYAD_PYTHON:-}" ]; then
    export DYAD_PYTHON="$PWD/target/python/bin/python"
    if ! "$DYAD_PYTHON" -c 'import chess' 2>/dev/null; then
        echo "Installing python-chess into target/python" >&2
        python3 -m venv target/python
        "$DYAD_PYTHON" -m pip install --quiet --disable-pip-version-check 'chess==1.11.*'
    fi
fi

wait $building
trap - EXIT
cargo test --workspace --locked --no-fail-fast "$@"
# The ignored tests need the public test data, except the slow ones, which are run by hand.
[ -z "${DYAD_DATA:-}" ] || cargo test --workspace --locked --no-fail-fast --tests -- --ignored --skip slow_
