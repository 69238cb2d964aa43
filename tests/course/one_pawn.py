"""A beginner's engine for stage 1, with the habits and bugs that its arguments name.

It moves one pawn until that has no move, and knows nothing of check. It has only ever seen what xboard sends:
it takes its colour from `white` and `black`, and any other short word with a digit for a move.
"""

import sys
import time

TRAITS = sys.argv[1:]
WHITE, BLACK = 1, -1


def say(text):
    print(text, flush=True)


def square(name):
    return "abcdefgh".index(name[0]), int(name[1])


class Game:
    def __init__(self):
        ranks = {1: WHITE, 2: WHITE, 7: BLACK, 8: BLACK}
        self.board = {
            (file, rank): colour for file in range(8) for rank, colour in ranks.items()
        }
        file = "abcdefgh".index(
            next((trait for trait in TRAITS if len(trait) == 1), "e")
        )
        self.pawns = {WHITE: (file, 2), BLACK: (file, 7)}
        self.side, self.is_forced, self.own_moves = BLACK, False, 0

    def play(self, start, end):
        colour = self.board[end] = self.board.pop(start)
        if self.pawns[-colour] == end and "misses captures" not in TRAITS:
            self.pawns[-colour] = None
        if self.pawns[colour] == start:
            self.pawns[colour] = None if end[1] in (1, 8) else end

    def targets(self):
        if not self.pawns[self.side] or "lazy" in TRAITS and self.own_moves == 3:
            return []
        file, rank = self.pawns[self.side][0], self.pawns[self.side][1] + self.side
        if "never promotes" in TRAITS and rank in (1, 8):
            return []
        beside = (
            [] if "never captures" in TRAITS else [(file - 1, rank), (file + 1, rank)]
        )
        captures = [target for target in beside if self.board.get(target) == -self.side]
        return [(file, rank)] * ((file, rank) not in self.board) + captures

    def think(self):
        time.sleep(11 if "slow" in TRAITS else 0)
        if not self.targets():
            return say("resign")
        start, end = self.pawns[self.side], self.targets()[0]
        letter = "q" * (end[1] in (1, 8) and "no letter" not in TRAITS)
        say(
            "move "
            + "".join("abcdefgh"[file] + str(rank) for file, rank in (start, end))
            + letter
        )
        self.play(start, end)
        self.own_moves += 1


turn = WHITE
time.sleep(11 if "slow start" in TRAITS else 0)
for line in sys.stdin:
    command = line.strip()
    if command == "protover 2" and "no features" not in TRAITS:
        say("feature sigint=0" + " done=1" * ("never done" not in TRAITS))
    elif command == "new":
        game = Game()
        turn = turn if "stale turn" in TRAITS else WHITE
    elif command in ("white", "black"):
        game.side = WHITE if command == "white" else BLACK
    elif command == "force":
        game.is_forced = True
    elif command == "go":
        game.is_forced = False
        game.think()
        turn = -turn
    elif command == "quit":
        break
    elif command.split()[0] in ("sd", "ping", "setboard", "usermove"):
        sys.exit(f"{command} was never offered")
    elif len(command) in (4, 5) and command[3].isdigit():
        if command == "e2e4" and "crashes" in TRAITS:
            sys.exit("out of bounds")
        game.play(square(command), square(command[2:]))
        turn = -turn
        if not game.is_forced and turn == game.side:
            game.think()
            turn = -turn
