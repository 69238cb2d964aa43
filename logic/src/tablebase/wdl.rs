//! Win/draw/loss values, with the two that the fifty-move rule adds.

use std::ops::Neg;

/// A position's value for the side to move, worst first. `-value` is the opponent's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// Lost.
    Loss = -2,
    /// Lost but for the fifty-move rule.
    BlessedLoss = -1,
    /// Drawn.
    Draw = 0,
    /// Won but for the fifty-move rule.
    CursedWin = 1,
    /// Won.
    Win = 2,
}

impl Wdl {
    /// In the order in which the tables number them.
    pub(super) const ALL: [Wdl; 5] = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// True if the fifty-move rule is what makes it a draw.
    pub(super) fn is_cursed_or_blessed(self) -> bool {
        matches!(self, Wdl::BlessedLoss | Wdl::CursedWin)
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[(2 - self as isize) as usize]
    }
}
