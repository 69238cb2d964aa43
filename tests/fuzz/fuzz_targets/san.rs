//! Moves in every notation: a position, which may be left out, and then a move a line.

#![no_main]

use logic::game::Game;
use logic::variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for &variant in Variant::ALL {
        let first_line = text.lines().next().unwrap_or_default();
        let mut game = Game::from_fen(variant, first_line).unwrap_or_else(|_| Game::new(variant));
        for line in text.lines() {
            let before = game.position().clone();
            if let Err(error) = game.play_text(line) {
                assert_ne!(error.to_string(), "");
                assert_eq!(game.position(), &before);
            }
        }
        checks::check_position(game.position());
    }
});
