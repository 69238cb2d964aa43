//! Puts what logic knows into words for a controller that has no board.

use super::{Driver, Turn};
use crate::book::BookMove;
use crate::game::Game;
use crate::link::{Answer, PositionView, Query, Target, TargetKind, Thought, Variation};
use crate::models::{Move, Square};
use crate::notation::{self, MoveFormat};
use crate::search::{Line, Report};
use crate::variants::{AnyPosition, Position};

/// How moves are written for the controller.
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling {
    pub moves: MoveFormat,
    pub variations: MoveFormat,
}

/// All that a query is answered from. A running search can lend it.
pub(super) struct Snapshot<'a> {
    pub game: &'a Game,
    pub turn: &'a Turn,
    pub book: &'a [BookMove],
    pub format: MoveFormat,
}

impl Driver {
    pub(super) fn answer(&mut self, query: Query) -> Answer {
        match query {
            Query::Hint => _ = self.hint(&mut ()),
            Query::Ready => self.player.prepare(),
            _ => {}
        }
        let book = self.player.book_moves(&self.game);
        let known = Snapshot { game: &self.game, turn: &self.turn, book: &book, format: self.spelling.moves };
        known.answer(query).unwrap_or_else(|| Answer::Evaluation(self.player.evaluate(&self.game)))
    }
}

impl Snapshot<'_> {
    /// `None` for the evaluation, which only the player knows.
    pub fn answer(&self, query: Query) -> Option<Answer> {
        let position = self.game.position();
        let spell = |mv, format| notation::write_move(&mut position.clone(), mv, format);
        let spell_legal =
            |mv: Option<Move>| mv.filter(|&mv| position.is_legal(mv)).map(|mv| spell(mv, self.format));
        Some(match query {
            Query::Progress => Answer::Progress(self.turn.progress, spell_legal(self.turn.progress.current)),
            Query::Hint => Answer::Hint(spell_legal(self.turn.hint)),
            Query::Book => Answer::Book(
                self.book.iter().map(|entry| (spell(entry.mv, MoveFormat::San), entry.weight)).collect(),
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
            Query::Ready => Answer::Ready,
            Query::Position => Answer::Position(view(position, self.format)),
            Query::Evaluation => return None,
        })
    }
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
    let (has_two_legs, arrival) = (text.contains(','), position.changes(mv).dropped.square);
    let (square, kind) = match mv.is_castle() {
        true if has_two_legs => (mv.to(), TargetKind::FirstLeg(arrival)),
        true if text.starts_with("O-O") => (mv.to(), TargetKind::Quiet),
        false if has_two_legs => (mv.victim_square(), TargetKind::FirstLeg(arrival)),
        _ if mv.promotion().is_some() => (arrival, TargetKind::Promotion),
        _ if mv.is_capture() => (arrival, TargetKind::Capture),
        _ => (arrival, TargetKind::Quiet),
    };
    Target { square, kind }
}

/// Spells a report on the position after `guess`, or on `position` itself.
pub(super) fn thought(
    position: &AnyPosition,
    guess: Option<Move>,
    report: &Report,
    format: MoveFormat,
) -> Thought {
    let variation = |line: &Line| {
        let moves = spell_until_end(position.clone(), guess.iter().chain(&line.moves), format);
        Variation { score: line.score, bound: line.bound, moves }
    };
    Thought {
        depth: report.depth,
        selective_depth: report.selective_depth,
        nodes: report.nodes,
        elapsed: report.elapsed,
        hash_fullness: report.hash_fullness,
        tablebase_hits: report.tablebase_hits,
        is_solved: report.is_solved,
        variations: report.lines.iter().map(variation).collect(),
        is_conclusive: false,
    }
}

/// Match runners complain about a line that goes on after the game has ended.
fn spell_until_end<'a>(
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
