"""Writes mock tables of five to seven pieces, and prints random positions of them as oracle.py does.

Real ones take gigabytes. These have true headers, in random orders, but their sparse index points into a few blocks of
noise. So a value still depends on every digit of a position's index. Arguments: FOLDER COUNT.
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
# A block holds at least 128 codes, each of 256 values.
POSITIONS_IN_BLOCK = 32_768
MAPPED, WINS_IN_PLIES, LOSSES_IN_PLIES, WIDE = 2, 4, 8, 16


def padded(data, multiple):
    return data + bytes(-len(data) % multiple)


def encoding(pieces, file, rng):
    """A random order of the pieces and of the digits, and the number of positions."""
    kinds = rng.sample(sorted(set(pieces)), len(set(pieces)))
    pawns = sorted((kind for kind in "Pp" if kind in pieces), key=lambda kind: (pieces.count(kind), kind))
    single = [kind for kind in kinds if pieces.count(kind) == 1][:3]
    kinds = (pawns or single) + [kind for kind in kinds if kind not in (pawns or single)]
    if pawns:
        placed, groups = pieces.count(pawns[0]), kinds[1:]
        size = sum(math.comb(47 - 2 * (6 * file + rank), placed - 1) for rank in range(6))
    else:
        placed, groups, size = len(single), kinds[len(single) :], {2: 462, 3: 31332}[len(single)]
    for kind in groups:
        size *= math.comb((48 if kind in pawns else 64) - placed, pieces.count(kind))
        placed += pieces.count(kind)
    digits = rng.sample(range(len(groups) + 1), max(1, len(pawns)))
    return digits + [" PNBRQK  pnbrqk".index(kind) for kind in kinds for _ in range(pieces.count(kind))], size


def huffman_code(values, rng):
    """Three codes of one or two bits, whose symbols are trees of pairs, eight levels deep, over the values."""
    pairs, level = [(value, 0xFFF) for value in values], range(4, 4 + len(values))
    for _ in range(8):
        start = 4 + len(pairs)
        pairs += [rng.sample(level, 2) for _ in range(4)]
        level = range(start, start + 4)
    symbols = b"".join((first | second << 12).to_bytes(3, "little") for first, second in pairs[-4:] + pairs)
    return padded(struct.pack("<BBHHH", 2, 1, 2, 0, len(symbols) // 3) + symbols, 2)


def table(pieces, is_symmetric, is_wdl, stored_side, rng):
    has_pawns = "P" in pieces.upper()
    data = struct.pack("<IB", 0x5D23E871 if is_wdl else 0xA50C66D7, (not is_symmetric) | has_pawns << 1)
    sizes = []
    for file in range(4 if has_pawns else 1):
        (low, white), (high, black) = encoding(pieces, file, rng), encoding(pieces, file, rng)
        data += bytes(a | b << 4 for a, b in zip(low, high))
        sizes += [white, black] if is_wdl and not is_symmetric else [white]
    data, dtz_maps = padded(data, 2), b""
    for _ in sizes:
        flags = sum(rng.choice([0, flag]) for flag in (MAPPED, WINS_IN_PLIES, LOSSES_IN_PLIES, WIDE))
        flags = 0 if is_wdl else flags | (stored_side == chess.BLACK)
        data += struct.pack("<BBBBI", flags, BLOCK_BITS, SPAN_BITS, 0, BLOCKS) + huffman_code(range(5), rng)
        for _ in range(4 if flags & MAPPED else 0):
            distances = rng.sample(range(500 if flags & WIDE else 256), 5)
            dtz_maps += struct.pack("<6H" if flags & WIDE else "6B", 5, *distances)
    data += dtz_maps
    reach = 2**SPAN_BITS // POSITIONS_IN_BLOCK // 2 + 1
    for size in sizes:
        targets = [(rng.randrange(reach, BLOCKS - reach), rng.getrandbits(15)) for _ in range(101)]
        entries = b"".join(struct.pack("<IH", *place) for place in targets)
        data += (entries * (size // 101 // 2**SPAN_BITS + 1))[: 6 * -(-size // 2**SPAN_BITS)]
    data += struct.pack("<H", POSITIONS_IN_BLOCK - 1) * BLOCKS * len(sizes)
    return padded(data, 64) + rng.randbytes(len(sizes) * BLOCKS * 2**BLOCK_BITS + 16)


def is_looked_up(board, pieces, stored_side):
    """Noise obeys no rules of chess, so only positions that need no other table and no search can be compared."""
    letters = [piece.symbol() for piece in board.piece_map().values()]
    seen = letters if board.turn == stored_side else [letter.swapcase() for letter in letters]
    if sorted(seen) != sorted(pieces) or any(board.generate_legal_captures()):
        return False
    for move in list(board.generate_legal_moves(board.pawns)):
        board.push(move)
        leaves_table = move.promotion or any(board.generate_legal_captures())
        board.pop()
        if leaves_table:
            return False
    return True


def main(folder, count):
    rng, kinds = random.Random(1), []
    for name in NAMES:
        first, second = name.split("v")
        # Some real tables without pawns have the colours of their name swapped.
        pieces = first + second.lower() if "P" in name or rng.random() < 0.5 else first.lower() + second
        stored_side = first == second or rng.choice(chess.COLORS)
        kinds.append((name, pieces, stored_side))
        for ending in ["rtbw", "rtbz"]:
            data = table(pieces, first == second, ending == "rtbw", stored_side, rng)
            pathlib.Path(folder, f"{name}.{ending}").write_bytes(data)
    with chess.syzygy.open_tablebase(folder) as tables:
        for name, pieces, stored_side in itertools.islice(itertools.cycle(kinds), int(count)):
            while not is_looked_up(board := random_position(name, rng), pieces, stored_side):
                pass
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board), sep=";")


if __name__ == "__main__":
    main(*sys.argv[1:])
