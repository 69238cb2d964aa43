"""Builds the built-in opening book from Dyad's own search.

The tree grows best first, by the chance that a game reaches a position. A move's share comes from its MultiPV score
and from the opening principles that people learn. No games are read.
"""

import argparse
import heapq
import math
from pathlib import Path

import chess
import chess.engine

BOOK = Path(__file__).parents[2] / "logic/data/openings.txt"
HEADER = """\
# Made by scripts/levels/openings.py. A line has the moves to a position, and each book move with its share in percent.
# A star marks a move that is good enough for full strength.
"""

MAX_LOSS = 80  # In centipawns against the best move, as are the next two
MAX_LOSS_AT_FULL_STRENGTH = 16
TEMPERATURE = 28
MIN_SHARE = 0.015
MAX_PLIES = 16

NODES = 40_000_000  # For a position that every game reaches
MIN_NODES = 400_000
MIN_NODES_AT_FULL_STRENGTH = 2_000_000
CENTRE = chess.BB_CENTER
CRAMPED = (chess.BB_RANK_2 | chess.BB_RANK_7) & (chess.BB_FILE_D | chess.BB_FILE_E)
RIM = chess.BB_FILE_A | chess.BB_FILE_H


def principles(board: chess.Board, move: chess.Move) -> int:
    """The centipawns that opening principles add to a move's appeal."""
    piece, us = board.piece_type_at(move.from_square), board.turn
    origin, target = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    is_capture = board.is_capture(move)
    is_pawn_push = piece == chess.PAWN and not is_capture
    is_double_step = is_pawn_push and chess.square_distance(move.from_square, move.to_square) == 2
    develops = piece in (chess.KNIGHT, chess.BISHOP) and bool(origin & chess.BB_BACKRANKS)
    is_first_move = board.fullmove_number == 1
    recaptures = is_capture and board.peek().to_square == move.to_square
    return (
        50 * (is_double_step and bool(target & CENTRE))
        + 18 * (is_double_step and bool(target & chess.BB_FILE_E))
        + (10 if is_first_move else 40) * (is_double_step and bool(target & chess.BB_FILE_C) and board.ply() > 0)
        - 50 * (is_pawn_push and bool(target & RIM))
        + 45 * (develops and not is_first_move and not target & (RIM | CRAMPED))
        + (20 if is_first_move else 10) * (develops and piece == chess.KNIGHT and bool(target & chess.BB_FILE_F))
        + 15 * (develops and piece == chess.BISHOP and not target & CRAMPED)
        - 30 * (develops and is_first_move and bool(target & chess.BB_FILE_C))
        - 20 * (piece == chess.KNIGHT and bool(target & RIM))
        + 60 * board.is_castling(move)
        + 40 * recaptures
        + 20 * (piece != chess.PAWN and board.is_attacked_by(not us, move.from_square))
    )


def losses(engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int) -> dict[chess.Move, int]:
    """The best moves, each with the centipawns that it loses."""
    lines = engine.analyse(board, chess.engine.Limit(nodes=nodes), multipv=12 if board.ply() < 2 else 8)
    scores = {line["pv"][0]: line["score"].relative.score(mate_score=10_000) for line in lines}
    return {move: max(scores.values()) - score for move, score in scores.items()}


def shares(board: chess.Board, loss: dict[chess.Move, int]) -> dict[chess.Move, float]:
    """The book moves with their probabilities, the likeliest first."""
    moves = [move for move in loss if loss[move] <= MAX_LOSS]
    weights = {move: math.exp((principles(board, move) - loss[move]) / TEMPERATURE) for move in moves}
    total = sum(weights.values())
    ranked = sorted(moves, key=lambda move: -weights[move])
    return {move: weights[move] / total for move in ranked if weights[move] >= MIN_SHARE * total}


def build(engine: chess.engine.SimpleEngine, size: int) -> list[str]:
    """The lines of a book with `size` positions."""
    start = chess.Board()
    # People also open with moves that the book would not play, so every first move gets an answer.
    queue: list[tuple[float, list[str]]] = [(-1.0, [])] + [(-0.01, [start.san(move)]) for move in start.legal_moves]
    heapq.heapify(queue)
    book: dict[str, str] = {}
    while queue and len(book) < size:
        priority, path = heapq.heappop(queue)
        board = chess.Board()
        for san in path:
            board.push_san(san)
        if board.epd() in book or len(path) >= MAX_PLIES:
            continue
        nodes = max(int(-priority * NODES), MIN_NODES_AT_FULL_STRENGTH if len(path) < 2 else MIN_NODES)
        loss = losses(engine, board, nodes)
        entries = []
        for move, share in shares(board, loss).items():
            is_strong = nodes >= MIN_NODES_AT_FULL_STRENGTH and loss[move] <= MAX_LOSS_AT_FULL_STRENGTH
            entries.append(f"{board.san(move)} {round(100 * share)}{'*' if is_strong else ''}")
            heapq.heappush(queue, (priority * share, [*path, board.san(move)]))
        book[board.epd()] = f"{' '.join(path)}: {', '.join(entries)}\n"
    return sorted(book.values(), key=lambda line: line.split(":")[0].split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="./engine")
    parser.add_argument("--positions", type=int, default=700)
    arguments = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(arguments.engine, timeout=None) as engine:
        lines = build(engine, arguments.positions)
    BOOK.write_text(HEADER + "".join(lines), newline="\n")


if __name__ == "__main__":
    main()
