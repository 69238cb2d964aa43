//! A short mate search. Finding these mates at run time keeps most won positions out of the book.

use crate::containers::MoveList;
use crate::variants::{Octad, Position, after_move};

/// The book omits the positions with a mate in this many moves, and must be regenerated if it changes.
pub const SHORT_MATE_MOVES: u8 = 3;

/// Wins must respect the 25-move rule. A defence that ignores it holds whatever the halfmove clock is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveRule {
    Respected,
    Ignored,
}

/// The first moves of the shortest mates, if one takes at most `max_moves` moves.
pub fn shortest(position: &mut Octad, max_moves: u8, rule: MoveRule) -> Option<MoveList> {
    (1..=max_moves).find_map(|moves| {
        let mut mates = position.legal_moves();
        mates.retain(|mv| after_move(position, *mv, |next| is_lost(next, moves - 1, rule)));
        (!mates.is_empty()).then_some(mates)
    })
}

/// True if the side to move mates within `moves` moves.
pub fn is_won(position: &mut Octad, moves: u8, rule: MoveRule) -> bool {
    !is_drawn(position, rule) && any_move(position, |next| is_lost(next, moves - 1, rule))
}

/// True if the side to move is mated, now or within `moves` more of the opponent's moves.
fn is_lost(position: &mut Octad, moves: u8, rule: MoveRule) -> bool {
    if moves == 0 || position.count_moves() == 0 {
        return position.in_check() && position.count_moves() == 0;
    }
    !is_drawn(position, rule) && !any_move(position, |next| !is_won(next, moves, rule))
}

fn is_drawn(position: &Octad, rule: MoveRule) -> bool {
    position.has_insufficient_material() || rule == MoveRule::Respected && position.move_rule_reached()
}

fn any_move(position: &mut Octad, mut test: impl FnMut(&mut Octad) -> bool) -> bool {
    position.legal_moves().iter().any(|&mv| after_move(position, mv, &mut test))
}
