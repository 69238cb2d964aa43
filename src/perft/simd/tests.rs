//! Compares every back end with plain perft on seeded random positions.

use super::{SimdCounter, kernel};
use crate::perft::{Method, plain};
use fastrand::Rng;
use logic::models::{Bitboard, Board, Color, Kind, Piece, Square};
use logic::variants::{AnyPosition, Chess, Position, Setup};

/// `PERFT_POSITIONS=1000000` makes a long run of the tests below.
fn positions(default: usize) -> usize {
    std::env::var("PERFT_POSITIONS").map_or(default, |number| number.parse().unwrap())
}

/// At depth 2 the root itself is filtered, so errors can hardly cancel. Depth 3 fills the other lanes.
fn check(positions: impl Iterator<Item = Chess>) {
    let counter = |method| Some((method, SimdCounter::new(kernel(method)?)));
    let mut counters: Vec<_> = Method::available().filter_map(counter).collect();
    for (index, mut position) in positions.enumerate() {
        let fen = AnyPosition::from(position.clone()).fen();
        for depth in 1..=if index % 40 == 0 { 3 } else { 2 } {
            let expected = plain::stats(&mut position, depth);
            for (method, counter) in &mut counters {
                let nodes = counter.count(&position, depth, false).nodes;
                assert_eq!(nodes, expected.nodes, "{method}, depth {depth}: {fen}");
                assert_eq!(counter.count(&position, depth, true), expected, "{method}, depth {depth}: {fen}");
            }
        }
    }
}

/// Any material, with every castling and en passant right that the board allows.
fn random_position(random: &mut Rng) -> Option<Chess> {
    let mut board = Board::EMPTY;
    let kinds: Vec<Kind> = (0..4).map(|_| Kind::ALL[random.usize(..5)]).chain([Kind::Pawn]).collect();
    let max_pieces = random.choice([6, 12, 24, 48])?;
    for _ in 0..random.usize(..max_pieces) {
        let kind = *random.choice(&kinds)?;
        let square = Square::from_index(random.usize(if kind == Kind::Pawn { 8..56 } else { 0..64 }));
        board.set(square, Some(Piece::new(random.choice(Color::ALL)?, kind)));
    }
    for side in Color::ALL {
        let may_castle = random.bool();
        let kinds: &[Kind] = if may_castle { &[Kind::Rook, Kind::Rook, Kind::King] } else { &[Kind::King] };
        for &kind in kinds {
            let square = Square::from_index(random.usize(..if may_castle { 8 } else { 64 }));
            board.set(square.relative_to(side), Some(Piece::new(side, kind)));
        }
    }
    let us = random.choice(Color::ALL)?;
    let double_pushed = board.pieces(!us, Kind::Pawn) & Bitboard::rank(us.pick(4, 3));
    let en_passant = double_pushed.first().map(|pawn| pawn.offset(us.forward()));
    Chess::from_setup(Setup { castling_rights: Bitboard::FULL, en_passant, ..Setup::new(board, us) }, true)
        .ok()
}

#[test]
fn agrees_with_the_generators_on_random_boards() {
    let mut random = Rng::with_seed(5);
    check(std::iter::repeat_with(|| random_position(&mut random)).flatten().take(positions(12_000)));
}

#[test]
fn agrees_with_the_generators_in_games_of_chess_and_chess960() {
    let mut random = Rng::with_seed(6);
    let mut position = Chess::start();
    let next = || {
        if let Some(&mv) = random.choice(&position.legal_moves()).filter(|_| random.u8(..80) > 0) {
            position.make(mv);
        } else {
            position = if random.bool() { Chess::start() } else { Chess::start_960(random.u32(..960)) };
        }
        position.clone()
    };
    check(std::iter::repeat_with(next).take(positions(4000)));
}

#[test]
fn agrees_with_the_generators_on_boards_full_of_moves() {
    let fens = [
        "QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/Q6Q/QQ5Q/PPq4Q/KNQQQQQQ w - -",
        "qqqqqqNK/q4qPP/q5qq/q6q/q6q/qq5q/ppq4q/knqqqqqq w - -",
        "n1n1n1nk/1P1P1Ppp/8/8/8/8/PPp1p1p1/KN1N1N1N w - -",
        // Four long rays cross on d4, where the mobility map overflows.
        "1k6/8/8/8/2q5/2qqq3/4N3/7K w - -",
    ];
    fens.into_iter().for_each(|fen| check(std::iter::once(Chess::from_fen(fen).unwrap())));
}
