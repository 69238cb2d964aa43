//! Missing and corrupt files.

use super::{KR_K, common, copy_of, messages, own_tables, position};
use logic::tablebase::{Tablebase, Wdl};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A whole table of king and knight against king, which says "draw" for either side to move.
fn write_knight_table(folder: &Path) -> PathBuf {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0x22, 0xee, 0, 0x80, 2, 0x80, 2];
    bytes.resize(64, 0);
    bytes.resize(80, 1);
    let path = folder.join("KNvK.rtbw");
    fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_table_cut_anywhere_is_reported_as_truncated() {
    let folder = own_tables();
    let copy = TempDir::new().unwrap();
    let bytes = fs::read(folder.join("KPvK.rtbw")).unwrap();
    // Every valid table's length is 16 modulo 64.
    for length in (0..300).chain((16..bytes.len()).step_by(64 * 23)).chain([bytes.len() - 1]) {
        fs::write(copy.path().join("KPvK.rtbw"), &bytes[..length]).unwrap();
        let tables = Tablebase::open(copy.path());
        assert!(messages(&tables).ends_with("KPvK.rtbw is truncated\n"), "{length}: {}", messages(&tables));
        assert_eq!(tables.max_pieces(), 0);
    }
}

#[test]
fn overwritten_bytes_are_detected_or_harmless() {
    overwrite_bytes(own_tables());
}

#[test]
fn corruption_that_only_a_probe_meets_is_reported_and_never_panics() {
    corrupt_after_opening(own_tables(), &PROBED[..2]);
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn corruption_of_compressed_tables_is_handled_too() {
    overwrite_bytes(&common::public_data("syzygy"));
    corrupt_after_opening(&common::public_data("syzygy"), &PROBED);
}

fn overwrite_bytes(folder: &Path) {
    let mut random = fastrand::Rng::with_seed(2);
    let copy = copy_of(folder, &["KRvK.rtbw", "KRvK.rtbz"]);
    let mut detected = 0;
    for name in ["KRvK.rtbw", "KRvK.rtbz"].repeat(100) {
        let valid = fs::read(folder.join(name)).unwrap();
        let (mut bytes, start) = (valid.clone(), random.usize(..valid.len() - 8));
        random.fill(&mut bytes[start..start + 8]);
        fs::write(copy.path().join(name), bytes).unwrap();
        let tables = Tablebase::open(copy.path());
        detected += usize::from(messages(&tables).contains(name));
        for fen in [KR_K, "8/8/8/8/8/2k5/1R6/7K b", "7K/8/8/3r4/8/8/8/k7 w"] {
            tables.probe_root(&position(fen));
        }
        fs::write(copy.path().join(name), valid).unwrap();
    }
    // Padding, the checksum and the DTZ maps are not covered.
    assert!(detected >= 150, "{detected} of 200");
}

#[test]
fn folders_without_tables_are_named() {
    let empty = TempDir::new().unwrap();
    fs::write(empty.path().join("KRvK.rtbw.part"), "").unwrap();
    for (folders, message) in [
        (Path::new(""), ""),
        (Path::new("<empty>"), ""),
        (Path::new("no/such"), "cannot read the Syzygy folder no/such: "),
        (empty.path(), "no Syzygy tables in "),
    ] {
        let tables = Tablebase::open(folders);
        assert!(messages(&tables).starts_with(message) && messages(&tables).is_empty() == message.is_empty());
        assert_eq!((tables.max_pieces(), tables.probe_wdl(&position(KR_K))), (0, None));
    }
}

#[test]
fn bad_files_are_named_and_the_rest_are_used() {
    let (first, second) = (TempDir::new().unwrap(), TempDir::with_prefix("é and ").unwrap());
    let valid = fs::read(write_knight_table(second.path())).unwrap();
    fs::write(first.path().join("KNvK.rtbw"), &valid[..70]).unwrap();
    fs::write(first.path().join("KBvK.rtbw"), &valid).unwrap();
    fs::write(first.path().join("KRvK.rtbw"), "<html>Not found</html>").unwrap();
    fs::write(first.path().join("KNvK.rtbm"), "?").unwrap();
    fs::write(second.path().join("KQvK.rtbw"), [0; 80]).unwrap();
    let folders = std::env::join_paths([first.path(), Path::new("no/such"), second.path()]).unwrap();
    let run = common::run(&["syzygy", folders.to_str().unwrap(), "--fen", "k7/8/1K6/8/8/8/8/7N b"], "");
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), "value: draw\nmoves: Kb8\n"), "{run:?}");
    for message in [
        "KNvK.rtbw is truncated",
        "KBvK.rtbw is corrupt: its pieces do not match its name",
        "KRvK.rtbw is some other kind of file",
        "KQvK.rtbw is some other kind of file",
        "cannot read the Syzygy folder no/such",
    ] {
        assert!(run.stderr.contains(message), "{message} in {run:?}");
    }
}

#[test]
fn the_command_counts_valid_files() {
    let folder = TempDir::new().unwrap();
    write_knight_table(folder.path());
    let run = common::run(&["syzygy", folder.path().to_str().unwrap()], "");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), "valid files: 1, for up to 3 pieces\n"));
}

const PROBED: [(&str, [&str; 3]); 3] = [
    ("KRvK", [KR_K, "8/8/8/8/8/2k5/1R6/7K b", "7K/8/8/3r4/8/8/8/k7 b"]),
    ("KPvK", ["8/8/4k3/8/8/3K4/4P3/8 w", "8/k1P5/2K5/8/8/8/8/8 b", "8/6p1/8/8/8/k7/8/K7 b"]),
    ("KNNvK", ["k7/8/1K6/8/2N5/2N5/8/8 w", "k7/8/1KN5/3N4/8/8/8/8 w", "8/8/8/4k3/8/8/8/KNN5 b"]),
];

/// Small tables are verified on opening. Corrupting them afterwards shows what corruption in a large one does.
fn corrupt_after_opening(folder: &Path, endings: &[(&str, [&str; 3])]) {
    let (mut random, mut errors) = (fastrand::Rng::with_seed(3), 0);
    for (name, fens) in endings {
        let names = [format!("{name}.rtbw"), format!("{name}.rtbz")];
        let others = ["KQvK.rtbw", "KRvK.rtbw", "KBvK.rtbw", "KNvK.rtbw"];
        let copy = copy_of(folder, &[&others[..], &[&names[0], &names[1]]].concat());
        for name in names.iter().cycle().take(200) {
            let (tables, valid) = (Tablebase::open(copy.path()), fs::read(folder.join(name)).unwrap());
            let mut bytes = valid.clone();
            // Most of what steers a probe is near the start.
            let reach = valid.len().min(16 << random.u32(..10));
            (0..1 << random.u32(..5)).for_each(|_| bytes[random.usize(4..reach)] = random.u8(..));
            fs::write(copy.path().join(name), bytes).unwrap();
            fens.iter().for_each(|fen| _ = tables.probe_root(&position(fen)));
            assert!(tables.errors().all(|error| error.to_string().contains(&name[..name.len() - 1])));
            assert_eq!(tables.probe_wdl(&position("8/8/8/4k3/8/8/8/KQ6 w")), Some(Wdl::Win));
            errors += tables.errors().count();
            drop(tables);
            fs::write(copy.path().join(name), valid).unwrap();
        }
    }
    assert!(errors >= 100 * endings.len(), "{errors} of {}", 200 * endings.len());
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_folder_with_a_tables_name_is_refused() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("KRvK.rtbw")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path().join("KQvK.rtbw")).status().unwrap().success()
    );
    assert_eq!(messages(&Tablebase::open(folder.path())).matches("is not a regular file").count(), 2);
}
