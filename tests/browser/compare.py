"""Checks that the games that the page saved, as a JSON list, are those of a PGN file to python-chess."""

import io
import json
import re
import sys
from pathlib import Path

import chess.pgn

# These say where the game starts, which is compared instead.
START_TAGS = {"FEN", "SetUp", "Variant"}


def words(node, name):
    """A node's comments, which are a list in newer versions and a string in older."""
    return " ".join(getattr(node, name + "s", None) or [getattr(node, name, "")]).split()


def moves(node):
    for child in node.variations:
        yield child.ply(), child.move, child.nags, words(child, "starting_comment"), words(child, "comment")
        yield from moves(child)


def content(game):
    assert not game.errors, game.errors
    tags = {name: value for name, value in game.headers.items() if name not in START_TAGS}
    board = game.board()
    return [tags, board.uci_variant, board.chess960, board.fen(), words(game, "comment"), *moves(game)]


try:
    text = Path(sys.argv[1]).read_text(encoding="utf-8-sig")
except UnicodeDecodeError:
    text = Path(sys.argv[1]).read_text(encoding="cp1252")
# python-chess ends a game at any empty line, and misses a tag that is indented or that moves follow.
text = re.sub(r"\}\n\n(?=\d)", "}\n", re.sub(r"(?m)^[ \t]+", "", text)).replace('"] 1.', '"]\n1.')
stream = io.StringIO(text)
originals = list(iter(lambda: chess.pgn.read_game(stream), None))
saved = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
assert len(saved) == len(originals), (len(saved), len(originals))
for number, (original, pgn) in enumerate(zip(originals, saved), 1):
    before, after = content(original), content(chess.pgn.read_game(io.StringIO(pgn)))
    assert before == after, (number, [pair for pair in zip(before, after) if pair[0] != pair[1]][:1])
