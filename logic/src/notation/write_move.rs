//! Moves as text.

use crate::generators::attacks;
use crate::models::{Kind, Move};
use crate::variants::{Position, make_or_pass};

/// A notation for moves. The coordinate formats differ only in castling and in Octad's en passant.
///
/// Every format writes a drop as `P@e4`, with a capital for both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveFormat {
    /// `e2e4`, `e7e8q`. Standard castling is `e1g1`; in Chess960 and Octad the target is the partner.
    #[default]
    Coordinates,
    /// Coordinates in which the target of castling is always the partner: `e1h1`.
    KingTakesRook,
    /// Coordinates for a board that does not know the rules. Chess960 castles with `O-O`, and Octad's
    /// far castling and en passant come in two legs: `b1c1,d1b1` and `c2b2,b2b3`.
    Legs,
    /// Standard algebraic notation: `Nf3`, `exd8=Q+`.
    San,
    /// Algebraic notation that always names the origin: `Ng1f3`, `e7xd8=Q+`.
    LongAlgebraic,
}

/// Writes a legal move, or a pass. The position is borrowed to look for mate, and is left as it was.
pub fn write_move(position: &mut impl Position, mv: Move, format: MoveFormat) -> String {
    match format {
        MoveFormat::San | MoveFormat::LongAlgebraic if mv == Move::PASS => "--".to_string(),
        MoveFormat::San | MoveFormat::LongAlgebraic => algebraic(position, mv, format),
        MoveFormat::Legs if mv == Move::PASS => "@@@@".to_string(),
        _ if mv == Move::PASS => "0000".to_string(),
        _ => coordinates(position, mv, format),
    }
}

/// Writes a sequence of legal moves that starts at `position`, which is left as it was.
pub fn write_line(position: &mut impl Position, line: &[Move], format: MoveFormat) -> Vec<String> {
    let mut texts = Vec::with_capacity(line.len());
    for &mv in line {
        texts.push(write_move(position, mv, format));
        make_or_pass(position, mv);
    }
    line.iter().for_each(|_| position.unmake());
    texts
}

pub(super) fn coordinates(position: &impl Position, mv: Move, format: MoveFormat) -> String {
    if let Some(kind) = mv.dropped() {
        return format!("{}@{}", kind.letter(), mv.to());
    }
    let (from, mut to, variant) = (mv.from(), mv.to(), position.variant());
    let in_legs = format == MoveFormat::Legs;
    let arrival = if mv.is_castle() { (variant.description().castling.destinations)(from, to).0 } else { to };
    if in_legs && variant.description().has_two_leg_moves {
        if arrival != to {
            return format!("{from}{arrival},{to}{from}");
        } else if mv.is_en_passant() {
            return format!("{from}{victim},{victim}{to}", victim = mv.victim_square());
        }
    } else if let Some(name) = variant.castling_name(mv) {
        let is_standard = from.file() == 4 && matches!(to.file(), 0 | 7) && !variant.is_shuffled();
        if is_standard && format != MoveFormat::KingTakesRook {
            to = arrival;
        } else if in_legs {
            return name.san.to_string();
        }
    }
    let mut text = format!("{from}{to}");
    text.extend(mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
    text
}

fn algebraic(position: &mut impl Position, mv: Move, format: MoveFormat) -> String {
    let mut text = String::with_capacity(8);
    if let Some(name) = position.variant().castling_name(mv) {
        text.push_str(name.san);
    } else if mv.is_drop() {
        text = coordinates(position, mv, format);
    } else {
        let kind = position.moving_piece(mv).kind();
        let (file, rank) = match format {
            MoveFormat::LongAlgebraic => (true, true),
            _ if kind == Kind::Pawn => (mv.is_capture(), false),
            _ => disambiguation(position, mv),
        };
        text.extend((kind != Kind::Pawn).then(|| kind.letter()));
        text.extend(file.then(|| mv.from().file_letter()));
        text.extend(rank.then(|| char::from(b'1' + mv.from().rank())));
        text.extend(mv.is_capture().then_some('x'));
        text.extend([mv.to().file_letter(), char::from(b'1' + mv.to().rank())]);
        text.extend(mv.promotion().into_iter().flat_map(|kind| ['=', kind.letter()]));
    }
    position.make(mv);
    if position.in_check() {
        text.push(if position.count_moves() == 0 { '#' } else { '+' });
    }
    position.unmake();
    text
}

/// Whether the origin's file and rank are needed to disambiguate `mv` from the moves of other pieces of its kind.
fn disambiguation(position: &impl Position, mv: Move) -> (bool, bool) {
    let (board, piece, from) = (position.board(), position.moving_piece(mv), mv.from());
    let twins = attacks::of(piece, mv.to(), board.occupied()) & board.pieces(piece.color(), piece.kind());
    if !twins.has_several() {
        return (false, false);
    }
    let mut rivals = position.legal_moves();
    rivals.retain(|other| {
        other.to() == mv.to() && other.origin().is_some_and(|origin| origin != from && twins.contains(origin))
    });
    let shares_file = rivals.iter().any(|other| other.from().file() == from.file());
    let shares_rank = rivals.iter().any(|other| other.from().rank() == from.rank());
    (!rivals.is_empty() && (!shares_file || shares_rank), shares_file)
}
