//! What the search must find, and must never claim.

use dyad::teaching::alpha_beta;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::Score;
use logic::notation::read_move;
use logic::search::{Limits, Report};
use logic::settings::{EvaluatorKind, Setting};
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

fn game(fen: &str) -> Game {
    Game::from_fen(Variant::Chess, fen).unwrap()
}

fn search(game: &Game, limits: &Limits) -> Report {
    let mut engine = Engine::new();
    engine.set(Setting::HashMegabytes(1)).unwrap();
    engine.search(game, limits, &mut ())
}

fn mate_found(game: &Game, limits: &Limits) -> Option<i32> {
    search(game, limits).score().unwrap().moves_to_mate()
}

fn mate_limit(moves: u32) -> Limits {
    let mut limits = Limits::default();
    limits.mate = Some(moves);
    limits
}

/// Each position of a public suite, with its `bm`.
fn suite(name: &str) -> Vec<(Game, String)> {
    let text = std::fs::read_to_string(crate::common::public_data("suites").join(name)).unwrap();
    let entry = |line: &str| {
        let fen: Vec<&str> = line.split(' ').take(4).collect();
        Some((game(&fen.join(" ")), line.split_once(" bm ")?.1.split(';').next()?.to_string()))
    };
    text.lines().filter_map(entry).collect()
}

fn proven_mates() -> Vec<(Game, i32)> {
    suite("mates-proven.epd").into_iter().map(|(game, bm)| (game, bm[1..].parse().unwrap())).collect()
}

const MATES_IN_THREE: [&str; 3] =
    ["8/2pQ4/k6b/2K5/4R3/r7/8/8 w", "8/8/8/3p4/8/r2bK1k1/2Q5/4R3 w", "8/2R5/1B6/8/5pQ1/8/K3p3/3kn3 w"];

#[test]
fn depth_five_finds_a_mate_in_three_whatever_was_searched_before() {
    for game in MATES_IN_THREE.map(game) {
        let mut engine = Engine::new();
        for nodes in [1, 2000] {
            engine.search(&game, &Limits::nodes(nodes), &mut ());
            assert_eq!(engine.search(&game, &Limits::depth(5), &mut ()).score(), Some(Score::mate_in(5)));
        }
    }
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn a_quiet_queen_sacrifice_that_mates_in_two_is_found_early() {
    let wac = suite("wac.epd");
    assert_eq!(mate_found(&wac[0].0, &Limits::nodes(20_000)), Some(2));
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn a_search_for_a_mate_ends_with_the_mate_or_with_proof_that_there_is_none() {
    for game in MATES_IN_THREE.map(game) {
        assert_eq!(mate_found(&game, &mate_limit(3)), Some(3));
        assert!(mate_found(&game, &mate_limit(2)).is_none_or(|moves| moves > 2));
    }
    assert_eq!(mate_found(&Game::new(Variant::Chess), &mate_limit(2)), None);
    for (game, moves) in proven_mates().into_iter().filter(|(_, moves)| (1..=3).contains(moves)) {
        assert_eq!(mate_found(&game, &mate_limit(moves as u32)), Some(moves), "{}", game.position().fen());
    }
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn no_reported_mate_is_wrong_or_shorter_than_the_proven_one() {
    let mates = proven_mates();
    let mut found = 0;
    for (game, proven) in mates {
        if let Some(moves) = mate_found(&game, &Limits::nodes(10_000)) {
            let fen = game.position().fen();
            assert!(moves.signum() == proven.signum() && moves.abs() >= proven.abs(), "#{moves} for {fen}");
            found += 1;
        }
    }
    assert!(found > 20);
}

#[test]
fn a_search_that_is_cut_off_claims_no_quicker_loss_than_the_true_one() {
    // The capture is tried first and is mated at once, but other moves hold on.
    let game = game("3r2k1/5ppp/8/8/8/8/3Q1PPP/4R1K1 b - - 0 1");
    let mut engine = Engine::new();
    engine.set(Setting::HashMegabytes(1)).unwrap();
    for nodes in 1..150 {
        engine.new_game();
        let score = engine.search(&game, &Limits::nodes(nodes), &mut ()).score().unwrap();
        assert!(!score.is_mate(), "{score} after {nodes} nodes");
    }
    // Here every move loses, and the best takes two moves to.
    let mut lost = self::game(MATES_IN_THREE[0]);
    lost.play(search(&lost, &mate_limit(3)).best_move().unwrap()).unwrap();
    for nodes in (1..600).step_by(3) {
        engine.new_game();
        let mate = engine.search(&lost, &Limits::nodes(nodes), &mut ()).score().unwrap().moves_to_mate();
        assert!(mate.is_none_or(|moves| moves <= -2), "{mate:?} after {nodes} nodes");
    }
}

#[test]
fn the_transposition_table_still_works_near_the_fifty_move_limit() {
    let mut engine = Engine::new();
    for evaluator in [EvaluatorKind::Nnue, EvaluatorKind::Material] {
        engine.set(Setting::Evaluator(evaluator)).unwrap();
        let report = engine.search(&game("7k/8/6K1/7P/8/8/6B1/8 w - - 80 36"), &Limits::depth(14), &mut ());
        assert!(report.nodes < 200_000, "{} nodes", report.nodes);
    }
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

#[test]
fn a_player_shows_and_resigns_by_the_normalised_score() {
    use logic::player::{Choice, Player};
    let (ending, limits) = (game("6k1/5pp1/r7/8/8/8/5P2/3N2K1 w - - 0 1"), Limits::nodes(5000));
    let shown = search(&ending, &limits).score().unwrap().0;
    assert!(shown < -50, "{shown}");
    for (resign, gives_up) in [(-shown, true), (1 - shown, false)] {
        let (mut engine, mut last) = (Engine::new(), None);
        engine.set(Setting::HashMegabytes(1)).unwrap();
        engine.set(Setting::Resign(resign as u32)).unwrap();
        let choice = engine.choose(&ending, &limits, &mut |report: &Report| last = report.score());
        assert_eq!((last, choice == Choice::Resign), (Some(Score(shown)), gives_up));
    }
}

#[test]
fn a_count_of_material_is_not_normalised() {
    let mut engine = Engine::new();
    engine.set(Setting::Evaluator(EvaluatorKind::Material)).unwrap();
    let ending = game("6k1/5pp1/r7/8/8/8/5P2/3N2K1 w - - 0 1");
    let shown = engine.search(&ending, &Limits::depth(1), &mut ()).score();
    assert!(shown < Some(Score(-250)), "{shown:?}");
}

/// A change that is not meant to affect the search or the evaluation must leave this alone.
#[test]
fn bench_has_the_count_of_the_last_search_change() {
    let stdout = crate::common::run(&["bench"], "").stdout;
    assert_eq!(stdout.lines().last().unwrap().split(' ').next(), Some("2291605"));
}
