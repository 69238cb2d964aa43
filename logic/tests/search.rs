//! What the search must find, and must never claim.

use logic::engine::{Engine, Setting};
use logic::game::Game;
use logic::models::Score;
use logic::notation::read_move;
use logic::search::Limits;
use logic::teaching::alpha_beta;
use logic::variants::{Position, Variant};

#[test]
fn a_shallow_search_sees_every_mate_that_plain_alpha_beta_sees() {
    let (mut random, mut engine, mut mates) = (fastrand::Rng::with_seed(5), Engine::new(), 0);
    engine.set(Setting::HashMegabytes(1)).unwrap();
    while mates < 25 {
        let mut game = Game::new(Variant::Chess);
        while game.position().outcome().is_none() && game.moves().len() < 60 {
            if let Some(moves) = alpha_beta(&mut game.position().clone(), 3, &mut ()).score.moves_to_mate() {
                engine.new_game();
                let found = engine.search(&game, &Limits::depth(3), &mut ()).score().unwrap();
                assert_eq!(found.moves_to_mate(), Some(moves), "{}", game.position().fen());
                mates += 1;
            }
            game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
        }
    }
}

#[test]
fn no_reported_mate_is_wrong_or_shorter_than_the_proven_one() {
    let Some(folder) = std::env::var_os("DYAD_DATA") else {
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped: DYAD_DATA is not set\n")
            .unwrap();
    };
    let suite =
        std::fs::read_to_string(std::path::Path::new(&folder).join("suites/mates-proven.epd")).unwrap();
    let (mut engine, mut found) = (Engine::new(), 0);
    for line in suite.lines() {
        let (fen, rest) = line.split_once(" bm #").unwrap();
        let proven: i32 = rest.split(';').next().unwrap().parse().unwrap();
        let report =
            engine.search(&Game::from_fen(Variant::Chess, fen).unwrap(), &Limits::nodes(10_000), &mut ());
        if let Some(moves) = report.score().and_then(|score| score.moves_to_mate()) {
            assert!(moves.signum() == proven.signum() && moves.abs() >= proven.abs(), "#{moves} for {line}");
            found += 1;
        }
    }
    assert!(found > 20);
}

#[test]
fn a_node_limit_is_never_overrun() {
    let (mut engine, game) = (Engine::new(), Game::new(Variant::Chess));
    for nodes in (1..4000).step_by(37) {
        assert_eq!(engine.search(&game, &Limits::nodes(nodes), &mut ()).nodes, nodes);
    }
}

#[test]
fn the_end_of_a_long_game_is_searched_with_its_repetitions() {
    let mut game = Game::from_fen(Variant::Chess, "6k1/8/8/8/8/8/P7/QR4K1 w - - 0 1").unwrap();
    let play = |game: &mut Game, line: &str| {
        for text in line.split_whitespace() {
            game.play_on(read_move(game.position(), text).unwrap()).unwrap();
        }
    };
    play(&mut game, &"Kh1 Kf8 Kg1 Kg8 ".repeat(300));
    assert_eq!(game.position().repetitions().last(), Some(200));
    play(&mut game, "a3 Kf8 Kh1 Kg8 Kg1 Kf8 Kh1 Kg8 Kg1");
    let recent = game.position().recent();
    assert_eq!(recent.fen(), game.position().fen());
    assert!(recent.repetitions().eq([4, 8]));
    let report = Engine::new().search(&game, &Limits::depth(4), &mut ());
    assert_eq!(report.score(), Some(Score::DRAW), "only Kf8, for the third time, saves Black");
}
