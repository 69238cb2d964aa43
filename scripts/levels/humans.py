"""Compares engines at a UCI_Elo with people of that rating, in the positions of those people's games.

It prints how often an engine plays the person's move, the centipawns lost per move, and the share of blunders.
"""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn

BAND = 100  # A person is within this of the rating
MAX_SCORE = 1000  # Larger scores are clamped, so that a lost game does not outweigh the rest
BLUNDER = 300
MOVE_LIMIT = chess.engine.Limit(nodes=20_000)  # More than the ratings up to 2200 use
JUDGE_LIMIT = chess.engine.Limit(nodes=5_000)

# The game's number, the position, and the move that was played
Sample = tuple[int, chess.Board, chess.Move]


def samples(path: Path, half: str, rating: int) -> Iterator[Sample]:
    """The moves by people of about `rating`. The odd games, counting from 1, are for tuning."""
    with path.open(encoding="utf-8") as file:
        for number, game in enumerate(iter(lambda: chess.pgn.read_game(file), None), 1):
            if number % 2 != (half == "tuning"):
                continue
            board = game.board()
            for move in game.mainline_moves():
                if -BAND <= int(game.headers["WhiteElo" if board.turn else "BlackElo"]) - rating < BAND:
                    yield number, board.copy(), move
                board.push(move)


def choices(command: str, rating: int, positions: list[Sample]) -> list[chess.Move] | None:
    """An engine's moves, or None if it has no such rating."""
    with chess.engine.SimpleEngine.popen_uci(shlex.split(command), timeout=None) as engine:
        if rating < (engine.options["UCI_Elo"].min or 0):
            return None
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating})
        return [engine.play(board, MOVE_LIMIT, game=game).move or chess.Move.null() for game, board, _ in positions]


def losses(judge: chess.engine.SimpleEngine, board: chess.Board, moves: list[chess.Move]) -> list[int]:
    """The centipawns that each of the moves loses against the judge's own."""

    def score(move: chess.Move) -> int:
        after = board.copy()
        after.push(move)
        centipawns = judge.analyse(after, JUDGE_LIMIT)["score"].pov(board.turn).score(mate_score=100_000)
        return max(-MAX_SCORE, min(centipawns, MAX_SCORE))

    best = judge.analyse(board, JUDGE_LIMIT)["pv"][0]
    scores = {move: score(move) for move in dict.fromkeys([best, *moves])}
    return [max(scores[best] - scores[move], 0) for move in moves]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="games with WhiteElo and BlackElo tags")
    parser.add_argument("engines", nargs="+", help="command lines of UCI engines")
    parser.add_argument("--judge", default="./engine")
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--ratings", type=int, nargs="+", default=[1400, 1600, 1800, 2000])
    arguments = parser.parse_args()

    print("| Rating | Moves | Player | Same move | Loss per move | Blunders |\n|--:|--:|---|--:|--:|--:|")
    for rating in arguments.ratings:
        positions = list(samples(arguments.pgn, arguments.half, rating))
        players = {"People": [move for _, _, move in positions]}
        players |= {name: moves for name in arguments.engines if (moves := choices(name, rating, positions))}
        with chess.engine.SimpleEngine.popen_uci(shlex.split(arguments.judge), timeout=None) as judge:
            rows = zip(positions, *players.values(), strict=True)
            lost = [losses(judge, board, moves) for (_, board, _), *moves in rows]
        for (name, moves), column in zip(players.items(), zip(*lost, strict=True), strict=True):
            same = sum(move == human for move, human in zip(moves, players["People"], strict=True)) / len(moves)
            mean, blunders = sum(column) / len(moves), sum(loss >= BLUNDER for loss in column) / len(moves)
            print(f"| {rating} | {len(moves)} | {name} | {same:.1%} | {mean:.0f} | {blunders:.1%} |", flush=True)


if __name__ == "__main__":
    main()
