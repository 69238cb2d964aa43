//! Stage 2: every legal move.

mod common;

use common::{Engine, fen::position, perft::perft, sorted};
use course::logic::generators::{attacks, legal_moves};
use course::models::{Color, Kind, Position, Square};

/// The legal moves of the piece on one square.
fn moves_from(square: &str, fen: &str) -> String {
    sorted(legal_moves(&position(fen)).into_iter().filter(|mv| Some(mv.from) == Square::parse(square)))
}

#[test]
fn pieces_attack_up_to_the_edge_or_the_first_piece() {
    let bit = |name| Square::parse(name).unwrap().bit();
    let count = |kind, name| attacks::of(Color::White, kind, bit(name), bit(name) | bit("d6")).count_ones();
    assert_eq!(Kind::ALL.map(|kind| count(kind, "h1")), [1, 2, 7, 14, 21, 3]);
    assert_eq!(Kind::ALL.map(|kind| count(kind, "d4")), [2, 8, 13, 12, 25, 8]);
}

#[test]
fn a_check_is_answered() {
    assert_eq!(sorted(legal_moves(&position("4r2k/8/8/8/8/8/3P1P2/2BBKN2 w"))), "d1e2 f1e3");
}

#[test]
fn a_pinned_piece_stays_on_its_line() {
    assert_eq!(moves_from("e2", "7k/8/8/8/4r3/8/4R3/4K3 w"), "e2e3 e2e4");
    // En passant would take both pawns off the king's rank.
    assert_eq!(moves_from("e5", "7k/8/8/K2pP2r/8/8/8/8 w - d6"), "e5e6");
}

#[test]
fn castling_needs_the_right_and_a_free_and_safe_path() {
    let castles = |fen| ["e1c1", "e1g1"].map(|mv| moves_from("e1", fen).contains(mv));
    assert_eq!(castles("1r2k2r/8/8/8/8/8/8/R3K2R w KQ"), [true, true]);
    assert_eq!(castles("4k3/8/8/8/8/8/8/R3K2R w Q"), [true, false]);
    assert_eq!(castles("4k3/8/8/8/8/8/8/RN2K2R w KQ"), [false, true]);
    assert_eq!(castles("4kr2/8/8/8/8/8/8/R3K2R w KQ"), [true, false]);
    assert_eq!(castles("k3r3/8/8/8/8/8/8/R3K2R w KQ"), [false, false]);
}

#[test]
fn perft_gives_the_known_counts() {
    // The second is Peter McKenzie's "Kiwipete", which has every special move.
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_eq!([1, 2, 3, 4].map(|depth| perft(&Position::start(), depth)), [20, 400, 8902, 197_281]);
    assert_eq!([1, 2, 3].map(|depth| perft(&position(kiwipete), depth)), [48, 2039, 97_862]);
}

#[test]
fn the_engine_refuses_illegal_moves_and_castles() {
    let mut engine = Engine::at_stage(2);
    engine.expect("new, force, e2e5", "Illegal move: e2e5");
    engine.expect("e2e4, e7e5, g1f3, b8c6, f1c4, f8c5, go", "move e1g1");
}

#[test]
fn the_engine_knows_mate_from_stalemate() {
    let mut engine = Engine::at_stage(2);
    engine.expect("new, force, f2f3, e7e5, g2g4, d8h4, go", "resign");
    // Sam Loyd's stalemate in ten moves.
    let game = "e2e3, a7a5, d1h5, a8a6, h5a5, h7h5, a5c7, a6h6, h2h4, f7f6, \
                c7d7, e8f7, d7b7, d8d3, b7b8, d3h7, b8c8, f7g6, c8e6";
    engine.expect(&format!("new, force, {game}, go"), "1/2-1/2 {Stalemate}");
}
