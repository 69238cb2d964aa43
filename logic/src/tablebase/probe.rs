//! From what the tables store to a position's true value (WDL) and distance to zeroing (DTZ).
//!
//! To compress better, the tables store anything at all where a capture, or for distances a pawn move, settles the
//! matter. They know nothing of en passant, and have distances for only one side to move. A small search fills that in.

use super::catalogue::Catalogue;
use super::material::{Content, Material};
use super::wdl::Wdl;
use crate::containers::MoveList;
use crate::generators::Wanted;
use crate::models::{Kind, Move};
use crate::variants::{Chess, Position, Setup};

/// The plies that the fifty-move rule allows. The tables add them to the distance of a result that it turns to a draw.
pub const RULE: u16 = 100;

/// A value at a fifty-move count of zero, and the plies until that count is next reset, or until mate.
#[derive(Clone, Copy)]
pub struct Distance {
    pub value: Wdl,
    pub plies: u16,
}

impl Distance {
    /// That of a position whose best move resets the count.
    fn at_once(value: Wdl) -> Distance {
        let plies = if value.is_by_rule() { RULE + 1 } else { u16::from(value != Wdl::Draw) };
        Distance { value, plies }
    }
}

/// What the tables hold of a distance.
enum Stored {
    Distance(Distance),
    OtherSide(Wdl),
}

/// A position to play moves on, without the history that would make it costly to copy.
fn scratch(position: &Chess) -> Option<Chess> {
    let setup = Setup::new(position.board().clone(), position.side_to_move());
    Chess::from_setup(Setup { en_passant: position.en_passant(), ..setup }, false).ok()
}

fn after<T>(position: &mut Chess, mv: Move, look: impl FnOnce(&mut Chess) -> T) -> T {
    position.make(mv);
    let seen = look(position);
    position.unmake();
    seen
}

fn is_zeroing(position: &Chess, mv: Move) -> bool {
    mv.is_capture() || position.board().kind(Kind::Pawn).contains(mv.from())
}

pub fn value(tables: &Catalogue, position: &Chess) -> Option<Wdl> {
    Some(resolve_captures(tables, position)?.0)
}

/// The value, and whether a capture is known to be the best move.
fn resolve_captures(tables: &Catalogue, position: &Chess) -> Option<(Wdl, bool)> {
    let board = position.board();
    if board.occupied() == board.kind(Kind::King) {
        return Some((Wdl::Draw, false));
    }
    let mut captures = MoveList::new();
    position.generate(Wanted::Noisy, &mut captures);
    captures.retain(|mv| mv.is_capture());
    let (mut best, mut best_en_passant) = (None, None);
    if !captures.is_empty() {
        let mut position = scratch(position)?;
        for &mv in &captures {
            let reached = -after(&mut position, mv, |next| value(tables, next))?;
            if reached == Wdl::Win {
                return Some((reached, true));
            }
            let best = if mv.is_en_passant() { &mut best_en_passant } else { &mut best };
            *best = Some(reached).max(*best);
        }
        // Without its capture en passant the position might be stalemate, and the table would say so.
        if best_en_passant.is_some() && position.count_moves() as usize == captures.len() {
            return Some((best.max(best_en_passant)?, true));
        }
    }
    let stored = tables
        .ask(Material::of(board), Content::Values, |table| table.value(board, position.side_to_move()))?;
    let by_capture = best.max(best_en_passant);
    let value = by_capture.map_or(stored, |by_capture| by_capture.max(stored));
    Some((value, by_capture == Some(value) && value > Wdl::Draw || best_en_passant > best.max(Some(stored))))
}

pub fn distance(tables: &Catalogue, position: &Chess) -> Option<Distance> {
    let position = &mut scratch(position)?;
    let value = match stored_distance(tables, position)? {
        Stored::Distance(distance) => return Some(distance),
        Stored::OtherSide(value) => value,
    };
    // After a move that changes neither men nor pawns, the side that the table has is to move.
    let only_stored = |next: &mut Chess| match stored_distance(tables, next)? {
        Stored::Distance(distance) => Some(distance),
        Stored::OtherSide(_) => None,
    };
    let mut plies = Vec::new();
    for mv in position.legal_moves() {
        // The winner's zeroing moves have been tried, and none of the loser's changes the value.
        match is_zeroing(position, mv) {
            true => plies.extend((value < Wdl::Draw).then_some(Distance::at_once(value).plies)),
            false => {
                let distance = through(tables, position, mv, only_stored)?;
                plies.extend(
                    (distance.value.cmp(&Wdl::Draw) == value.cmp(&Wdl::Draw)).then_some(distance.plies),
                );
            }
        }
    }
    let plies =
        if value > Wdl::Draw { plies.into_iter().min()? } else { plies.into_iter().max().unwrap_or(1) };
    Some(Distance { value, plies })
}

/// The distance by way of the legal move `mv`.
pub fn distance_through(tables: &Catalogue, position: &Chess, mv: Move) -> Option<Distance> {
    through(tables, &mut scratch(position)?, mv, |next| distance(tables, next))
}

fn through(
    tables: &Catalogue,
    position: &mut Chess,
    mv: Move,
    distance: impl FnOnce(&mut Chess) -> Option<Distance>,
) -> Option<Distance> {
    after(position, mv, |next| match next.halfmove_clock() {
        _ if next.in_check() && next.count_moves() == 0 => Some(Distance::at_once(Wdl::Win)),
        0 => Some(Distance::at_once(-value(tables, next)?)),
        _ => distance(next).map(|Distance { value, plies }| Distance {
            value: -value,
            plies: plies.saturating_add(u16::from(value != Wdl::Draw)),
        }),
    })
}

fn stored_distance(tables: &Catalogue, position: &mut Chess) -> Option<Stored> {
    let (reached, is_by_capture) = resolve_captures(tables, position)?;
    let at_once = Distance::at_once(reached);
    if reached == Wdl::Draw || is_by_capture {
        return Some(Stored::Distance(at_once));
    }
    for mv in position.legal_moves() {
        let is_push = reached > Wdl::Draw && !mv.is_capture() && is_zeroing(position, mv);
        if is_push && -after(position, mv, |next| value(tables, next))? == reached {
            return Some(Stored::Distance(at_once));
        }
    }
    let (board, us) = (position.board(), position.side_to_move());
    Some(
        match tables
            .ask(Material::of(board), Content::Distances, |table| table.distance(board, us, reached))?
        {
            Some(plies) => {
                Stored::Distance(Distance { plies: plies.saturating_add(at_once.plies), ..at_once })
            }
            None => Stored::OtherSide(reached),
        },
    )
}
