//! Syzygy tablebases: probing them, playing with them, and bad files.

mod bad_files;
mod oracle;
mod own_tables;
mod retrograde;
mod search;

pub use own_tables::own_tables;

use crate::common;
use dyad::pgn::EpdReader;
use logic::models::{Board, Color, Piece, Square};
use logic::notation::{MoveFormat, read_move, write_move};
use logic::tablebase::{Tablebase, Wdl};
use logic::variants::{AnyPosition, Chess, Position, Setup, Variant};
use retrograde::Value;
use std::path::Path;
use std::{fs, thread};
use tempfile::TempDir;

const KBN_K: &str = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1";
const KQ_KR: &str = "8/8/8/3rk3/8/8/8/KQ6 w - - 0 1";
const KR_K: &str = "8/8/8/4k3/8/8/8/KR6 w - - 0 1";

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
    let folder = &common::public_data("syzygy");
    let tables = &Tablebase::open(folder);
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
    assert_eq!(root(tables, &position("8/4k3/8/pP6/8/8/8/7K w - a6")), (Wdl::Win, vec!["bxa6".into()]));
}

/// A legal position with these pieces, of either colour.
pub fn random_position(letters: &str, random: &mut fastrand::Rng) -> Chess {
    loop {
        let (mut board, is_swapped) = (Board::EMPTY, random.bool());
        for piece in letters.chars().filter_map(Piece::from_letter) {
            let color = if is_swapped { !piece.color() } else { piece.color() };
            board.set(Square::from_index(random.usize(..64)), Some(Piece::new(color, piece.kind())));
        }
        let is_whole = board.occupied().len() as usize == letters.len();
        match Chess::from_setup(Setup::new(board, Color::ALL[random.usize(..2)]), false) {
            Ok(position) if is_whole => return position,
            _ => {}
        }
    }
}

/// Compares the tables of a folder with the retrograde solver, from several threads at once.
fn agrees_with_the_solver(folder: &Path, dtz_rounding: u8) {
    let (tables, endings) = (Tablebase::open(folder), &own_tables::OWN_TABLES.0);
    assert_eq!(messages(&tables), "");
    let compare = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        for letters in ["KQk", "KRk", "KBk", "KNk", "KPk", "KQkr", "KBNk"].repeat(500) {
            let position = random_position(letters, &mut random);
            let placed: Vec<_> =
                position.board().placed().map(|placed| (placed.piece, placed.square)).collect();
            let (wdl, plies) = match retrograde::look_up(endings, &placed, position.side_to_move()) {
                Value::Win(plies) => (Wdl::Win, plies),
                Value::Loss(plies) => (Wdl::Loss, plies.max(1)),
                _ => (Wdl::Draw, 0),
            };
            let (probed, dtz) = (tables.probe_wdl(&position), tables.probe_dtz(&position).unwrap() as u8);
            let is_right = probed == Some(wdl) && (dtz..=dtz + dtz_rounding).contains(&plies);
            assert!(is_right, "{probed:?} {dtz}, not {wdl:?} {plies}: {}", AnyPosition::from(position).fen());
        }
    };
    thread::scope(|scope| (0..4).for_each(|seed| _ = scope.spawn(move || compare(seed))));
}

#[test]
fn probes_give_the_solved_values() {
    agrees_with_the_solver(own_tables(), 0);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn the_public_tables_give_the_solved_values() {
    agrees_with_the_solver(&common::public_data("syzygy"), 1);
}

#[test]
fn the_command_prints_the_value_the_dtz_and_the_moves() {
    let run = common::run(&["syzygy", own_tables().to_str().unwrap(), "--fen", KQ_KR], "");
    assert_eq!(run.stdout, "value: win\nplies to a capture, pawn move or mate: 55\nmoves: Qg1\n");
}

#[test]
fn any_choice_among_the_root_moves_wins() {
    let tables = &Tablebase::open(own_tables());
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
}

#[test]
fn the_halfmove_clock_decides_the_value() {
    let tables = &Tablebase::open(own_tables());
    let at = |fen: &str, count| root(tables, &position(&format!("{fen} - - {count} 90")));
    assert_eq!(at("k7/8/1K6/8/8/8/8/7R w", 99), (Wdl::Win, vec!["Rh8#".into()]));
    assert_eq!(at("k7/8/2K5/8/8/8/8/7R w", 97).0, Wdl::Win);
    assert_eq!(at("k7/8/2K5/8/8/8/8/7R w", 98).0, Wdl::CursedWin);
    assert_eq!(at("1k6/8/1K6/8/8/8/8/2R5 b", 98).0, Wdl::Loss);
    assert_eq!(at("1k6/8/1K6/8/8/8/8/2R5 b", 99).0, Wdl::BlessedLoss);
    assert_eq!(at("k7/8/8/8/8/8/7P/6K1 w", 99), (Wdl::Win, vec!["h3".into(), "h4".into()]));
}

#[test]
fn the_winner_avoids_a_third_repetition_and_the_loser_seeks_it() {
    let tables = &Tablebase::open(own_tables());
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
}

#[test]
fn special_moves_and_uncovered_positions() {
    let tables = &Tablebase::open(own_tables());
    let (value, moves) = root(tables, &position("8/k1P5/2K5/8/8/8/8/8 w"));
    assert!(value == Wdl::Win && moves.contains(&"c8=R".into()) && !moves.contains(&"c8=Q".into()));
    let en_passant = position("8/4k3/8/pP6/8/8/8/7K w - a6");
    assert_eq!((tables.probe_wdl(&en_passant), tables.probe_dtz(&en_passant)), (Some(Wdl::Win), Some(1)));
    assert_eq!(tables.probe_wdl(&position("7k/8/8/8/8/8/8/7K w")), Some(Wdl::Draw));
    for fen in ["4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/PPP5/4K3 w"] {
        assert_eq!((tables.probe_wdl(&position(fen)), tables.probe_root(&position(fen))), (None, None));
    }
    assert_eq!(tables.probe_root(&position("k6R/8/1K6/8/8/8/8/8 b")), None);
}

#[test]
fn wdl_tables_work_without_dtz_tables() {
    let (all, folder) = (Tablebase::open(own_tables()), own_tables());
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
}
