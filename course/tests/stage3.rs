//! Stage 3: the evaluator and the search.

mod common;

use common::{Engine, fen::position};
use course::link::{Limits, SharedFlags};
use course::logic::generators::{attacks::is_in_check, legal_moves};
use course::logic::{evaluator::evaluate, search::best_move, update};
use course::models::{Color, Move, Position};
use std::time::Duration;

fn search(game: &[Position], depth: u32) -> Option<Move> {
    best_move(game, Limits { depth, time: Duration::from_secs(600) }, &SharedFlags::default())
}

fn best(fen: &str, depth: u32) -> String {
    search(&[position(fen)], depth).unwrap().to_string()
}

#[test]
fn a_score_is_for_the_side_to_move() {
    assert_eq!(evaluate(&Position::start()), 0);
    let queen_up = evaluate(&position("4k3/pp6/8/8/8/8/PP6/3QK3 w"));
    assert!(queen_up > 800);
    assert_eq!(evaluate(&position("4k3/pp6/8/8/8/8/PP6/3QK3 b")), -queen_up);
    assert_eq!(evaluate(&position("3qk3/pp6/8/8/8/8/PP6/4K3 b")), queen_up);
}

#[test]
fn it_finds_a_mate_and_a_fork() {
    assert_eq!(best("6k1/5ppp/8/8/8/8/8/R3K3 w", 2), "a1a8");
    assert_eq!(best("r5k1/5ppp/8/8/8/8/4R3/4R1K1 w", 4), "e2e8");
    assert_eq!(best("q3k3/8/8/3N4/8/8/4P3/4K3 w", 3), "d5c7");
}

#[test]
fn it_sees_the_recapture() {
    assert_ne!(best("6k1/6pp/4p3/3p4/8/8/6PP/3Q2K1 w", 2), "d1d5");
}

#[test]
fn it_does_not_stalemate_a_lost_opponent() {
    assert_ne!(best("k7/8/1n6/8/3Q4/8/8/7K w", 2), "d4b6");
}

#[test]
fn it_mates_with_a_queen() {
    let mut game = vec![position("8/8/8/4k3/8/8/8/3QK3 w")];
    while let Some(mv) = search(&game, 4).filter(|_| game.len() < 100) {
        game.push(update::after(game.last().unwrap(), mv));
    }
    let end = game.last().unwrap();
    assert!(legal_moves(end).is_empty() && is_in_check(end, Color::Black));
}

#[test]
fn the_engine_moves_before_its_time_is_up() {
    assert!(Engine::at_stage(3).ask("new, time 100, go").unwrap().starts_with("move "));
}
