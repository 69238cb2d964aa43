//! Every margin and weight of the search, in one table. Scores are in centipawns and depths in plies.
//!
//! In a normal build each is a constant. With the `tune` feature they can be set while the program runs, and the
//! engine offers them as UCI options, which is how OpenBench's SPSA tunes them.

use crate::rules::variants::Position;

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

/// A margin in centipawns, widened where pieces are dropped: scores swing further there.
#[inline(always)]
pub(super) fn margin<P: Position>(centipawns: i32) -> i32 {
    if P::HAS_DROPS { centipawns * drop_margin_percent() / 100 } else { centipawns }
}

parameters! {
    // Aspiration windows. The first is wider by a share of the score, because large scores move more.
    aspiration_depth = 4, 2..=8;
    aspiration_window = 12, 5..=40;
    aspiration_score_divisor = 24, 8..=80;
    aspiration_max_reduction = 3, 0..=5;

    // Reverse futility pruning (RFP): the most that we expect to lose, for each ply left and each ply squared.
    rfp_margin = 45, 0..=120;
    rfp_square_margin = 6, 1..=16;
    rfp_improving = 65, 0..=140;
    // It overlooks threats of mate, which matters most next to the root. There it also saves least.
    rfp_first_ply = 2, 1..=4;
    rfp_least_margin = 12, 0..=50;
    // In 128ths of the evaluation's correction.
    rfp_uncertainty = 48, 0..=160;

    // Beyond this score there is neither RFP nor razoring.
    decided_score = 700, 300..=20_000;

    // Razoring.
    razor_base = 220, 50..=450;
    razor_square_margin = 150, 50..=300;

    // Null move pruning (NMP). Each ply left makes a cutoff worth more, and so lowers the margin.
    nmp_depth = 3, 2..=5;
    nmp_margin = 130, 0..=300;
    nmp_margin_per_ply = 14, 0..=40;
    nmp_reduction = 4, 2..=6;
    nmp_eval_divisor = 180, 80..=400;
    nmp_max_eval_reduction = 3, 1..=6;
    nmp_verification_depth = 14, 8..=20;

    // ProbCut, and the same from a stored search that may be shallower than the node by the slack.
    probcut_depth = 4, 3..=7;
    probcut_margin = 200, 80..=400;
    probcut_improving = 45, 0..=75;
    probcut_reduction = 4, 3..=6;
    tt_probcut_margin = 330, 150..=600;
    tt_probcut_slack = 3, 1..=5;

    // Late move pruning (LMP): the moves tried are this percentage of the base plus the depth squared.
    lmp_base = 3, 1..=7;
    lmp_share = 50, 25..=100;
    lmp_improving_share = 100, 50..=170;

    // Futility pruning: the most that a move is expected to gain, at once and for each ply after it.
    futility_depth = 9, 4..=14;
    futility_base = 100, 0..=300;
    futility_margin = 85, 30..=200;
    capture_futility_base = 200, 50..=400;

    // History pruning: the history against a quiet move, for each ply left, that rules it out.
    history_pruning_depth = 4, 2..=8;
    history_pruning_margin = 3800, 1000..=8000;

    // SEE pruning: the material that a capture or a check may lose for each ply left, and a quiet move for each ply
    // squared. A capture may lose a centipawn more for each divisor's worth of history.
    see_noisy_margin = 95, 30..=200;
    see_check_margin = 200, 50..=350;
    see_quiet_margin = 20, 5..=60;
    see_history_divisor = 100, 40..=250;

    // Late move reductions (LMR), in 1024ths of a ply: a base, and hundredths of ln(depth) × ln(move number).
    lmr_quiet_base = 950, 0..=2000;
    lmr_quiet_growth = 42, 20..=70;
    lmr_noisy_base = 0, -1000..=1000;
    lmr_noisy_growth = 36, 15..=60;
    lmr_history_divisor = 11_000, 4000..=20_000;
    lmr_cut_node = 1536, 0..=3000;
    lmr_no_tt_move = 512, 0..=1500;
    lmr_not_improving = 700, 0..=2000;
    lmr_noisy_tt_move = 850, 0..=2000;
    lmr_many_cutoffs = 800, 0..=2000;
    lmr_cutoff_count = 2, 1..=5;
    lmr_tt_pv = 1024, 0..=2000;
    lmr_tt_pv_failed_low = 700, 0..=1500;
    lmr_tt_pv_deep = 600, 0..=1500;
    lmr_pv = 512, 0..=2000;
    lmr_root = 700, 0..=2000;
    lmr_check = 1024, 0..=2000;
    lmr_decided_check = 1500, 0..=3000;
    lmr_urgent = 700, 0..=2000;
    lmr_alpha_raise = 400, 0..=1200;
    // For each centipawn of the evaluation's correction.
    lmr_uncertainty = 6, 0..=16;
    // A reduced move that beats the best by the first margin is searched deeper, and by less than the second, shallower.
    lmr_deeper_margin = 38, 10..=120;
    lmr_shallower_margin = 8, 0..=30;

    // Internal iterative reduction (IIR).
    iir_depth = 4, 2..=8;
    // A move reduced by this much gets a ply back if it gained ground. One that lost the margin is reduced further.
    hindsight_reduction = 3, 1..=5;
    hindsight_margin = 85, 20..=200;

    // Singular extensions. The margin is in 16ths for each ply. The entry may be shallower than the node by the slack.
    singular_depth = 6, 4..=10;
    singular_margin = 14, 6..=28;
    singular_entry_slack = 3, 1..=5;
    double_extension_margin = 12, 0..=50;
    triple_extension_margin = 80, 50..=200;
    pv_extension_margin = 180, 50..=400;
    shallow_extension_margin = 25, 0..=100;
    negative_extension = 2, 1..=3;

    // Quiescence. A capture may gain the futility margin besides its material, and lose a bishop for a knight.
    qs_futility_margin = 150, 50..=350;
    qs_max_captures = 2, 1..=5;
    qs_max_evasions = 2, 1..=5;
    qs_see_margin = 30, 0..=120;

    // Move ordering, in history points. A capture that history likes may lose a centipawn for each divisor's worth.
    victim_weight = 16, 4..=32;
    good_capture_divisor = 64, 20..=150;
    killer_bonus = 12_000, 0..=32_000;
    check_bonus = 10_000, 0..=24_000;
    safe_check_margin = 50, 0..=150;
    // For leaving the reach of a cheaper piece, and against entering it.
    escape_minor = 8000, 0..=20_000;
    escape_rook = 11_000, 0..=24_000;
    escape_queen = 16_000, 0..=32_000;

    // History updates. Deeper searches teach more, up to a point.
    history_bonus = 260, 80..=500;
    history_max_bonus = 2300, 800..=4000;
    history_malus = 280, 80..=500;
    history_max_malus = 1700, 800..=4000;
    research_percent = 60, 0..=150;
    // A move that makes the opponent fail low gets this share of a bonus for each way in which that is a surprise.
    surprise_percent = 40, 0..=100;
    surprise_margin = 70, 20..=160;
    surprise_move_number = 7, 2..=14;
    // Points for each centipawn that a quiet move adds to the evaluation, allowing for the turn that it uses up.
    eval_history_weight = 7, 0..=20;
    eval_history_tempo = 30, 0..=80;
    eval_history_max = 900, 200..=2000;

    // Correction history: the centipawns that a full entry of each table adds, and 1024ths of an error that are learnt.
    correction_pawn = 58, 0..=120;
    correction_non_pawn = 54, 0..=120;
    correction_minor = 40, 0..=120;
    correction_major = 36, 0..=120;
    correction_continuation = 56, 0..=120;
    correction_far_continuation = 36, 0..=120;
    correction_rate = 128, 50..=260;
    // An advantage has faded to nothing after this many plies without progress.
    fifty_move_fade = 220, 150..=400;

    // Where pieces are dropped, the margins and the number of moves tried are these percentages of the above.
    drop_margin_percent = 170, 80..=300;
    drop_lmp_percent = 130, 70..=300;
}
