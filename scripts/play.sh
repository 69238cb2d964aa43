#!/bin/sh
# Starts a game against the built engine: in XBoard, or without a display in the terminal.
set -eu
cd "$(dirname "$0")/.."

engine=${EXE:-engine}
case $engine in */*) ;; *) engine=./$engine ;; esac
if [ -z "${DISPLAY:-}" ]; then
    echo "There is no display for XBoard, so the game is played here. For a board in a browser: $engine serve" >&2
    exec "$engine" play
fi
PATH=$PATH:/usr/games
# XBoard does not start without the classic X fonts.
command -v xboard >/dev/null || sh scripts/need.sh xboard xfonts-base xfonts-75dpi
exec xboard -fcp "$engine"
