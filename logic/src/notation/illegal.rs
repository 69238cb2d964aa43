//! Tells a player why a move is not allowed.

use super::move_pattern::{Pattern, PieceMove};
use crate::generators::{attacks, castling, drops};
use crate::models::{Bitboard, Color, Kind, Piece, Placed, Square};
use crate::variants::{Position, Variant};

/// The reason why a move is illegal. `Display` gives it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Illegal {
    #[error("the game is over")]
    GameOver,
    #[error("more than one piece can go there")]
    Ambiguous,
    #[error("{0} is off the board")]
    OffBoard(Square),
    #[error("no piece on {0}")]
    EmptyOrigin(Square),
    #[error("it is {0}'s turn")]
    WrongTurn(Color),
    #[error("no {0} can go there")]
    NoSuchPiece(Kind),
    #[error("own piece on {0}")]
    OwnPiece(Square),
    #[error("a {0} does not move that way")]
    Unreachable(Kind),
    #[error("the way is blocked")]
    Blocked,
    #[error("nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("king would be in check")]
    KingInCheck,
    #[error("the pawn must become a queen, rook, bishop or knight")]
    MustPromote,
    #[error("only a pawn on the last rank promotes")]
    CannotPromote,
    #[error("no right to castle that way")]
    NoCastlingRight,
    #[error("cannot castle out of check")]
    CastlingOutOfCheck,
    #[error("king would cross or reach an attacked square")]
    CastlingThroughCheck,
    #[error("no move has those two legs")]
    Legs,
    #[error("passing is not allowed")]
    Pass,
    #[error("{0} has no drops")]
    NoDrops(Variant),
    #[error("no {0} in the pocket")]
    NotInPocket(Kind),
    #[error("a drop needs an empty square, and {0} is taken")]
    Occupied(Square),
    #[error("a pawn cannot be dropped on the first or last rank")]
    PawnOnBackRank,
}

/// Explains a pattern that no legal move matches.
pub(super) fn explain(position: &impl Position, pattern: Pattern) -> Illegal {
    match pattern {
        Pattern::Pass => Illegal::KingInCheck,
        Pattern::Legs(_) => Illegal::Legs,
        Pattern::Castle(name) => explain_castling(position, partner_named(position, name)),
        Pattern::PieceMove(piece_move) => explain_piece_move(position, &piece_move),
        Pattern::Drop(kind, to) => explain_drop(position, kind, to),
    }
}

fn explain_drop(position: &impl Position, kind: Kind, to: Square) -> Illegal {
    if !position.variant().has_drops() {
        Illegal::NoDrops(position.variant())
    } else if position.pocket(position.side_to_move(), kind) == 0 {
        Illegal::NotInPocket(kind)
    } else if position.board().piece_on(to).is_some() {
        Illegal::Occupied(to)
    } else if kind == Kind::Pawn && drops::BACK_RANKS.contains(to) {
        Illegal::PawnOnBackRank
    } else {
        Illegal::KingInCheck
    }
}

fn partner_named(position: &impl Position, name: &str) -> Option<Square> {
    let (board, us) = (position.board(), position.side_to_move());
    let name_of = position.variant().description().castling.name;
    let mut partners = (position.castling_rights() & board.color(us)).into_iter();
    partners.find(|&partner| name_of(board.king(us), partner).san == name)
}

fn explain_castling(position: &impl Position, partner: Option<Square>) -> Illegal {
    let Some(partner) = partner else { return Illegal::NoCastlingRight };
    let (board, king) = (position.board(), position.board().king(position.side_to_move()));
    let (king_to, partner_to) = (position.variant().description().castling.destinations)(king, partner);
    let needed =
        attacks::between(king, partner) | castling::path(king, king_to) | castling::path(partner, partner_to);
    if (needed & board.occupied() & !king.bitboard() & !partner.bitboard()).any() {
        Illegal::Blocked
    } else if position.in_check() {
        Illegal::CastlingOutOfCheck
    } else {
        Illegal::CastlingThroughCheck
    }
}

fn explain_piece_move(position: &impl Position, piece_move: &PieceMove) -> Illegal {
    let (board, us, to) = (position.board(), position.side_to_move(), piece_move.to);
    if !position.variant().area().contains(to) {
        return Illegal::OffBoard(to);
    }
    if let Some(from) = piece_move.from() {
        match board.piece_on(from) {
            None => return Illegal::EmptyOrigin(from),
            Some(piece) if piece.color() != us => return Illegal::WrongTurn(us),
            Some(_) => {}
        }
    }
    let reasons = board
        .placed()
        .filter(|placed| placed.piece.color() == us && piece_move.fits(placed.piece.kind(), placed.square))
        .map(|placed| explain_piece(position, placed, piece_move));
    // Of several candidates, the one that gets furthest is the one the player meant.
    let best = reasons.max_by_key(|reason| !matches!(reason, Illegal::Unreachable(_)));
    match (best, piece_move.kind) {
        (Some(Illegal::Unreachable(_)) | None, Some(kind))
            if best.is_none() || piece_move.from().is_none() =>
        {
            Illegal::NoSuchPiece(kind)
        }
        _ => best.unwrap_or(Illegal::Blocked),
    }
}

fn explain_piece(
    position: &impl Position,
    Placed { piece, square: from }: Placed,
    piece_move: &PieceMove,
) -> Illegal {
    let (board, us, kind, to) = (position.board(), piece.color(), piece.kind(), piece_move.to);
    if kind == Kind::King && (position.castling_rights() & board.color(us)).contains(to) {
        return explain_castling(position, Some(to));
    }
    if kind == Kind::King
        && from.relative_to(us).rank() == 0
        && castling::destinations(from, to).0 == to
        && from.distance(to) > 1
    {
        return explain_castling(position, partner_named(position, if to > from { "O-O" } else { "O-O-O" }));
    }
    if !reach_on_empty_board(position.variant(), piece, from).contains(to) {
        return Illegal::Unreachable(kind);
    }
    let is_push = kind == Kind::Pawn && from.file() == to.file();
    let promotes = kind == Kind::Pawn && to.rank() == us.pick(position.variant().size() - 1, 0);
    if board.color(us).contains(to) {
        Illegal::OwnPiece(to)
    } else if (attacks::between(from, to) & board.occupied()).any() || is_push && board.piece_on(to).is_some()
    {
        Illegal::Blocked
    } else if kind == Kind::Pawn
        && !is_push
        && board.piece_on(to).is_none()
        && position.en_passant() != Some(to)
    {
        Illegal::NothingToCapture(to)
    } else if promotes && !piece_move.promotion.is_some_and(|piece| Kind::PROMOTIONS.contains(&piece)) {
        Illegal::MustPromote
    } else if !promotes && piece_move.promotion.is_some() {
        Illegal::CannotPromote
    } else {
        Illegal::KingInCheck
    }
}

fn reach_on_empty_board(variant: Variant, piece: Piece, from: Square) -> Bitboard {
    let mut reach = attacks::of(piece, from, Bitboard::EMPTY);
    if piece.kind() == Kind::Pawn {
        let home_rank = variant.description().pawn_rank;
        let ahead = from.offset(piece.color().forward());
        reach |= ahead.bitboard();
        if from.rank() == piece.color().pick(home_rank, variant.size() - 1 - home_rank) {
            reach |= ahead.offset(piece.color().forward()).bitboard();
        }
    }
    reach
}
