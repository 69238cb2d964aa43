//! Stage 2: every legal move.

mod common;

use common::{Engine, fen::position, mv, perft::perft, sorted};
use course::logic::generators::{attacks, legal_moves};
use course::logic::update;
use course::models::{Color, Kind, Position, Square};

/// The legal moves of the piece on one square.
fn moves_from(square: &str, fen: &str) -> String {
    sorted(legal_moves(&position(fen)).into_iter().filter(|mv| Some(mv.from) == Square::parse(square)))
}

/// Compares all but the halfmove clock.
#[track_caller]
fn assert_update(before: &str, text: &str, after: &str) {
    let mut got = update::after(&position(before), mv(text));
    got.halfmove_clock = 0;
    assert_eq!(got, position(after), "after {text} in {:?}", position(before));
}

#[test]
fn a_pawn_captures_en_passant() {
    assert_update("4k3/3p4/8/4P3/8/8/8/4K3 b", "d7d5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6");
    assert_update("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "4k3/8/3P4/8/8/8/8/4K3 b");
    assert_eq!(moves_from("e5", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"), "e5d6 e5e6");
}

#[test]
fn a_pawn_promotes_to_four_kinds() {
    assert_update("4k3/8/8/8/8/8/p7/1R2K3 b", "a2b1n", "4k3/8/8/8/8/8/8/1n2K3 w");
    assert_eq!(moves_from("a2", "4k3/8/8/8/8/8/p7/4K3 b"), "a2a1b a2a1n a2a1q a2a1r");
}

#[test]
fn castling_moves_the_rook_and_rights_are_lost() {
    let before = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq";
    assert_update(before, "e1g1", "r3k2r/8/8/8/8/8/8/R4RK1 b kq");
    assert_update(before, "e1c1", "r3k2r/8/8/8/8/8/8/2KR3R b kq");
    assert_update(before, "e1e2", "r3k2r/8/8/8/8/8/4K3/R6R b kq");
    assert_update(before, "h1h8", "r3k2R/8/8/8/8/8/8/R3K3 b Qq");
    assert_eq!(moves_from("e8", "r3k2R/8/8/8/8/8/8/R3K3 b Qq"), "e8d7 e8e7 e8f7");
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
fn the_engine_castles() {
    Engine::at_stage(2).expect("new, force, e2e4, e7e5, g1f3, b8c6, f1c4, f8c5, go", "move e1g1");
}
