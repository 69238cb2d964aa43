//! Feeds a text to the real controller and logic threads, with a player that takes no time.

use logic::game::Game;
use logic::player::{Choice, Player};
use logic::search::{Limits, Watcher};
use logic::settings::Settings;
use logic::variants::{Position, Variant};

/// It has every option, but acts on none, so that no input can open a file or take the machine's memory.
struct FirstMove(Settings);

impl Player for FirstMove {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Watcher) -> Choice {
        Choice::Play(game.position().legal_moves()[0])
    }

    fn variants(&self) -> &'static [Variant] {
        Variant::ALL
    }

    fn settings(&self) -> Option<&Settings> {
        Some(&self.0)
    }
}

/// Returns the lines that the engine printed.
pub fn converse(greeting: &str, bytes: &[u8]) -> Vec<String> {
    let ((sender, lines), mut output) = (crossbeam_channel::unbounded(), Vec::new());
    for line in [greeting].into_iter().chain(String::from_utf8_lossy(bytes).lines()) {
        sender.send(line.into()).unwrap();
        // A deep count is slow by right.
        if line.contains("perft") {
            sender.send("stop".into()).unwrap();
        }
    }
    drop(sender);
    controller::converse(FirstMove(Settings::default()), lines, &mut output).unwrap();
    let lines: Vec<String> = String::from_utf8(output).unwrap().lines().map(String::from).collect();
    assert!(lines.iter().all(|line| line.len() < 1000));
    lines
}
