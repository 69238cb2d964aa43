//! The engine with tables: its scores, lines and choices agree with them.

use crate::common;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::Score;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::player::{Choice, Player};
use logic::search::{Limits, Report};
use logic::settings::Setting;
use logic::variants::{Position, Variant};

const ROOKS_PAWN: &str = "7k/8/8/7P/8/8/8/K7 w";
const KEY_SQUARES: &str = "8/8/4k3/8/8/3K4/4P3/8 w";
/// No evaluation comes near a win that the tables prove.
const TABLEBASE_WIN: Score = Score(19_000);

fn engine(settings: &[Setting]) -> Engine {
    let (folder, mut engine) = (super::own_tables(), Engine::new());
    engine.set(Setting::HashMegabytes(1)).unwrap();
    engine.set(Setting::SyzygyPath(folder.display().to_string())).unwrap();
    settings.iter().for_each(|setting| engine.set(setting.clone()).unwrap());
    engine
}

fn game(fen: &str) -> Game {
    Game::from_fen(Variant::Chess, fen).unwrap()
}

/// Also checks that the last report to the watcher is the one returned.
fn search(engine: &mut Engine, fen: &str, limits: &Limits) -> Report {
    let mut last = Report::default();
    let report = engine.search(&game(fen), limits, &mut |report: &Report| last = report.clone());
    assert_eq!((&last.lines, last.is_solved), (&report.lines, report.is_solved));
    report
}

#[test]
fn uci_shows_the_value_the_certain_result_and_the_hits() {
    let folder = super::own_tables();
    for (fen, shown) in [
        (ROOKS_PAWN, "score cp 0 wdl 0 1000 0 "),
        (super::KBN_K, "wdl 1000 0 0 "),
        ("8/8/8/4k3/8/8/8/KBN5 b", "wdl 0 0 1000 "),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 80 90", "score cp 0 wdl 0 1000 0 "),
    ] {
        let script = format!(
            "uci\nsetoption name SyzygyPath value {}\nsetoption name SyzygyProbeLimit value 4\n\
             setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 6\n",
            folder.display()
        );
        let run = common::run(&["--script", "-"], script);
        let infos: Vec<_> = run.stdout.lines().filter(|line| line.starts_with("info ")).collect();
        let agrees = |info: &&str| info.contains(shown) && !info.contains("tbhits 0 ");
        assert!(!infos.is_empty() && infos.iter().all(agrees), "{run:?}");
    }
}

#[test]
fn it_resigns_only_what_the_tables_call_lost() {
    let mut engine = engine(&[Setting::Resign(300)]);
    let mut resigns = |fen| engine.choose(&game(fen), &Limits::depth(6), &mut ()) == Choice::Resign;
    assert!(!resigns("k7/8/8/8/P7/8/8/K7 b"));
    assert!(resigns("7k/8/8/P7/8/8/8/K7 b") && resigns("8/8/8/4k3/8/8/8/KR6 b"));
    assert!(!resigns("8/8/8/4k3/8/8/8/KR6 b - - 90 90"), "the fifty-move rule saves it");
}

#[test]
fn every_wanted_line_is_shown_in_order_of_value() {
    let mut engine = engine(&[Setting::MultiPv(5)]);
    let report = search(&mut engine, KEY_SQUARES, &Limits::depth(8));
    let scores: Vec<_> = report.lines.iter().map(|line| line.score).collect();
    assert!(scores.len() == 5 && scores.is_sorted_by(|a, b| a >= b), "{scores:?}");
    assert!(scores[1] > TABLEBASE_WIN && scores[4] == Score::DRAW, "{scores:?}");
    for nodes in 1..40 {
        let report = search(&mut engine, KEY_SQUARES, &Limits::nodes(nodes));
        assert!(report.score() > Some(TABLEBASE_WIN), "{nodes} nodes: {report:?}");
    }
}

#[test]
fn moves_that_the_user_names_get_their_own_value() {
    let mut engine = engine(&[]);
    let mut limits = Limits::depth(4);
    limits.root_moves = Some(vec![read_move(game(KEY_SQUARES).position(), "e4").unwrap()]);
    assert_eq!(search(&mut engine, KEY_SQUARES, &limits).score(), Some(Score::DRAW));
}

#[test]
fn a_capture_into_the_tables_gets_their_value() {
    let mut engine = engine(&[]);
    let won = search(&mut engine, "8/8/8/4k3/8/8/r7/KBN5 w", &Limits::depth(2));
    assert!(won.score() > Some(TABLEBASE_WIN) && won.tablebase_hits > 0 && !won.is_solved, "{won:?}");
    // Taking the rook leaves a drawn pawn ending.
    let drawn = search(&mut engine, "8/8/8/p3k3/8/8/r7/K7 w", &Limits::depth(2));
    assert!(drawn.score() == Some(Score::DRAW) && drawn.tablebase_hits > 0 && !drawn.is_solved, "{drawn:?}");
}

#[test]
fn a_short_mate_is_still_announced_from_both_sides() {
    let mut engine = engine(&[]);
    for (fen, moves) in [("k7/8/2K5/8/8/8/8/7R w", 2), ("1k6/8/1K6/8/8/8/8/2R5 b", -1)] {
        assert_eq!(search(&mut engine, fen, &Limits::depth(6)).score().unwrap().moves_to_mate(), Some(moves));
    }
}

#[test]
fn the_probe_limit_holds_at_the_root_and_in_the_tree() {
    let mut engine = engine(&[]);
    let five_pieces = "8/8/8/4k3/8/8/r7/KBN5 w";
    let mut probed = |limit, fen| {
        engine.set(Setting::SyzygyProbeLimit(limit)).unwrap();
        let report = search(&mut engine, fen, &Limits::depth(5));
        (report.is_solved, report.tablebase_hits > 0)
    };
    assert_eq!([probed(4, super::KQ_KR), probed(4, five_pieces)], [(true, true), (false, true)]);
    assert_eq!([probed(3, super::KQ_KR), probed(0, super::KR_K)], [(false, true), (false, false)]);
    assert!(engine.set(Setting::SyzygyProbeLimit(8)).is_err());
}

/// Plays a game to its end, with only the `.rtbw` files against an engine that has all the tables.
fn play_without_dtz(fen: &str, limits: &Limits) -> Game {
    let names = ["KQvK", "KRvK", "KBvK", "KNvK", "KPvK", "KQvKR", "KBNvK"].map(|name| format!("{name}.rtbw"));
    let folder = super::copy_of(super::own_tables(), &names.each_ref().map(String::as_str));
    let mut engines = [engine(&[Setting::SyzygyPath(folder.path().display().to_string())]), engine(&[])];
    let mut game = game(fen);
    while game.position().outcome().is_none() {
        let report = engines[game.position().side_to_move().index()].search(&game, limits, &mut ());
        game.play(report.best_move().unwrap()).unwrap();
    }
    game
}

#[test]
fn won_endings_are_won_without_dtz_tables() {
    for fen in ["8/8/2rk4/8/8/8/8/Q6K w", super::KBN_K, super::KR_K, KEY_SQUARES] {
        let game = play_without_dtz(fen, &Limits::nodes(5000));
        assert_eq!(game.position().outcome().unwrap().result(), "1-0", "{fen}");
    }
}

#[test]
fn no_piece_is_given_away_to_reach_a_table_that_has_no_dtz() {
    for fen in ["8/8/8/4k3/8/8/8/KBN3Q1 w", "8/8/8/4k3/8/8/8/KBN3R1 w"] {
        let game = play_without_dtz(fen, &Limits::nodes(5000));
        let end = game.position();
        assert_eq!(
            (end.outcome().unwrap().result(), end.board().occupied().len()),
            ("1-0", 5),
            "{}",
            end.fen()
        );
    }
}

#[test]
fn a_shallow_search_wins_a_long_ending_with_them() {
    let mut engine = engine(&[]);
    let (mut game, mut line) = (game(super::KQ_KR), Vec::new());
    while game.position().outcome().is_none() {
        let mv = engine.search(&game, &Limits::depth(2), &mut ()).best_move().unwrap();
        line.push(write_move(&mut game.position().clone(), mv, MoveFormat::San));
        game.play(mv).unwrap();
    }
    assert_eq!(game.position().outcome().unwrap().result(), "1-0", "{line:?}");
}
