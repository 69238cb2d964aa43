// The input features of the positional layer, numbered as in the engine. Each half of the warp computes its own side's.
#pragma once
#include "rules.h"

namespace offset {
constexpr u32 KNIGHT = 0, BISHOP = 54, ROOK = 186, QUEEN = 303, THREAT = 391, LOOSE = 571, SPACE = 607, KING = 663,
              CHECKS = 791, SHELTER = 855, PAWNS = 967, STRUCTURE = 1012, PASSER = 1096, RACE = 1144, OTHER_SIDE = 1288;
}
constexpr u32 POSITIONAL_FEATURES = 2 * offset::OTHER_SIDE, NO_FEATURE = POSITIONAL_FEATURES;
constexpr u64 FILE_A = 0x0101010101010101ull, DARK = 0xaa55aa55aa55aa55ull, FAR_HALF = ~0ull << 32;

// By colour and kind. The pawns' slot in `attacks` holds the squares that two pieces of one kind attack.
struct __attribute__((aligned(16))) Bitboards {
    u64 pieces[2][8], attacks[2][8];
};
struct Features {
    u32 of[3];
};

DEVICE u64 east_west(u64 v) { return (v & ~FILE_A) >> 1 | (v << 1 & ~FILE_A); }
DEVICE u64 forward(u32 side, u64 v) { return side ? v >> 8 : v << 8; }
DEVICE u32 popcount_capped(u32 cap, u64 v) { return min((u32)__popcll(v), cap); }
DEVICE u32 distance(int a, int b) { return max(abs((a & 7) - (b & 7)), abs((a >> 3) - (b >> 3))); }
DEVICE u64 atomic_or64(u64* board, u64 v) {
    u32 low = atomicOr((u32*)board, (u32)v);
    return (u64)atomicOr((u32*)board + 1, (u32)(v >> 32)) << 32 | low;
}

// Up to three for each lane: its piece's activity, the threat to it, and a passed pawn's race or a side-wide feature.
DEVICE Features positional_features(const AttackTables& tables, Bitboards& boards, u32 piece, u32 us) {
    u32 side = lane_color();
    u32 enemy = side ^ 1;
    u32 kind = kind_of(piece);
    u32 square = piece & 63;
    auto on = [&](u64 squares) { return (u32)(squares >> square) & 1; };
    sync_warp();
    ((u64*)&boards)[lane_id()] = 0;
    sync_warp();
    if (piece != CAPTURED) atomicOr((u32*)&boards.pieces[side][kind] + (square >> 5), 1u << (square & 31));
    sync_warp();
    const u64 *own = boards.pieces[side], *enemy_pieces = boards.pieces[enemy];
    u64 pawns = own[PAWN];
    u64 their_pawns = enemy_pieces[PAWN];
    u64 pieces = own[KNIGHT] | own[BISHOP] | own[ROOK] | own[QUEEN];
    u64 ours = pawns | pieces | own[KING];
    u64 theirs = from_other_side(ours);
    u64 occupied = ours | theirs;
    u32 king = shuffle(square, 16 * side);
    u32 their_king = shuffle_xor(king, 16);
    u64 pawn_attacks = east_west(forward(side, pawns));
    u64 their_pawn_attacks = from_other_side(pawn_attacks);
    u64 king_attacks = tables.leaper_attacks[KING][king];

    // Bishops and rooks x-ray their own queens, and rooks each other. The king's lane finds the checking squares.
    u64 seen = occupied & ~(kind == BISHOP || kind == ROOK ? own[QUEEN] : 0) & ~(kind == ROOK ? own[ROOK] : 0);
    u64 self = 1ull << square, mirrored = 1ull << (63 - square);
    const u64* rays = tables.rays[square];
    u64 straight = slide(rays[0], seen, self, mirrored) | slide(rays[1], seen, self, mirrored);
    u64 diagonal = slide(rays[2], seen, self, mirrored) | slide(rays[3], seen, self, mirrored);
    u64 jumps = tables.leaper_attacks[KNIGHT][square];
    u64 reach = kind == KNIGHT ? jumps : (kind == ROOK ? 0 : diagonal) | (kind == BISHOP ? 0 : straight);
    if (kind - KNIGHT < 4) {
        if (u64 again = atomic_or64(&boards.attacks[side][kind], reach) & reach)
            atomic_or64(&boards.attacks[side][PAWN], again);
    }
    sync_warp();
    const u64 *attacks = boards.attacks[side], *their_attacks = boards.attacks[enemy];
    u64 attacked = pawn_attacks | king_attacks;
    u64 attacked_twice = (pawn_attacks & king_attacks) | attacks[PAWN];
    for (int k = KNIGHT; k <= QUEEN; k++) {
        attacked_twice |= attacked & attacks[k];
        attacked |= attacks[k];
    }
    u64 their_attacked = from_other_side(attacked);
    u64 their_attacked_twice = from_other_side(attacked_twice);

    // Pins.
    u64 pinned = 0;
    bool is_aligned = attacks_on_empty_board(tables, piece, their_king);
    if (warp_ballot(is_aligned)) {
        u64 shields = is_aligned ? tables.between[their_king][square] & occupied : 0;
        pinned = reduce_or64(shields & (shields - 1) ? 0 : shields & theirs) & ours;
    }

    // Pawn structure, and the weak squares around the king.
    u64 front = flip_ranks_if(side, pawns) << 8;
    front |= front << 8;
    front |= front << 16;
    front |= front << 32;
    u32 files = front >> 56;
    front = flip_ranks_if(side, front);
    u64 their_front = from_other_side(front);
    u64 their_span = east_west(their_front);
    u64 far = side ? ~FAR_HALF : FAR_HALF;
    u64 connected = pawns & (pawn_attacks | east_west(pawns));
    u64 zone = tables.king_zones[king];
    u64 weak = their_attacked & ~attacked_twice & (~attacked | king_attacks | attacks[QUEEN]);

    // Mobility and king attacks, safe checks, or a passed pawn.
    Features features{{NO_FEATURE, NO_FEATURE, NO_FEATURE}};
    if (kind - KNIGHT < 4) {
        u32 mobility = __popcll(reach & ~(pawns | own[KING] | their_pawn_attacks));
        u32 zone_attacks = __popcll(reach & tables.king_zones[their_king]);
        u32 knight = min(mobility, 8u) * 3 + min(zone_attacks, 2u);
        u32 bishop = min(mobility, 10u) * 3 + min(zone_attacks, 2u);
        u32 rook = min(mobility, 12u) * 3 + min(zone_attacks, 2u);
        u64 file = FILE_A << (square & 7);
        features.of[0] = kind == KNIGHT ? offset::KNIGHT + knight * 2 + on(forward(enemy, far) & ~their_span)
                         : kind == BISHOP
                             ? offset::BISHOP + bishop * 4 + popcount_capped(7, pawns & (on(DARK) ? DARK : ~DARK)) / 2
                         : kind == ROOK ? offset::ROOK + rook * 3 + !(pawns & file) + !((pawns | their_pawns) & file)
                                        : offset::QUEEN + min(mobility, 21u) * 4 + min(zone_attacks, 3u);
    } else if (kind == KING) {
        u64 safe = ~theirs & (~attacked | (weak & their_attacked_twice));
        u32 checks = 8 * !!(jumps & safe & their_attacks[KNIGHT]) + 4 * !!(diagonal & safe & their_attacks[BISHOP]) +
                     2 * !!(straight & safe & their_attacks[ROOK]) + !!(reach & safe & their_attacks[QUEEN]);
        features.of[0] = offset::CHECKS + checks * 4 + popcount_capped(3, king_attacks & ~ours & ~their_attacked);
    } else if (kind == PAWN && !on(their_front | their_span)) {
        u32 steps = ((square ^ 56 * side) >> 3) - 1;
        u32 stop = side ? square - 8 : square + 8;
        u32 obstacle = occupied >> stop & 1 ? 3 : their_attacked >> stop & 1 ? 2 - (attacked >> stop & 1) : 0;
        u32 near = max(distance(king, stop), 1u) - 1;
        u32 away = max(distance(their_king, stop), 1u) - 1;
        features.of[0] = offset::PASSER + (steps * 4 + obstacle) * 2 + on(connected);
        features.of[2] = offset::RACE + (steps * 4 + min(near, 3u)) * 6 + min(away, 5u);
    }

    // Threats.
    u32 is_defended = on(pawn_attacks | attacked_twice | (attacked & ~their_attacked_twice));
    if (kind < KING && on(their_attacked) && (kind != PAWN || !is_defended || on(their_pawn_attacks))) {
        u32 attacker = on(their_pawn_attacks) ? 0
                       : on(their_attacks[1]) ? 1
                       : on(their_attacks[2]) ? 2
                       : on(their_attacks[3]) ? 3
                       : on(their_attacks[4]) ? 4
                                              : 5;
        features.of[1] = offset::THREAT + ((kind * 6 + attacker) * 3 + on(attacked) + is_defended) * 2 + on(pinned);
    }

    // Six side-wide features, each made of three counts. Lanes 0 to 5 never hold a pawn, and compute one each.
    u32 side_feature = lane_id() & 15, file = king & 7;
    auto select = [&](u64 loose, u64 space, u64 of_king, u64 shelter, u64 of_pawns, u64 structure) {
        return side_feature == 0   ? loose
               : side_feature == 1 ? space
               : side_feature == 2 ? of_king
               : side_feature == 3 ? shelter
               : side_feature == 4 ? of_pawns
                                   : structure;
    };
    u64 steps = forward(enemy, their_pawns) & ~(occupied | pawn_attacks) & (their_attacked | ~attacked);
    u64 bishops = own[BISHOP] | enemy_pieces[BISHOP];
    u64 isolated = pawns & ~(((files << 1 | files >> 1) & 255) * FILE_A);
    u32 a = __popcll(select(pieces & ~attacked, far & attacked & ~their_pawn_attacks & ~their_attacked_twice,
                            weak & zone, pawns & zone, pawns, isolated));
    u32 b = __popcll(select(pinned, own[BISHOP], 0, 7u << file >> 1 & ~files & 255, forward(side, pawns) & their_pawns,
                            pawns & front));
    u32 c = __popcll(
        select(pieces & east_west(forward(enemy, steps)), bishops & DARK, 0, zone & their_attacked, 0, connected));
    u32 home = min((king ^ 56 * side) >> 3, 3u) * 4 + min(file, 7 - file);
    u32 are_opposite = c == 1 && __popcll(bishops) == 2;
    if (side_feature < 6) {
        features.of[2] =
            select(offset::LOOSE + (min(a, 3u) * 3 + min(b, 2u)) * 3 + min(c, 2u),
                   offset::SPACE + min(a, 13u) * 4 + (b > 1 ? 3 : b << are_opposite),
                   offset::KING + (home * 4 + min(a, 3u)) * 2 + !!enemy_pieces[QUEEN],
                   offset::SHELTER + (min(a, 3u) * 4 + b) * 7 + min(c, 6u), offset::PAWNS + a * 5 + min(b, 4u),
                   offset::STRUCTURE + (min(a, 3u) * 3 + min(b, 2u)) * 7 + min(c, 6u));
    }
    for (u32& feature : features.of) feature = min(feature + (side == us ? 0 : offset::OTHER_SIDE), NO_FEATURE);
    return features;
}
