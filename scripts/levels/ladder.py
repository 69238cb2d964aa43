"""Measures the ratings in the table of skills, and refits the table.

Five of the ratings play Stockfish at the same UCI_Elo. Each of the others is rated by a match with its neighbour.
The exit status is 1 if a result against Stockfish is more than 100 Elo from even.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
SKILLS = ROOT / "logic/src/engine/levels/skill.rs"
SKILL_ROWS = re.compile(r"(?<=\] = \[\n).*?(?=^\];)", re.DOTALL | re.MULTILINE)
# The lead over Stockfish to aim for. Its two middle steps are twice as large as the others, and ours should be even.
AIMS = {1400: -40, 1700: 80, 2000: 0, 2300: -80, 2600: 40}
ANCHORS = list(AIMS)
TOLERANCE = 100
NO_LIMIT = "nodes=10000000"  # A level stops by itself, long before this
# Weaker players often throw away a won game, so theirs are played out.
MIN_ADJUDICATED_RATING = 2000
ADJUDICATION = ["--resign", "300,3", "--draw", "25,4,30"]

Floats = NDArray[np.float64]


def limited(rating: int) -> list[str]:
    return ["option.UCI_LimitStrength=true", f"option.UCI_Elo={rating}"]


def play(arguments: argparse.Namespace, rating: int, opponent: str, flags: list[str]) -> float:
    """The Elo by which Dyad at `rating` leads the opponent that `flags` set up. A stopped match is resumed."""
    command = [arguments.engine, "match", "--json", "--quiet", "--seed", "1", "--variant", arguments.variant]
    command += ["--games", str(arguments.games), "--concurrency", str(arguments.concurrency)]
    command += ["--pgn", str(arguments.out / f"{arguments.variant}-{rating}-{opponent}.pgn"), "--resume"]
    command += ["--openings", arguments.openings] if arguments.openings else []
    command += ADJUDICATION if rating >= MIN_ADJUDICATED_RATING else []
    command += ["--engine", f"uci:{arguments.engine}", "--first", f"name={rating}", *limited(rating), *flags]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if result["forfeits"]:
        sys.exit(f"{rating} against {opponent}: {result['forfeits']} games were forfeited")
    # A sweep has no finite Elo, so the loser is given half a point.
    points = result["wins"] + result["draws"] / 2
    elo = float(400 * np.log10(max(points, 0.5) / max(result["games"] - points, 0.5)))
    error = "" if result["error"] is None else f" ± {result['error']:.0f}"
    print("| {} | {} | {wins} | {draws} | {losses} |".format(rating, opponent, **result), f"{elo:+.0f}{error} |")
    return elo


def play_step(arguments: argparse.Namespace, low: int, high: int) -> float:
    """A match between two ratings. Rating 0 is the random mover."""
    second = ["--second", f"name={low}", NO_LIMIT, *(limited(low) if low else ["option.Level=0"])]
    return play(arguments, high, str(low), [NO_LIMIT, "--engine", f"uci:{arguments.engine}", *second])


def play_stockfish(arguments: argparse.Namespace, rating: int) -> float:
    limit = ["--nodes", str(arguments.nodes)] if arguments.nodes else ["--movetime", "100", "--margin", "5000"]
    second = ["--engine", f"uci:{arguments.stockfish}", "--second", *limited(rating)]
    return play(arguments, rating, "Stockfish", second + limit)


def fit(ratings: list[int], steps: dict[int, float], anchors: dict[int, float]) -> Floats:
    """The measured ratings. `steps` has each rating's lead over the one below it, and `anchors` over Stockfish."""
    chain = np.cumsum([steps[rating] for rating in ratings])
    offsets = [rating + anchors[rating] - AIMS[rating] - chain[ratings.index(rating)] for rating in ANCHORS]
    return np.asarray(chain + np.interp(ratings, ANCHORS, offsets))


def refit(skills: Floats, measured: Floats) -> str:
    """The table's rows as source, each moved along the measured curve to the rating that it claims."""
    curve = np.column_stack([np.log(skills[:, 1]), skills[:, 2:]])
    rows = ""
    for rating in skills[:, 0]:
        # The first and the last segment are extended as far as needed.
        high = int(np.clip(np.searchsorted(measured, rating), 1, len(measured) - 1))
        fraction = (rating - measured[high - 1]) / (measured[high] - measured[high - 1])
        log_nodes, *rest, main_search = np.maximum(curve[high - 1] + fraction * (curve[high] - curve[high - 1]), 0)
        row = [rating, round(np.exp(log_nodes)), *rest, min(main_search, 1)]
        rows += f"    {[round(float(value), 3) for value in row]},\n"
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="./engine")
    parser.add_argument("--stockfish", default="/usr/games/stockfish", help="version 15.1")
    parser.add_argument("--games", type=int, default=200, help="for each match")
    parser.add_argument("--openings", help="a file for `match`, in place of random moves")
    parser.add_argument("--nodes", type=int, help="in place of 100 ms a move against Stockfish, on a busy machine")
    parser.add_argument("--variant", default="chess", help="in any other, use --steps")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--out", type=Path, default=ROOT / "target/ladder", help="the folder for the games")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--steps", type=int, nargs="+", metavar="ELO", help="only play each against the one before it")
    only.add_argument("--anchors", type=int, nargs="+", metavar="ELO", help="only play these against Stockfish")
    only.add_argument("--write", action="store_true", help="put the refitted table into skill.rs")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)

    source = SKILLS.read_text()
    skills = np.array([json.loads(row.strip(" ,")) for row in SKILL_ROWS.findall(source)[0].splitlines()])
    ratings = [int(rating) for rating in skills[:, 0]]
    plays_all = not arguments.steps and not arguments.anchors
    ladder, anchored = ([0, *ratings], ANCHORS) if plays_all else (arguments.steps or [], arguments.anchors or [])

    print("| Rating | Opponent | Won | Drawn | Lost | Elo |\n|--:|--:|--:|--:|--:|--:|")
    steps = {high: play_step(arguments, low, high) for low, high in itertools.pairwise(ladder)}
    anchors = {rating: play_stockfish(arguments, rating) for rating in anchored}
    if plays_all:
        measured = fit(ratings, steps, anchors)
        print("\n| Rating | Measured |\n|--:|--:|")
        for row in zip(ratings, measured, strict=True):
            print("| {} | {:.0f} |".format(*row))
        if arguments.write:
            SKILLS.write_text(SKILL_ROWS.sub(refit(skills, measured), source, count=1), newline="\n")
    return int(any(abs(elo) > TOLERANCE for elo in anchors.values()))


if __name__ == "__main__":
    sys.exit(main())
