//! Which moves appeal to people, and which are hard for them to see. Both come from the move alone, without a search.

use crate::evaluator::Material;
use crate::generators::attacks;
use crate::models::{Bitboard, Board, Color, Kind, Move, Square};
use crate::variants::Position;

/// The rank of `square` as `side` counts it, from 0.
fn rank(position: &impl Position, side: Color, square: Square) -> i32 {
    side.pick(square.rank(), position.variant().size() - 1 - square.rank()).into()
}

/// How far a file or a rank is from the nearer edge.
fn from_edge(position: &impl Position, line: u8) -> i32 {
    line.min(position.variant().size() - 1 - line).into()
}

fn value(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, |piece| Material::value(piece.kind()))
}

/// The pieces of `side` that are attacked by a cheaper piece, or attacked and undefended.
fn hanging(board: &Board, side: Color) -> Bitboard {
    let is_hanging = |&square: &Square| {
        let [attackers, defenders] =
            [!side, side].map(|by| attacks::attackers(board, square, by, board.occupied()));
        let is_cheaper = |attacker| {
            (1..=value(board, square) - Material::value(Kind::Pawn)).contains(&value(board, attacker))
        };
        attackers.any() && defenders.is_empty() || attackers.into_iter().any(is_cheaper)
    };
    (board.color(side) & !board.kind(Kind::King)).into_iter().filter(is_hanging).collect()
}

/// The centipawns that `mv` is worth to a person over and above its score. `history` has the game's moves.
///
/// The weights are rounded from a logistic regression: see docs/levels.md.
pub(super) fn appeal(position: &mut impl Position, mv: Move, history: &[Move]) -> f64 {
    let (before, us, piece) = (position.board().clone(), position.side_to_move(), position.moving_piece(mv));
    position.make(mv);
    let (after, checks) = (position.board().clone(), position.in_check());
    position.unmake();

    let (kind, to) = (piece.kind(), position.destination(mv));
    let from = mv.origin().unwrap_or(to);
    let (from_rank, to_rank) = (rank(position, us, from), rank(position, us, to));
    let file_centrality = from_edge(position, to.file());
    let centrality = |square: Square| from_edge(position, square.file()) + from_edge(position, square.rank());
    let is_ending = (before.occupied() & !before.kind(Kind::Pawn)).len() <= 8;
    let is_open_file = (Bitboard::file(to.file()) & after.pieces(us, Kind::Pawn)).is_empty();
    let gain = if mv.is_capture() { value(&before, mv.victim_square()) } else { 0 };
    let [ours_before, theirs_before] = [us, !us].map(|side| hanging(&before, side));
    let [ours_after, theirs_after] = [us, !us].map(|side| hanging(&after, side));

    let mut earlier = history.iter().rev().map(|&mv| Some(mv).filter(|&mv| mv != Move::PASS));
    let (last, our_last) = (earlier.next().flatten(), earlier.next().flatten());
    let last_attacks = last
        .and_then(|last| Some(attacks::of(before.piece_on(last.to())?, last.to(), before.occupied())))
        .unwrap_or(Bitboard::EMPTY);

    let terms = [
        // Forcing moves.
        (28, mv.is_capture()),
        (67, mv.is_capture() && last.is_some_and(|last| last.is_capture() && last.to() == to)),
        (48, mv.is_capture() && theirs_before.contains(to)),
        (40, checks),
        (80, mv.promotion() == Some(Kind::Queen)),
        (19, (attacks::of(piece, to, after.occupied()) & after.color(!us)).any()),
        (14, (theirs_after & !theirs_before).any()),
        // Attention goes to the last moves.
        (28, last_attacks.contains(from)),
        (-44, (ours_before & ours_after & last_attacks).any()),
        (17, our_last.is_some_and(|our_last| our_last.to() == from)),
        (-9 * last.map_or(0, |last| i32::from(last.to().distance(to))), true),
        // What looks like a sacrifice.
        (-55, ours_after.contains(to) && !mv.is_capture()),
        (-51, ours_after.contains(to) && Material::value(kind) > gain + Material::value(Kind::Pawn)),
        // Rules of thumb.
        (126, mv.is_castle()),
        (53, matches!(kind, Kind::Knight | Kind::Bishop) && !mv.is_drop() && from_rank == 0),
        (12, kind != Kind::Pawn && to_rank > from_rank),
        (-32, to_rank == 0 && from_rank > 0),
        (7 * to_rank + [-11, 0, 0, 29][file_centrality as usize], kind == Kind::Pawn),
        (if file_centrality == 0 { -29 } else { 20 }, kind == Kind::Knight),
        (28, kind == Kind::Rook && to_rank == from_rank && is_open_file),
        (-16, kind == Kind::King && !is_ending && !mv.is_castle()),
        (14 * (centrality(to) - centrality(from)), kind == Kind::King && is_ending),
    ];
    terms.iter().filter(|(_, applies)| *applies).map(|(weight, _)| f64::from(*weight)).sum()
}

/// How much harder than average it is to see `mv` after the move `last`.
pub(super) fn difficulty(position: &impl Position, mv: Move, last: Move) -> f64 {
    let us = position.side_to_move();
    let from = mv.origin().unwrap_or(mv.to());
    let factors = [
        (0.25, mv.is_capture() && mv.to() == last.to()),
        (0.4, mv.is_capture() && mv.to() == last.to() && last.is_capture()),
        (0.5, mv.origin() == Some(last.to())),
        (1.5, from.distance(mv.to()) >= 3),
        (1.5, rank(position, us, mv.to()) < rank(position, us, from)),
        (0.6, position.moving_piece(mv).kind() == Kind::Pawn),
    ];
    factors.iter().filter(|(_, applies)| *applies).map(|(factor, _)| factor).product()
}
