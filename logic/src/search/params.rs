//! Every margin and weight of the search, in one table. Scores are in centipawns and depths in plies.
//!
//! In a normal build each is a constant. With the `tune` feature they can be set while the program runs, and the
//! engine offers them as UCI options, which is how OpenBench's SPSA tunes them.

use crate::models::Score;
use crate::variants::Position;

/// Turns each `name = default, range;` into a function `name()`.
macro_rules! parameters {
    ($($name:ident = $default:literal, $range:expr;)*) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return ALL[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        #[cfg(feature = "tune")]
        static ALL: [Parameter; [$($default),*].len()] = [$(Parameter::new(stringify!($name), $default, $range)),*];
    };
}

#[cfg(feature = "tune")]
pub use super::tune::Parameter;

/// Every parameter.
#[cfg(feature = "tune")]
pub fn all() -> &'static [Parameter] {
    &ALL
}

/// Changes a parameter for the whole process. Returns false if there is none of that name, or `value` is out of range.
#[cfg(feature = "tune")]
pub fn set(name: &str, value: i32) -> bool {
    ALL.iter().any(|parameter| parameter.name.eq_ignore_ascii_case(name) && parameter.set(value))
}

/// `percent` of `value` in a variant with drops, and `value` itself in any other.
#[inline(always)]
pub(super) fn scale_for_drops<P: Position>(value: i32, percent: i32) -> i32 {
    if P::HAS_DROPS { value * percent / 100 } else { value }
}

/// A margin in centipawns, widened in variants with drops, where scores swing further.
#[inline(always)]
pub(super) fn margin<P: Position>(centipawns: i32) -> i32 {
    scale_for_drops::<P>(centipawns, drop_margin_percent())
}

/// True if one side is so far ahead that only a mate is left to find, which pruning by margins would hide. A lead
/// means less where one attack can decide the game.
#[inline(always)]
pub(super) fn is_decided<P: Position>(score: Score) -> bool {
    score.0.abs() >= if P::HAS_DROPS || P::COUNTS_CHECKS { variant_decided_score() } else { decided_score() }
}

parameters! {
    // Aspiration windows. The initial delta is window + |score| / divisor.
    aspiration_depth = 4, 2..=8;
    aspiration_window = 16, 5..=40;
    aspiration_score_divisor = 15, 8..=80;
    aspiration_max_reduction = 3, 0..=5;
    // In 1/128 of the window.
    aspiration_growth = 64, 24..=128;

    // Up to this depth, a TT cutoff must agree with the expected node type.
    tt_unexpected_cutoff_depth = 6, 0..=10;

    // Reverse futility pruning (RFP): the margin per ply of depth, and per depth squared.
    rfp_margin = 68, 0..=120;
    rfp_square_margin = 10, 1..=16;
    rfp_improving = 76, 0..=140;
    // No RFP before this ply: it misses mate threats, and saves little so near the root.
    rfp_first_ply = 2, 1..=4;
    rfp_min_margin = 33, 0..=70;
    // A piece of ours is attacked by a cheaper one.
    rfp_threatened = 53, 0..=120;
    // In 1/128 of the complexity, the size of the correction history term.
    rfp_complexity = 56, 0..=160;
    // Per 8192 of history of the opponent's quiet move.
    rfp_history = 22, 0..=60;

    // Beyond this score, RFP, razoring, delta pruning and LMR's eval gap are off.
    decided_score = 700, 400..=2000;
    variant_decided_score = 2500, 700..=6000;

    // Razoring.
    razor_base = 188, 50..=450;
    razor_square_margin = 159, 50..=300;

    // Null move pruning (NMP). The margin over beta falls with the depth.
    nmp_depth = 2, 2..=5;
    nmp_margin = 87, 0..=300;
    nmp_margin_per_ply = 18, 0..=40;
    // The extra margin at an expected all-node.
    nmp_all_node = 136, 0..=400;
    // The reduction, in 1/256 of a ply. (eval - beta) / divisor adds whole plies.
    nmp_base = 940, 500..=1600;
    nmp_per_ply = 101, 40..=140;
    nmp_improving = 200, 0..=400;
    nmp_eval_divisor = 164, 60..=340;
    nmp_max_eval_reduction = 4, 1..=6;
    nmp_verification_depth = 14, 8..=20;

    // ProbCut, and TT ProbCut, whose entry may be shallower than the node by the slack.
    probcut_depth = 6, 3..=7;
    probcut_margin = 202, 80..=400;
    probcut_improving = 56, 0..=75;
    probcut_reduction = 5, 3..=6;
    tt_probcut_margin = 342, 150..=600;
    tt_probcut_slack = 3, 1..=5;

    // Late move pruning (LMP): the move count limit is (base + growth × depth²) / 100.
    lmp_plain_base = 219, 50..=450;
    lmp_improving_base = 322, 100..=700;
    lmp_plain_growth = 35, 15..=90;
    lmp_improving_growth = 106, 50..=170;
    // Up to this depth, a quiet move with history below -margin × depth skips the remaining quiets, except checks.
    lmp_history_depth = 4, 2..=8;
    lmp_history_margin = 2500, 1000..=6000;

    // Futility pruning: base + margin × depth.
    futility_depth = 8, 4..=14;
    futility_base = 68, 0..=300;
    futility_margin = 50, 20..=140;
    // In 1/128 of the complexity, the size of the correction history term.
    futility_complexity = 64, 0..=160;
    capture_futility_base = 263, 50..=400;

    // Pruning uses the LMR depth. History adds this to it, in 1/1024 of a ply per 1024 of history.
    pruning_history = 134, 0..=280;

    // History pruning: a quiet move is pruned if its history is below -margin × depth.
    history_pruning_depth = 6, 2..=8;
    history_pruning_margin = 6000, 3000..=14_000;

    // SEE pruning: the threshold is -margin × depth for captures and checks, and -margin × depth² for quiet moves.
    // history / divisor lowers it further for captures.
    see_noisy_margin = 111, 30..=200;
    see_check_margin = 158, 50..=350;
    see_quiet_margin = 22, 5..=60;
    see_history_divisor = 84, 40..=250;

    // Late move reductions (LMR), in 1/1024 of a ply: a base, plus growth / 100 × ln(depth) × ln(move number) plies.
    lmr_quiet_base = 1350, 0..=2000;
    lmr_quiet_growth = 31, 20..=70;
    lmr_noisy_base = -180, -1000..=1000;
    lmr_noisy_growth = 42, 15..=60;
    // Per 1024 of history, and per 8 centipawns that the evaluation is below alpha.
    lmr_quiet_history = 92, 30..=190;
    lmr_noisy_history = 55, 0..=200;
    lmr_eval_gap = 24, 0..=64;
    lmr_eval_gap_below = 100, 0..=250;
    lmr_eval_gap_above = 200, 50..=400;
    lmr_good_noisy = 560, 0..=2000;
    lmr_advanced_pawn = 699, 0..=2500;
    lmr_evasion = 292, 0..=2000;
    lmr_cut_node = 1850, 500..=3500;
    lmr_all_node = 400, 0..=1200;
    lmr_no_tt_move = 630, 0..=1500;
    lmr_not_improving = 980, 0..=2000;
    lmr_noisy_tt_move = 480, 0..=2000;
    lmr_failed_low = 780, 0..=1500;
    lmr_many_cutoffs = 1080, 0..=2000;
    lmr_cutoff_count = 2, 1..=5;
    // The parent's reduction exceeds this move's base reduction by more than the margin.
    lmr_reduced_parent = 500, 0..=1200;
    lmr_reduced_parent_margin = 500, 0..=1500;
    // Alpha is a draw score, probably from a repetition.
    lmr_draw = 700, 0..=1500;
    lmr_tt_pv = 570, 0..=2000;
    lmr_tt_pv_deep = 600, 0..=1500;
    lmr_pv = 580, 0..=2000;
    lmr_root = 618, 0..=2000;
    // The ply is below a third of the root depth.
    lmr_near_root = 398, 0..=1200;
    lmr_check = 1090, 0..=2000;
    lmr_decided_check = 1500, 0..=3000;
    lmr_forcing = 700, 0..=2000;
    lmr_alpha_raise = 420, 0..=1200;
    // Per centipawn of complexity.
    lmr_complexity = 10, 0..=16;
    lmr_complexity_max = 1536, 500..=3000;
    // Do-deeper and do-shallower: the re-search gets +1 ply above best + the first margin, and -1 below the second.
    lmr_deeper_margin = 36, 10..=120;
    lmr_shallower_margin = 14, 0..=30;

    // Internal iterative reduction (IIR).
    iir_depth = 5, 2..=8;
    // Hindsight: +1 ply if a move reduced this much raised the eval, -1 if any reduced move lowered it by the margin.
    hindsight_reduction = 3, 1..=5;
    hindsight_margin = 123, 20..=200;

    // Singular extensions. The margin is in 1/16 for each ply. The entry may be shallower than the node by the slack.
    singular_depth = 6, 4..=10;
    singular_margin = 11, 6..=28;
    singular_entry_slack = 3, 1..=5;
    double_extension_margin = 14, 0..=50;
    triple_extension_margin = 83, 50..=200;
    pv_extension_margin = 192, 50..=400;
    shallow_extension_margin = 26, 0..=100;
    negative_extension = 2, 1..=3;

    // Quiescence: futility, delta, move count and SEE pruning. The SEE margin allows a bishop for a knight.
    qs_futility_margin = 225, 50..=350;
    // If eval + margin is below alpha, the capture's SEE must cover this percentage of the gap.
    qs_delta = 40, 0..=100;
    qs_max_captures = 1, 1..=4;
    qs_max_evasions = 3, 1..=5;
    qs_see_margin = 30, 0..=120;

    // Move ordering, in history units. A capture is good if its SEE is at least -score / divisor.
    victim_weight = 20, 4..=32;
    good_capture_divisor = 78, 20..=150;
    killer_bonus = 14_700, 0..=32_000;
    check_bonus = 9700, 0..=24_000;
    attack_bonus = 5800, 0..=14_000;
    safe_check_margin = 54, 0..=150;
    // A bonus for escaping a cheaper piece's attack, and a malus for moving into one.
    escape_minor = 8900, 0..=20_000;
    escape_rook = 10_600, 0..=24_000;
    escape_queen = 17_000, 0..=32_000;

    // The weights of the history tables, in 1/64.
    butterfly_weight = 49, 10..=110;
    last_move_weight = 61, 40..=150;
    second_move_weight = 60, 20..=130;
    fourth_move_weight = 36, 0..=90;
    pawn_history_weight = 30, 0..=80;
    noisy_history_weight = 44, 0..=96;

    // History updates. The bonus and the malus grow with the depth, up to a maximum.
    history_bonus = 387, 80..=500;
    history_bonus_offset = 131, -100..=200;
    history_max_bonus = 2430, 800..=4000;
    // Extra bonus per move searched that was not the best.
    history_bonus_per_failure = 79, 0..=200;
    history_malus = 286, 80..=500;
    history_malus_offset = 65, -100..=200;
    history_max_malus = 1610, 600..=3000;
    // Malus decay per move, in 1/64.
    malus_decay = 9, 0..=24;
    // Up to this depth, a cutoff by the first move updates nothing.
    easy_cutoff_depth = 2, 0..=6;
    tt_cutoff_percent = 43, 0..=120;
    research_percent = 38, 0..=150;
    // Prior countermove bonus: after a fail low, the prior move gets this percentage of a bonus per condition met.
    prior_bonus_percent = 56, 0..=100;
    prior_bonus_margin = 76, 20..=160;
    prior_bonus_move_number = 10, 2..=14;
    // Evaluation history: the bonus per centipawn that a quiet move adds to the static evaluation.
    eval_history_weight = 13, 0..=20;
    eval_history_max = 721, 200..=2000;

    // Correction history: each table's weight, in centipawns at a saturated entry, and the update rate, in 1/1024.
    correction_pawn = 51, 0..=120;
    correction_non_pawn = 74, 0..=120;
    correction_minor = 52, 0..=120;
    correction_major = 31, 0..=120;
    correction_last_move = 31, 0..=100;
    correction_continuation = 43, 0..=120;
    correction_far_continuation = 55, 0..=120;
    correction_rate = 176, 50..=260;
    // The share of an update that goes, negated, to the same key with the other side to move.
    correction_other_side_percent = 33, 0..=80;
    // A bonus for the side to move.
    tempo = 7, 0..=25;
    // Fifty-move scaling: the evaluation is multiplied by (this - halfmove clock) / this.
    fifty_move_scale = 235, 150..=400;

    // Thread voting: a vote weighs (score - lowest score + this) × depth.
    vote_base = 14, 4..=40;

    // Time management, in percent unless it counts moves. Without moves to go, a move's budget is the clock
    // plus the coming increments, divided by a horizon. That shrinks until a move number, because games are decided in
    // the middlegame.
    time_increments_ahead = 25, 10..=40;
    time_opening_horizon = 45, 20..=60;
    time_late_horizon = 20, 12..=40;
    time_late_move = 32, 16..=60;
    // Without movestogo, the budget is capped as if `min` moves were left. With it, movestogo is capped at `max`.
    time_min_moves = 12, 6..=20;
    time_max_moves = 30, 15..=50;
    // The share of this move's increment that is spent at once. The rest rebuilds the reserve.
    time_increment = 75, 40..=95;
    // The soft and the hard limit as shares of the budget, and the hard limit's largest share of the clock.
    time_soft = 84, 40..=140;
    time_hard = 600, 300..=900;
    time_hard_of_clock = 60, 30..=80;
    // Best move stability scales the soft limit: the factor after a change, its decay, and its floor.
    time_unstable = 220, 130..=320;
    time_stability_decay = 60, 30..=90;
    time_stable = 66, 40..=100;
    // Node time management: the factor when the best move has 0% of the nodes, and 100%.
    time_nodes_none = 315, 180..=450;
    time_nodes_all = 30, 10..=70;
    // Score drop scaling: the caps on a rise and on a drop, and the drop that would double the time, in centipawns.
    time_score_rise = 15, 0..=40;
    time_score_drop = 50, 10..=120;
    time_score_doubling = 70, 45..=200;
    // The same three, against the score that the last move expected.
    time_max_surplus = 40, 0..=100;
    time_max_shortfall = 50, 10..=130;
    time_shortfall_doubling = 56, 25..=150;

    // In variants with drops, the margins, the LMP limits and the growth of LMR are these percentages of the above.
    drop_margin_percent = 155, 80..=300;
    drop_lmp_percent = 210, 100..=400;
    drop_lmr_percent = 170, 80..=200;
}
