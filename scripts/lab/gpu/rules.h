// The rules of chess, with one piece in each lane: White's in lanes 0-15 and Black's in 16-31, the kings first.
// Pawns promote only to queens, there is no Chess960 castling, and moves after the 96th are dropped.
#pragma once
#include "warp.h"

enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_KIND };
constexpr u32 NO_SQUARE = 64, CAPTURED = NO_SQUARE | NO_KIND << 7;
constexpr int MAX_MOVES = 96;
constexpr u64 LAST_RANKS = 0xff000000000000ffull;

struct AttackTables {
    u64 between[64][64], line[64][64];
    u64 rays[64][4];                 // Rank, file and both diagonals, without the square itself.
    u64 leaper_attacks[8][64];       // By kind; 7 is a black pawn.
    u64 king_zones[64];              // Nine squares around a king, moved away from the edge.
    uint8_t attacker_kinds[64][64];  // [to][from]: a bit for each kind that has this attack on an empty board.
    uint8_t castling_masks[64];      // The rights that survive a move from or to the square.
};

// A piece is square | kind << 7. A state is castling rights | en passant square << 4 | halfmove clock << 11.
DEVICE u32 square_of(u32 piece) { return piece & 127; }
DEVICE u32 kind_of(u32 piece) { return piece >> 7; }
DEVICE u32 lane_color() { return lane_id() >> 4; }
DEVICE u64 bit(u32 square) { return square < 64 ? 1ull << square : 0; }
DEVICE u32 attack_kind_of(u32 piece) { return kind_of(piece) == PAWN ? 7 * lane_color() : kind_of(piece); }
DEVICE u32 en_passant_of(u32 state) { return state >> 4 & 127; }
DEVICE int halfmove_clock_of(u32 state) { return state >> 11; }
DEVICE int piece_value(u32 kind) { return (0x95331 >> 4 * kind & 15) * 100; }
DEVICE u32 hash32(u32 x) {
    x *= 0x9E3779B1;
    x ^= x >> 15;
    x *= 0x85EBCA77;
    return x ^ x >> 13;
}

// A move is from | to << 6 | kind << 12, and these flags.
constexpr u32 NOISY = 1 << 15, FROM_THREAT = 1 << 16, TO_THREAT = 1 << 17;
DEVICE u32 from_of(u32 move) { return move & 63; }
DEVICE u32 to_of(u32 move) { return move >> 6 & 63; }
DEVICE u32 moved_kind(u32 move) { return move >> 12 & 7; }
DEVICE bool is_promotion(u32 move) { return moved_kind(move) == PAWN && (to_of(move) + 8 & 63) < 16; }
DEVICE bool is_castling(u32 move) {
    return moved_kind(move) == KING && abs((int)from_of(move) - (int)to_of(move)) == 2;
}
DEVICE u32 castling_rook_square(u32 move) {
    return to_of(move) > from_of(move) ? from_of(move) + 3 : from_of(move) - 4;
}
DEVICE u32 midpoint(u32 move) { return (from_of(move) + to_of(move)) / 2; }

// Makes a move. Returns the captured piece, or CAPTURED if there is none.
DEVICE u32 make(const AttackTables& tables, u32& piece, u32& state, u32 move) {
    u32 from = from_of(move);
    u32 to = to_of(move);
    u32 kind = moved_kind(move);
    u32 square = square_of(piece);
    u32 victim_square = kind == PAWN && to == en_passant_of(state) ? to ^ 8 : to;
    u32 victim = reduce_min(square == victim_square ? piece : CAPTURED);
    if (square == victim_square) piece = CAPTURED;
    if (square == from) piece = to | (is_promotion(move) ? QUEEN : kind) << 7;
    if (is_castling(move) && square == castling_rook_square(move)) piece = midpoint(move) | ROOK << 7;
    u32 rights = state & 15;
    u32 clock = kind == PAWN || victim != CAPTURED ? 0 : halfmove_clock_of(state) + 1;
    if (rights) rights &= tables.castling_masks[from] & tables.castling_masks[to];
    state = rights | (kind == PAWN && (from ^ to) == 16 ? midpoint(move) : NO_SQUARE) << 4 | clock << 11;
    return victim;
}

DEVICE u32 key_of(u32 piece, u32 state, u32 us) {
    return reduce_xor(piece == CAPTURED ? 0 : hash32(0x5000 + piece + (lane_color() << 10))) ^
           hash32(0x9000 + (state & 2047) * 2 + us);
}

DEVICE bool attacks_on_empty_board(const AttackTables& tables, u32 piece, u32 square) {
    return tables.attacker_kinds[square][piece & 63] >> attack_kind_of(piece) & 1;
}

DEVICE bool in_check(const AttackTables& tables, u32 piece, u32 us) {
    u32 king = shuffle(piece, us * 16) & 63;
    bool is_aligned = lane_color() != us && attacks_on_empty_board(tables, piece, king);
    if (!warp_ballot(is_aligned)) return false;
    u64 occupied = reduce_or64(bit(square_of(piece)));
    return warp_ballot(is_aligned && !(tables.between[king][piece & 63] & occupied));
}

// Slider attacks along one line, by hyperbola quintessence.
DEVICE u64 slide(u64 ray, u64 occupied, u64 self, u64 mirrored) {
    u64 blockers = occupied & ray;
    return ((blockers - self) ^ __brevll(__brevll(blockers) - mirrored)) & ray;
}

// The legal targets of this lane's piece. Also gives the enemy's pieces and the squares that they attack.
DEVICE u64 legal_targets(const AttackTables& tables, u32 piece, u32 state, u32 us, u64& enemies, u64& threats) {
    u32 square = piece & 63;
    u32 kind = kind_of(piece);
    u32 king = shuffle(piece, us * 16) & 63;
    bool is_ours = lane_color() == us;
    u64 self = bit(square_of(piece));
    u64 occupied = reduce_or64(self);
    enemies = reduce_or64(is_ours ? 0 : self);
    u64 attacks = tables.leaper_attacks[attack_kind_of(piece)][square];
    u64 seen = is_ours ? occupied : occupied ^ 1ull << king;
    u64 mirrored = 1ull << (63 - square);
    const u64* rays = tables.rays[square];
    if (kind == ROOK || kind == QUEEN)
        attacks |= slide(rays[0], seen, self, mirrored) | slide(rays[1], seen, self, mirrored);
    if (kind == BISHOP || kind == QUEEN)
        attacks |= slide(rays[2], seen, self, mirrored) | slide(rays[3], seen, self, mirrored);
    threats = reduce_or64(is_ours ? 0 : attacks);

    u64 targets = is_ours ? attacks & (enemies | ~occupied) : 0;
    if (kind == PAWN && is_ours) {
        u64 step = (us ? self >> 8 : self << 8) & ~occupied;
        targets =
            (attacks & enemies) | step | ((us ? step >> 8 & 0xff00000000ull : step << 8 & 0xff000000ull) & ~occupied);
    }
    // Pins and checks.
    bool is_aligned = !is_ours && attacks_on_empty_board(tables, piece, king);
    u64 path = 0;
    if (warp_ballot(is_aligned)) {
        path = tables.between[king][square];
        int blockers = is_aligned ? __popcll(path & occupied) : 2;
        if (reduce_or64(blockers == 1 ? path : 0) & self) targets &= tables.line[king][square];
        if (u32 checkers = warp_ballot(blockers == 0)) {
            u64 check_mask = reduce_or64(blockers == 0 ? path | self : 0);
            if (kind != KING) targets &= checkers & (checkers - 1) ? 0 : check_mask;
        }
    }
    // King moves and castling.
    if (kind == KING && is_ours) {
        u32 rights = state >> 2 * us;
        u32 shift = 56 * us;
        u32 full = occupied >> shift;
        u32 unsafe = threats >> shift;
        targets &= ~threats;
        if (rights & 1 && !(full & 0x60) && !(unsafe & 0x70)) targets |= 0x40ull << shift;
        if (rights & 2 && !(full & 0x0e) && !(unsafe & 0x1c)) targets |= 0x04ull << shift;
    }
    // En passant, tested on the occupancy after the capture.
    if (u32 en_passant = en_passant_of(state); en_passant != NO_SQUARE) {
        for (u32 capturers = warp_ballot(is_ours && kind == PAWN && attacks >> en_passant & 1); capturers;) {
            u32 capturer = 31 - __clz(capturers);
            capturers ^= 1u << capturer;
            u64 after = occupied ^ bit(shuffle(square, capturer)) ^ bit(en_passant) ^ bit(en_passant ^ 8);
            if (!warp_ballot(is_aligned && square != (en_passant ^ 8) && !(path & after)) && lane_id() == capturer)
                targets |= bit(en_passant);
        }
    }
    return targets;
}

// Static exchange evaluation (SEE): does the move gain at least `threshold`?
DEVICE bool see_ge(const AttackTables& tables, u32 piece, u32 us, u32 move, int threshold) {
    u32 to = to_of(move);
    u32 square = square_of(piece);
    u32 side = us ^ 1;
    int balance =
        piece_value(reduce_min(square == to ? kind_of(piece) : NO_KIND)) + (is_promotion(move) ? 100 : 0) - threshold;
    if (balance < 0) return false;
    if ((balance -= piece_value(moved_kind(move))) >= 0) return true;
    bool stays = square != to && square != from_of(move);
    bool is_aligned = stays && attacks_on_empty_board(tables, piece, to);
    u64 path = tables.between[to][square & 63];
    u64 occupied = reduce_or64(stays ? bit(square) : 0);
    for (;;) {
        u32 cheapest = reduce_min(is_aligned && lane_color() == side && !(path & occupied) ? piece : CAPTURED);
        if (cheapest == CAPTURED) break;
        is_aligned &= piece != cheapest;
        occupied ^= 1ull << (cheapest & 63);
        side ^= 1;
        if ((balance = -balance - 1 - piece_value(kind_of(cheapest))) >= 0) {
            if (kind_of(cheapest) == KING && warp_ballot(is_aligned && lane_color() == side && !(path & occupied)))
                side ^= 1;
            break;
        }
    }
    return side != us;
}

// Bare kings, or one minor piece. The constant has a nibble for each kind.
DEVICE bool is_insufficient_material(u32 piece) {
    u32 kind = kind_of(piece);
    return reduce_add(0x0022112 >> 4 * kind & 15) <= 1;
}
