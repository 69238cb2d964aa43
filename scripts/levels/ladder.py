"""Measures the levels' ratings, and refits their parameters.

Each level plays the one below it, and five values of UCI_Elo play Stockfish at the same value. A weighted least squares
fit turns both into ratings. The exit status is 1 if a result against Stockfish is more than 100 Elo from even.
"""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
SKILLS = ROOT / "logic/src/engine/levels/skill.rs"
SKILL_ROWS = re.compile(r"(?<=const SKILLS: \[\[f64; 4\]; 9\] = \[\n).*?(?=\];)", re.DOTALL)
ANCHORS = [1400, 1700, 2000, 2300, 2600]
TOLERANCE = 100
NO_LIMIT = ["--nodes", "10000000"]  # A level stops by itself, long before this

Floats = NDArray[np.float64]


@dataclass
class Result:
    """A match, from the first engine's side. The error is that of a 95% interval."""

    wins: int
    draws: int
    losses: int
    elo: float
    error: float

    def __str__(self) -> str:
        return f"{self.wins} | {self.draws} | {self.losses} | {self.elo:+.0f} ± {self.error:.0f}"


def level_ratings() -> Floats:
    """The ratings that levels 1 to 9 claim."""
    settings = (ROOT / "logic/src/settings.rs").read_text()
    return np.array(json.loads(re.findall(r"LEVEL_RATINGS: .* = (\[.*\]);", settings)[0]), dtype=float)


def play(arguments: argparse.Namespace, name: str, engines: list[str], flags: list[str]) -> Result:
    """Plays a match, or finishes one that the same programs have begun."""
    command = [arguments.engine, "match", "--json", "--quiet", "--seed", "1", "--variant", arguments.variant, *flags]
    command += ["--games", str(arguments.games), "--concurrency", str(arguments.concurrency)]
    command += ["--pgn", str(arguments.out / f"{arguments.variant}-{name}.pgn"), "--resume"]
    command += ["--openings", arguments.openings] if arguments.openings else []
    command += [word for engine in engines for word in ["--engine", f"uci:{engine}"]]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return Result(*(result[key] for key in ["wins", "draws", "losses", "elo", "error"]))


def play_steps(arguments: argparse.Namespace) -> list[Result]:
    """Levels 1 to 9, each against the one below it."""
    print("| Level | Won | Drawn | Lost | Elo over the level below |\n|--:|--:|--:|--:|--:|")
    results = []
    for level in range(1, 10):
        engines = [f"{arguments.engine} --level {level - below}" for below in (0, 1)]
        results.append(play(arguments, f"level-{level}", engines, NO_LIMIT))
        print(f"| {level} | {results[-1]} |", flush=True)
    return results


def play_anchors(arguments: argparse.Namespace) -> list[Result]:
    """Dyad against Stockfish, both at the same UCI_Elo."""
    print("\n| UCI_Elo | Won | Drawn | Lost | Elo over Stockfish |\n|--:|--:|--:|--:|--:|")
    limit = ["--nodes", str(arguments.nodes)] if arguments.nodes else ["--movetime", "100", "--margin", "5000"]
    results = []
    for elo in ANCHORS:
        options = ["--option", "UCI_LimitStrength=true", "--option", f"UCI_Elo={elo}"]
        results.append(play(arguments, f"stockfish-{elo}", [arguments.engine, arguments.stockfish], limit + options))
        print(f"| {elo} | {results[-1]} |", flush=True)
    return results


def fit(claimed: Floats, steps: list[Result], anchors: list[Result]) -> Floats:
    """The ratings of levels 1 to 9 that best explain the results. The random mover is left out."""
    levels = np.eye(len(claimed))
    rows = [*(levels[1:] - levels[:-1]), *([np.interp(elo, claimed, level) for level in levels] for elo in ANCHORS)]
    targets = [step.elo for step in steps[1:]] + [elo + result.elo for elo, result in zip(ANCHORS, anchors, strict=True)]
    weights = 1 / np.array([result.error for result in steps[1:] + anchors])
    return np.linalg.lstsq(np.array(rows) * weights[:, None], np.array(targets) * weights)[0]


def refit(source: str, claimed: Floats, measured: Floats) -> str:
    """The source of skill.rs, with each level moved along the measured curve to the rating that it claims."""
    skills = np.array([json.loads(row.strip(" ,")) for row in SKILL_ROWS.findall(source)[0].splitlines()])
    skills[:, 0] = np.log(skills[:, 0])
    rows = ""
    for rating in claimed:
        # The first and the last segment are extended as far as needed.
        high = int(np.clip(np.searchsorted(measured, rating), 1, len(measured) - 1))
        fraction = (rating - measured[high - 1]) / (measured[high] - measured[high - 1])
        log_nodes, *rest = np.maximum(skills[high - 1] + fraction * (skills[high] - skills[high - 1]), 0)
        rows += "    [{:.0f}.0, {:.2f}, {:.1f}, {:.3f}],\n".format(np.exp(log_nodes), *rest)
    return SKILL_ROWS.sub(rows, source)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="./engine")
    parser.add_argument("--stockfish", default="/usr/games/stockfish", help="version 15.1")
    parser.add_argument("--games", type=int, default=200, help="for each match")
    parser.add_argument("--openings", help="a file for `match`, in place of random moves")
    parser.add_argument("--nodes", type=int, help="in place of 100 ms a move against Stockfish, on a busy machine")
    parser.add_argument("--variant", default="chess", help="in any other, the levels only play each other")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--out", type=Path, default=ROOT / "target/ladder", help="the folder for the games")
    parser.add_argument("--write", action="store_true", help="put the refitted parameters into skill.rs")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)

    steps = play_steps(arguments)
    if arguments.variant != "chess":
        return 0
    anchors, claimed = play_anchors(arguments), level_ratings()
    measured = fit(claimed, steps, anchors)
    print("\n| Level | Rating | Fitted |\n|--:|--:|--:|")
    for level, ratings in enumerate(zip(claimed, measured, strict=True), 1):
        print("| {} | {:.0f} | {:.0f} |".format(level, *ratings))
    if arguments.write:
        SKILLS.write_text(refit(SKILLS.read_text(), claimed, measured), newline="\n")
    return int(any(abs(result.elo) > TOLERANCE for result in anchors))


if __name__ == "__main__":
    sys.exit(main())
