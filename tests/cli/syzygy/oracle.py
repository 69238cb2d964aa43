"""Prints random positions of a folder's tables, each as "FEN;WDL;DTZ" by python-chess. Arguments: FOLDER COUNT."""

import itertools
import pathlib
import random
import sys

import chess
import chess.syzygy


def random_position(name, rng):
    while True:
        first, second = name.split("v")
        letters = first + second.lower()
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, len(letters))
        for square, letter in zip(squares, rng.choice([letters, letters.swapcase()])):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        if not board.is_valid():
            continue
        # Chance alone would hardly ever allow an en passant capture.
        for move in list(board.generate_legal_moves(board.pawns)):
            board.push(move)
            if board.has_legal_en_passant():
                break
            board.pop()
        if any(board.legal_moves):
            return board


def main(folder, count):
    rng = random.Random(1)
    names = sorted(path.stem for path in pathlib.Path(folder).glob("*.rtbz"))
    with chess.syzygy.open_tablebase(folder) as tables:
        for name in itertools.islice(itertools.cycle(names), int(count)):
            board = random_position(name, rng)
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board), sep=";")


if __name__ == "__main__":
    main(*sys.argv[1:])
