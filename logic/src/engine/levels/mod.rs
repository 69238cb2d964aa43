//! The levels: opponents that play and err like people of a given rating. docs/levels.md has the measurements.
//!
//! | File | Job |
//! |---|---|
//! | `skill` | The parameters of each rating |
//! | `policy` | Which moves appeal to people, and which they miss |
//! | `search` | A small alpha-beta that overlooks moves |
//! | `pace` | How long a person would think |

pub(super) mod pace;
mod policy;
mod search;
mod skill;

pub(super) use search::Search;
pub(super) use skill::{Skill, Strength};

use crate::evaluator::{Evaluator, Material};
use crate::models::{Kind, Move};
use crate::variants::{Position, Variant};
use search::Candidate;

/// Large enough that the book move outweighs any other bias and any evaluation.
const BOOK_BIAS: f64 = 10_000.0;

/// True against a bare king, or with enough of a lead against pawns. Even a beginner should finish such a game.
pub(super) fn is_won_ending(position: &impl Position) -> bool {
    let (board, them) = (position.board(), !position.side_to_move());
    let has_pieces = (board.color(them) & !board.kind(Kind::Pawn)).has_several();
    // In three-check, pawns are no defence against a piece.
    let pawns_defend = board.color(them).has_several() && position.variant() != Variant::ThreeCheck;
    let lead_needed = if pawns_defend { Material::value(Kind::Rook) } else { 1 };
    !has_pieces && Material.evaluate_once(position).0 >= lead_needed
}

/// The root `moves` with their biases, the most appealing first. `history` has the moves of the game so far.
pub(super) fn candidates(
    position: &impl Position,
    moves: &[Move],
    history: &[Move],
    book_move: Option<Move>,
    skill: Skill,
    random: &mut fastrand::Rng,
) -> Vec<Candidate> {
    let mut position = position.recent();
    let candidate = |&mv: &Move| {
        // Taking the maximum after adding Gumbel noise samples from a softmax, and needs no exact score for the rest.
        let noise = -(-random.f64().max(f64::MIN_POSITIVE).ln()).ln();
        let bias = skill.policy * policy::appeal(&mut position, mv, history) + skill.temperature * noise;
        Candidate { mv, bias: if Some(mv) == book_move { BOOK_BIAS } else { bias } }
    };
    let mut candidates: Vec<_> = moves.iter().map(candidate).collect();
    candidates.sort_by(|a, b| b.bias.total_cmp(&a.bias));
    candidates
}
