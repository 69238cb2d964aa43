"""The contents of `AttackTables` in rules.h."""

import itertools

import numpy as np

WHITE_PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, BLACK_PAWN = 0, 1, 2, 3, 4, 5, 7


def lines_of(square: int) -> tuple[int, int, int, int]:
    """Numbers for the square's rank, file, diagonal and antidiagonal."""
    rank, file = divmod(square, 8)
    return rank, file, rank - file, rank + file


def attack_tables() -> bytes:
    between, line = np.zeros((2, 64, 64), np.uint64)
    rays = np.zeros((64, 4), np.uint64)
    leaper_attacks = np.zeros((8, 64), np.uint64)
    attacker_kinds = np.zeros((64, 64), np.uint8)
    for origin, target in itertools.permutations(range(64), 2):
        files, ranks = abs(target % 8 - origin % 8), target // 8 - origin // 8
        for kind, attacks in (
            (WHITE_PAWN, (files, ranks) == (1, 1)),
            (BLACK_PAWN, (files, ranks) == (1, -1)),
            (KNIGHT, files * abs(ranks) == 2),
            (KING, max(files, abs(ranks)) == 1),
        ):
            if attacks:
                leaper_attacks[kind, origin] |= np.uint64(1 << target)
                attacker_kinds[target, origin] |= 1 << kind
        for axis, number in enumerate(lines_of(origin)):
            if lines_of(target)[axis] == number:
                squares = [square for square in range(64) if lines_of(square)[axis] == number]
                low, high = sorted((origin, target))
                line[target, origin] = sum(1 << square for square in squares)
                between[target, origin] = sum(1 << square for square in squares if low < square < high)
                rays[origin, axis] |= np.uint64(1 << target)
                attacker_kinds[target, origin] |= 1 << QUEEN | 1 << (ROOK if axis < 2 else BISHOP)

    centres = [8 * min(max(square // 8, 1), 6) + min(max(square % 8, 1), 6) for square in range(64)]
    king_zones = np.array([int(leaper_attacks[KING, centre]) | 1 << centre for centre in centres], np.uint64)
    # The rights are K, Q, k and q, from the lowest bit. The squares are h1, a1, e1, h8, a8 and e8.
    castling_masks = np.full(64, 0b1111, np.uint8)
    castling_masks[[7, 0, 4, 63, 56, 60]] = [0b1110, 0b1101, 0b1100, 0b1011, 0b0111, 0b0011]
    tables = between, line, rays, leaper_attacks, king_zones, attacker_kinds, castling_masks
    return b"".join(table.tobytes() for table in tables)
