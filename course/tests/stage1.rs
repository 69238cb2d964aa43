//! Stage 1: the protocol, the board and the pawns.

mod common;

use common::{Engine, fen::position, mv, sorted};
use course::logic::{generators::pawn, update};

/// Compares only the pieces and the side to move.
#[track_caller]
fn assert_update(before: &str, text: &str, after: &str) {
    let mut got = update::after(&position(before), mv(text));
    (got.castling_rooks, got.en_passant, got.halfmove_clock) = (0, 0, 0);
    assert_eq!(got, position(after), "after {text} in {:?}", position(before));
}

fn pawn_moves(fen: &str) -> String {
    sorted(pawn::moves(&position(fen)))
}

#[test]
fn a_piece_moves_and_captures() {
    assert_update("4k3/8/8/8/8/5p2/8/4K1N1 w", "g1h3", "4k3/8/8/8/8/5p1N/8/4K3 b");
    assert_update("4k3/8/8/8/8/5p2/8/4K1N1 w", "g1f3", "4k3/8/8/8/8/5N2/8/4K3 b");
}

#[test]
fn a_pawn_becomes_a_queen() {
    assert_update("4k3/8/8/8/8/8/p7/1R2K3 b", "a2b1q", "4k3/8/8/8/8/8/8/1q2K3 w");
}

#[test]
fn pawns_advance_onto_empty_squares() {
    assert_eq!(pawn_moves("4k3/8/8/8/2n5/n5P1/P1P1P3/4K3 w"), "c2c3 e2e3 e2e4 g3g4");
    assert_eq!(pawn_moves("4k3/p7/7p/8/8/8/8/4K3 b"), "a7a5 a7a6 h6h5");
}

#[test]
fn pawns_capture_but_not_across_the_edge() {
    assert_eq!(pawn_moves("4k3/8/n7/pp5p/P6P/7n/8/4K3 w"), "a4b5");
    assert_eq!(pawn_moves("4k3/8/8/3p4/2P1P3/8/8/4K3 b"), "d5c4 d5d4 d5e4");
}

#[test]
fn a_pawn_that_reaches_the_last_rank_promotes() {
    let moves = pawn_moves("4k3/8/8/8/8/8/p7/4K3 b");
    assert!(moves.contains("a2a1q") && moves.split(' ').all(|text| text.len() == 5), "{moves}");
}

#[test]
fn the_engine_plays_black_after_new_and_exits_on_quit() {
    let mut engine = Engine::at_stage(1);
    let reply = engine.ask("xboard, new, random, level 40 5 0, post, hard, e2e4").unwrap();
    assert!(reply.starts_with("move ") && reply.contains('7'), "{reply} should move a pawn from rank 7");
    assert_eq!(engine.ask("quit"), None);
}

#[test]
fn the_engine_follows_force_mode_and_takes_the_side_to_move_on_go() {
    let mut engine = Engine::at_stage(1);
    engine.expect("new, force, e2e4, a7a5, g1f3, go", "move a5a4");
    engine.expect("b2b3", "move a4b3");
    engine.expect("force, go", "move e4e5");
}

#[test]
fn new_forgets_the_game_before() {
    let mut engine = Engine::at_stage(1);
    let reply = engine.ask("new, force, e2e4, new, go").unwrap();
    assert!(reply.starts_with("move ") && reply.contains('2'), "{reply} should move a pawn from rank 2");
    assert!(engine.ask("g8h6").unwrap().starts_with("move "));
}

#[test]
fn the_engine_queens_its_pawn() {
    let mut engine = Engine::at_stage(1);
    engine.expect("new, force, a2a4, b7b5, a4b5, a7a6, b5a6, c8b7, a6b7, b8c6, go", "move b7a8q");
}

#[test]
fn the_engine_resigns_when_no_pawn_can_move() {
    let mut engine = Engine::at_stage(1);
    // Black's queen eats every white pawn.
    let game = "g1h3, e7e6, h3g1, d8f6, g1h3, f6b2, h3g1, b2a2, g1h3, a2c2, e2e3, c2c5, d2d4, c5d4, \
                f1e2, d4e3, e1f1, e3g3, h3g1, g3h2, g2g3, h2g3, f2f4, g3f4, g1f3";
    engine.expect(&format!("new, force, {game}, a7a6, go"), "resign");
}
