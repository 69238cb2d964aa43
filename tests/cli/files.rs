//! No command loses what is in a user's file.

#![cfg(unix)]

use crate::common::{DYAD, Run};
use std::fs;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const GAMES: &str = "[White \"Ada\"]\n\n1. e4 e5 1-0\n\n[White \"Grace\"]\n\n1. d4 d5 0-1";

/// A folder with the same games in `g.pgn` and `h.pgn`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("g.pgn", GAMES);
        desk.write("h.pgn", GAMES);
        desk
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
        let desk = Desk::new();
        let done = desk.shell(line);
        assert!(done.status == Some(1) && done.stderr.contains(cause), "{line}: {done:?}");
        assert_eq!(desk.read("g.pgn"), GAMES, "{line}");
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let desk = Desk::new();
    for line in ["book g.pgn --out a", "annotate g.pgn --depth 1 --html b", "tree 1 --svg c"] {
        desk.succeed(&format!("dyad {line} && dyad {line}"));
    }
    assert_eq!(desk.read("b").matches("<!doctype").count(), 1);
    assert_eq!(desk.succeed("ls -A"), "a\nb\nc\ng.pgn\nh.pgn\n");
}

#[test]
fn play_adds_its_game_once_after_those_in_the_file() {
    let desk = Desk::new();
    desk.succeed("echo quit | dyad play --pgn g.pgn");
    assert_eq!(desk.read("g.pgn"), GAMES);
    desk.write("typed", "c4\nsave h.pgn\nc5\nsave ./g.pgn\nNc3\nundo\nsave h.pgn\n");
    desk.succeed("dyad play --color both --pgn g.pgn < typed");
    for name in ["g.pgn", "h.pgn"] {
        assert!(desk.read(name).starts_with(&format!("{GAMES}\n\n[Event ")));
        assert_eq!(desk.games(name), ["1. e4 e5 1-0", "1. d4 d5 0-1", "1. c4 c5 *"]);
    }
}

#[test]
fn a_game_is_added_in_the_encoding_of_its_file_and_never_to_a_packed_one() {
    let desk = Desk::new();
    desk.write(
        "wide.pgn",
        Vec::from_iter(format!("\u{feff}{GAMES}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    desk.succeed("printf 'c4\\nc5\\n' | dyad play --color both --pgn wide.pgn");
    assert_eq!(desk.games("wide.pgn"), ["1. e4 e5 1-0", "1. d4 d5 0-1", "1. c4 c5 *"]);
    desk.write("g.bz2", "BZh1");
    let done = desk.shell("echo c4 | dyad play --color both --pgn g.bz2");
    assert!(done.stderr.contains("compressed") && done.stdout.ends_with("1. c4 *\n"), "{done:?}");
    assert_eq!(desk.read("g.bz2"), "BZh1");
}

#[test]
fn a_report_may_go_to_stdout_or_through_a_dangling_link() {
    let desk = Desk::new();
    for place in ["/dev/stdout", "-", "both"] {
        desk.succeed(&format!("dyad annotate g.pgn --depth 1 --html {place} > both"));
        let both = desk.read("both");
        assert!(both.starts_with("[Event") && both.contains("\"Grace\"") && both.ends_with("</html>\n"));
    }
    desk.succeed("mkdir sub && ln -s target sub/link && dyad annotate g.pgn --depth 1 --html sub/link");
    assert!(desk.0.path().join("sub/link").is_symlink() && desk.read("sub/target").ends_with("</html>\n"));
}

/// A limit of 512 bytes on the size of files stands in for a full disk.
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let desk = Desk::new();
    let old = format!("{GAMES}\n{}\n", "=".repeat(400));
    desk.write("g.pgn", &old);
    desk.write("tree.svg", "old");
    for line in ["echo c4 | dyad play --color both --pgn g.pgn", "dyad tree 2 --svg tree.svg"] {
        let done = desk.shell(&format!("trap '' XFSZ; ulimit -f 1; {line}"));
        assert!(done.status == Some(1) && done.stderr.contains("cannot write"), "{done:?}");
    }
    assert_eq!([desk.read("g.pgn"), desk.read("tree.svg")], [&old, "old"]);
    assert_eq!(desk.succeed("ls -A"), "g.pgn\nh.pgn\ntree.svg\n");
}

#[test]
fn every_command_that_reads_games_takes_a_language_and_suggests_one() {
    let desk = Desk::new();
    desk.write("de.pgn", "[Event \"Club\"]\n\n1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 1-0\n");
    for command in ["pgn de.pgn", "annotate de.pgn --depth 1", "book de.pgn --out book.bin"] {
        let done = desk.shell(&format!("dyad {command}"));
        let message = "game 1, line 3: cannot read \"Sf3\": the piece letters look German; try --language de";
        assert!(
            done.status == Some(1) && done.stdout.is_empty() && done.stderr.contains(message),
            "{done:?}"
        );
        desk.succeed(&format!("dyad {command} --language de"));
    }
    assert!(desk.succeed("dyad pgn de.pgn --language de").ends_with("2. Nf3 Nc6 3. Bc4 Bc5 1-0\n\n"));
    assert_eq!(desk.shell("dyad pgn de.pgn --language xx").status, Some(2));
}

#[test]
fn suites_are_read_as_they_are_published() {
    let desk = Desk::new();
    let position = "7k/8/6K1/8/8/8/8/R7 w - -";
    desk.write("perft.epd", format!("{position} 0 1 ;D1 20\0\n").repeat(2));
    desk.succeed("dyad perft --suite perft.epd");
    desk.write("mates.epd", format!("{position} bm Ra8 +;\n{position} bm Ra8# dm 1\n"));
    assert!(desk.succeed("dyad suite mates.epd --depth 3").ends_with("2 of 2 solved\n"));
}
