//! Syzygy tables: their answers, the play that follows from them, and what damage does.

mod damage;
mod oracle;
mod search;

use crate::common;
use dyad::pgn::EpdReader;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::tablebase::{Tablebase, Wdl};
use logic::variants::{AnyPosition, Chess, Position, Variant};
use std::path::Path;
use std::{fs, thread};
use tempfile::TempDir;

const KBN_K: &str = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1";
const KQ_KR: &str = "8/8/8/3rk3/8/8/8/KQ6 w - - 0 1";
const KR_K: &str = "8/8/8/4k3/8/8/8/KR6 w - - 0 1";

fn with_public_tables(test: impl FnOnce(&Tablebase, &Path)) {
    let folder = common::public_data("syzygy");
    test(&Tablebase::open(&folder), &folder);
}

fn copy_of(folder: &Path, names: &[&str]) -> TempDir {
    let copy = TempDir::new().unwrap();
    for name in names {
        fs::write(copy.path().join(name), fs::read(folder.join(name)).unwrap()).unwrap();
    }
    copy
}

fn position(fen: &str) -> Chess {
    Chess::from_fen(fen).unwrap()
}

fn messages(tables: &Tablebase) -> String {
    tables.errors().map(|error| format!("{error}\n")).collect()
}

fn root(tables: &Tablebase, position: &Chess) -> (Wdl, Vec<String>) {
    let probe = tables.probe_root(position).unwrap();
    let text = |&mv| write_move(&mut position.clone(), mv, MoveFormat::San);
    (probe.value, probe.moves.iter().map(text).collect())
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn all_public_probes_agree_in_every_thread() {
    with_public_tables(|tables, folder| {
        assert_eq!((messages(tables).as_str(), tables.file_count(), tables.max_pieces()), ("", 70, 4));
        let probe_all = || {
            let lines = EpdReader::new(fs::File::open(folder.join("endgame.epd")).unwrap(), Variant::Chess);
            let check = |epd: dyad::pgn::Epd| {
                let number = |name| epd.operands(name).unwrap()[0].parse::<i32>().unwrap();
                let AnyPosition::Chess(position) = &epd.position else { panic!("not chess") };
                let value = tables.probe_wdl(position).unwrap();
                assert_eq!(value as i32, number("wdl"), "line {}", epd.line);
                let probe = tables.probe_root(position).unwrap();
                let distance = i32::from(probe.distance.unwrap()) * (value as i32).signum();
                assert_eq!((probe.value, distance), (value, number("dtz")), "line {}", epd.line);
            };
            assert_eq!(lines.map(|epd| check(epd.unwrap())).count(), 200);
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(probe_all)));
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn any_choice_among_the_root_moves_wins() {
    with_public_tables(|tables, _| {
        let mut random = fastrand::Rng::with_seed(1);
        let fens = [KBN_K, KQ_KR, KR_K, "8/8/8/4k3/8/8/8/KR6 w - - 68 90", "8/8/4p3/8/8/4k3/8/4K3 b - - 0 1"];
        for fen in fens.repeat(4) {
            let mut position = position(fen);
            let winner = position.side_to_move();
            while position.outcome().is_none() {
                let probe = tables.probe_root(&position).unwrap();
                assert_eq!(probe.value, if position.side_to_move() == winner { Wdl::Win } else { Wdl::Loss });
                position.make(random.choice(probe.moves).unwrap());
            }
            assert_eq!(position.outcome().unwrap().winner, Some(winner), "{fen}");
        }
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_fifty_move_count_decides_the_value() {
    with_public_tables(|tables, _| {
        let at = |fen: &str, count| root(tables, &position(&format!("{fen} - - {count} 90")));
        assert_eq!(at("k7/8/1K6/8/8/8/8/7R w", 99), (Wdl::Win, vec!["Rh8#".into()]));
        assert_eq!(at("k7/8/2K5/8/8/8/8/7R w", 97).0, Wdl::Win);
        assert_eq!(at("k7/8/2K5/8/8/8/8/7R w", 98).0, Wdl::CursedWin);
        assert_eq!(at("1k6/8/1K6/8/8/8/8/2R5 b", 98).0, Wdl::Loss);
        assert_eq!(at("1k6/8/1K6/8/8/8/8/2R5 b", 99).0, Wdl::BlessedLoss);
        assert_eq!(at("k7/8/8/8/8/8/7P/6K1 w", 99), (Wdl::Win, vec!["h3".into(), "h4".into()]));
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_winner_avoids_a_third_repetition_and_the_loser_seeks_it() {
    with_public_tables(|tables, _| {
        let after = |moves: &str| {
            let mut position = position(KR_K);
            moves.split(' ').for_each(|text| _ = position.make(read_move(&position, text).unwrap()));
            root(tables, &position)
        };
        assert_eq!(after("Rb4 Kd5 Rb1 Ke5 Rb4 Kd5 Rb1"), (Wdl::Draw, vec!["Ke5".into()]));
        let mut position = position("k7/8/2K5/8/8/8/8/7R w - - 0 1");
        let shortest = root(tables, &position).1[0].clone();
        let shuffle = match shortest.as_str() {
            "Kc7" => "Kc7 Ka7 Kc6 Ka8",
            "Kb6" => "Kb6 Kb8 Kc6 Ka8",
            other => panic!("{other} does not mate in two"),
        };
        for text in shuffle.split(' ').cycle().take(8) {
            position.make(read_move(&position, text).unwrap());
        }
        let (value, moves) = root(tables, &position);
        assert!(value == Wdl::Win && !moves.contains(&shortest), "{value:?} {moves:?}");
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn special_moves_and_uncovered_positions() {
    with_public_tables(|tables, _| {
        let (value, moves) = root(tables, &position("8/k1P5/2K5/8/8/8/8/8 w"));
        assert!(value == Wdl::Win && moves.contains(&"c8=R".into()) && !moves.contains(&"c8=Q".into()));
        assert_eq!(root(tables, &position("8/4k3/8/pP6/8/8/8/7K w - a6")), (Wdl::Win, vec!["bxa6".into()]));
        assert_eq!(tables.probe_wdl(&position("7k/8/8/8/8/8/8/7K w")), Some(Wdl::Draw));
        for fen in ["4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/PPP5/4K3 w"] {
            assert_eq!((tables.probe_wdl(&position(fen)), tables.probe_root(&position(fen))), (None, None));
        }
        assert_eq!(tables.probe_root(&position("k6R/8/1K6/8/8/8/8/8 b")), None);
    });
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn values_serve_without_distances_beside_another_set() {
    with_public_tables(|all, folder| {
        let copy = copy_of(folder, &["KRvK.rtbw", "KQvK.rtbz"]);
        let few = Tablebase::open(copy.path());
        assert!(messages(&few).ends_with("KQvK.rtbz needs its .rtbw file\n"));
        let hanging = position("8/8/8/8/8/2k5/1R6/7K w");
        for _ in 0..2 {
            let (value, moves) = root(&few, &hanging);
            assert!(value == Wdl::Win && moves.contains(&"Rb8".into()) && !moves.contains(&"Kg1".into()));
            assert_eq!(few.probe_root(&hanging).unwrap().distance, None);
            assert_eq!(few.probe_wdl(&position("8/8/8/4k3/8/8/8/KQ6 w")), None);
            assert_eq!(all.probe_wdl(&position("8/8/8/4k3/8/8/8/KQ6 w")), Some(Wdl::Win));
        }
    });
}
