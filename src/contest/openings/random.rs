//! Balanced random openings, for matches, self-play and `genfens`.

use fastrand::Rng;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::Kind;
use logic::search::Limits;
use logic::variants::{AnyPosition, Position, Variant};

/// A start that is already decided never gives a balanced opening, so the last attempt stands.
const MAX_ATTEMPTS: usize = 200;

/// What counts as balanced.
pub enum Balance<'a> {
    /// Neither side wins material by force in the next few plies. This favours no engine, and gives the
    /// same openings with any search and network.
    Material,
    /// A search of `nodes` nodes gives a raw score within `max_score` of zero.
    Search { engine: &'a mut Engine, nodes: u64, max_score: i32 },
}

/// Plays random moves until an attempt is balanced. `start` gives each attempt its position and its plies.
pub fn random_opening(
    mut balance: Balance,
    rng: &mut Rng,
    mut start: impl FnMut(&mut Rng) -> (Game, usize),
) -> Game {
    let mut game = Game::new(Variant::Chess);
    for _ in 0..MAX_ATTEMPTS {
        let plies;
        (game, plies) = start(rng);
        game.play_at_random(plies, rng);
        if game.outcome().is_some() {
            game.undo();
        } else if balance.holds(&game) {
            break;
        }
    }
    game
}

/// An opening for training data: 7 to 10 random plies from one of `starts`, which must not be empty.
/// Chess960's default position stands for any of the 960.
pub fn datagen_opening(engine: &mut Engine, starts: &[Game], rng: &mut Rng) -> Game {
    random_opening(Balance::Search { engine, nodes: 2000, max_score: 300 }, rng, |rng| {
        let mut start = starts[rng.usize(..starts.len())].clone();
        if start == Game::new(Variant::Chess960) {
            start = Game::from_position(AnyPosition::numbered_start(Variant::Chess960, rng.u32(..960)));
        }
        (start, rng.usize(7..=10))
    })
}

impl Balance<'_> {
    fn holds(&mut self, game: &Game) -> bool {
        match self {
            Balance::Material => {
                !game.position().in_check() && material_search(&mut game.position().clone(), 2, -1, 1) == 0
            }
            Balance::Search { engine, nodes, max_score } => {
                let score = engine.search(game, &Limits::nodes(*nodes), &mut ()).score();
                score.is_some_and(|score| score.0.abs() <= *max_score)
            }
        }
    }
}

/// Fail-hard alpha-beta on material, in pawns, with a short quiescence search below depth 0.
fn material_search(position: &mut AnyPosition, depth: i32, mut alpha: i32, beta: i32) -> i32 {
    const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 0];
    const QUIESCENCE_PLIES: i32 = 4;
    if let Some(outcome) = position.outcome() {
        return if outcome.winner.is_some() { alpha } else { 0.clamp(alpha, beta) };
    }
    if depth <= 0 {
        let (board, us) = (position.board(), position.side_to_move());
        let count = |side, kind| board.pieces(side, kind).len().cast_signed();
        let lead = Kind::ALL.map(|kind| VALUES[kind.index()] * (count(us, kind) - count(!us, kind)));
        alpha = lead.iter().sum::<i32>().clamp(alpha, beta);
    }
    for mv in position.legal_moves() {
        if alpha < beta && (depth > 0 || mv.is_noisy() && depth > -QUIESCENCE_PLIES) {
            position.make(mv);
            alpha = -material_search(position, depth - 1, -beta, -alpha);
            position.unmake();
        }
    }
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hanging_piece_is_not_balanced() {
        for (moves, lead) in [("e4 e5", 0), ("e4 e5 Ba6", 1), ("f3 e5 g4", 1), ("e4 d5 Ba6 bxa6", -1)] {
            let mut game = Game::new(Variant::Chess);
            assert!(moves.split(' ').all(|text| game.play_text(text).is_ok()));
            assert_eq!(material_search(&mut game.position().clone(), 2, -1, 1), lead, "{moves}");
        }
    }
}
