//! Agreement with python-chess.

use super::{messages, position};
use crate::common;
use logic::tablebase::Tablebase;
use std::path::Path;
use std::process::Command;

/// Runs a script that prints "FEN;WDL;DTZ" for `count` positions of the tables in `folder`.
fn agrees(script: &str, folder: &Path, count: usize) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/syzygy").join(script);
    let output =
        Command::new(common::python()).arg(script).arg(folder).arg(count.to_string()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (tables, lines) = (Tablebase::open(folder), String::from_utf8(output.stdout).unwrap());
    assert_eq!((messages(&tables).as_str(), lines.lines().count()), ("", count));
    for line in lines.lines() {
        let fen = line.split(';').next().unwrap();
        let value = tables.probe_wdl(&position(fen)).expect(line) as i32;
        let distance = i32::from(tables.probe_dtz(&position(fen)).expect(line)) * value.signum();
        assert_eq!(format!("{fen};{value};{distance}"), line);
    }
}

#[test]
fn random_positions_of_our_own_tables_agree() {
    agrees("oracle.py", super::own_tables(), 350);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn random_positions_of_every_public_table_agree() {
    let folder = common::public_data("syzygy");
    agrees("oracle.py", &folder, 1000);
}

#[test]
#[ignore = "needs DYAD_DATA, and takes over a minute"]
fn slow_a_hundred_thousand_positions_agree() {
    let folder = common::public_data("syzygy");
    agrees("oracle.py", &folder, 100_000);
}

#[test]
fn mock_tables_of_five_to_seven_pieces_agree() {
    agrees("large.py", tempfile::TempDir::new().unwrap().path(), 650);
}
