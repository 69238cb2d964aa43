// Plays the self-play kernel's games, and then random games, on the CPU, and prints every position for check.py.
// Usage: emulate GAMES NODES RANDOM_GAMES, with the attack tables and the kernel's weights on stdin.
#include <cstdio>
#include <iterator>

#include "search.h"

static struct {
    AttackTables tables;
    Half8 feature_weights[768 * WIDTH / 8];
    Half8 positional_weights[(POSITIONAL_FEATURES + 1) * POSITIONAL_WIDTH / 8];
    Half8 output_weights[OUTPUT_BUCKETS * BUCKET_STRIDE];
    float output_biases[OUTPUT_BUCKETS];
} input;
static const Network network{
    input.feature_weights, input.positional_weights, input.output_weights, input.output_biases, 400, 0};

// The static evaluation, by an incremental update of the previous position's accumulator, as in the search.
static int evaluate_after(u32 last_move, u32 piece, u32 us, Workspace& workspace) {
    static Half8 previous[2][CHUNKS][32];
    static u32 previous_pieces[32];
    u32 victim = reduce_min(piece == CAPTURED ? previous_pieces[lane_id()] : CAPTURED);
    Accumulator updated, refreshed;
    update(updated, network, previous, piece, us, last_move, victim);
    for (u32 side = 0; side < 2; side++) {
        refresh(refreshed.of[side], network, piece, perspective_mask(side, shuffle(piece, side * 16)));
        for (int c = 0; c < CHUNKS; c++) previous[side][c][lane_id()] = refreshed.of[side][c];
    }
    previous_pieces[lane_id()] = piece;
    float positional = positional_output(input.tables, workspace, network, piece, us);
    return evaluate(last_move ? updated : refreshed, positional, network, piece, us);
}

// Prints the ply, the last move, the state, check, the static evaluation, the 32 pieces and the legal moves.
template <class Record>
void trace(int ply, u32 piece, u32 state, u32 count, const Record& record, SharedData& shared) {
    u32 last_move = ply ? record.moves[ply - 1] : 0;
    int eval = evaluate_after(last_move, piece, ply & 1, shared.network);
    bool is_in_check = in_check(input.tables, piece, ply & 1);
    const u32* pieces = all_gather(piece);
    if (lane_id()) return;
    printf("%d %u %u %d %d", ply, last_move, state, is_in_check, eval);
    for (int lane = 0; lane < 32; lane++) printf(" %u", pieces[lane]);
    for (u32 i = 0; i < count; i++) printf(" %u", shared.moves[i]);
    puts("");
}
#define TRACE trace
#include "selfplay.cu"

constexpr int CAPACITY = 1 << 16, RANDOM_GAME_PLIES = 160;
static WarpData data;
static GameRecord record;
static SharedData shared;
static Counters counters;
static uint16_t positions[CAPACITY][32], targets[CAPACITY][4];
static Job job;
static u32 random_games;

// The first random game starts with a case that chance seldom finds: a check that en passant can answer.
static const char OPENING[][5] = {"e2e4", "a7a6", "e4e5", "a6a5", "e1e2", "h7h6", "e2e3", "h6h5", "e3e4", "d7d5"};

// Random moves reach far more pins, promotions and en passant captures than good ones do.
static void play_random_game(u32 seed) {
    u32 piece = start_piece(0), state = 15 | NO_SQUARE << 4;
    for (int ply = 0; ply < RANDOM_GAME_PLIES; ply++) {
        u64 enemies, threats;
        u32 count = list_moves(shared, piece, legal_targets(input.tables, piece, state, ply & 1, enemies, threats));
        trace(ply, piece, state, count, record, shared);
        if (count == 0) return;
        u32 move = random_move(shared, count, hash32(seed * RANDOM_GAME_PLIES + ply));
        if (seed == 0 && ply < (int)std::size(OPENING)) {
            auto square = [&](int at) { return OPENING[ply][at] - 'a' + 8 * (OPENING[ply][at + 1] - '1'); };
            move = square(0) | square(2) << 6 | shared.kinds[square(0)] << 12;
        }
        record.moves[ply] = move;
        make(input.tables, piece, state, move);
    }
}

int main(int argc, char** argv) {
    if (argc != 4 || fread(&input, sizeof input, 1, stdin) != 1) return 2;
    u64 games = atoi(argv[1]), nodes = atoi(argv[2]), time_limit = ~0ull, seed = 1;
    random_games = atoi(argv[3]);
    job = {{network, network}, &input.tables, &data, &record,    &counters, *positions,
           *targets,           CAPACITY,      games, time_limit, seed,      nodes};
    run_warp([] {
        StackEntry stack[MAX_PLY + 3] = {};
        play_games(job, data, record, shared, stack);
        for (u32 game = 0; game < random_games; game++) play_random_game(game);
    });
    fprintf(stderr, "self-play: %llu nodes, %llu plies, %llu samples\n", counters.nodes, counters.plies,
            counters.samples);
}
