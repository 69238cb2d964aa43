//! Every margin and weight of the search, in one table. Scores are in centipawns and depths in plies.
//!
//! In a normal build each is a constant. With the `tune` feature they can be set while the program runs, and the
//! engine offers them as UCI options, which is how OpenBench's SPSA tunes them.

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

parameters! {
    // Aspiration windows. The first is wider by a share of the score, because large scores move more.
    aspiration_depth = 4, 2..=8;
    aspiration_window = 14, 5..=40;
    aspiration_score_divisor = 24, 8..=80;
    aspiration_max_reduction = 3, 0..=5;

    // Reverse futility pruning (RFP): the most that we expect to lose for each ply left.
    rfp_depth = 9, 4..=14;
    rfp_margin = 70, 20..=150;

    // Razoring: this far below alpha for each ply left, only a capture can help.
    razor_depth = 4, 1..=8;
    razor_margin = 280, 100..=500;

    // Null move pruning (NMP). Each ply left makes a cutoff worth more, and so lowers the margin.
    nmp_depth = 3, 2..=5;
    nmp_margin = 120, 0..=300;
    nmp_margin_per_ply = 20, 0..=50;
    nmp_reduction = 4, 2..=6;
    nmp_eval_divisor = 200, 80..=400;
    nmp_max_eval_reduction = 3, 1..=6;
    nmp_verification_depth = 14, 8..=20;

    // ProbCut.
    probcut_margin = 200, 80..=400;
    probcut_reduction = 4, 3..=6;

    // Futility pruning: the most that a quiet move is expected to gain, at once and for each ply after it.
    futility_depth = 8, 4..=14;
    futility_base = 110, 0..=300;
    futility_margin = 90, 30..=200;

    // History pruning: the history against a quiet move, for each ply left, that rules it out.
    history_pruning_depth = 4, 2..=8;
    history_pruning_margin = 3500, 1000..=8000;

    // SEE pruning: the material that a capture may lose for each ply left, and a quiet move for each ply squared.
    see_noisy_margin = 95, 30..=200;
    see_quiet_margin = 22, 5..=60;

    // Late move reductions (LMR), in 1024ths of a ply: a base, and hundredths of ln(depth) × ln(move number).
    lmr_quiet_base = 820, 0..=2000;
    lmr_quiet_growth = 42, 20..=70;
    lmr_noisy_base = -100, -1000..=1000;
    lmr_noisy_growth = 36, 15..=60;
    lmr_history_divisor = 11_000, 4000..=20_000;
    lmr_cut_node = 1536, 0..=3000;
    lmr_not_improving = 768, 0..=2000;
    lmr_noisy_tt_move = 768, 0..=2000;
    lmr_many_cutoffs = 768, 0..=2000;
    lmr_cutoff_count = 2, 1..=5;
    lmr_tt_pv = 1024, 0..=2000;
    lmr_pv = 512, 0..=2000;
    lmr_check = 1024, 0..=2000;
    // A reduced move that beats the best by the first margin is searched deeper, and by less than the second, shallower.
    lmr_deeper_margin = 45, 10..=120;
    lmr_shallower_margin = 8, 0..=30;

    // Internal iterative reduction (IIR), and the reduction from which a move that gained ground gets a ply back.
    iir_depth = 4, 2..=8;
    hindsight_reduction = 3, 1..=5;

    // Singular extensions. The entry may be shallower than the node by the slack.
    singular_depth = 6, 4..=10;
    singular_entry_slack = 3, 1..=5;
    double_extension_margin = 16, 0..=50;
    triple_extension_margin = 90, 30..=200;
    negative_extension = 2, 1..=3;

    // Quiescence. A capture may gain the futility margin besides its material, and lose a bishop for a knight.
    qs_futility_margin = 160, 50..=350;
    qs_max_captures = 2, 1..=5;
    qs_see_margin = 30, 0..=120;

    // Move ordering, in history points. A capture that history likes may lose a centipawn for each divisor's worth.
    victim_weight = 16, 4..=32;
    good_capture_divisor = 64, 20..=150;
    killer_bonus = 16_000, 0..=32_000;
    escape_bonus = 4000, 0..=12_000;
    check_bonus = 10_000, 0..=24_000;

    // History updates. Deeper searches teach more, up to a point.
    history_bonus = 260, 80..=500;
    history_max_bonus = 2200, 800..=4000;

    // Correction history's entries add up to centipawns times this.
    correction_grain = 18, 6..=40;
    // An advantage has faded to nothing after this many plies without progress.
    fifty_move_fade = 220, 150..=400;
}
