//! Checks a strategy with nothing but the rules: no tables, no search and no hashes that could collide.

use super::{cannot_be_mated, fields};
use crate::pgn::{Lines, Problem};
use logic::models::{Bitboard, Color, Kind, Move, Square};
use logic::notation::{MoveFormat, read_move, write_line};
use logic::variants::{Octad, Position};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::io::{self, Read};

/// All that the first four fields of an OFEN say.
type ExactKey = ([Bitboard; 6], Bitboard, Color, Bitboard, Option<Square>);

fn exact_key(position: &Octad) -> ExactKey {
    let board = position.board();
    let (kinds, white) = (Kind::ALL.map(|kind| board.kind(kind)), board.color(Color::White));
    (kinds, white, position.side_to_move(), position.castling_rights(), position.en_passant())
}

/// Where a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The first four fields of the position's OFEN.
    pub position: String,
    /// A shortest game that follows the strategy and gets there, in SAN.
    pub moves: Vec<String>,
}

impl std::fmt::Display for Counterexample {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.moves.as_slice() {
            [] => write!(f, "{}, the start", self.position),
            moves => write!(f, "{}, after {}", self.position, moves.join(" ")),
        }
    }
}

/// Why a strategy is rejected.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {number}: {cause}")]
    Line { number: usize, cause: String },
    #[error("no move is given for {0}")]
    Missing(Counterexample),
    #[error("the strategy is mated in {0}")]
    Mated(Counterexample),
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
pub fn verify(side: Color, strategy: impl Read) -> Result<usize, ProofError> {
    let strategy = read(side, strategy)?;
    let mut seen = FxHashSet::from_iter([exact_key(&Octad::start())]);
    let mut queue = VecDeque::from([(Octad::start(), Vec::new())]);
    let mut used = 0;
    while let Some((mut position, line)) = queue.pop_front() {
        let counterexample = || Counterexample {
            position: fields(&position),
            moves: write_line(&mut Octad::start(), &line, MoveFormat::San),
        };
        let mut moves = position.legal_moves().to_vec();
        if cannot_be_mated(&position, side) || moves.is_empty() && !position.in_check() {
            continue;
        }
        if position.side_to_move() == side {
            if moves.is_empty() {
                return Err(ProofError::Mated(counterexample()));
            }
            moves = vec![
                *strategy.get(&exact_key(&position)).ok_or_else(|| ProofError::Missing(counterexample()))?,
            ];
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

fn read(side: Color, text: impl Read) -> Result<FxHashMap<ExactKey, Move>, ProofError> {
    let mut strategy = FxHashMap::default();
    for line in Lines::new(text) {
        let (number, line) = line.map_err(|error| match error.problem {
            Problem::Io(cause) => ProofError::Io(cause),
            problem => ProofError::Line { number: error.line, cause: problem.to_string() },
        })?;
        let line_error = |cause: String| ProofError::Line { number, cause };
        if let Some((position, mv)) = read_line(side, &line).map_err(line_error)?
            && strategy.insert(position, mv).is_some_and(|earlier| earlier != mv)
        {
            return Err(line_error("an earlier line gives another move for this position".into()));
        }
    }
    Ok(strategy)
}

/// A position of `side` with a legal move, or nothing for a blank line.
fn read_line(side: Color, line: &str) -> Result<Option<(ExactKey, Move)>, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (ofen, text) = match words[..] {
        [] => return Ok(None),
        [_, _, _, _, text] => (words[..4].join(" "), text),
        _ => return Err("it is not four OFEN fields and a move".into()),
    };
    let position = Octad::from_ofen(&ofen).map_err(|error| error.to_string())?;
    if position.side_to_move() != side {
        return Err(format!("it is not {side}'s turn in {}", fields(&position)));
    }
    match read_move(&position, text) {
        Ok(mv) if position.is_legal(mv) => Ok(Some((exact_key(&position), mv))),
        Ok(_) => Err("a pass is not a move".into()),
        Err(error) => Err(format!("the move cannot be played in {}: {error}", fields(&position))),
    }
}
