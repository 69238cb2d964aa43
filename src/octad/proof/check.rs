//! Checks a strategy with nothing but the rules: no tables, no search and no hashes that could collide.

use super::{cannot_be_mated, fields};
use crate::pgn::Lines;
use anyhow::{Context, bail, ensure};
use logic::models::{Bitboard, Color, Kind, Move, Square};
use logic::notation::{MoveFormat, read_move, write_line};
use logic::variants::{Octad, Position};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::io::Read;

/// All that the first four fields of an OFEN say.
type ExactKey = ([Bitboard; 6], Bitboard, Color, Bitboard, Option<Square>);

fn exact_key(position: &Octad) -> ExactKey {
    let board = position.board();
    let (kinds, white) = (Kind::ALL.map(|kind| board.kind(kind)), board.color(Color::White));
    (kinds, white, position.side_to_move(), position.castling_rights(), position.en_passant())
}

/// Checks that `side` is never mated if it follows `strategy`, and returns the number of lines that it needs.
///
/// It tries every reply to every move of the strategy, and does not rely on repetition or the 25-move rule.
///
/// ```
/// use dyad::octad::verify;
/// use logic::models::Color;
/// let error = verify(Color::White, "ppkn/4/4/NKPP w NCFncf - b1b2".as_bytes()).unwrap_err();
/// assert!(error.to_string().starts_with("no move is given for"));
/// ```
pub fn verify(side: Color, strategy: impl Read) -> anyhow::Result<usize> {
    let strategy = read(side, strategy)?;
    let mut seen = FxHashSet::from_iter([exact_key(&Octad::start())]);
    let mut queue = VecDeque::from([(Octad::start(), Vec::new())]);
    let mut used = 0;
    while let Some((mut position, line)) = queue.pop_front() {
        // The queue is breadth first, so this is a shortest game that follows the strategy.
        let describe = || match &write_line(&mut Octad::start(), &line, MoveFormat::San)[..] {
            [] => format!("{}, the start", fields(&position)),
            moves => format!("{}, after {}", fields(&position), moves.join(" ")),
        };
        let mut moves = position.legal_moves().to_vec();
        if cannot_be_mated(&position, side) || moves.is_empty() && !position.in_check() {
            continue;
        }
        if position.side_to_move() == side {
            ensure!(!moves.is_empty(), "the strategy is mated in {}", describe());
            let mv = strategy
                .get(&exact_key(&position))
                .with_context(|| format!("no move is given for {}", describe()))?;
            moves = vec![*mv];
            used += 1;
        }
        for mv in moves {
            position.make(mv);
            if seen.insert(exact_key(&position)) {
                queue.push_back((position.without_history(), [line.as_slice(), &[mv]].concat()));
            }
            position.unmake();
        }
    }
    Ok(used)
}

fn read(side: Color, text: impl Read) -> anyhow::Result<FxHashMap<ExactKey, Move>> {
    let mut strategy = FxHashMap::default();
    for line in Lines::new(text) {
        let (number, line) = line?;
        if let Some((position, mv)) = read_line(side, &line).with_context(|| format!("line {number}"))? {
            let is_consistent = strategy.insert(position, mv).is_none_or(|earlier| earlier == mv);
            ensure!(is_consistent, "line {number}: an earlier line gives another move for this position");
        }
    }
    Ok(strategy)
}

/// A position of `side` with a legal move, or nothing for a blank line.
fn read_line(side: Color, line: &str) -> anyhow::Result<Option<(ExactKey, Move)>> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (ofen, text) = match words[..] {
        [] => return Ok(None),
        [_, _, _, _, text] => (words[..4].join(" "), text),
        _ => bail!("it is not four OFEN fields and a move"),
    };
    let position = Octad::from_ofen(&ofen)?;
    ensure!(position.side_to_move() == side, "it is not {side}'s turn in {}", fields(&position));
    let mv = read_move(&position, text)
        .with_context(|| format!("the move cannot be played in {}", fields(&position)))?;
    ensure!(position.is_legal(mv), "a pass is not a move");
    Ok(Some((exact_key(&position), mv)))
}
