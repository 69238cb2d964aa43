//! Seeded random games hold the generators, the update and the notation to their plain twins and to cozy-chess.

use logic::containers::MoveList;
use logic::generators::{Generator, Wanted, plain::Plain};
use logic::models::Move;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Chess, Position, Variant};

/// Visits every position of some random games of each variant.
fn for_random_positions(games: u32, mut visit: impl FnMut(&mut AnyPosition)) {
    let mut random = fastrand::Rng::with_seed(7);
    for &variant in Variant::ALL {
        for _ in 0..games {
            let mut position = match variant {
                Variant::Chess960 => Chess::start_960(random.u32(..960)).into(),
                _ => AnyPosition::start(variant),
            };
            for _ in 0..150 {
                visit(&mut position);
                let moves = position.legal_moves();
                // Castling and en passant are rare, so take them when they come.
                let special =
                    moves.iter().find(|mv| mv.is_castle() || mv.is_en_passant()).filter(|_| random.bool());
                let Some(&mv) = special.or_else(|| random.choice(&moves)) else { break };
                position.make(mv);
            }
        }
    }
}

fn sorted(moves: MoveList) -> Vec<u16> {
    let mut bits: Vec<u16> = moves.iter().map(|mv| mv.bits()).collect();
    bits.sort_unstable();
    bits
}

#[test]
fn masks_and_filter_list_the_same_moves() {
    for_random_positions(200, |position| {
        if let AnyPosition::Chess(chess) = &*position {
            assert_eq!(sorted(chess.legal_moves()), sorted(Plain.legal_moves(chess)), "{}", position.fen());
        }
    });
}

#[test]
fn cozy_chess_lists_the_same_moves() {
    for_random_positions(100, |position| {
        if position.variant() != Variant::Chess || position.move_rule_reached() {
            return;
        }
        let mut theirs = Vec::new();
        position.fen().parse::<cozy_chess::Board>().unwrap().generate_moves(|moves| {
            theirs.extend(moves.into_iter().map(|mv| mv.to_string()));
            false
        });
        let mut ours: Vec<_> = position
            .legal_moves()
            .iter()
            .map(|&mv| write_move(position, mv, MoveFormat::KingTakesRook))
            .collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "{}", position.fen());
    });
}

#[test]
fn noisy_and_quiet_moves_partition_the_legal_ones() {
    for_random_positions(50, |position| {
        let (mut noisy, mut quiet) = (MoveList::new(), MoveList::new());
        position.generate(Wanted::Noisy, &mut noisy);
        position.generate(Wanted::Quiet, &mut quiet);
        assert!(noisy.iter().all(|mv| mv.is_noisy()) && !quiet.iter().any(|mv| mv.is_noisy()));
        noisy.extend(quiet);
        assert_eq!(noisy.len(), position.count_moves() as usize);
        assert_eq!(sorted(noisy), sorted(position.legal_moves()));
    });
}

#[test]
fn is_legal_accepts_the_legal_moves_among_all_bit_patterns() {
    let mut visits = 0;
    for_random_positions(2, |position| {
        visits += 1;
        if visits % 7 == 0 {
            let accepted = (0..=u16::MAX).filter_map(Move::from_bits).filter(|&mv| position.is_legal(mv));
            assert_eq!(sorted(accepted.collect()), sorted(position.legal_moves()), "{}", position.fen());
        }
    });
}

#[test]
fn unmake_restores_everything() {
    for_random_positions(10, |position| {
        let before = position.clone();
        for mv in position.legal_moves() {
            position.make(mv);
            position.unmake();
        }
        if !position.in_check() {
            position.pass();
            position.unmake();
        }
        assert_eq!(*position, before);
    });
}

#[test]
fn a_position_read_from_its_fen_has_the_same_key_and_moves() {
    for_random_positions(50, |position| {
        let read = AnyPosition::from_fen(position.variant(), &position.fen()).unwrap();
        assert_eq!(read.fen(), position.fen());
        assert_eq!(read.key(), position.key(), "{}", position.fen());
        assert_eq!(read.legal_moves(), position.legal_moves());
    });
}

#[test]
fn variants_of_chess_keep_chess960_castling_rights_that_name_their_files() {
    for (variant, fen, castled) in [
        (
            Variant::ThreeCheck,
            "1r4kr/8/8/8/8/8/1P6/RK5R w HAhb - 3+3 0 1",
            "1r4kr/8/8/8/8/8/1P6/R4RK1 b hb - 3+3 1 1",
        ),
        (
            Variant::Crazyhouse,
            "1r4kr/8/8/8/8/8/1P6/RK5R[n] w HAhb - 0 1",
            "1r4kr/8/8/8/8/8/1P6/R4RK1[n] b hb - 1 1",
        ),
    ] {
        let mut position = AnyPosition::from_fen(variant, fen).unwrap();
        assert_eq!(AnyPosition::from_bytes(&position.to_bytes()).unwrap().fen(), fen);
        assert!(position.needs_chess960() && !AnyPosition::start(variant).needs_chess960());
        let mv = read_move(&position, "b1h1").unwrap();
        assert_eq!(write_move(&mut position, mv, MoveFormat::San), "O-O");
        position.make(mv);
        assert_eq!(position.fen(), castled);
    }
}

#[test]
fn every_move_reads_back_in_every_format() {
    use MoveFormat::*;
    for_random_positions(10, |position| {
        for mv in position.legal_moves() {
            for format in [Coordinates, KingTakesRook, Legs, San, LongAlgebraic] {
                let text = write_move(position, mv, format);
                assert_eq!(read_move(position, &text), Ok(mv), "{text} in {}", position.fen());
            }
        }
    });
}

#[test]
fn chess960_has_960_different_arrays() {
    let keys: std::collections::HashSet<u64> =
        (0..960).map(|number| Chess::start_960(number).key()).collect();
    assert_eq!(keys.len(), 960);
    assert!(AnyPosition::from(Chess::start_960(0)).fen().starts_with("bbqnnrkr/"));
    assert_eq!(AnyPosition::from(Chess::start()), AnyPosition::start(Variant::Chess));
}
