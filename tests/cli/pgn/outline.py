"""Prints what python-chess finds in a PGN file, in a form that ignores its layout."""

import io
import sys
from pathlib import Path

import chess.pgn

ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]


def words(node, name):
    """A node's comments, which are a list in newer versions and a string in older."""
    comments = getattr(node, name + "s", None) or [getattr(node, name, "")]
    return " ".join(comments).split()


def outline(node, ply):
    for child in node.variations:
        notes = words(child, "starting_comment"), words(child, "comment")
        print(ply, child.move.uci(), sorted(child.nags), *notes)
        outline(child, ply + 1)


data = Path(sys.argv[1]).read_bytes()
try:
    text = io.StringIO(data.decode("utf-8-sig"), newline=None)
except UnicodeDecodeError:
    text = io.StringIO(data.decode("cp1252"), newline=None)
sys.stdout.reconfigure(encoding="utf-8")
while game := chess.pgn.read_game(text):
    assert not game.errors, game.errors
    print([game.headers[name] for name in ROSTER], words(game, "comment"))
    outline(game, game.ply())
    print("final", game.end().board().fen())
