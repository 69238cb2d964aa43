//! No command loses what is in a user's file.

#![cfg(unix)]

use crate::common::{DYAD, Run};
use std::fs;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const GAMES: &str = "[White \"Ada\"]\n\n1. e4 e5 1-0\n\n[White \"Grace\"]\n\n1. d4 d5 0-1";

/// A folder with the same games in `g.pgn` and `h.pgn`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("g.pgn", GAMES);
        folder.write("h.pgn", GAMES);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn shell(&self, line: &str) -> Run {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("dyad() {{ \"$DYAD\" \"$@\"; }}; {line}")]).env("DYAD", DYAD);
        let output = command.current_dir(&self.0).stdin(Stdio::null()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    fn succeed(&self, line: &str) -> String {
        let done = self.shell(line);
        assert_eq!(done.status, Some(0), "{line}: {done:?}");
        done.stdout
    }

    /// The movetext of each game in a file.
    fn games(&self, name: &str) -> Vec<String> {
        let clean = self.succeed(&format!("dyad pgn {name}"));
        clean.split("\n\n").skip(1).step_by(2).map(str::to_string).collect()
    }
}

#[test]
fn an_output_that_would_destroy_games_is_refused() {
    let cases = [
        ("dyad book - --out g.pgn < g.pgn", "also an input"),
        ("dyad book h.pgn ./g.pgn --out g.pgn", "also an input"),
        ("ln g.pgn hard; dyad book hard --out g.pgn", "also an input"),
        ("ln -s g.pgn soft; dyad annotate g.pgn --html soft", "also an input"),
        ("dyad annotate - --html g.pgn < g.pgn", "also an input"),
        ("dyad play --pgn g.pgn < g.pgn", "also an input"),
        ("dyad book --out g.pgn h.pgn", "it holds games"),
        ("dyad annotate h.pgn --html g.pgn", "it holds games"),
        ("dyad tree 1 --svg g.pgn", "it holds games"),
        ("dyad pgn g.pgn >> g.pgn", "both the input and the output"),
        ("dyad pgn - < g.pgn >> g.pgn", "both the input and the output"),
        ("dyad annotate g.pgn >> g.pgn", "both the input and the output"),
    ];
    for (line, cause) in cases {
        let folder = Folder::new();
        let done = folder.shell(line);
        assert!(done.status == Some(1) && done.stderr.contains(cause), "{line}: {done:?}");
        assert_eq!(folder.read("g.pgn"), GAMES, "{line}");
    }
}

#[test]
fn games_and_logs_are_added_only_to_files_of_their_own_kind() {
    let folder = Folder::new();
    let play =
        "dyad match --engine \"uci:sh engine.sh\" --engine \"uci:'$DYAD'\" --games 1 --depth 1 --max-moves 1";
    folder.write("engine.sh", "exec \"$DYAD\"");
    folder.write("p.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n");
    folder.write("notes.txt", "Things to try\n");
    folder.write("prose.pgn", "My games\n");
    folder
        .succeed(&format!("dyad book g.pgn --out book.bin && {play} --log old.log && {play} --log old.log"));
    let checksums = folder.succeed("cksum *");
    for (line, cause) in [
        (format!("{play} --pgn book.bin"), "holds binary data"),
        (format!("{play} --pgn book.bin --resume"), "holds binary data"),
        (format!("{play} --pgn p.epd"), "holds positions"),
        (format!("{play} --pgn old.log"), "holds a log"),
        (format!("{play} --pgn notes.txt"), "holds other text"),
        (format!("{play} --log g.pgn"), "holds games"),
        (format!("{play} --log book.bin"), "holds binary data"),
        (format!("{play} --log p.epd"), "holds positions"),
        (format!("{play} --log engine.sh"), "also an input"),
        ("echo c4 | dyad play --color both --pgn book.bin".to_string(), "holds binary data"),
    ] {
        let done = folder.shell(&line);
        assert!(done.status == Some(1) && done.stderr.contains(cause), "{line}: {done:?}");
    }
    assert_eq!(folder.succeed("cksum *"), checksums);
    folder.succeed(&format!("{play} --pgn prose.pgn --log notes.txt"));
    assert!(
        folder.read("prose.pgn").starts_with("My games\n\n[Event")
            && folder.read("notes.txt").contains("1> go")
    );
}

#[test]
fn an_earlier_output_is_replaced() {
    let folder = Folder::new();
    for line in ["book g.pgn --out a", "annotate g.pgn --depth 1 --html b", "tree 1 --svg c"] {
        folder.succeed(&format!("dyad {line} && dyad {line}"));
    }
    assert_eq!(folder.read("b").matches("<!doctype").count(), 1);
    assert_eq!(folder.succeed("ls -A"), "a\nb\nc\ng.pgn\nh.pgn\n");
}

#[test]
fn play_adds_its_game_once_after_those_in_the_file() {
    let folder = Folder::new();
    folder.succeed("echo quit | dyad play --pgn g.pgn");
    assert_eq!(folder.read("g.pgn"), GAMES);
    folder.write("typed", "c4\nsave h.pgn\nc5\nsave ./g.pgn\nNc3\nundo\nsave h.pgn\n");
    folder.succeed("dyad play --color both --pgn g.pgn < typed");
    for name in ["g.pgn", "h.pgn"] {
        assert!(folder.read(name).starts_with(&format!("{GAMES}\n\n[Event ")));
        assert_eq!(folder.games(name), ["1. e4 e5 1-0", "1. d4 d5 0-1", "1. c4 c5 *"]);
    }
}

#[test]
fn a_game_is_added_in_the_encoding_of_its_file_and_never_to_a_compressed_one() {
    let folder = Folder::new();
    folder.write(
        "wide.pgn",
        Vec::from_iter(format!("\u{feff}{GAMES}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    folder.succeed("printf 'c4\\nc5\\n' | dyad play --color both --pgn wide.pgn");
    assert_eq!(folder.games("wide.pgn"), ["1. e4 e5 1-0", "1. d4 d5 0-1", "1. c4 c5 *"]);
    folder.write("g.bz2", "BZh1");
    let done = folder.shell("echo c4 | dyad play --color both --pgn g.bz2");
    assert!(done.stderr.contains("compressed") && done.stdout.ends_with("1. c4 *\n"), "{done:?}");
    assert_eq!(folder.read("g.bz2"), "BZh1");
}

#[test]
fn a_report_may_go_to_stdout_or_through_a_dangling_link() {
    let folder = Folder::new();
    for place in ["/dev/stdout", "-", "both"] {
        folder.succeed(&format!("dyad annotate g.pgn --depth 1 --html {place} > both"));
        let both = folder.read("both");
        assert!(both.starts_with("[Event") && both.contains("\"Grace\"") && both.ends_with("</html>\n"));
    }
    folder.succeed("mkdir sub && ln -s target sub/link && dyad annotate g.pgn --depth 1 --html sub/link");
    assert!(
        folder.0.path().join("sub/link").is_symlink() && folder.read("sub/target").ends_with("</html>\n")
    );
}

/// A limit of 512 bytes on the size of files stands in for a full disk.
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let old = format!("{GAMES}\n{}\n", "=".repeat(400));
    folder.write("g.pgn", &old);
    folder.write("tree.svg", "old");
    for line in ["echo c4 | dyad play --color both --pgn g.pgn", "dyad tree 2 --svg tree.svg"] {
        let done = folder.shell(&format!("trap '' XFSZ; ulimit -f 1; {line}"));
        assert!(done.status == Some(1) && done.stderr.contains("cannot write"), "{done:?}");
    }
    assert_eq!([folder.read("g.pgn"), folder.read("tree.svg")], [&old, "old"]);
    assert_eq!(folder.succeed("ls -A"), "g.pgn\nh.pgn\ntree.svg\n");
}

#[test]
fn every_command_that_reads_games_takes_a_language_and_suggests_one() {
    let folder = Folder::new();
    folder.write("de.pgn", "[Event \"Club\"]\n\n1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 1-0\n");
    for command in ["pgn de.pgn", "annotate de.pgn --depth 1", "book de.pgn --out book.bin"] {
        let done = folder.shell(&format!("dyad {command}"));
        let message = "game 1, line 3: cannot read \"Sf3\": the piece letters look German; try --language de";
        assert!(
            done.status == Some(1) && done.stdout.is_empty() && done.stderr.contains(message),
            "{done:?}"
        );
        folder.succeed(&format!("dyad {command} --language de"));
    }
    assert!(folder.succeed("dyad pgn de.pgn --language de").ends_with("2. Nf3 Nc6 3. Bc4 Bc5 1-0\n\n"));
    assert_eq!(folder.shell("dyad pgn de.pgn --language xx").status, Some(2));
}

#[test]
fn suites_are_read_as_they_are_published() {
    let folder = Folder::new();
    let position = "7k/8/6K1/8/8/8/8/R7 w - -";
    folder.write("perft.epd", format!("{position} 0 1 ;D1 20\0\n").repeat(2));
    folder.succeed("dyad perft --suite perft.epd");
    folder.write("mates.epd", format!("{position} bm Ra8 +;\n{position} bm Ra8# dm 1\n"));
    assert!(folder.succeed("dyad suite mates.epd --depth 3").ends_with("2 of 2 solved\n"));
}
