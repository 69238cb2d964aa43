#!/bin/sh
# Soak test: a program plays itself, CECP against UCI, at a very short clock, in every variant, with pondering and with
# two threads. It fails on any forfeit, or if an engine's memory grows. It needs two idle cores.
# Usage: [GAMES=2000] [TC=0.5+0.005] scripts/soak.sh [PROGRAM]
set -eu

engine=${1:-$(dirname "$0")/../engine}
games=${GAMES:-2000}
# In kilobytes. The first second touches all of the hash table, and later ones add only longer games.
max_growth=2048
# But two endgames are solved when they first occur, and each then adds a table in one step.
endgame_table=2560
# The first also adds the solver's working memory, which the allocator keeps and the second reuses.
endgame_solver=1084
report=$(mktemp)
match=
trap 'rm -f "$report"; [ -z "$match" ] || kill "$match"' EXIT
trap 'exit 130' INT TERM
status=0

# Plays N percent of the games. The other arguments go to `match`.
part() {
    count=$(((games * $1 + 199) / 200 * 2))
    shift
    "$engine" match --engine "cecp:'$engine'" --engine "uci:'$engine'" --tc "${TC:-0.5+0.005}" --option Hash=16 \
        --games "$count" --quiet "$@" >"$report" &
    match=$! first= peak=0 tables=0
    while sleep 1 && size=$(ps -o rss= --ppid "$match" | sort -n | tail -n 1 | tr -d ' ') && [ -n "$size" ]; do
        [ -z "$first" ] || [ "$tables" = 2 ] || [ $((size - peak)) -lt $((endgame_table * 9 / 10)) ] || tables=$((tables + 1))
        first=${first:-$size}
        [ "$size" -le "$peak" ] || peak=$size
    done
    wait "$match" || status=1
    match=
    echo "$count games, $*: ${first:-?} KB after a second, $peak KB at most, $tables endgames solved"
    sed '2,3d; s/^/    /' "$report"
    grep -qx 'Forfeits: 0' "$report" || status=1
    [ "$peak" -le $((${first:-0} + max_growth + tables * endgame_table + (tables > 0) * endgame_solver)) ] || status=1
}

part 8 --ponder
part 7 --option Threads=2
part 10 --concurrency 2 --variant chess960
part 10 --concurrency 2 --variant 3check
part 10 --concurrency 2 --variant octad
part 15 --concurrency 2 --variant crazyhouse
part 40 --concurrency 2
exit $status
