// Alpha-beta search for one warp. It is a state machine, because recursion would spill every register for 32 lanes.
#pragma once
#include "network.h"

constexpr int MAX_PLY = 32, MATE = 30000, MATE_BOUND = 29000, NO_EVAL = -32000, TT_BITS = 13;

// A warp's private data in global memory.
struct WarpData {
    Half8 accumulators[MAX_PLY + 1][2][CHUNKS][32];
    // Each lane's piece and its three scored moves.
    uint4 saved_lanes[MAX_PLY + 1][32];
    // The transposition table: key and depth; score, bound and move; a second key; and that key's static evaluation.
    uint4 tt[1 << TT_BITS];
    int16_t history[2 * 32 * 64], continuations[1 << 15];
};

// One ply of the search stack. It is the same in all lanes, so the warp has one copy, in shared memory.
struct StackEntry {
    int alpha, beta, depth, best, eval, count;
    u32 best_move, tt_move, move, killer, state;
    uint8_t phase, is_in_check, cut_node, is_improving, is_pv;
};
// A warp's other shared memory. `keys` is a ring of the game's and the search's positions.
struct SharedData {
    Workspace network;
    u32 keys[128], count;
    uint16_t moves[MAX_MOVES];
    uint8_t kinds[64];
};

DEVICE bool is_repetition(const SharedData& shared, u32 key, int index, int clock) {
    int ago = 4 + 2 * lane_id();
    return clock >= 4 && warp_ballot(ago <= clock && shared.keys[index - ago & 127] == key);
}

// A scored move is order << 18 | move. Order 0 is a pruned move or none, and order 1 a move that has been searched.
enum : u32 {
    SEARCHED = 1,
    BAD_CAPTURE = 1000,
    QUIET = 6500,
    CHECK = 12000,
    KILLER = 13000,
    CAPTURE = 14000,
    TT_MOVE = 16000
};
// The kind of search that a node's current child is getting.
enum { NULL_MOVE, REDUCED, ZERO_WINDOW, FULL_WINDOW };
enum { UPPER = 1, LOWER = 2 };
constexpr u32 MOVE_BITS = (1 << 18) - 1;

DEVICE int16_t& history_of(WarpData& data, u32 us, u32 move) {
    return data.history[us << 11 | (move >> 16 & 3) << 9 | (move >> 6 & 511)];
}
DEVICE int16_t& continuation_history_of(WarpData& data, u32 us, u32 previous, u32 move) {
    return data.continuations[(((previous >> 6 & 511) * 2 + us) * 389 + (move >> 6 & 511)) & 32767];
}
DEVICE void add_with_gravity(int16_t& value, int bonus) { value += bonus - (value * abs(bonus) >> 13); }

// Lists the moves in `shared`, and returns their number.
DEVICE u32 list_moves(SharedData& shared, u32 piece, u64 targets) {
    sync_warp();
    if (lane_id() == 0) shared.count = 0;
    if (piece != CAPTURED) shared.kinds[piece & 63] = kind_of(piece);
    sync_warp();
    if (targets) {
        u32 slot = atomicAdd(&shared.count, (u32)__popcll(targets));
        u32 base = (piece & 63) | kind_of(piece) << 12;
        u32 word = (u32)targets, next = targets >> 32;
        while ((word | next) && slot < MAX_MOVES) {
            if (!word) {
                word = next;
                next = 0;
                base += 32 << 6;
            }
            u32 to = 31 - __clz(word);
            word ^= 1u << to;
            shared.moves[slot++] = base + (to << 6);
        }
    }
    sync_warp();
    return min(shared.count, (u32)MAX_MOVES);
}

struct SearchResult {
    u32 move;
    int score;
    u32 nodes;
};

// Iterative deepening to a soft node limit. `stack` starts two plies before the root. `game_ply` is the root's ply.
DEVICE SearchResult search(const AttackTables& tables, const Network& network, WarpData& data, SharedData& shared,
                           StackEntry* stack, u32 piece, u32 root_state, u32 root_side, int game_ply, u32 soft_nodes) {
    SearchResult found{0, 0, 0};
    int iteration = 1;
    int margin = MATE;
    int root_alpha = -MATE;
    int root_beta = MATE;
    int ply, alpha, beta, depth, result;
    u32 state, us = root_side, move, victim, moves[3];
    bool cut_node;
    StackEntry* ss = stack + 2;
    ss[-1].eval = ss[-2].eval = NO_EVAL;
    ss[-1].move = 0;
    ss->killer = 0;
#pragma unroll 1
    for (u32 side = 0; side < 2; side++) {
        Half8 sum[CHUNKS];
        refresh(sum, network, piece, perspective_mask(side, shuffle(piece, side * 16)));
        for (int c = 0; c < CHUNKS; c++) data.accumulators[0][side][c][lane_id()] = sum[c];
    }

// Starts an iteration, or repeats it with a wider window.
root:
    ply = 0;
    alpha = root_alpha;
    beta = root_beta;
    depth = iteration;
    state = root_state;
    move = 0;
    victim = CAPTURED;
    cut_node = false;

// Enters a node. A depth of 0 or less is the quiescence search.
enter:
    {
        found.nodes++;
        u32 key = key_of(piece, state, us);
        shared.keys[game_ply + ply & 127] = key;
        key ^= network.salt;
        uint4 &slot = data.tt[key & (1 << TT_BITS) - 1], entry = slot;
        result = 0;
        if (ply && (halfmove_clock_of(state) >= 100 ||
                    is_repetition(shared, key ^ network.salt, game_ply + ply, halfmove_clock_of(state)) ||
                    (victim != CAPTURED && is_insufficient_material(piece)))) {
            goto leave;
        }

        // Transposition table cutoff.
        bool is_pv = beta - alpha > 1;
        if ((entry.x ^ key) >> 8) entry.y = 0;
        int tt_score = (int)entry.y >> 16;
        int bound = entry.y >> 12 & 3;
        tt_score -= tt_score > MATE_BOUND ? ply : tt_score < -MATE_BOUND ? -ply : 0;
        if (!is_pv && (int)(entry.x & 255) >= depth && bound & (tt_score >= beta ? LOWER : UPPER)) {
            result = tt_score;
            goto leave;
        }
        if (ply >= MAX_PLY - 1) goto leave;

        // The network is run only if the table has no static evaluation, and the accumulator is updated only if needed.
        bool is_in_check = in_check(tables, piece, us);
        bool is_improving = false;
        bool is_evaluated = is_in_check || entry.z == key;
        int eval = entry.w, estimate = 0, best = -MATE + ply;
        // Stand pat, and reverse futility pruning.
        auto is_pruned = [&] {
            eval = eval * (220 - halfmove_clock_of(state)) / 220;
            is_improving = eval > ss[-2].eval;
            result = estimate =
                abs(tt_score) < MATE_BOUND && bound & (tt_score >= eval ? LOWER : UPPER) ? tt_score : eval;
            if (depth <= 0) return estimate >= beta;
            result = (estimate + beta) / 2;
            return !is_pv && depth <= 8 && abs(beta) < MATE_BOUND &&
                   estimate - max(20, 70 * (depth - is_improving) + 8 * depth * depth) >= beta;
        };
        if (is_evaluated && !is_in_check && is_pruned()) goto leave;
        float positional = is_evaluated ? 0 : positional_output(tables, shared.network, network, piece, us);
        Accumulator sums;
        update(sums, network, data.accumulators[max(ply - 1, 0)], piece, us, move, victim);
        if (!is_evaluated) {
            eval = evaluate(sums, positional, network, piece, us);
            if (lane_id() == 0) *(uint2*)&slot.z = uint2{key, (u32)eval};
            if (is_pruned()) goto leave;
        }
        // Check extension.
        if (is_in_check) {
            depth += depth >= 0 && ply < 2 * iteration;
        } else if (depth <= 0) {
            best = estimate;
            alpha = max(alpha, best);
        }
        // Internal iterative reduction.
        if (depth >= 4 && !(entry.y & 4095) && (is_pv || cut_node) && ply) depth--;

#pragma unroll
        for (int side = 0; side < 2; side++)
            for (int c = 0; c < CHUNKS; c++) data.accumulators[ply][side][c][lane_id()] = sums.of[side][c];
        ss->alpha = alpha;
        ss->beta = beta;
        ss->depth = depth;
        ss->best = best;
        ss->eval = is_in_check ? NO_EVAL : eval;
        ss->count = 0;
        ss->best_move = 0;
        ss->tt_move = ply == 0 && found.move ? found.move & 4095 : entry.y & 4095;
        ss->state = state;
        ss->is_in_check = is_in_check;
        ss->cut_node = cut_node;
        ss->is_improving = is_improving;
        ss->is_pv = is_pv;
        ss[1].killer = 0;

        // Null move pruning.
        if (!is_pv && !is_in_check && depth >= 3 && move && estimate >= beta && eval >= beta + 100 - 20 * depth &&
            abs(beta) < MATE_BOUND && warp_ballot(lane_color() == us && kind_of(piece) - KNIGHT < 4)) {
            ss->phase = NULL_MOVE;
            ss->move = move = 0;
            victim = CAPTURED;
            state = (state & 15) | NO_SQUARE << 4;
            data.saved_lanes[ply][lane_id()].x = piece;
            depth = max(0, depth - 4 - depth / 3 - min((estimate - beta) / 200, 3));
            alpha = -beta;
            beta = alpha + 1;
            cut_node = false;
            us ^= 1;
            ply++;
            ss++;
            goto enter;
        }
    }

// Generates the moves and scores them, three in each lane.
generate:
    {
        u64 enemies, threats, targets = legal_targets(tables, piece, ss->state, us, enemies, threats);
        if (ss->depth <= 0 && !ss->is_in_check) targets &= enemies | (kind_of(piece) == PAWN ? LAST_RANKS : 0);
        if (!warp_ballot(targets != 0)) {
            result = ss->is_in_check || ss->depth <= 0 ? ss->best : 0;
            goto leave;
        }
        u32 count = list_moves(shared, piece, targets);
        u32 their_king = shuffle(piece, 16 - 16 * us) & 63;
        u64 occupied = reduce_or64(bit(square_of(piece)));
#pragma unroll
        for (u32 i = 0; i < 3; i++) {
            moves[i] = 0;
            if (32 * i + lane_id() >= count) continue;
            u32 m = shared.moves[32 * i + lane_id()], order, is_capture = enemies >> to_of(m) & 1;
            if (is_capture || is_promotion(m)) {
                order = CAPTURE + (is_capture ? 64 * shared.kinds[to_of(m)] : 0) + (is_promotion(m) ? 200 : 0) -
                        moved_kind(m);
                m |= NOISY;
            } else {
                m |= (threats >> from_of(m) & 1) * FROM_THREAT | (threats >> to_of(m) & 1) * TO_THREAT;
                order = QUIET + (history_of(data, us, m) + continuation_history_of(data, us, ss[-1].move, m)) / 4;
                bool is_aligned =
                    tables.attacker_kinds[their_king][to_of(m)] >> (moved_kind(m) == PAWN ? 7 * us : moved_kind(m)) & 1;
                if (is_aligned && !(tables.between[their_king][to_of(m)] & occupied)) order = CHECK;
                if ((m & 4095) == ss->killer) order = KILLER;
            }
            moves[i] = ((m & 4095) == ss->tt_move ? TT_MOVE : order) << 18 | m;
        }
    }

// Picks the best remaining move, and prunes it or sets up its search.
pick:
    {
        u32 picked = reduce_max(max(moves[0], max(moves[1], moves[2])));
        u32 order = picked >> 18;
        u32 new_order = SEARCHED;
        if (order <= SEARCHED) goto finish;
        move = picked & MOVE_BITS;
        depth = ss->depth;
        alpha = ss->alpha;
        bool may_prune = ply && ss->best > -MATE_BOUND;
        int count = ss->count + 1, reduction = 0, threshold = -MATE;
        if (depth <= 0) {
            // Quiescence: move count, futility and SEE pruning.
            if (may_prune && !(move & NOISY)) goto finish;
            bool is_futility_candidate = to_of(move) != to_of(ss[-1].move) && !is_promotion(move);
            if (may_prune && is_futility_candidate && count > 2)
                new_order = 0;
            else if (may_prune)
                threshold = is_futility_candidate && alpha - ss->eval >= 160 && !ss->is_in_check ? 1 : -30;
        } else if (move & NOISY) {
            if (order < QUIET) {
                reduction = 1024;
                threshold = may_prune ? -95 * depth : -MATE;
            } else if (order != TT_MOVE) {
                threshold = -30;
            }
        } else {
            // Late move reductions, in 1/1024 ply; then late move pruning and futility pruning of all quiet moves.
            reduction = 820 + (int)(430 * __logf(depth) * __logf(count)) -
                        (order < CHECK ? ((int)order - (int)QUIET) / 2 : 1024);
            int lmr_depth = max(0, min(depth, depth - (reduction >> 10)));
            if (may_prune && !ss->is_in_check && order < CHECK &&
                (count > (3 + depth * depth) >> !ss->is_improving || ss->eval + 110 + 90 * lmr_depth <= alpha)) {
                for (int i = 0; i < 3; i++)
                    if (!(moves[i] & NOISY) && moves[i] >> 18 > SEARCHED) moves[i] = 0;
                goto pick;
            }
            if (move & TO_THREAT) threshold = order == CHECK ? -30 : may_prune ? -22 * lmr_depth * lmr_depth : -MATE;
        }
        // A move that fails SEE is pruned, or put back with a lower order.
        if (threshold != -MATE && !see_ge(tables, piece, us, move, threshold)) {
            new_order = depth <= 0                           ? 0
                        : order == CHECK                     ? QUIET
                        : order > KILLER && order != TT_MOVE ? order - CAPTURE + BAD_CAPTURE
                                                             : 0;
        }
        for (int i = 0; i < 3; i++)
            if (moves[i] == picked) moves[i] = new_order << 18 | move;
        if (new_order != SEARCHED) goto pick;

        ss->count = count;
        ss->move = move;
        data.saved_lanes[ply][lane_id()] = uint4{piece, moves[0], moves[1], moves[2]};
        if (depth <= 0 || count == 1) {
            ss->phase = FULL_WINDOW;
            beta = ss->beta;
            cut_node = !ss->is_pv && !ss->cut_node;
            depth = max(depth - 1, -1);
        } else {
            reduction += reduction ? 1024 * ss->cut_node + 600 * !ss->is_improving - 1200 * ss->is_pv : 0;
            int reduced = depth >= 2 ? max(1, min(depth - 1, depth - 1 - (reduction >> 10))) : 0;
            ss->phase = reduced < depth - 1 ? REDUCED : ZERO_WINDOW;
            beta = alpha + 1;
            cut_node = reduced < depth - 1 || !ss->cut_node;
            depth = reduced;
        }
    }

// Makes the move.
descend:
    {
        state = ss->state;
        victim = make(tables, piece, state, move);
        int negated_alpha = -alpha;
        alpha = -beta;
        beta = negated_alpha;
        us ^= 1;
        ply++;
        ss++;
        goto enter;
    }

// Returns `result` to the parent, which searches the move again, picks its next move or fails high.
leave:
    if (ply == 0) goto deepen;
    if (found.nodes > 8 * soft_nodes && found.move) return found;
    ply--;
    ss--;
    us ^= 1;
    result = -result;
    {
        uint4 saved = data.saved_lanes[ply][lane_id()];
        piece = saved.x;
        moves[0] = saved.y;
        moves[1] = saved.z;
        moves[2] = saved.w;
    }
    if (ss->phase == NULL_MOVE) {
        if (result < ss->beta) goto generate;
        result = result > MATE_BOUND ? ss->beta : result;
        goto leave;
    }
    move = ss->move;
    alpha = ss->alpha;
    if (result > alpha && (ss->phase == REDUCED || (ss->phase == ZERO_WINDOW && ss->is_pv))) {
        bool was_reduced = ss->phase == REDUCED;
        ss->phase = was_reduced ? ZERO_WINDOW : FULL_WINDOW;
        beta = was_reduced ? alpha + 1 : ss->beta;
        depth = ss->depth - 1;
        cut_node = was_reduced && !ss->cut_node;
        goto descend;
    }
    ss->best = max(ss->best, result);
    if (result <= alpha) goto pick;
    ss->best_move = move;
    ss->alpha = result;
    if (result < ss->beta) goto pick;
    // Killer and history updates.
    if (!(move & NOISY) && ss->depth > 0) {
        ss->killer = move & 4095;
        int bonus = min(1200, 200 * ss->depth - 80);
        for (int i = 0; i < 3; i++) {
            u32 m = moves[i] & MOVE_BITS;
            if (moves[i] >> 18 != SEARCHED || m & NOISY) continue;
            add_with_gravity(history_of(data, us, m), m == move ? bonus : -bonus);
            add_with_gravity(continuation_history_of(data, us, ss[-1].move, m), m == move ? bonus : -bonus);
        }
    }

// Stores the node's result in the transposition table.
finish:
    {
        result = ss->best;
        u32 key = shared.keys[game_ply + ply & 127] ^ network.salt;
        u32 bound = result >= ss->beta ? LOWER : ss->best_move && ss->depth > 0 ? LOWER | UPPER : UPPER;
        int stored_score = result + (result > MATE_BOUND ? ply : result < -MATE_BOUND ? -ply : 0);
        // A quiescence result does not replace an entry that has a move.
        if (lane_id() == 0 && (ss->depth > 0 || !ss->tt_move)) {
            *(uint2*)&data.tt[key & (1 << TT_BITS) - 1] =
                uint2{(key & ~255u) | max(ss->depth, 0),
                      (u32)stored_score << 16 | bound << 12 | (ss->best_move ? ss->best_move & 4095 : ss->tt_move)};
        }
        sync_warp();
        goto leave;
    }

// Aspiration windows.
deepen:
    if (result <= root_alpha && root_alpha > -MATE) {
        root_alpha = max(-MATE, result - (margin *= 2));
    } else if (result >= root_beta && root_beta < MATE) {
        root_beta = min(MATE, result + (margin *= 2));
        found.move = ss->best_move;
        found.score = result;
    } else {
        found.move = ss->best_move;
        found.score = result;
        if (found.nodes >= soft_nodes || ++iteration > 20 || abs(result) > MATE_BOUND) return found;
        margin = iteration < 3 ? MATE : 30 + abs(result) / 16;
        root_alpha = max(-MATE, result - margin);
        root_beta = min(MATE, result + margin);
    }
    goto root;
}
