//! What this engine does beyond the assignment. A starter does not get these tests.

mod common;

use common::{Engine, fen::position, mv};
use course::link::{Limits, SharedFlags};
use course::logic::{search::best_move, update};
use std::time::Duration;

const LIMITS: Limits = Limits { depth: 1, time: Duration::from_secs(600) };

#[test]
fn it_declares_its_features_and_answers_pings() {
    let mut engine = Engine::at_stage(1);
    let features = engine.ask("xboard, protover 2").unwrap();
    assert!(
        features.starts_with("feature ") && features.contains("sigint=0") && features.ends_with("done=1")
    );
    engine.expect("accepted done, level 40 5 0, hard, ping 1", "pong 1");
}

#[test]
fn moves_are_taken_back_and_nonsense_changes_nothing() {
    let mut engine = Engine::at_stage(1);
    engine.expect("new, force, undo", "Error (no move to take back): undo");
    engine.expect("e2e4, a7a6, e4e5, a6a5, remove, e3e4", "Illegal move: e3e4");
    engine.expect("e9e4, frobnicate, go", "move e4e5");
}

#[test]
fn it_refuses_illegal_moves_and_knows_mate_from_stalemate() {
    let mut engine = Engine::at_stage(2);
    engine.expect("new, force, e2e5", "Illegal move: e2e5");
    engine.expect("f2f3, e7e5, g2g4, d8h4, go", "resign");
    // Sam Loyd's stalemate in ten moves.
    let game = "e2e3, a7a5, d1h5, a8a6, h5a5, h7h5, a5c7, a6h6, h2h4, f7f6, \
                c7d7, e8f7, d7b7, d8d3, b7b8, d3h7, b8c8, f7g6, c8e6";
    engine.expect(&format!("new, force, {game}, go"), "1/2-1/2 {Stalemate}");
}

#[test]
fn the_halfmove_clock_counts_plies_since_a_capture_or_a_pawn_move() {
    let before = position("4k3/8/8/8/8/5p2/P7/4K1N1 w - - 7");
    assert_eq!(
        ["g1h3", "g1f3", "a2a3"].map(|text| update::after(&before, mv(text)).halfmove_clock),
        [8, 0, 0]
    );
}

#[test]
fn it_sees_the_recapture_beyond_its_depth() {
    let game = [position("6k1/6pp/4p3/3p4/8/8/6PP/3Q2K1 w")];
    assert_ne!(best_move(&game, LIMITS, &SharedFlags::default()).unwrap().to_string(), "d1d5");
}

#[test]
fn it_repeats_a_position_when_it_is_losing() {
    let mut game = vec![position("7k/8/8/q7/8/8/8/6K1 w")];
    for text in ["g1h1", "h8g8", "h1g1", "g8h8"] {
        game.push(update::after(game.last().unwrap(), mv(text)));
    }
    let best = best_move(&game, Limits { depth: 2, ..LIMITS }, &SharedFlags::default());
    assert_eq!(best.unwrap().to_string(), "g1h1");
}

#[test]
fn a_pong_follows_the_move() {
    let mut engine = Engine::at_stage(3);
    assert!(engine.ask("new, time 100, go, ping 1").unwrap().starts_with("move "));
    engine.expect("ping 2", "pong 1");
}

#[test]
fn force_ends_a_search_and_its_move_is_neither_printed_nor_played() {
    let mut engine = Engine::at_stage(3);
    engine.expect("new, time 9000000, go, force, e2e4, e7e5, ping 1", "pong 1");
}

#[test]
fn a_position_is_printed_as_a_board() {
    let text = format!("{:?}", position("r3k3/8/8/3pP3/8/8/8/4K3 w q d6 3"));
    assert!(text.contains("\n8 r . . . k . . .\n") && text.contains("\n5 . . . p P . . .\n"), "{text}");
    assert!(text.contains("White to move, castling rooks: a8, en passant: d6, halfmove clock: 3"), "{text}");
}
