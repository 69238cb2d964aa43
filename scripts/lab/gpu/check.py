"""Checks the kernels without a GPU: compiles them, and compares their emulated games with the engine."""

import argparse
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from attack_tables import attack_tables
from network import Network
from nvcc import compile_kernels

# As in rules.h and network.h.
NO_SQUARE, MAX_MOVES, BARE_KING, MAX_EVAL = 64, 96, 3000, 2800
CASTLING_ROOKS = [chess.BB_H1, chess.BB_A1, chess.BB_H8, chess.BB_A8]
# What half precision may cost, in centipawns: in one position, and on average.
MAX_ERROR, MAX_MEAN_ERROR = 8, 1.5


class Position(NamedTuple):
    """The board has the last move on its stack. The moves and the evaluation are the kernel's."""

    board: chess.Board
    moves: list[chess.Move]
    evaluation: int


def require(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(f"check.py: {message}")


def output_of(command: list[str | Path], stdin: bytes) -> list[str]:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout.decode().splitlines()


def emulate(network: Network, *arguments: int) -> list[str]:
    flags = ["-std=c++17", "-O2", "-march=native", "-fno-strict-aliasing", f"-DWIDTH={network.width}"]
    weights = b"".join(part.tobytes() for part in network.kernel_weights())
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "emulate")
        subprocess.run(["g++", *flags, Path(__file__).with_name("emulate.cpp"), "-o", program], check=True)
        return output_of([program, *map(str, arguments)], attack_tables() + weights)


def decode_move(bits: int) -> chess.Move:
    origin, target, is_pawn = bits & 63, bits >> 6 & 63, bits >> 12 & 7 == 0
    return chess.Move(origin, target, chess.QUEEN if is_pawn and chess.square_rank(target) in (0, 7) else None)


def replay(lines: list[str]) -> Iterator[Position]:
    """Follows the emulator's games in python-chess, which must agree on every position and its legal moves."""
    board = chess.Board()
    for line in lines:
        ply, last_move, state, is_in_check, evaluation, *rest = map(int, line.split())
        pieces = {
            piece & 63: chess.Piece((piece >> 7) + 1, lane < 16)
            for lane, piece in enumerate(rest[:32])
            if not piece & NO_SQUARE
        }
        rights = sum(rook for index, rook in enumerate(CASTLING_ROOKS) if state >> index & 1)
        if ply == 0:
            board = chess.Board()
            board.set_piece_map(pieces)
            board.castling_rights = rights
        else:
            require(board.is_legal(decode_move(last_move)), f"{decode_move(last_move)} is played in {board.fen()}")
            board.push(decode_move(last_move))
        en_passant = NO_SQUARE if board.ep_square is None else board.ep_square
        expected = board.piece_map(), board.castling_rights, en_passant, board.halfmove_clock, board.is_check()
        if (pieces, rights, state >> 4 & 127, state >> 11, bool(is_in_check)) != expected:
            sys.exit(f"check.py: the position differs from {board.fen()}")
        moves = [decode_move(bits) for bits in rest[32:]]
        legal = {move for move in board.legal_moves if move.promotion in (None, chess.QUEEN)}
        if not legal.issuperset(moves) or len(set(moves)) != min(len(legal), MAX_MOVES):
            sys.exit(f"check.py: {' '.join(map(str, legal.symmetric_difference(moves)))} differ in {board.fen()}")
        yield Position(board.copy(stack=1), moves, evaluation)


def check_coverage(positions: list[Position]) -> None:
    played = [(position.board.copy(), position.board.peek()) for position in positions if position.board.move_stack]
    for board, _ in played:
        board.pop()
    counts = {
        "castling": sum(board.is_castling(move) for board, move in played),
        "en passant": sum(board.is_en_passant(move) for board, move in played),
        "promotion": sum(move.promotion is not None for _, move in played),
        "mate or stalemate": sum(not position.moves for position in positions),
    }
    require(all(counts.values()), f"the games miss a rule, so play more of them: {counts}")


def check_move_counts(dyad: Path, positions: list[Position]) -> None:
    suite = ""
    for board, moves, _ in positions:
        if len(moves) < MAX_MOVES:
            suite += f"{board.fen()} ;D1 {sum(4 if move.promotion else 1 for move in moves)}\n"
    result = subprocess.run([dyad, "perft", "--hash", "0", "--suite", "-"], input=suite, text=True, check=False)
    require(result.returncode == 0, "the engine counts other moves")


def check_evaluations(lab: Path, network: Path, positions: list[Position]) -> None:
    # The kernel scores a bare king by rule, and clamps other evaluations.
    positions = [position for position in positions if abs(position.evaluation) != BARE_KING]
    fens = [position.board.fen() for position in positions]
    scores = map(int, output_of([lab, "eval", "--network", network], "\n".join([*fens, ""]).encode()))
    errors = [
        abs(position.evaluation - max(-MAX_EVAL, min(MAX_EVAL, score)))
        for position, score in zip(positions, scores, strict=True)
    ]
    worst, mean = max(errors), statistics.fmean(errors)
    require(worst <= MAX_ERROR, f"the evaluations differ by {worst} in {fens[errors.index(worst)]}")
    require(mean <= MAX_MEAN_ERROR, f"the evaluations differ by {mean:.2f} on average")
    print(f"{len(errors)} evaluations agree, within {worst} centipawns and {mean:.2f} on average")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with the built dyad and lab")
    parser.add_argument("network", type=Path)
    parser.add_argument("--games", type=int, default=6, help="self-play games")
    parser.add_argument("--nodes", type=int, default=100, help="their soft node limit")
    parser.add_argument("--random-games", type=int, default=100)
    arguments = parser.parse_args()

    network = Network.read(arguments.network)
    require(network.to_bytes() == arguments.network.read_bytes(), "the network changes when it is read and written")
    positions = list(replay(emulate(network, arguments.games, arguments.nodes, arguments.random_games)))
    check_coverage(positions)
    check_move_counts(arguments.programs / "dyad", positions)
    check_evaluations(arguments.programs / "lab", arguments.network, positions)
    for source in "selfplay.cu", "train.cu":
        print(f"{source}: {len(compile_kernels(source, network.width, architecture='sm_90'))} bytes for sm_90")


if __name__ == "__main__":
    main()
