//! Training data: whole games with a score for each move, at four bytes a ply.

mod file;

pub use file::{Appender, read};

use anyhow::{Context, ensure};
use logic::models::{Color, Move, Score};
use logic::variants::{AnyPosition, Position, Variant};

/// A game with the search's score for each position.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredGame {
    pub start: AnyPosition,
    /// Each move, with the score for the side that made it. Opening moves may have none.
    pub moves: Vec<(Move, Option<Score>)>,
    pub winner: Option<Color>,
}

/// The variants, by their number in the file.
const VARIANTS: [Variant; 4] = [Variant::Chess, Variant::Chess960, Variant::ThreeCheck, Variant::Crazyhouse];
const RESULTS: [Option<Color>; 3] = [Some(Color::Black), None, Some(Color::White)];
const NO_SCORE: i16 = i16::MIN;

impl ScoredGame {
    /// The game's result for `side`, in half points.
    pub fn half_points(&self, side: Color) -> u8 {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    /// Calls `visit` with each scored position that is quiet enough to train on, and with its ply: not in
    /// check, not in the middle of an exchange, and without a mate in sight. With drops, the danger of a mate is most
    /// of the evaluation, so those positions stay.
    pub fn for_each_quiet(&self, mut visit: impl FnMut(&AnyPosition, Score, usize)) -> anyhow::Result<()> {
        let (mut position, keeps_mates) = (self.start.clone(), self.start.variant().has_drops());
        for (ply, &(mv, score)) in self.moves.iter().enumerate() {
            ensure!(position.is_legal(mv), "a game has an illegal move in {}", position.fen());
            if let Some(score) = score
                .filter(|score| (keeps_mates || !score.is_mate()) && !mv.is_noisy() && !position.in_check())
            {
                visit(&position, score, ply);
            }
            position.make(mv);
        }
        Ok(())
    }

    fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let variant = VARIANTS.iter().position(|&variant| variant == self.start.variant());
        let variant = variant.with_context(|| format!("{} has no network", self.start.variant()))?;
        let fen = self.start.fen();
        let mut bytes = vec![variant as u8, self.half_points(Color::White), u8::try_from(fen.len())?];
        bytes.extend(fen.bytes());
        for &(mv, score) in &self.moves {
            bytes.extend(mv.bits().to_le_bytes());
            bytes.extend(score.map_or(NO_SCORE, |score| score.0.clamp(-32_000, 32_000) as i16).to_le_bytes());
        }
        Ok(bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Option<ScoredGame> {
        let (&[variant, result, fen_length], rest) = bytes.split_first_chunk()?;
        let (fen, plies) = rest.split_at_checked(fen_length.into())?;
        let ply = |&[a, b, c, d]: &[u8; 4]| {
            let score = Some(i16::from_le_bytes([c, d])).filter(|&score| score != NO_SCORE);
            Some((Move::from_bits(u16::from_le_bytes([a, b]))?, score.map(|score| Score(score.into()))))
        };
        Some(ScoredGame {
            start: AnyPosition::from_fen(*VARIANTS.get(usize::from(variant))?, str::from_utf8(fen).ok()?)
                .ok()?,
            moves: plies.as_chunks().0.iter().map(ply).collect::<Option<_>>()?,
            winner: *RESULTS.get(usize::from(result))?,
        })
    }
}
