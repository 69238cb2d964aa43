// Whole games, one in each warp: self-play for training data, or a match between two networks.
#include "search.h"

constexpr int MAX_GAME_PLIES = 400, WARPS_PER_BLOCK = 4, OPENING_NODES = 30;
// A quarter of the games are played to a result, with adjudication. The others stop early, once they are decided,
// drawish or deep in the endgame, and their last score stands in for the result.
constexpr int STOP_SCORE = 650, WIN_SCORE = 1600, DRAW_SCORE = 12, DRAW_MIN_PLY = 60, ENDGAME_PIECES = 12;

struct GameRecord {
    uint16_t pieces[MAX_GAME_PLIES][32];
    int16_t scores[MAX_GAME_PLIES];
    u32 moves[MAX_GAME_PLIES];
};
struct Counters {
    u64 next_game, samples, nodes, plies, results[4];
};
enum { BLACK_WON, DRAWN, WHITE_WON, STOPPED, REJECTED };

struct Job {
    Network networks[2];
    const AttackTables* tables;
    WarpData* warp_data;
    GameRecord* records;
    Counters* counters;
    uint16_t* positions;  // [capacity][32], flipped so that White is to move. Null in a match.
    uint16_t* targets;    // [capacity][4]: the score, TD(0.75), TD(0.92) and the result, as expected scores × 65535.
    u64 capacity, games, nanoseconds, seed, nodes;
};

// This lane's piece in the start position, with a shuffled back rank if `random` is not 0.
DEVICE u32 start_piece(u32 random) {
    u32 slot = lane_id() & 15;
    u32 file = slot < 8 ? 0x61527034 >> 4 * slot & 7 : slot - 8;
    // Shuffled back ranks, different for each side, widen what the network sees.
    if (random && slot < 8)
        file = (file * (2 * (random >> 8 * lane_color() & 3) + 1) + (random >> (8 * lane_color() + 2))) & 7;
    u32 kind = slot < 8 ? 0x11223345 >> 4 * slot & 7 : PAWN;
    return ((slot < 8 ? 0 : 8) + file ^ 56 * lane_color()) | kind << 7;
}

// The order of the move list depends on the hardware, so the choice must not depend on it.
DEVICE u32 random_move(const SharedData& shared, u32 count, u32 random) {
    u32 best = 0;
    for (u32 i = lane_id(); i < count; i += 32)
        best = max(best, hash32(random ^ shared.moves[i]) << 15 | shared.moves[i]);
    return reduce_max(best) & 32767;
}

// Adds the game's quiet positions to the replay buffer. Lanes 0 to 3 each compute one TD(lambda) target.
DEVICE void store_samples(const Job& job, const GameRecord& record, int first_ply, int plies, int result) {
    sync_warp();
    auto is_sample = [&](int ply) { return !(record.moves[ply] & NOISY) && abs(record.scores[ply]) < BARE_KING - 300; };
    auto white_expected_score = [&](int ply) {
        return 1 / (1 + expf((ply & 1 ? 1 : -1) * record.scores[ply] / job.networks[0].scale));
    };
    int count = 0;
    for (int ply = first_ply + lane_id(); ply < plies; ply += 32) count += is_sample(ply);
    count = reduce_add(count);
    u64 slot = lane_id() == 0 ? atomicAdd(&job.counters->samples, (u64)count) % job.capacity : 0;
    slot = shuffle((u32)slot, 0);
    float lambda = lane_id() == 0 ? 0 : lane_id() == 1 ? 0.75f : lane_id() == 2 ? 0.92f : 1;
    float expected = result == STOPPED ? white_expected_score(plies - 1) : result * 0.5f;
    for (int ply = plies - 1; ply >= first_ply; ply--) {
        u32 side = ply & 1, piece = record.pieces[ply][lane_id()];
        expected = lambda * expected + (1 - lambda) * white_expected_score(ply);
        if (!is_sample(ply)) continue;
        job.positions[slot * 32 + (lane_id() ^ 16 * side)] = piece == CAPTURED ? CAPTURED : piece ^ 56 * side;
        if (lane_id() < 4) job.targets[slot * 4 + lane_id()] = (side ? 1 - expected : expected) * 65535;
        slot = slot + 1 == job.capacity ? 0 : slot + 1;
    }
}

DEVICE void play_games(const Job& job, WarpData& data, GameRecord& record, SharedData& shared, StackEntry* stack) {
    const AttackTables& tables = *job.tables;
    bool is_match = !job.positions, is_over = false;
    u64 start = nanoseconds();
    while (!is_over) {
        u32 number = shuffle(lane_id() == 0 ? atomicAdd(&job.counters->next_game, (u64)1) : 0, 0);
        if (number >= job.games) return;
        // A match plays each opening with both colours. A mixed opening has quick searches between safe random moves.
        u32 random = hash32(hash32(job.seed) + (number >> is_match));
        u32 swapped = is_match ? number & 1 : 0;
        bool is_shuffled = !is_match && random % 13 == 0;
        bool is_played_out = is_match || (random >> 8) % 4 == 0;
        bool is_mixed_opening = !is_match && (random >> 12) % 5 < 3;
        u32 piece = start_piece(is_shuffled ? hash32(random) | 1u << 31 : 0);
        u32 state = (is_shuffled ? 0 : 15) | NO_SQUARE << 4;
        int opening = is_match ? 4 : is_mixed_opening ? 8 + (random >> 16) % 13 : 6 + (random >> 16) % 5;
        int max_opening_score = is_match ? MATE : random >> 29 < 5 ? 130 : random >> 29 < 7 ? 260 : 520;
        int result, ply = 0, win_streak = 0, draw_streak = 0, endgame_plies = 0;
        u32 nodes = 0;
        for (;; ply++) {
            u32 us = ply & 1, key = key_of(piece, state, us), move = 0;
            u64 enemies, threats;
            u32 count = list_moves(shared, piece, legal_targets(tables, piece, state, us, enemies, threats));
#ifdef TRACE
            TRACE(ply, piece, state, count, record, shared);
#endif
            bool is_in_check = in_check(tables, piece, us);
            shared.keys[ply & 127] = key;
            is_over = warp_ballot(nanoseconds() - start > job.nanoseconds);
            if (count == 0 || is_over) {
                result = ply <= opening ? REJECTED : count ? STOPPED : is_in_check ? 2 * (int)us : DRAWN;
                break;
            }
            if (ply > opening &&
                (ply == MAX_GAME_PLIES || halfmove_clock_of(state) >= 100 || is_insufficient_material(piece) ||
                 is_repetition(shared, key, ply, halfmove_clock_of(state)))) {
                result = DRAWN;
                break;
            }
            if (ply < opening) {
                random = hash32(random + ply + 1);
                move = random_move(shared, count, random);
                if (is_mixed_opening && (random % 5 < 3 || !see_ge(tables, piece, us, move, 0))) move = 0;
            }
            SearchResult found{move, 0, 0};
            if (!move) {
                found = search(tables, job.networks[us ^ swapped], data, shared, stack, piece, state, us, ply,
                               ply < opening ? OPENING_NODES : job.nodes);
            }
            nodes += found.nodes;
            record.moves[ply] = found.move | (is_in_check ? NOISY : 0);
            // Records the position, and adjudicates.
            if (ply >= opening) {
                int for_white = us ? -found.score : found.score;
                int win_score = is_played_out ? WIN_SCORE : STOP_SCORE;
                if (ply == opening && abs(for_white) > max_opening_score) {
                    result = REJECTED;
                    break;
                }
                record.pieces[ply][lane_id()] = piece;
                record.scores[ply] = found.score;
                win_streak = for_white >= win_score    ? max(win_streak, 0) + 1
                             : for_white <= -win_score ? min(win_streak, 0) - 1
                                                       : 0;
                draw_streak = abs(for_white) <= DRAW_SCORE && ply >= DRAW_MIN_PLY ? draw_streak + 1 : 0;
                endgame_plies += __popc(warp_ballot(piece != CAPTURED)) <= ENDGAME_PIECES;
                if (abs(win_streak) >= 4 ||
                    (is_played_out ? draw_streak >= 20 : draw_streak >= 8 || endgame_plies >= 16)) {
                    result = !is_played_out ? STOPPED : win_streak > 0 ? WHITE_WON : win_streak < 0 ? BLACK_WON : DRAWN;
                    ply++;
                    break;
                }
            }
            make(tables, piece, state, found.move);
        }
        if (lane_id() == 0) atomicAdd(&job.counters->nodes, (u64)nodes);
        if (result == REJECTED) continue;
        if (lane_id() == 0) {
            atomicAdd(&job.counters->plies, (u64)(ply - opening));
            atomicAdd(&job.counters->results[swapped && result != STOPPED ? 2 - result : result], (u64)1);
        }
        if (!is_match) store_samples(job, record, opening, ply, result);
    }
}

#ifdef __CUDACC__
extern "C" __global__ void __launch_bounds__(32 * WARPS_PER_BLOCK, BLOCKS_PER_SM)
    selfplay(const __grid_constant__ Job job) {
    __shared__ SharedData shared_data[WARPS_PER_BLOCK];
    __shared__ StackEntry stack[WARPS_PER_BLOCK][MAX_PLY + 3];
    u32 warp_in_block = shuffle(threadIdx.x / 32, 0);
    u32 warp = blockIdx.x * WARPS_PER_BLOCK + warp_in_block;
    play_games(job, job.warp_data[warp], job.records[warp], shared_data[warp_in_block], stack[warp_in_block]);
}
// Tells the host how much memory to allocate.
extern "C" __global__ void sizes(u64* out) {
    out[0] = sizeof(WarpData);
    out[1] = sizeof(GameRecord);
    out[2] = sizeof(Job);
}
#endif
