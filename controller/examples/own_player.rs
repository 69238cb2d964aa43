//! Dyad's protocols and rules, with a player of your own in place of its search. This one moves at random.

use logic::game::Game;
use logic::player::{Choice, Player};
use logic::search::{Limits, Watcher};
use logic::variants::{Position, Variant};
use std::process::ExitCode;

struct RandomMover(fastrand::Rng);

impl Player for RandomMover {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Watcher) -> Choice {
        self.0.choice(game.position().legal_moves()).map_or(Choice::Resign, Choice::Play)
    }

    fn name(&self) -> String {
        "Random mover".to_string()
    }

    fn variants(&self) -> &'static [Variant] {
        Variant::ALL
    }
}

fn main() -> ExitCode {
    controller::run(RandomMover(fastrand::Rng::new()))
}
