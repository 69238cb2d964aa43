#!/bin/sh
# From nothing to a small network, FOLDER/best.nnue. Each generation plays with the last one's network and
# trains on all games so far. Run it again to go on where it stopped.
# Usage: [VARIANT=chess] [GENERATIONS=3] [GAMES=20000] [NODES=400] [WIDTH=64] [THREADS=2] scripts/train.sh FOLDER
set -eu
[ $# = 1 ] || { echo "usage: $0 FOLDER" >&2 && exit 2; }

if [ -z "${LAB:-}" ]; then
    root=$(cd "$(dirname "$0")/.." && pwd)
    RUSTFLAGS="${RUSTFLAGS:-} -C target-cpu=native" cargo build --release --locked --package dyad-lab \
        --manifest-path "$root/Cargo.toml" --target-dir "$root/target/native"
    LAB=$root/target/native/release/lab
fi
mkdir -p "$1"
cd "$1"

player=--evaluator=classical
for generation in $(seq "${GENERATIONS:-3}"); do
    if [ ! -f "$generation.nnue" ]; then
        "$LAB" selfplay "$generation.games" --games "${GAMES:-20000}" --nodes "${NODES:-400}" \
            --variant "${VARIANT:-chess}" --seed "$generation" --threads "${THREADS:-2}" "$player"
        "$LAB" train ./*.games --variant "${VARIANT:-chess}" --out draft.nnue --width "${WIDTH:-64}" --epochs 6 --batch 2048
        mv draft.nnue "$generation.nnue"
    fi
    player=--network=$generation.nnue
    cp "$generation.nnue" best.nnue
done
