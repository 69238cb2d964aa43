//! The library's games, boards and binary forms, in every variant.

use logic::game::{BinaryError, EndError, Game, Layout};
use logic::models::{Cause, Color, Outcome, Piece, Square};
use logic::notation::{MoveFormat, read_move};
use logic::variants::{AnyPosition, Position, SetupError, Variant};
use std::collections::HashMap;

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

fn random_games() -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(1);
    Variant::ALL.iter().cycle().take(80).map(move |&variant| {
        let mut game = Game::new(variant);
        while game.outcome().is_none() && game.moves().len() < 80 {
            game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
        }
        game
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_declared_result_stands_until_a_move_is_taken_back() {
    for &variant in Variant::ALL {
        let mut game = Game::new(variant);
        game.play(game.position().legal_moves()[0]).unwrap();
        game.resign(Color::Black).unwrap();
        let outcome = Outcome::win(Color::White, Cause::Resignation);
        let reply = game.position().legal_moves()[0];
        assert!(game.play(reply).is_err() && game.play_on(reply).is_err());
        assert_eq!(game.agree_draw(), Err(EndError::Over(outcome)));
        assert_eq!(game.resign(Color::White), Err(EndError::Over(outcome)));
        assert_eq!((game.outcome(), game.available_draws()), (Some(outcome), vec![]));
        game.undo();
        assert_eq!(game, Game::new(variant));
        game.agree_draw().unwrap();
        assert_eq!(game.outcome(), Some(Outcome::draw(Cause::Agreement)));
    }
}

#[test]
fn repetition_needs_a_claim_in_chess_and_none_in_octad() {
    let mut chess = played(Variant::Chess, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    assert_eq!(chess.claim_draw(Cause::Repetition), Err(EndError::NotOnOffer));
    chess.play_text("Ng8").unwrap();
    assert_eq!((chess.outcome(), chess.available_draws()), (None, vec![Cause::Agreement, Cause::Repetition]));
    chess.claim_draw(Cause::Repetition).unwrap();
    assert_eq!(chess.outcome(), Some(Outcome::draw(Cause::Repetition)));

    let mut octad = played(Variant::Octad, "Ka2 Kd3 Kb1 Kc4 Ka2 Kd3 Kb1 Kc4 Ka2 Kd3");
    assert_eq!(octad.outcome(), Some(Outcome::draw(Cause::Repetition)));
    assert!(octad.play_text("Kb1").is_err());
}

#[test]
fn a_move_tells_its_castling_and_capture_and_the_next_position_its_check() {
    for (variant, fen, text, castling, is_en_passant, gives_check) in [
        (Variant::Octad, "ppkn/4/4/NKPP b NCFncf -", "O", Some("near"), false, false),
        (Variant::Octad, "ppkn/4/4/NKPP b NCFncf -", "O-O", Some("centre"), false, false),
        (Variant::Octad, "ppkn/4/2P1/NK1P w NFncf -", "O-O-O", Some("far"), false, false),
        (Variant::Octad, "2k1/1Pp1/2N1/2K1 b - b2", "c3b2", None, true, true),
        (Variant::Chess, "5k2/8/8/8/8/8/8/R3K2R w KQ -", "O-O", Some("short"), false, true),
        (Variant::Chess, "5k2/8/8/8/8/8/8/R3K2R w KQ -", "O-O-O", Some("long"), false, false),
        (Variant::Chess960, "6k1/8/8/8/8/8/8/1KR5 w C -", "O-O", Some("short"), false, false),
        (Variant::ThreeCheck, Variant::Chess.start_fen(), "e4", None, false, false),
    ] {
        let position = AnyPosition::from_fen(variant, fen).unwrap();
        let mv = read_move(&position, text).unwrap();
        assert_eq!(variant.castling_name(mv).map(|name| name.word), castling, "{fen} {text}");
        assert_eq!([mv.is_capture(), mv.is_en_passant()], [is_en_passant; 2], "{fen} {text}");
        let next = position.after(mv).unwrap();
        assert_eq!(next.checked_square().is_some(), gives_check, "{fen} {text}");
        assert_eq!(next.after(mv), None);
    }
}

#[test]
fn every_notation_replays_a_game() {
    for game in random_games() {
        for format in [MoveFormat::San, MoveFormat::LongAlgebraic, MoveFormat::Coordinates, MoveFormat::Legs]
        {
            assert_eq!(played(game.start().variant(), &game.move_texts(format).join(" ")), game);
        }
        assert_eq!(game.positions().count(), game.moves().len() + 1);
        assert_eq!(game.positions().last().as_ref(), Some(game.position()));
    }
}

#[test]
fn bytes_round_trip_and_hashes_tell_positions_apart() {
    let (mut by_hash, mut by_text) = (HashMap::new(), HashMap::new());
    for position in random_games().flat_map(|game| game.positions().collect::<Vec<_>>()) {
        let (fen, layout) = (position.fen(), position.layout());
        assert_eq!(AnyPosition::from_bytes(&position.to_bytes()).unwrap().fen(), fen);
        assert_eq!(Layout::from_bytes(&layout.to_bytes()).as_ref(), Ok(&layout));
        assert_eq!(Layout::from_squares(position.variant(), layout.squares()), Ok(layout));
        let without_clocks = (position.variant(), fen.rsplitn(3, ' ').last().unwrap().to_string());
        assert_eq!(*by_text.entry(without_clocks.clone()).or_insert(position.hash128()), position.hash128());
        assert_eq!(*by_hash.entry(position.hash128()).or_insert(without_clocks.clone()), without_clocks);
    }
}

#[test]
fn version_one_of_the_binary_form_stays_as_it_is() {
    let position = played(Variant::Octad, "d3").position().clone();
    assert_eq!(hex(&position.to_bytes()), "0104b30100000010224c0301050b0b0000000001000000");
    assert_eq!(position.hash128(), 0xf62b_7b41_c5a5_8ac6_a507_edc8_8e31_58fa);
}

#[test]
fn damaged_bytes_are_refused_or_read_as_what_they_say() {
    let mut random = fastrand::Rng::with_seed(2);
    for bytes in random_games().map(|game| game.position().to_bytes()) {
        for length in 0..bytes.len() {
            assert_eq!(AnyPosition::from_bytes(&bytes[..length]), Err(BinaryError::Length));
            let mut damaged = bytes.clone();
            damaged[length] = random.u8(..);
            if let Ok(position) = AnyPosition::from_bytes(&damaged) {
                assert_eq!(position.to_bytes(), damaged);
            }
        }
    }
    assert_eq!(Layout::from_bytes(&[2, 4]), Err(BinaryError::Version(2)));
}

#[test]
fn boards_turn_and_flip_within_their_own_size() {
    for (variant, last) in [(Variant::Octad, 3), (Variant::Chess, 7)] {
        let king_on =
            |file, rank| Layout::from_squares(variant, [(Square::new(file, rank), Piece::WhiteKing)]);
        let b1 = king_on(1, 0).unwrap();
        assert_eq!(Ok(b1.rotated()), king_on(0, last - 1));
        assert_eq!(Ok(b1.flipped_up_down()), king_on(1, last));
        assert_eq!(Ok(b1.flipped_left_right()), king_on(last - 1, 0));
        assert_eq!(Ok(b1.transposed()), king_on(0, 1));
    }
    let e1 = Square::new(4, 0);
    assert_eq!(Layout::from_squares(Variant::Octad, [(e1, Piece::WhiteKing)]), Err(SetupError::OffBoard(e1)));
    let diagram = AnyPosition::start(Variant::Octad).layout().unicode_diagram();
    assert_eq!(diagram, "4 ♟ ♟ ♚ ♞\n3 · · · ·\n2 · · · ·\n1 ♘ ♔ ♙ ♙\n  a b c d\n");
}

#[test]
fn a_side_could_win_only_if_some_series_of_moves_lets_it() {
    for (variant, fen, white_and_black) in [
        (Variant::Chess, Variant::Chess.start_fen(), [true, true]),
        (Variant::Chess, "8/6k1/3b4/8/2Q5/5K2/8/8 w", [true, false]),
        (Variant::Chess, "8/6k1/3b4/8/2R5/5K2/8/8 w", [true, false]),
        (Variant::Chess, "8/6k1/3b4/8/2P5/5K2/8/8 w", [true, true]),
        (Variant::Chess, "8/6k1/3b4/8/2B5/5K2/8/8 w", [true, true]),
        (Variant::Chess, "8/6k1/3b4/8/1B6/5K2/8/8 w", [false, false]),
        (Variant::Chess, "8/6k1/3n4/8/2Q5/5K2/8/8 w", [true, false]),
        (Variant::Chess, "8/6k1/3n4/8/2R5/5K2/8/8 w", [true, true]),
        (Variant::Chess, "8/6k1/2nn4/8/8/5K2/8/8 w", [false, true]),
        // The only move takes the last piece; the only move mates; the pawns are locked.
        (Variant::Chess, "7k/8/8/8/8/8/1q5P/K7 w", [true, false]),
        (Variant::Chess, "7r/2PR4/6pk/6q1/5P1K/r7/8/8 w", [true, false]),
        (Variant::Chess, "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", [false, false]),
        (Variant::Chess, "R5k1/5ppp/8/8/8/8/8/4K3 b", [true, false]),
        (Variant::ThreeCheck, "8/6k1/3b4/8/8/5K2/8/8 w", [false, true]),
        (Variant::Crazyhouse, "8/6k1/8/8/2Q5/5K2/8/8[] w", [true, true]),
        (Variant::Octad, "3k/4/4/KR2 w - -", [true, false]),
    ] {
        let position = AnyPosition::from_fen(variant, fen).unwrap();
        assert_eq!(Color::ALL.map(|side| position.could_win(side)), white_and_black, "{fen}");
    }
}

#[test]
fn the_move_number_stops_where_a_fen_can_still_be_read() {
    let mut game = Game::from_fen(Variant::Chess, "4k3/8/8/8/8/8/8/R3K3 b - - 0 4294967295").unwrap();
    game.play_text("Kd8").unwrap();
    assert_eq!(game.position().fen(), "3k4/8/8/8/8/8/8/R3K3 w - - 1 4294967295");
}
