//! Answers and reports as text, for a controller that has no board.

use super::draws;
use super::state::State;
use crate::book::BookMove;
use crate::link::{Answer, PositionView, Query, Target, TargetKind};
use crate::models::{Move, Square};
use crate::notation::{self, MoveFormat};
use crate::search::Report;
use crate::variants::{AnyPosition, Position};

impl State {
    /// A report on the position after `ponder_move`, or on the current one, with its moves as text.
    pub fn info(&self, ponder_move: Option<Move>, report: &Report) -> Report<String> {
        report.map(|moves| {
            write_until_end(self.game.position().clone(), ponder_move.iter().chain(moves), self.notation.pv)
        })
    }

    /// The book's main move, or else that of a good enough search.
    pub fn hint(&self, book: &[BookMove]) -> Option<Move> {
        main_move(book).or(self.turn.best.map(|(mv, _)| mv))
    }

    /// `None` if the answer needs the player.
    pub fn answer(&self, query: Query, book: &[BookMove]) -> Option<Answer> {
        let position = self.game.position();
        let write = |mv, format| notation::write_move(&mut position.clone(), mv, format);
        let write_legal = |mv: Option<Move>| {
            mv.filter(|&mv| position.is_legal(mv)).map(|mv| write(mv, self.notation.moves))
        };
        Some(match query {
            Query::Progress => Answer::Progress(self.turn.progress, write_legal(self.turn.progress.current)),
            Query::Hint => Answer::Hint(write_legal(self.hint(book))?),
            Query::Draw => Answer::Draw(draws::accepts_offer(position, -self.turn.best?.1?)),
            Query::Book => Answer::Book(
                book.iter().map(|entry| (write(entry.mv, MoveFormat::San), entry.weight)).collect(),
            ),
            Query::Targets(from) => {
                let moves = position.legal_moves().into_iter().filter(|mv| mv.origin() == Some(from));
                Answer::Targets(moves.map(|mv| target(position, mv)).collect())
            }
            Query::Drops(piece) => {
                let squares = position.drop_squares(piece.kind()).into_iter();
                let squares = squares.filter(|_| piece.color() == position.side_to_move());
                Answer::Targets(squares.map(|square| Target { square, kind: TargetKind::Quiet }).collect())
            }
            Query::Ready => Answer::None,
            Query::Position => Answer::Position(view(position, self.notation.moves)),
            Query::Evaluation => return None,
        })
    }
}

pub(super) fn main_move(book: &[BookMove]) -> Option<Move> {
    book.first().filter(|entry| entry.weight > 0).map(|entry| entry.mv)
}

fn view(position: &AnyPosition, format: MoveFormat) -> PositionView {
    let (size, mut scratch) = (position.variant().size(), position.recent());
    let rank = |rank| (0..size).map(|file| position.board().piece_on(Square::new(file, rank))).collect();
    PositionView {
        fen: position.fen(),
        ranks: (0..size).map(rank).collect(),
        key: position.key(),
        checkers: position.king_safety().checkers.into_iter().collect(),
        moves: position
            .legal_moves()
            .iter()
            .map(|&mv| notation::write_move(&mut scratch, mv, format))
            .collect(),
    }
}

/// The mouse follows the move's text, so it stops between two legs, and `O-O` goes to the rook.
fn target(position: &AnyPosition, mv: Move) -> Target {
    let text = notation::write_move(&mut position.clone(), mv, MoveFormat::Legs);
    let (has_two_legs, destination) = (text.contains(','), position.destination(mv));
    let (square, kind) = match mv.is_castle() {
        true if has_two_legs => (mv.to(), TargetKind::FirstLeg(destination)),
        true if text.starts_with("O-O") => (mv.to(), TargetKind::Quiet),
        false if has_two_legs => (mv.victim_square(), TargetKind::FirstLeg(destination)),
        _ if mv.promotion().is_some() => (destination, TargetKind::Promotion),
        _ if mv.is_capture() => (destination, TargetKind::Capture),
        _ => (destination, TargetKind::Quiet),
    };
    Target { square, kind }
}

/// Match runners warn about a PV that continues past the end of the game.
fn write_until_end<'a>(
    mut position: AnyPosition,
    moves: impl Iterator<Item = &'a Move>,
    format: MoveFormat,
) -> Vec<String> {
    let mut texts = Vec::new();
    for &mv in moves {
        if !position.is_legal(mv) || !texts.is_empty() && position.outcome().is_some() {
            break;
        }
        texts.push(notation::write_move(&mut position, mv, format));
        position.make(mv);
    }
    texts
}
