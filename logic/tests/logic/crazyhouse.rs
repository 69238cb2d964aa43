//! The rules that crazyhouse adds to chess. The seeded games of `rules.rs` and `game.rs` cover it too.

use logic::containers::MoveList;
use logic::game::Game;
use logic::models::{Bitboard, Cause, Color, Kind, Move, Outcome, Piece, Pockets};
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position, Variant};

fn position(fen: &str) -> AnyPosition {
    AnyPosition::from_fen(Variant::Crazyhouse, fen).unwrap()
}

fn played(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_position(position(fen));
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

#[test]
fn pockets_are_read_in_every_form_and_written_in_brackets() {
    for (text, written) in [
        ("4k3/8/8/8/8/8/8/4K2Q~[pNPnP] b", "4k3/8/8/8/8/8/8/4K2Q~[NPPnp] b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2Q~/pNPnP b", "4k3/8/8/8/8/8/8/4K2Q~[NPPnp] b - - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R[-] w K - 3 9", "4k3/8/8/8/8/8/8/4K2R[] w K - 3 9"),
        ("4k3/8/8/8/8/8/8/4K2R/ w K", "4k3/8/8/8/8/8/8/4K2R[] w K - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/8/4K2R[] w K - 0 1"),
        ("4k3/8/8/8/8/8/8/4K2R~[] w K", "4k3/8/8/8/8/8/8/4K2R~[] w - - 0 1"),
    ] {
        assert_eq!(position(text).fen(), written);
    }
}

#[test]
fn a_fen_gives_crazyhouse_away_by_its_pockets() {
    for (end, variant) in [
        ("[] w", Variant::Crazyhouse),
        ("/Qp w", Variant::Crazyhouse),
        ("/ w", Variant::Chess),
        ("/8 w", Variant::Chess),
        (" w - - c0 \"[%eval 0]\";", Variant::Chess),
    ] {
        assert_eq!(Variant::of_fen(&format!("4k3/8/8/8/8/8/8/4K3{end}"), Variant::Chess), variant, "{end}");
    }
    let in_chess = AnyPosition::from_fen(Variant::Chess, Variant::Crazyhouse.start_fen());
    assert_eq!(in_chess.unwrap_err().to_string(), "the position has pockets, and chess has none");
}

#[test]
fn a_pocket_that_cannot_be_is_refused_with_the_reason() {
    let pawns = |count| format!("4K3[{}]", "P".repeat(count));
    for (end, reason) in [
        ("4K3[Qk]", "Black has a king in its pocket"),
        ("4K3[QX]", "'X' is not a piece"),
        ("4K3[Q", "the pockets have no closing bracket"),
        (&pawns(63), "the board and the pockets hold more than the 64 pieces that the game has room for"),
        (&pawns(256), "the board and the pockets hold more than the 64 pieces that the game has room for"),
        ("4K~3[]", "e1 is marked as promoted, but holds no queen, rook, bishop or knight"),
        ("4~K3[]", "d1 is marked as promoted, but holds no queen, rook, bishop or knight"),
    ] {
        let refusal = AnyPosition::from_fen(Variant::Crazyhouse, &format!("4k3/8/8/8/8/8/8/{end} w"));
        assert_eq!(refusal.unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_promoted_piece_keeps_its_mark_and_returns_as_a_pawn() {
    let fen = |moves| played("1r2k3/P7/8/8/8/8/1r6/4K3[] w", moves).position().fen();
    assert_eq!(fen("axb8=Q+"), "1Q~2k3/8/8/8/8/8/1r6/4K3[R] b - - 0 1");
    assert_eq!(fen("axb8=Q+ Kf7 Qb5"), "8/5k2/8/1Q~6/8/8/1r6/4K3[R] b - - 2 2");
    assert_eq!(fen("axb8=Q+ Kf7 Qb5 Rxb5"), "8/5k2/8/1r6/8/8/8/4K3[Rp] w - - 0 3");
}

#[test]
fn a_dropped_pawn_may_step_twice_and_a_dropped_rook_may_not_castle() {
    let game = played("4k3/8/8/8/3p4/8/8/4K3[RP] w", "@e2 Kd8 e4 dxe3 R@h1 Kc8");
    assert_eq!(game.position().fen(), "2k5/8/8/8/8/4p3/8/4K2R[p] w - - 2 4");
}

#[test]
fn it_is_mate_only_when_no_drop_saves() {
    let outcome = |fen, text| played(fen, text).outcome();
    let mate = Some(Outcome::win(Color::White, Cause::Checkmate));
    assert_eq!(outcome("7k/6pp/8/8/8/8/8/K7[Rn] w", "R@a8"), None);
    assert_eq!(outcome("7k/6pp/8/8/8/8/8/K7[Rp] w", "R@a8"), mate);
    assert_eq!(outcome("6rk/6pp/8/8/8/8/8/K7[Nq] w", "N@f7"), mate);
    assert_eq!(outcome("6bk/7p/5K2/8/8/8/8/8[Pq] w", "P@g7"), mate);
    assert_eq!(outcome("7k/8/6Q1/8/8/8/8/K7[p] b", ""), None);
    assert_eq!(outcome("7k/8/6Q1/8/8/8/8/K7[P] b", ""), Some(Outcome::draw(Cause::Stalemate)));
}

#[test]
fn repetition_counts_the_pockets_and_looks_back_across_captures() {
    let start = "k7/2r5/8/8/8/8/5R2/7K[Nn] w";
    let exchange = "N@c5 Rxc5 Rf1 N@f3 Rxf3 Rc7 Rf2 Kb8 Rf1 Kb7 Rf3 Ka7 Rf2 Ka8 ";
    assert_eq!(played(start, exchange).position().repetitions().collect::<Vec<_>>(), [14]);
    assert!(played(start, &exchange.repeat(2)).available_draws().contains(&Cause::Repetition));

    let gift = played(start, "N@c5 Rxc5 Rf1 Rc7 Rf2 Kb8 Rf1 Kb7 Rf3 Ka7 Rf2 Ka8");
    assert_eq!(gift.position().board(), gift.start().board());
    assert_eq!(gift.position().repetitions().count(), 0);
}

#[test]
fn material_never_draws_and_fifty_moves_need_a_claim() {
    assert_eq!(position("7k/8/8/8/8/8/8/K7[N] w").outcome(), None);
    let late = "7k/8/8/8/8/8/8/K7[NP] w - - 99 80";
    assert_eq!(played(late, "N@c3").outcome(), None);
    assert!(played(late, "N@c3").available_draws().contains(&Cause::MoveRule(50)));
    assert_eq!(played(late, "P@c3").available_draws(), [Cause::Agreement]);
}

#[test]
fn drops_are_read_as_people_type_them_and_written_one_way() {
    let mut position = position("4k3/8/8/8/8/8/8/4K3[bnp] b");
    for (text, san) in
        [("@e4", "P@e4"), ("p@d2", "P@d2+"), ("b@c3", "B@c3+"), ("N@F6!", "N@f6"), ("♞@a1", "N@a1")]
    {
        let mv = read_move(&position, text).unwrap();
        assert_eq!(write_move(&mut position, mv, MoveFormat::San), san);
        assert_eq!(write_move(&mut position, mv, MoveFormat::Coordinates), san.trim_end_matches('+'));
    }
}

#[test]
fn a_drop_is_no_rival_of_a_move_in_san() {
    // The bits of a dropped knight's origin are those of c1.
    let mut position = position("4k3/8/8/8/8/8/8/r1N1K1N1[N] w");
    let mv = read_move(&position, "Ne2").unwrap();
    assert_eq!(write_move(&mut position, mv, MoveFormat::San), "Ne2");
}

#[test]
fn an_illegal_drop_is_explained() {
    let checked = position("4r1k1/8/8/8/8/8/8/4K3[NPq] w");
    for (text, reason) in [
        ("Q@e4", "no queen in the pocket"),
        ("K@e4", "no king in the pocket"),
        ("N@e8", "a drop needs an empty square, and e8 is taken"),
        ("@a8", "a pawn cannot be dropped on the first or last rank"),
        ("@a1", "a pawn cannot be dropped on the first or last rank"),
        ("N@a4", "king would be in check"),
        ("Ne4", "no knight can go there"),
        ("X@e4", "not a move"),
        ("N@e9", "not a move"),
    ] {
        assert_eq!(read_move(&checked, text).unwrap_err().to_string(), reason, "{text}");
    }
    let in_chess = read_move(&AnyPosition::start(Variant::Chess), "P@e4");
    assert_eq!(in_chess.unwrap_err().to_string(), "chess has no drops");
}

#[test]
fn the_fullest_pockets_fit_the_move_list() {
    let crowded = position("KQ4Q1/4Q3/2Q4Q/Q4Q2/3Q4/1Q4Q1/pp2Q3/kbQ4Q[QRBNP] w");
    assert_eq!(crowded.legal_moves().len(), 457);
}

/// What an incremental evaluator does: it hears only of the changes, and must end up with the same position.
#[test]
fn the_delta_tells_the_whole_move() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..30 {
        let mut position = AnyPosition::start(Variant::Crazyhouse);
        let (mut pockets, mut counts) = (Pockets::default(), [[0; 64]; 12]);
        position.board().placed().for_each(|placed| counts[placed.piece.index()][placed.square.index()] = 1);
        while let Some(mv) = random.choice(position.legal_moves()).filter(|_| position.move_number() < 150) {
            let (mover, gain) = (position.moving_piece(mv), position.pocket_gain(mv));
            let delta = position.make(mv);
            assert_eq!(
                (delta.removed.unwrap_or(delta.added).piece, delta.removed.is_none()),
                (mover, mv.is_drop())
            );
            delta.for_each(|placed, sign| counts[placed.piece.index()][placed.square.index()] += sign);
            let expected = gain.or(mv.dropped()).map(|kind| Piece::new(mover.color(), kind));
            assert_eq!(delta.pocket.map(|(piece, _)| piece), expected);
            delta.pocket.inspect(|&(piece, count)| pockets.set(piece, count - u8::from(mv.is_drop())));
            assert_eq!(position.pockets(), Some(&pockets));
            assert_eq!(position.board().occupied().len() + pockets.len(), 32);
        }
        position.board().placed().for_each(|placed| counts[placed.piece.index()][placed.square.index()] -= 1);
        assert_eq!(counts, [[0; 64]; 12]);
    }
}

#[test]
fn drops_can_be_generated_for_chosen_squares() {
    let (position, mut moves) = (position("4k3/8/8/8/8/8/8/4K3[Pq] w"), MoveList::new());
    for kind in Pockets::KINDS {
        position.generate_drops(kind, Bitboard::file(0), &mut moves);
    }
    let squares = Bitboard::file(0) & !Bitboard::rank(0) & !Bitboard::rank(7);
    assert_eq!(moves[..], squares.into_iter().map(|to| Move::drop(Kind::Pawn, to)).collect::<Vec<_>>());
}

#[test]
fn the_binary_form_stays_as_it_is() {
    let bytes = position("4k3/8/8/8/8/8/8/Q~3K3[RPPn] w - - 5 9").to_bytes();
    let (variant_to_checks, pockets) = ([4, 0, 0, 0, 255, 0, 0], [2, 0, 0, 1, 0, 0, 1, 0, 0, 0]);
    let (promoted, counters) = ([1, 0, 0, 0, 0, 0, 0, 0], [5, 0, 9, 0, 0, 0]);
    assert_eq!(bytes[34..], [&variant_to_checks[..], &pockets, &promoted, &counters].concat());
}
