//! The levels and the engine's manners: ratings, openings, hints, draw offers and pace.

use crate::common::run;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::{Color, Move};
use logic::notation::{MoveFormat, write_move};
use logic::player::Player;
use logic::search::{Clock, Limits, Progress, Watcher};
use logic::settings::{Setting, Settings};
use logic::variants::{Position, Variant};
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn engine(level: u32, seed: u64) -> Engine {
    let mut engine = Engine::new();
    for setting in [Setting::HashMegabytes(1), Setting::Level(level), Setting::Seed(seed)] {
        engine.set(setting).unwrap();
    }
    engine
}

fn game(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(variant);
    moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
    game
}

fn choice(engine: &mut Engine, game: &Game) -> Move {
    engine.search(game, &Limits::nodes(1_000_000), &mut ()).best_move().unwrap()
}

fn san(game: &Game, mv: Move) -> String {
    write_move(&mut game.position().clone(), mv, MoveFormat::San)
}

/// Plays until the game ends or has `plies` plies. The first engine moves first.
fn play(mut game: Game, engines: &mut [Engine; 2], plies: usize) -> Game {
    while game.position().outcome().is_none() && game.moves().len() < plies {
        game.play(choice(&mut engines[game.moves().len() % 2], &game)).unwrap();
    }
    game
}

fn script(arguments: &str, commands: &str) -> String {
    let arguments: Vec<&str> = ["--script", "-"].into_iter().chain(arguments.split_whitespace()).collect();
    run(&arguments, commands.replace("; ", "\n")).stdout
}

/// Sums up the moves of two short games at each of the `levels`.
fn fingerprint(levels: RangeInclusive<u32>, plies: usize) -> u64 {
    let starts = [Game::from_fen(Variant::Chess, KIWIPETE).unwrap(), game(Variant::Chess, "a3 a6 h3 h6")];
    let end = |level, start: &Game| {
        let plies = start.moves().len() + plies;
        play(start.clone(), &mut [1, 2].map(|seed| engine(level, seed)), plies).position().key()
    };
    levels.flat_map(|level| starts.iter().map(move |start| end(level, start))).fold(0, u64::wrapping_add)
}

#[test]
fn the_levels_play_as_they_did_when_they_were_rated() {
    let advice = "rate them again as docs/levels.md says, and then update this test";
    assert_eq!(
        fingerprint(1..=6, 16),
        4157790833573584408,
        "the network or the levels have changed: {advice}"
    );
    assert_eq!(
        fingerprint(7..=8, 12),
        7301585676072641153,
        "the main search has changed the levels above 2000: {advice}"
    );
}

#[test]
fn level_3_answers_with_moves_that_people_play() {
    for (first, common) in [("e4", "e5 c5 d5 e6 c6 g6 d6 b6"), ("d4", "d5 Nf6 e6 c5 e5 c6 g6 f5 a6 d6")] {
        let (game, mut engine) = (game(Variant::Chess, first), engine(3, 1));
        let reply =
            |seed| engine.set(Setting::Seed(seed)).map(|()| san(&game, choice(&mut engine, &game))).unwrap();
        let replies: Vec<String> = (1..=100).map(reply).collect();
        let usual: Vec<_> = replies.iter().filter(|reply| common.split(' ').any(|mv| mv == *reply)).collect();
        assert!(usual.len() >= 90 && HashSet::<_>::from_iter(&usual).len() >= 4, "{replies:?}");
    }
}

#[test]
fn the_book_is_looser_and_shorter_at_low_levels() {
    let main_share = |level, moves| {
        let book = engine(level, 1).book_moves(&game(Variant::Chess, moves));
        Some(100 * book.first()?.weight / book.iter().map(|entry| entry.weight).sum::<u32>())
    };
    assert!(main_share(1, "e4").unwrap() < main_share(9, "e4").unwrap());
    let italian = "e4 e5 Nf3 Nc6 Bc4";
    assert!(main_share(1, italian).is_none() && main_share(5, italian).is_some());
}

#[test]
fn bk_shows_the_choices_that_the_engine_has() {
    let listed = script("--level 3", "force; e2e4; bk");
    assert!(listed.starts_with(" e5 ") && listed.contains("\n c5 "), "{listed}");
    assert!(script("", "new; random; bk").starts_with(" e4 "));
    for commands in ["new; bk", "new; random; option OwnBook=0; bk"] {
        assert_eq!(script("", commands), " no book moves\n\n");
    }
}

#[test]
fn full_strength_varies_its_first_moves_under_random_only() {
    let games = |variant: Variant, is_random| {
        let opening = |seed| {
            let (mut game, mut engine) = (Game::new(variant), engine(10, seed));
            engine.set(Setting::Random(is_random)).unwrap();
            for _ in 0..4 {
                let report = engine.search(&game, &Limits::depth(4), &mut ());
                assert_eq!(report.lines.len(), 1);
                game.play(report.best_move().unwrap()).unwrap();
            }
            game.moves().to_vec()
        };
        (1..=8).map(opening).collect::<HashSet<_>>().len()
    };
    assert!(games(Variant::Chess, true) >= 4 && games(Variant::Chess960, true) >= 2);
    assert_eq!(games(Variant::Chess, false), 1);
}

#[test]
fn multi_pv_does_not_change_a_levels_moves() {
    for (level, fen) in [
        (2, KIWIPETE),
        (5, Variant::Chess.start_fen()),
        (7, KIWIPETE),
        (8, KIWIPETE),
        (3, "8/8/8/4k3/8/8/8/4KR2 w"),
    ] {
        let start = Game::from_fen(Variant::Chess, fen).unwrap();
        let mut engines = [1, 2].map(|seed| engine(level, seed));
        let plain = play(start.clone(), &mut engines, 16);
        for engine in &mut engines {
            engine.set(Setting::MultiPv(3)).unwrap();
            engine.new_game();
        }
        assert_eq!(play(start, &mut engines, 16).moves(), plain.moves(), "level {level}");
        let report = engines[0].search(&Game::new(Variant::Chess), &Limits::default(), &mut ());
        assert_eq!(report.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 3);
    }
}

#[test]
fn a_level_keeps_to_its_limits_and_stops_when_told() {
    struct Stop;
    impl Watcher for Stop {
        fn wants_stop(&mut self, _: &Progress) -> bool {
            true
        }
    }
    let (game, mut engine) = (Game::from_fen(Variant::Chess, KIWIPETE).unwrap(), engine(1, 1));
    // The highest rating that has only the levels' own search.
    engine.set(Setting::Rating(2000)).unwrap();
    let mut search = |limits: Limits| engine.search(&game, &limits, &mut ());
    assert!(search(Limits::default()).nodes > 2048);
    assert_eq!(search(Limits::depth(2)).depth, 2);
    for nodes in [0, 1, 700] {
        let report = search(Limits::nodes(nodes));
        assert!(report.nodes <= nodes && report.best_move().is_some());
    }
    assert!(search(Limits::move_time(Duration::ZERO)).nodes <= 1024);
    assert!(engine.search(&game, &Limits::default(), &mut Stop).nodes <= 1024);
}

#[test]
fn every_rating_plays_in_every_variant() {
    for (&variant, elo) in Variant::ALL.iter().cycle().zip(Settings::ELO.step_by(150)) {
        let (game, mut engine) = (Game::new(variant), engine(10, 1));
        [Setting::LimitStrength(true), Setting::Elo(elo)]
            .into_iter()
            .for_each(|setting| engine.set(setting).unwrap());
        assert!(game.position().is_legal(choice(&mut engine, &game)));
        assert!(engine.name().ends_with(&format!(" Elo {elo}")));
    }
}

#[test]
fn the_levels_are_in_order_in_every_variant() {
    for &variant in Variant::ALL {
        // Most games of Octad are drawn.
        let pairs = if variant == Variant::Octad { 40 } else { 6 };
        for levels in [[3, 0], [6, 2]] {
            let mut lead = 0;
            for (seed, side) in (1..=pairs).flat_map(|seed| Color::ALL.map(|side| (seed, side))) {
                let mut engines = levels.map(|level| engine(level, seed));
                engines.rotate_left(side.index());
                let winner = play(Game::new(variant), &mut engines, 400).outcome().and_then(|end| end.winner);
                lead += winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
            }
            assert!(lead >= 6, "{variant}: level {} leads level {} by {lead}", levels[0], levels[1]);
        }
    }
}

#[test]
fn every_level_finishes_a_won_game_in_every_variant() {
    for (variant, fen) in [
        (Variant::Chess, "8/8/8/4k3/8/8/8/4KR2 w"),
        (Variant::Chess, "8/5ppp/8/4k3/8/8/8/R3K2R w"),
        (Variant::ThreeCheck, "8/5ppp/8/4k3/8/8/8/R3K3 w"),
        (Variant::Crazyhouse, "8/8/8/4k3/8/8/8/4K3[QR] w"),
        (Variant::Octad, "3k/4/4/KR2 w - - 0 1"),
    ] {
        for level in [1, 3, 5] {
            let start = Game::from_fen(variant, fen).unwrap();
            let game = play(start, &mut [engine(level, 1), engine(6, 1)], 200);
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            assert_eq!(winner, Some(Color::White), "level {level} from {fen}, at {}", game.position().fen());
        }
    }
}

#[test]
fn a_hint_is_good_at_every_level() {
    // White has a mate in two, which begins with a sacrifice.
    let position = "force; setboard r5k1/5ppp/8/8/8/8/4R3/4R1K1 w; hint";
    let after_own_move = "force; setboard r6k/5ppp/8/8/8/8/4R3/4R1K1 b; exclude all; include h8g8; go; hint";
    for options in ["--level 0", "--level 1", "--level 4"] {
        for commands in [position, after_own_move, &format!("option MultiPV=9; {after_own_move}")] {
            let commands = format!("new; {commands}; new; ").repeat(3);
            assert_eq!(
                script(options, &commands).matches("Hint: e2e8\n").count(),
                3,
                "{options}: {commands}"
            );
        }
    }
    let is_lost = "option Resign=100; force; setboard 7k/8/8/8/8/8/QQ6/K7 b; hint";
    assert_eq!(script("--level 1", is_lost), "Hint: h8h7\n");
}

#[test]
fn a_draw_is_declined_in_the_opening_and_accepted_when_lost_or_dead() {
    for options in ["", "--level 1", "--level 5"] {
        for variant in ["normal", "crazyhouse", "3check"] {
            let offers =
                |seed| format!("option Seed={seed}; new; random; variant {variant}; sd 6; e2e4; draw; ");
            let output = script(options, &(1..=4).map(offers).collect::<String>());
            assert!(output.matches("move ").count() == 4 && !output.contains("offer"), "{variant}: {output}");
        }
        for (fen, accepts) in [
            ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", true),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq", false),
            ("r3k3/8/8/8/8/8/8/1R2K3 w", true),
            ("r3k3/8/8/8/8/8/8/4K3 w", false),
        ] {
            let output = script(options, &format!("force; setboard {fen}; playother; draw"));
            assert_eq!(output, if accepts { "offer draw\n" } else { "" }, "{options}: {fen}");
        }
    }
}

#[test]
fn a_level_thinks_like_a_person_and_never_loses_on_time() {
    let time = |engine: &Engine, moves: &str, seconds| {
        let clock = Clock { remaining: Duration::from_secs_f64(seconds), ..Clock::default() };
        let mut game = game(Variant::Chess, moves);
        let mv = game.undo().unwrap();
        engine.think_time(&game, mv, clock).as_secs_f64()
    };
    let middlegame = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 h3 h6 Nbd2 Be6";
    for seed in 1..=20 {
        let engine = engine(3, seed);
        assert!((0.8..1.0).contains(&time(&engine, "e4 e5", 300.0)));
        assert!((2.0..=9.0).contains(&time(&engine, middlegame, 300.0)));
        assert!(time(&engine, &format!("{middlegame} Bxe6 fxe6"), 300.0) < 3.0);
        assert!(time(&engine, middlegame, 1e6) <= 16.0 && time(&engine, middlegame, 1.0) <= 0.1);
    }
    let mut impatient = engine(3, 1);
    impatient.set(Setting::HumanPace(false)).unwrap();
    for engine in [engine(0, 1), engine(10, 1), impatient] {
        assert_eq!(time(&engine, middlegame, 300.0), 0.0);
    }
}

#[test]
fn a_book_move_comes_with_the_books_reply_to_ponder_on() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.bin").display().to_string();
    assert_eq!(run(&["book", "-", "--out", &book], "1. h4 a5 1/2-1/2").status, Some(0));
    let commands =
        format!("setoption name Ponder value true; setoption name BookFile value {book}; go wtime 9000");
    assert!(script("", &commands).ends_with("\nbestmove h2h4 ponder a7a5\n"));
    assert!(script("--level 3", "go wtime 9000").contains(" ponder "));
}
