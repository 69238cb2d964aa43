#!/bin/sh
# Times our move counters beside cozy-chess, Stockfish and any others. docs/perft.md explains the arguments.
set -eu
cd "$(dirname "$0")/.."

PATH=$PATH:/usr/games
command -v stockfish >/dev/null || sh scripts/need.sh stockfish
unset MAKEFLAGS MFLAGS
# cozy-chess is at its best with PEXT, but then does not build for a processor without it.
! grep -qsw bmi2 /proc/cpuinfo || features=--features=cozy-chess/pext
RUSTFLAGS="${RUSTFLAGS:-} -C target-cpu=native" exec cargo bench --locked --package dyad --bench perft \
    --target-dir "${CARGO_TARGET_DIR:-target}/native" ${features:-} -- "$@"
