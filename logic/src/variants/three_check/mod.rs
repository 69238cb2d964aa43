//! Three-check: chess in which the third check wins too.

use super::{Chess, Description, Position, Setup, SetupError, Variant};
use crate::generators::{MoveSink, Wanted};
use crate::models::{Cause, Color, Delta, Kind, Move, Outcome};
use crate::state::Record;
use crate::update::zobrist;

pub(super) const THREE_CHECK: Description = Description {
    name: "3check",
    title: "Three-check",
    cecp_name: "3check",
    aliases: &["threecheck"],
    start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1",
    counts_checks: true,
    assemble: |setup| Ok(ThreeCheck::from_setup(setup)?.into()),
    ..super::chess::CHESS
};

static KEYS: [u64; 8] = zobrist::random_table(5);

/// A chess position and two counters, which are folded into its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreeCheck {
    chess: Chess,
    checks_left: [u8; 2],
}

fn key(side: Color, checks_left: u8) -> u64 {
    KEYS[side.index() * 4 + usize::from(checks_left & 3)]
}

/// Reads FEN's extra field: `3+3` counts the checks left, and `+0+0` those given.
pub(super) fn read_checks(word: &str) -> Option<[u8; 2]> {
    let left = match *word.as_bytes() {
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white - b'0', black - b'0'],
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [b'3' - white, b'3' - black],
        _ => return None,
    };
    (left != [0, 0]).then_some(left)
}

impl ThreeCheck {
    /// Checks a setup. More than three checks left count as three.
    pub fn from_setup(setup: Setup) -> Result<ThreeCheck, SetupError> {
        let checks_left = setup.checks_left.map(|checks| checks.min(3));
        let mut chess = Chess::from_setup_as_needed(setup)?;
        chess.record.state.key ^= key(Color::White, checks_left[0]) ^ key(Color::Black, checks_left[1]);
        Ok(ThreeCheck { chess, checks_left })
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.checks_left.contains(&0)
    }
}

impl Position for ThreeCheck {
    const COUNTS_CHECKS: bool = true;

    #[inline(always)]
    fn variant(&self) -> Variant {
        Variant::ThreeCheck
    }

    #[inline(always)]
    fn record(&self) -> &Record {
        self.chess.record()
    }

    fn recent(&self) -> Self {
        ThreeCheck { chess: self.chess.recent(), ..*self }
    }

    fn underlying_chess(&self) -> Option<&Chess> {
        Some(&self.chess)
    }

    #[inline(always)]
    fn checks_to_win(&self) -> Option<[u8; 2]> {
        Some(self.checks_left)
    }

    #[inline]
    fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        if !self.is_over() {
            self.chess.generate(wanted, sink);
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        !self.is_over() && self.chess.is_legal(mv)
    }

    #[inline]
    fn delta(&self, mv: Move) -> Delta {
        self.chess.delta(mv)
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Delta {
        let mover = self.side_to_move();
        let mut delta = self.chess.make(mv);
        if self.in_check() {
            let left = &mut self.checks_left[mover.index()];
            self.chess.record.state.key ^= key(mover, *left) ^ key(mover, *left - 1);
            *left -= 1;
            delta.checks = Some(3 - *left);
        }
        delta
    }

    fn pass(&mut self) {
        self.chess.pass();
    }

    #[inline(always)]
    fn unmake(&mut self) {
        if self.in_check() && !self.record().history.is_empty() {
            self.checks_left[(!self.side_to_move()).index()] += 1;
        }
        self.chess.unmake();
    }

    /// Any piece at all can still give checks.
    #[inline]
    fn has_insufficient_material(&self) -> bool {
        self.board().occupied() == self.board().kind(Kind::King)
    }

    fn has_winning_material(&self, side: Color) -> bool {
        self.board().color(side).has_several() || self.checks_left[side.index()] == 0
    }

    #[inline]
    fn special_outcome(&self) -> Option<Outcome> {
        let winner = Color::ALL.into_iter().find(|&side| self.checks_left[side.index()] == 0)?;
        Some(Outcome::win(winner, Cause::ThreeChecks))
    }
}
