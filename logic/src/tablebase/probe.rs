//! From the stored values to a position's true WDL and DTZ.
//!
//! To compress better, the tables store a don't-care value where a capture, or for DTZ a pawn move, is the best move.
//! They ignore en passant, and store DTZ for only one side to move. A small search fills in the rest.

use super::Tablebase;
use super::material::{MaterialKey, TableKind};
use super::wdl::Wdl;
use crate::containers::MoveList;
use crate::generators::Wanted;
use crate::models::{Kind, Move};
use crate::variants::{Chess, Position, Setup, after_move};

/// The fifty-move rule in plies. The tables add it to the DTZ of a cursed win or a blessed loss.
pub const FIFTY_MOVES: u16 = 100;

/// A WDL with the halfmove clock at zero, and the plies until the next zeroing move or mate.
#[derive(Clone, Copy)]
pub struct Dtz {
    pub wdl: Wdl,
    pub plies: u16,
}

impl Dtz {
    /// For a position whose best move is zeroing.
    fn before_zeroing(wdl: Wdl) -> Dtz {
        Dtz {
            wdl,
            plies: if wdl.is_cursed_or_blessed() { FIFTY_MOVES + 1 } else { u16::from(wdl != Wdl::Draw) },
        }
    }
}

/// A copy to make moves on, without the history that would make it slow to copy.
fn scratch(position: &Chess) -> Option<Chess> {
    let setup = Setup::new(position.board().clone(), position.side_to_move());
    Chess::from_setup(Setup { en_passant: position.en_passant(), ..setup }, false).ok()
}

fn is_zeroing(position: &Chess, mv: Move) -> bool {
    mv.is_capture() || position.board().kind(Kind::Pawn).contains(mv.from())
}

pub fn wdl(tables: &Tablebase, position: &Chess) -> Option<Wdl> {
    Some(resolve_captures(tables, position)?.0)
}

/// The WDL, and whether a capture is known to be the best move.
fn resolve_captures(tables: &Tablebase, position: &Chess) -> Option<(Wdl, bool)> {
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
            let value = -after_move(&mut position, mv, |next| wdl(tables, next))?;
            if value == Wdl::Win {
                return Some((value, true));
            }
            let best = if mv.is_en_passant() { &mut best_en_passant } else { &mut best };
            *best = Some(value).max(*best);
        }
        // Without its en passant capture the position might be stalemate, and the table would say so.
        if best_en_passant.is_some() && position.count_moves() as usize == captures.len() {
            return Some((best.max(best_en_passant)?, true));
        }
    }
    let us = position.side_to_move();
    let stored = tables.with_table(MaterialKey::of(board), TableKind::Wdl, |table| table.wdl(board, us))?;
    let by_capture = best.max(best_en_passant);
    let value = by_capture.map_or(stored, |by_capture| by_capture.max(stored));
    Some((value, by_capture == Some(value) && value > Wdl::Draw || best_en_passant > best.max(Some(stored))))
}

pub fn dtz(tables: &Tablebase, position: &Chess) -> Option<Dtz> {
    let position = &mut scratch(position)?;
    let (wdl, stored) = stored_dtz(tables, position)?;
    if stored.is_some() {
        return stored;
    }
    // The table has the other side to move, so search one ply.
    let mut plies = Vec::new();
    for mv in position.legal_moves() {
        if is_zeroing(position, mv) {
            // The winner's zeroing moves have been tried, and none of the loser's changes the WDL.
            plies.extend((wdl < Wdl::Draw).then_some(Dtz::before_zeroing(wdl).plies));
        } else {
            let dtz = after_move(position, mv, |next| {
                dtz_of_last_move(tables, next, |next| stored_dtz(tables, next)?.1)
            })?;
            plies.extend((dtz.wdl.cmp(&Wdl::Draw) == wdl.cmp(&Wdl::Draw)).then_some(dtz.plies));
        }
    }
    let plies = if wdl > Wdl::Draw { plies.into_iter().min()? } else { plies.into_iter().max().unwrap_or(1) };
    Some(Dtz { wdl, plies })
}

/// The DTZ for the side that has just moved, counting that move. `dtz` gives it for the side to move.
pub fn dtz_of_last_move(
    tables: &Tablebase,
    position: &mut Chess,
    dtz: impl FnOnce(&mut Chess) -> Option<Dtz>,
) -> Option<Dtz> {
    if position.in_check() && position.count_moves() == 0 {
        Some(Dtz::before_zeroing(Wdl::Win))
    } else if position.halfmove_clock() == 0 {
        Some(Dtz::before_zeroing(-wdl(tables, position)?))
    } else {
        let Dtz { wdl, plies } = dtz(position)?;
        Some(Dtz { wdl: -wdl, plies: plies.saturating_add(u16::from(wdl != Wdl::Draw)) })
    }
}

/// The WDL, and the DTZ unless the table stores only the other side to move.
fn stored_dtz(tables: &Tablebase, position: &mut Chess) -> Option<(Wdl, Option<Dtz>)> {
    let (value, is_capture_best) = resolve_captures(tables, position)?;
    let zeroing = Dtz::before_zeroing(value);
    if value == Wdl::Draw || is_capture_best {
        return Some((value, Some(zeroing)));
    }
    for mv in position.legal_moves() {
        let is_push = value > Wdl::Draw && !mv.is_capture() && is_zeroing(position, mv);
        if is_push && -after_move(position, mv, |next| wdl(tables, next))? == value {
            return Some((value, Some(zeroing)));
        }
    }
    let (board, us) = (position.board(), position.side_to_move());
    let stored =
        tables.with_table(MaterialKey::of(board), TableKind::Dtz, |table| table.dtz(board, us, value))?;
    Some((value, stored.map(|plies| Dtz { plies: plies.saturating_add(zeroing.plies), ..zeroing })))
}
