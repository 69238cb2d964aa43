use super::tables::*;
use super::*;
use crate::models::{Board, Color, Piece, Placed, Square};
use crate::variants::{Chess, Position};

fn features(board: &Board, us: Color) -> Vec<usize> {
    let mut features = Vec::new();
    for_each_feature(Features { board, side_to_move: us, pockets: None, checks_left: None }, |feature| {
        features.push(feature)
    });
    features.sort_unstable();
    features
}

fn random_positions() -> impl Iterator<Item = Chess> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut positions = Vec::new();
    for game in 0..10 {
        let mut position = Chess::start_960(game * 97);
        while position.move_number() < 120 && position.count_moves() > 0 {
            let mut moves = position.legal_moves();
            moves.sort_by_key(|mv| mv.bits());
            position.make(moves[random.u32(..moves.len() as u32) as usize]);
            positions.push(position.recent());
        }
    }
    positions.into_iter()
}

#[test]
fn the_features_say_what_a_player_would_see() {
    for (fen, white, black) in [
        // A knight on an outpost, with d7 and f7 in the king's zone.
        ("4k3/8/8/4N3/8/8/8/4K3 w - - 0 1", KNIGHT.at([8, 2, 1]), SHELTER.at([0, 3, 2])),
        // A rook on a half-open file attacks a pawn that has no guard.
        ("7k/p7/8/8/8/8/8/R6K w - - 0 1", ROOK.at([12, 0, 1]), THREAT.at([0, 3, 0, 0])),
        // A pawn attacks a knight that is pinned, and guarded by its king alone against two.
        ("4k3/4n3/3P4/8/8/8/8/K3R3 w - - 0 1", PASSER.at([4, 2, 0]), THREAT.at([1, 0, 1, 1])),
        // The rook can check on the back rank, and the king has two squares there to go to.
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", KING.at([0, 3, 0, 0]), CHECKS.at([0, 0, 1, 0, 2])),
        // Doubled and isolated pawns against a phalanx.
        ("4k3/5pp1/8/8/8/6P1/6P1/4K3 w - - 0 1", STRUCTURE.at([2, 1, 0]), STRUCTURE.at([0, 0, 2])),
        // Bishops of opposite colours.
        ("4k2b/8/8/8/8/8/8/4K2B w - - 0 1", SPACE.at([4, 2]), SPACE.at([4, 2])),
        // The king is too far from the pawn.
        ("7k/8/P7/8/8/8/8/K7 w - - 0 1", RACE.at([4, 5, 6]), PAWNS.at([0, 0])),
    ] {
        let found = features(Chess::from_fen(fen).unwrap().board(), Color::White);
        assert!(found.contains(&white), "White in {fen}");
        assert!(found.contains(&(PER_SIDE + black)), "Black in {fen}");
    }
}

#[test]
fn the_wings_and_the_colours_are_alike() {
    for position in random_positions() {
        let (board, us) = (position.board(), position.side_to_move());
        let (mut mirrored, mut swapped) = (Board::EMPTY, Board::EMPTY);
        for Placed { piece, square } in board.placed() {
            mirrored.set(Square::new(7 - square.file(), square.rank()), Some(piece));
            swapped.set(square.relative_to(Color::Black), Some(Piece::new(!piece.color(), piece.kind())));
        }
        assert_eq!(features(&mirrored, us), features(board, us), "{position:?}");
        assert_eq!(features(&swapped, !us), features(board, us), "{position:?}");
    }
}

#[test]
fn the_features_are_those_that_networks_of_version_3_were_trained_on() {
    let all = random_positions().flat_map(|position| features(position.board(), position.side_to_move()));
    let bytes: Vec<u8> = all.flat_map(|feature| (feature as u16).to_le_bytes()).collect();
    assert_eq!((count(false, false), crc32fast::hash(&bytes)), (2576, 1_018_922_501));
}
