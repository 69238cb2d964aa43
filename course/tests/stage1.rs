//! Stage 1: the protocol, the board and the pawns.

mod common;

use common::{Engine, fen::position, mv, sorted};
use course::logic::{generators::pawn, update};

#[track_caller]
fn assert_update(before: &str, text: &str, after: &str) {
    assert_eq!(update::after(&position(before), mv(text)), position(after), "{text} should lead to {after}");
}

fn pawn_moves(fen: &str) -> String {
    sorted(pawn::moves(&position(fen)))
}

#[test]
fn a_piece_moves_and_captures() {
    assert_update("4k3/8/8/8/8/5p2/8/4K1N1 w - - 7", "g1h3", "4k3/8/8/8/8/5p1N/8/4K3 b - - 8");
    assert_update("4k3/8/8/8/8/5p2/8/4K1N1 w - - 7", "g1f3", "4k3/8/8/8/8/5N2/8/4K3 b - - 0");
}

#[test]
fn a_pawn_is_captured_en_passant_or_promoted() {
    assert_update("4k3/3p4/8/4P3/8/8/8/4K3 b - - 7", "d7d5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0");
    assert_update("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0", "e5d6", "4k3/8/3P4/8/8/8/8/4K3 b - - 0");
    assert_update("4k3/8/8/8/8/8/p7/1R2K3 b - - 0", "a2b1n", "4k3/8/8/8/8/8/8/1n2K3 w - - 0");
}

#[test]
fn castling_moves_the_rook_and_rights_are_lost() {
    let before = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0";
    assert_update(before, "e1g1", "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1");
    assert_update(before, "e1c1", "r3k2r/8/8/8/8/8/8/2KR3R b kq - 1");
    assert_update(before, "e1e2", "r3k2r/8/8/8/8/8/4K3/R6R b kq - 1");
    assert_update(before, "h1h8", "r3k2R/8/8/8/8/8/8/R3K3 b Qq - 0");
}

#[test]
fn pawns_advance_onto_empty_squares() {
    assert_eq!(pawn_moves("4k3/8/8/8/2n5/n5P1/P1P1P3/4K3 w"), "c2c3 e2e3 e2e4 g3g4");
    assert_eq!(pawn_moves("4k3/p7/7p/8/8/8/8/4K3 b"), "a7a5 a7a6 h6h5");
}

#[test]
fn pawns_capture_but_not_across_the_edge() {
    assert_eq!(pawn_moves("4k3/8/n7/pp5p/P6P/7n/8/4K3 w"), "a4b5");
    assert_eq!(pawn_moves("4k3/8/8/3pP3/8/8/8/4K3 w - d6"), "e5d6 e5e6");
}

#[test]
fn pawns_promote_to_four_kinds() {
    assert_eq!(pawn_moves("4k3/8/8/8/8/8/p7/4K3 b"), "a2a1b a2a1n a2a1q a2a1r");
}

#[test]
fn the_engine_shakes_hands_and_quits() {
    let mut engine = Engine::at_stage(1);
    let features = engine.ask("xboard, protover 2").unwrap();
    assert!(
        features.starts_with("feature ") && features.contains("sigint=0") && features.ends_with("done=1")
    );
    engine.expect("accepted done, level 40 5 0, hard, ping 1", "pong 1");
    assert_eq!(engine.ask("quit"), None);
    assert!(engine.process.wait().unwrap().success());
}

#[test]
fn the_engine_plays_black_after_new_and_the_side_to_move_after_go() {
    let mut engine = Engine::at_stage(1);
    engine.expect("new, force, e2e4, a7a5, g1f3, ping 1", "pong 1");
    engine.expect("go", "move a5a4");
    engine.expect("b2b3", "move a4b3");
    engine.expect("force, go", "move e4e5");
    let reply = engine.ask("new, e2e4").unwrap();
    assert!(reply.starts_with("move ") && reply.contains('7'), "{reply} should move a pawn from rank 7");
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

#[test]
fn moves_are_taken_back_and_nonsense_changes_nothing() {
    let mut engine = Engine::at_stage(1);
    engine.expect("new, force, undo", "Error (no move to take back): undo");
    engine.expect("e2e4, a7a6, e4e5, a6a5, remove, e3e4", "Illegal move: e3e4");
    engine.expect("e9e4, frobnicate, go", "move e4e5");
}
