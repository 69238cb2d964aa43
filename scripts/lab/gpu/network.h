// The engine's NNUE in half precision. Each lane holds eight of every 256 accumulator values.
#pragma once
#include "positional.h"

constexpr int CHUNKS = WIDTH / 256, OUTPUT_BUCKETS = 8, POSITIONAL_WIDTH = 64, BARE_KING = 3000;
constexpr int BUCKET_STRIDE = (2 * WIDTH + POSITIONAL_WIDTH) / 8;

struct Network {
    const Half8* feature_weights;     // [768][WIDTH]. The biases are folded into the own king's features.
    const Half8* positional_weights;  // [POSITIONAL_FEATURES + 1][POSITIONAL_WIDTH]. The last row is zero.
    const Half8* output_weights;      // [OUTPUT_BUCKETS][2 * WIDTH + POSITIONAL_WIDTH]
    const float* output_biases;       // [OUTPUT_BUCKETS]
    float scale;                      // Centipawns for an output of 1. The output is the logit of the expected score.
    u32 salt;                         // Keeps the transposition table entries of two networks apart.
};

struct Accumulator {
    Half8 of[2][CHUNKS];
};
struct Workspace {
    Bitboards boards;
    uint16_t features[112];
};

DEVICE u32 feature_index(u32 perspective, u32 owner, u32 piece) {
    return kind_of(piece) * 128 + (((piece & 63) + owner * 64) ^ perspective);
}
// Swaps the colours and flips the ranks for Black, and mirrors the files if the king is on files e to h.
DEVICE u32 perspective_mask(u32 side, u32 king) { return (side ? 64 + 56 : 0) ^ (king & 4 ? 7 : 0); }
DEVICE u32 output_bucket(u32 on_board) { return (__popc(on_board) - 1) * OUTPUT_BUCKETS / 32; }

DEVICE void apply_feature(Half8* sum, const Network& network, u32 feature, bool is_added) {
    for (int c = 0; c < CHUNKS; c++) {
        Half8 weights = network.feature_weights[(feature * CHUNKS + c) * 32 + lane_id()];
        sum[c] = is_added ? sum[c] + weights : sum[c] - weights;
    }
}

DEVICE void refresh(Half8* sum, const Network& network, u32 piece, u32 perspective) {
    for (int c = 0; c < CHUNKS; c++) sum[c] = zeros();
    u32 feature = feature_index(perspective, lane_color(), piece);
    for (u32 left = warp_ballot(piece != CAPTURED); left;) {
        u32 lane = 31 - __clz(left);
        left ^= 1u << lane;
        apply_feature(sum, network, shuffle(feature, lane), true);
    }
}

// Incremental update: the accumulator after `move`, which is 0 for a null move, from the one before it.
DEVICE void update(Accumulator& accumulator, const Network& network, const Half8 (*before)[CHUNKS][32], u32 piece,
                   u32 us, u32 move, u32 victim) {
    u32 them = us ^ 1;
    u32 perspectives[2] = {perspective_mask(0, shuffle(piece, 0)), perspective_mask(1, shuffle(piece, 16))};
    auto change = [&](u32 owner, u32 changed, bool is_added) {
        for (int side = 0; side < 2; side++)
            apply_feature(accumulator.of[side], network, feature_index(perspectives[side], owner, changed), is_added);
    };
    for (int side = 0; side < 2; side++)
        for (int c = 0; c < CHUNKS; c++) accumulator.of[side][c] = before[side][c][lane_id()];
    if (!move) return;
    change(them, from_of(move) | moved_kind(move) << 7, false);
    change(them, to_of(move) | (is_promotion(move) ? QUEEN : moved_kind(move)) << 7, true);
    if (victim != CAPTURED) change(us, victim, false);
    if (moved_kind(move) != KING) return;
    if (is_castling(move)) {
        change(them, castling_rook_square(move) | ROOK << 7, false);
        change(them, midpoint(move) | ROOK << 7, true);
    }
    if ((from_of(move) ^ to_of(move)) & 4) {
        if (them)
            refresh(accumulator.of[1], network, piece, perspectives[1]);
        else
            refresh(accumulator.of[0], network, piece, perspectives[0]);
    }
}

// This lane's share of the positional layer's output. Each quarter of the warp sums a quarter of the features.
DEVICE float positional_output(const AttackTables& tables, Workspace& workspace, const Network& network, u32 piece,
                               u32 us) {
    Features features = positional_features(tables, workspace.boards, piece, us);
    u32 count = 0, column = lane_id() & 7;
    for (u32 feature : features.of) {
        u32 lanes = warp_ballot(feature != NO_FEATURE);
        if (feature != NO_FEATURE) workspace.features[count + __popc(lanes & (1u << lane_id()) - 1)] = feature;
        count += __popc(lanes);
    }
    if (lane_id() < 16) workspace.features[count + lane_id()] = NO_FEATURE;
    sync_warp();
    Half8 sum = zeros();
#pragma unroll 1
    for (u32 done = 0; done < count; done += 16) {
        const uint16_t* four = workspace.features + done + (lane_id() >> 3) * 4;
        for (int i = 0; i < 4; i++) sum = sum + network.positional_weights[four[i] * 8u + column];
    }
    sum = sum + shuffle_xor(sum, 8);
    sum = sum + shuffle_xor(sum, 16);
    return screlu_dot(sum, network.output_weights[output_bucket(warp_ballot(piece != CAPTURED)) * BUCKET_STRIDE +
                                                  2 * WIDTH / 8 + column]) /
           4;
}

// The static evaluation for the side to move. `total` is this lane's `positional_output`.
DEVICE int evaluate(const Accumulator& accumulator, float total, const Network& network, u32 piece, u32 us) {
    u32 on_board = warp_ballot(piece != CAPTURED);
    u32 bucket = output_bucket(on_board);
    for (u32 side = 0; side < 2; side++) {
        for (int c = 0; c < CHUNKS; c++) {
            total += screlu_dot(
                accumulator.of[side][c],
                network.output_weights[bucket * BUCKET_STRIDE + ((side ^ us) * CHUNKS + c) * 32 + lane_id()]);
        }
    }
    // As in the engine, the network does not evaluate a bare king against mating material.
    if ((on_board & 0xffff) == 1 || on_board >> 16 == 1) {
        if (reduce_add(0x0066320 >> 4 * kind_of(piece) & 15) >= 5)
            return (on_board >> 16 * us & 0xffff) == 1 ? -BARE_KING : BARE_KING;
    }
    int score = (int)((reduce_add((int)(total * 65536)) / 65536.f + network.output_biases[bucket]) * network.scale);
    return max(-BARE_KING + 200, min(BARE_KING - 200, score));
}
