"""Writes mock tables of five to seven men, and prints random positions of them as oracle.py does.

Real ones take gigabytes. These have true headers, in random orders, but all their signposts point into a few blocks of
noise. So a result still depends on every digit of a position's number. Arguments: FOLDER COUNT.
"""

import itertools
import math
import pathlib
import random
import struct
import sys

import chess
import chess.syzygy
from oracle import random_position

NAMES = ["KRRRvK", "KQRvKN", "KPPPvK", "KRPvKP", "KBBvKNN", "KRBvKRB", "KPPvKPP", "KBPvKPP"]
NAMES += ["KQRBNvKR", "KRRRRRvK", "KPPPvKPP", "KPPPPPvK", "KQNPvKRP"]
BLOCK_BITS, SPAN_BITS, BLOCKS = 5, 22, 160
# A block holds 128 words, each of 256 results.
POSITIONS_IN_BLOCK = 32_768
LISTED, WINS_IN_PLIES, LOSSES_IN_PLIES, WIDE = 2, 4, 8, 16


def padded(data, multiple):
    return data + bytes(-len(data) % multiple)


def numbering(men, file, dice):
    """A random order of the men and of the digits, and the number of positions."""
    kinds = dice.sample(sorted(set(men)), len(set(men)))
    pawns = sorted((kind for kind in "Pp" if kind in men), key=lambda kind: (men.count(kind), kind))
    single = [kind for kind in kinds if men.count(kind) == 1][:3]
    kinds = (pawns or single) + [kind for kind in kinds if kind not in (pawns or single)]
    if pawns:
        placed, groups = men.count(pawns[0]), kinds[1:]
        size = sum(math.comb(47 - 2 * (6 * file + rank), placed - 1) for rank in range(6))
    else:
        placed, groups, size = len(single), kinds[len(single) :], {2: 462, 3: 31332}[len(single)]
    for kind in groups:
        size *= math.comb((48 if kind in pawns else 64) - placed, men.count(kind))
        placed += men.count(kind)
    digits = dice.sample(range(len(groups) + 1), max(1, len(pawns)))
    return digits + [" PNBRQK  pnbrqk".index(kind) for kind in kinds for _ in range(men.count(kind))], size


def code(results, dice):
    """Four words of two bits, whose symbols are trees of pairs, eight levels deep, over the results."""
    pairs, level = [(result, 0xFFF) for result in results], range(4, 4 + len(results))
    for _ in range(8):
        start = 4 + len(pairs)
        pairs += [dice.sample(level, 2) for _ in range(4)]
        level = range(start, start + 4)
    symbols = b"".join((first | second << 12).to_bytes(3, "little") for first, second in pairs[-4:] + pairs)
    return padded(struct.pack("<BBHH", 2, 2, 0, len(symbols) // 3) + symbols, 2)


def table(men, is_symmetric, has_values, stored_side, dice):
    has_pawns = "P" in men.upper()
    data = struct.pack("<IB", 0x5D23E871 if has_values else 0xA50C66D7, (not is_symmetric) | has_pawns << 1)
    sizes = []
    for file in range(4 if has_pawns else 1):
        (low, white), (high, black) = numbering(men, file, dice), numbering(men, file, dice)
        data += bytes(a | b << 4 for a, b in zip(low, high))
        sizes += [white, black] if has_values and not is_symmetric else [white]
    data, lists = padded(data, 2), b""
    for _ in sizes:
        flags = sum(dice.choice([0, flag]) for flag in (LISTED, WINS_IN_PLIES, LOSSES_IN_PLIES, WIDE))
        flags = 0 if has_values else flags | (stored_side == chess.BLACK)
        data += struct.pack("<BBBBI", flags, BLOCK_BITS, SPAN_BITS, 0, BLOCKS) + code(range(5), dice)
        for _ in range(4 if flags & LISTED else 0):
            distances = dice.sample(range(500 if flags & WIDE else 256), 5)
            lists += struct.pack("<6H" if flags & WIDE else "6B", 5, *distances)
    data += lists
    reach = 2**SPAN_BITS // POSITIONS_IN_BLOCK // 2 + 1
    for size in sizes:
        places = [(dice.randrange(reach, BLOCKS - reach), dice.getrandbits(15)) for _ in range(101)]
        posts = b"".join(struct.pack("<IH", *place) for place in places)
        data += (posts * (size // 101 // 2**SPAN_BITS + 1))[: 6 * -(-size // 2**SPAN_BITS)]
    data += struct.pack("<H", POSITIONS_IN_BLOCK - 1) * BLOCKS * len(sizes)
    return padded(data, 64) + dice.randbytes(len(sizes) * BLOCKS * 2**BLOCK_BITS + 16)


def is_looked_up(board, men, stored_side):
    """Noise obeys no rules of chess, so only positions that need no other table and no search can be compared."""
    pieces = [piece.symbol() for piece in board.piece_map().values()]
    seen = pieces if board.turn == stored_side else [letter.swapcase() for letter in pieces]
    if sorted(seen) != sorted(men) or any(board.generate_legal_captures()):
        return False
    for move in list(board.generate_legal_moves(board.pawns)):
        board.push(move)
        leaves_table = move.promotion or any(board.generate_legal_captures())
        board.pop()
        if leaves_table:
            return False
    return True


def main(folder, count):
    dice, kinds = random.Random(1), []
    for name in NAMES:
        first, second = name.split("v")
        # Some real tables without pawns have the colours of their name swapped.
        men = first + second.lower() if "P" in name or dice.random() < 0.5 else first.lower() + second
        stored_side = first == second or dice.choice(chess.COLORS)
        kinds.append((name, men, stored_side))
        for ending in ["rtbw", "rtbz"]:
            data = table(men, first == second, ending == "rtbw", stored_side, dice)
            pathlib.Path(folder, f"{name}.{ending}").write_bytes(data)
    with chess.syzygy.open_tablebase(folder) as tables:
        for name, men, stored_side in itertools.islice(itertools.cycle(kinds), int(count)):
            while not is_looked_up(board := random_position(name, dice), men, stored_side):
                pass
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board), sep=";")


if __name__ == "__main__":
    main(*sys.argv[1:])
