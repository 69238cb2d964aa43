//! Telling a person from a program. CECP only says `computer`, and python-chess does not even do that.

#[derive(Default)]
pub(super) struct Opponent {
    pub is_computer: bool,
    /// How many of the engine's turns in a row began with `go`. A GUI sends it for the first, and a script for all.
    turns_by_go: u32,
}

impl Opponent {
    pub fn begin_turn(&mut self, is_by_go: bool) {
        self.turns_by_go = if is_by_go { self.turns_by_go.saturating_add(1) } else { 0 };
    }

    pub fn is_human(&self) -> bool {
        !self.is_computer && self.turns_by_go < 2
    }
}
