//! Endgames without tablebases. The tests' tablebases only defend and judge.

use crate::common;
use crate::syzygy::{own_tables, random_position};
use logic::engine::Engine;
use logic::evaluator::{Classical, Evaluator};
use logic::game::Game;
use logic::models::{Move, Score};
use logic::search::Limits;
use logic::settings::Setting;
use logic::tablebase::{Tablebase, Wdl};
use logic::variants::{AnyPosition, Chess, Position, Variant};

fn engine(settings: &[Setting]) -> Engine {
    let mut engine = Engine::new();
    engine.set(Setting::HashMegabytes(4)).unwrap();
    settings.iter().for_each(|setting| engine.set(setting.clone()).unwrap());
    engine
}

/// The raw score, which stays the same when the scale is refitted.
fn score(variant: Variant, fen: &str) -> i32 {
    let game = Game::from_fen(variant, fen).unwrap();
    let report = engine(&[]).search(&game, &Limits::nodes(10_000), &mut ());
    report.scale.restore(report.score().unwrap()).0
}

/// The engine has the first move, and must mate before any rule ends the game.
fn mates(engine: &mut Engine, fen: &str, nodes: u64, mut defend: impl FnMut(&Chess) -> Move) {
    let mut game = Game::from_fen(Variant::Chess, fen).unwrap();
    let us = game.position().side_to_move();
    while game.position().outcome().is_none() {
        let mv = match game.position().side_to_move() == us {
            true => engine.search(&game, &Limits::nodes(nodes), &mut ()).best_move().unwrap(),
            false => defend(game.position().as_chess().unwrap()),
        };
        game.play(mv).unwrap();
    }
    let outcome = game.position().outcome().unwrap();
    assert_eq!(outcome.winner, Some(us), "{outcome} from {fen}, at {}", game.position().fen());
}

fn mates_perfect_defence(fen: &str, nodes: u64) {
    let tables = Tablebase::open(own_tables());
    mates(&mut engine(&[]), fen, nodes, |position| tables.probe_root(position).unwrap().moves[0]);
}

#[test]
fn queen_and_rook_mate() {
    for pieces in ["4KQ2", "4KR2"] {
        mates_perfect_defence(&format!("8/8/8/4k3/8/8/8/{pieces} w"), 10_000);
    }
}

const TWO_BISHOPS: &str = "8/8/8/4k3/8/8/8/2B1KB2 w";

#[test]
fn two_bishops_mate_a_searching_defender() {
    let mut defender = engine(&[]);
    mates(&mut engine(&[]), TWO_BISHOPS, 10_000, |position| {
        let game = Game::from_position(position.clone().into());
        defender.search(&game, &Limits::nodes(5000), &mut ()).best_move().unwrap()
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn two_bishops_mate_perfect_defence() {
    let tables = Tablebase::open(common::public_data("syzygy"));
    mates(&mut engine(&[]), TWO_BISHOPS, 10_000, |position| tables.probe_root(position).unwrap().moves[0]);
}

#[test]
fn bishop_and_knight_mate() {
    mates_perfect_defence("8/8/8/4k3/8/8/8/4KBN1 w", 20_000);
}

#[test]
fn the_long_wins_take_no_more_moves_than_the_tables_say() {
    let tables = Tablebase::open(own_tables());
    let (mut engine, mut random) = (engine(&[]), fastrand::Rng::with_seed(3));
    for pieces in ["KBNk", "KQkr"] {
        let positions = std::iter::repeat_with(|| random_position(pieces, &mut random));
        let distance = |position: &Chess| tables.probe_dtz(position).unwrap();
        let is_long_win = |position: &Chess| {
            let has_strong_side_the_move =
                (position.board().diagonal_sliders() & position.board().color(position.side_to_move())).any();
            has_strong_side_the_move
                && tables.probe_wdl(position) == Some(Wdl::Win)
                && distance(position) > 10
        };
        for mut position in positions.filter(is_long_win).take(300) {
            let (fen, before) = (AnyPosition::from(position.clone()).fen(), distance(&position));
            let game = Game::from_fen(Variant::Chess, &fen).unwrap();
            position.make(engine.search(&game, &Limits::depth(1), &mut ()).best_move().unwrap());
            assert!(tables.probe_wdl(&position) == Some(Wdl::Loss) && distance(&position) < before, "{fen}");
        }
    }
}

#[test]
fn queen_against_rook_lowers_the_dtz_with_every_move() {
    let tables = Tablebase::open(own_tables());
    for fen in ["4Q3/1K6/8/8/8/8/2r5/5k2 w", "kq6/8/8/8/3RK3/8/8/8 b"] {
        let mut distances = Vec::new();
        mates(&mut engine(&[]), fen, 1000, |position| {
            if position.board().occupied().len() == 4 {
                distances.push(tables.probe_dtz(position).unwrap());
            }
            tables.probe_root(position).unwrap().moves[0]
        });
        assert!(distances.is_sorted_by(|before, after| after < before), "{fen}: {distances:?}");
    }
}

#[test]
fn the_queen_beats_the_rook() {
    mates_perfect_defence("kq6/8/8/8/3RK3/8/8/8 b", 20_000);
}

#[test]
fn levels_from_three_up_finish_a_won_game() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 1..=4 {
        for fen in ["8/8/8/4k3/8/8/8/4KQ2 w", "8/8/8/4k3/8/8/8/4KR2 w", "8/5ppp/8/4k3/8/8/8/R3K2R w"] {
            let mut level = engine(&[Setting::Level(3), Setting::Seed(seed)]);
            mates(&mut level, fen, 100_000, |position| random.choice(position.legal_moves()).unwrap());
        }
    }
    let tables = Tablebase::open(own_tables());
    for seed in 1..=4 {
        let mut rated = engine(&[Setting::LimitStrength(true), Setting::Elo(1500), Setting::Seed(seed)]);
        let defend = |position: &Chess| random.choice(tables.probe_root(position).unwrap().moves).unwrap();
        mates(&mut rated, "8/8/8/4k3/8/8/8/4KR2 w", 100_000, defend);
    }
}

#[test]
fn the_well_known_draws_score_about_zero() {
    for (name, fen) in [
        ("two knights", "8/8/8/4k3/8/8/8/KNN5 w"),
        ("the wrong bishop", "7k/8/8/7P/8/8/4B3/K7 w"),
        ("the wrong bishop, two pawns", "k3b3/8/8/p7/p7/8/8/2K5 w"),
        ("doubled rook's pawns", "k7/8/8/P7/P7/1K6/8/8 w"),
        ("the opposition", "8/8/4k3/8/4K3/4P3/8/8 w"),
        ("a knight's guard of the seventh", "k7/P7/2N5/8/8/4K3/8/8 w"),
        ("a bishop against a pawn", "8/8/4k3/4p3/8/8/4B3/4K3 w"),
        ("rook against bishop", "8/8/3bk3/8/8/8/8/R3K3 w"),
        ("rook against knight", "8/8/3nk3/8/8/8/8/R3K3 w"),
        ("rook and knight against rook", "8/8/3rk3/8/8/8/8/RN2K3 w"),
        ("bishop and knight against bishop", "8/8/3bk3/8/8/8/8/1N2KB2 w"),
        ("a bishop's pawn against the queen", "K7/8/8/8/8/4Q3/2p5/1k6 w"),
        ("bishops of opposite colours", "8/4k3/7b/3P4/4K3/8/4B3/8 w"),
        ("Philidor's position", "4k3/7R/r7/3KP3/8/8/8/8 w"),
    ] {
        let score = score(Variant::Chess, fen);
        assert!(score.abs() <= 135, "{score} for {name}");
    }
}

#[test]
fn their_won_neighbours_stay_won() {
    for (name, fen) in [
        ("the right bishop", "7k/8/8/7P/8/8/3B4/K7 w"),
        ("the opposition", "8/4k3/8/8/4K3/8/4P3/8 w"),
        ("a knight's pawn against the queen", "K7/8/8/8/6Q1/8/1p6/2k5 w"),
        ("Lucena's position", "1K1k4/1P6/8/8/8/8/r7/2R5 w"),
        ("two knights, and a king in the net", "k7/8/1KN5/3N4/8/8/8/8 w"),
    ] {
        let score = score(Variant::Chess, fen);
        assert!(score >= 540, "{score} for {name}");
    }
}

#[test]
fn the_eval_command_shows_the_protocols_score() {
    for fen in ["8/8/8/4k3/8/8/8/KNN5 w", "r1bqk2r/pppp1ppp/2n5/4p3/2B1n3/5N2/PPPP1PPP/RNBQK2R b KQkq"] {
        let table = common::run(&["eval", "--fen", fen], "").stdout;
        let centipawns: f64 = table.split_whitespace().last().unwrap().parse().unwrap();
        let line = common::run(&[], format!("position fen {fen}\neval\n")).stdout;
        let pawns: f64 = line.split_whitespace().nth(2).unwrap().parse().unwrap();
        assert_eq!((100.0 * pawns).round(), centipawns, "{table}{line}");
    }
}

#[test]
fn three_check_has_none_of_these_draws() {
    assert!(score(Variant::ThreeCheck, "8/8/8/4k3/8/8/8/KNN5 w") > 300);
}

#[test]
fn king_and_pawn_against_king_is_known_exactly() {
    let tables = Tablebase::open(own_tables());
    let (engine, mut random) = (classical_engine(), fastrand::Rng::with_seed(1));
    for _ in 0..100_000 {
        let position = random_position("KPk", &mut random);
        let value = tables.probe_wdl(&position).unwrap();
        assert_eq!(with_theory(&engine, &position).cmp(&Score::DRAW), value.cmp(&Wdl::Draw), "{position:?}");
    }
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn a_lead_that_is_called_a_fortress_seldom_wins() {
    let tables = Tablebase::open(common::public_data("syzygy"));
    let (engine, mut random) = (classical_engine(), fastrand::Rng::with_seed(2));
    for pieces in ["KBPk", "KNPk", "KPPk", "KQkp"] {
        let (mut called, mut won, mut evaluator) = (0, 0, Classical::default());
        while called < 100 {
            let position = random_position(pieces, &mut random);
            let is_quiet = !position.legal_moves().iter().any(|mv| mv.is_capture());
            if is_quiet && with_theory(&engine, &position) != evaluator.evaluate_once(&position) {
                called += 1;
                won += u32::from(tables.probe_wdl(&position) != Some(Wdl::Draw));
            }
        }
        assert!(won <= 10, "{won} of {called} in {pieces}");
    }
}

fn classical_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set(Setting::Evaluator(logic::settings::EvaluatorKind::Classical)).unwrap();
    engine
}

fn with_theory(engine: &Engine, position: &Chess) -> Score {
    engine.evaluate(&Game::from_position(position.clone().into()))
}
