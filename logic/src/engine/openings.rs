//! Variety in the opening: the built-in book, and beyond it a random choice among near ties.

use super::levels::Strength;
use crate::book::BookMove;
use crate::game::Game;
use crate::models::{Bound, Kind, Move};
use crate::notation::read_move;
use crate::search::{Line, Report};
use crate::variants::{AnyPosition, Chess, Position, Variant};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Under `random`, full strength searches this many lines...
pub(super) const VARIED_LINES: usize = 3;
/// ...in a game's first plies...
const VARIED_PLIES: usize = 6;
/// ...and plays any that is within this many centipawns of the best.
const NEAR_TIE: i32 = 12;

/// Each position's moves as text, by its Zobrist key.
static BOOK: LazyLock<FxHashMap<u64, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../data/openings.txt").lines().filter(|line| !line.starts_with('#'));
    let entry = |(path, moves): (&str, &'static str)| {
        let mut position = Chess::start();
        for text in path.split_whitespace() {
            position.make(read_move(&position, text).expect("the book's lines are legal"));
        }
        (position.key(), moves)
    };
    lines.filter_map(|line| line.split_once(": ")).map(entry).collect()
});

/// The built-in book's moves for a player of this `strength`, by descending weight.
pub(super) fn book_moves(position: &AnyPosition, strength: Strength) -> Vec<BookMove> {
    let ply = 2 * (position.move_number() - 1) + position.side_to_move().index();
    let exponent = match strength {
        _ if position.variant() != Variant::Chess || position.repetitions().next().is_some() => {
            return Vec::new();
        }
        Strength::Limited(skill) if ply < skill.book_plies() => skill.book_exponent(),
        Strength::Full => 1.0,
        _ => return Vec::new(),
    };
    let book_move = |entry: &str| {
        let (text, share) = entry.split_once(' ')?;
        let share = share.strip_suffix('*').or(Some(share).filter(|_| strength != Strength::Full))?;
        let weight = 100.0 * share.parse::<f64>().ok()?.powf(exponent);
        Some(BookMove { mv: read_move(position, text).ok()?, weight: weight as u32 })
    };
    BOOK.get(&position.key()).into_iter().flat_map(|moves| moves.split(", ")).filter_map(book_move).collect()
}

/// True in the first plies of a game from the start, where no puzzle or prepared position needs the very best move.
pub(super) fn is_opening(game: &Game) -> bool {
    let (board, start) = (game.start().board(), AnyPosition::start(game.start().variant()));
    game.moves().len() < VARIED_PLIES
        && board.occupied() == start.board().occupied()
        && board.kind(Kind::Pawn) == start.board().kind(Kind::Pawn)
}

/// Keeps one of the lines that tie with the best. The `seed` ranks the moves, so later iterations tend to agree.
pub(super) fn keep_one_near_tie(report: &mut Report, seed: u64) {
    let Some(best) = report.lines.first().filter(|best| !best.score.is_decisive()).cloned() else {
        return report.lines.truncate(1);
    };
    let rank = |mv: Move| fastrand::Rng::with_seed(seed ^ u64::from(mv.bits())).u64(..);
    let is_tied = |line: &Line| line.bound == Bound::Exact && best.score - line.score <= NEAR_TIE;
    let chosen = report.lines.drain(..).filter(is_tied).max_by_key(|line| rank(line.moves[0]));
    report.lines.push(chosen.unwrap_or(best));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_the_book_is_a_legal_move_with_a_share() {
        let lines = include_str!("../../data/openings.txt").lines().filter(|line| !line.starts_with('#'));
        for (path, moves) in lines.map(|line| line.split_once(": ").unwrap()) {
            let mut game = Game::new(Variant::Chess);
            path.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
            assert_eq!(BOOK[&game.position().key()], moves);
            for (text, share) in moves.split(", ").map(|entry| entry.split_once(' ').unwrap()) {
                assert!(read_move(game.position(), text).is_ok(), "{path}: {text}");
                assert!(share.trim_end_matches('*').parse::<u32>().unwrap() > 0);
            }
        }
        assert!(BOOK.len() > 500);
    }
}
