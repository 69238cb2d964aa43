//! `grade`, on submissions that are packed as students pack them, and on some that misbehave.

use crate::common::{DYAD, Run, json, run};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

const MAKEFILE: &str = "build:\n\tcp engine.sh built\nrun:\n\t@./built\nclean:\n\trm built\n";
/// Knows just enough for the checks `reply` and `go`.
const ENGINE: &str = "#!/bin/sh
while read -r word rest; do case $word in
  protover) echo feature ping=1 done=1 ;;
  ping) echo pong $rest ;;
  go) echo move a2a3 ;;
  e2e4) echo move a7a6 ;;
  g8h6) echo resign ;;
  quit) exit ;;
esac; done
";
/// The rest of stage 1, which is tested on single engines.
const LEFT_OUT: &str = "force,change of sides,new,pawn moves,pawn capture,pawn promotion,resign,pawn games,\
                        result,unknown commands,ping,interruption,flood,machine white,stray output";

type Rows = HashMap<String, HashMap<String, String>>;

struct Class(TempDir);

impl Class {
    fn new() -> Class {
        let class = Class(tempfile::Builder::new().prefix("a class ").tempdir().unwrap());
        fs::create_dir(class.path("in")).unwrap();
        class
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(File::create(self.path("in").join(name)).unwrap());
        for (name, text) in files {
            match text.strip_prefix("-> ") {
                Some(target) => zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap(),
                None => {
                    zip.start_file(name, SimpleFileOptions::default()).unwrap();
                    zip.write_all(text.as_bytes()).unwrap();
                }
            }
        }
        zip.finish().unwrap();
    }

    fn folder(&self, name: &str, makefile: &str) {
        let folder = self.path("in").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("Makefile"), makefile).unwrap();
        fs::write(folder.join("engine.sh"), ENGINE).unwrap();
    }

    fn arguments(&self, flags: &[&str]) -> Vec<String> {
        let [class, out] = ["in", "out"].map(|name| self.path(name).display().to_string());
        ["grade", &class, "--out", &out].iter().chain(flags).map(|word| word.to_string()).collect()
    }

    fn grade(&self, flags: &[&str]) -> Run {
        run(&self.arguments(flags).iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    fn rows(&self) -> Rows {
        let rows = csv::Reader::from_path(self.path("out/grades.csv")).unwrap().into_deserialize();
        rows.map(|row: Result<HashMap<String, String>, _>| row.unwrap())
            .map(|row| (row["team"].clone(), row))
            .collect()
    }

    fn report(&self, team: &str) -> String {
        fs::read_to_string(self.path(&format!("out/reports/{team}.txt"))).unwrap()
    }
}

fn quick<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    let skips = LEFT_OUT.split(',').flat_map(|name| ["--skip", name]);
    ["--stage", "1", "--concurrency", "4"].into_iter().chain(skips).chain(flags.iter().copied()).collect()
}

#[track_caller]
fn assert_row(rows: &Rows, team: &str, [built, stage, problem]: [&str; 3]) {
    let row = rows.get(team).unwrap_or_else(|| panic!("{team} is not among {:?}", rows.keys()));
    assert_eq!([&row["built"], &row["stage"]], [built, stage], "{row:?}");
    assert!(row["problem"].contains(problem) && problem.is_empty() == (row["points"] == "100"), "{row:?}");
}

/// Waits for what must come, however busy the machine is.
fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1200).any(|_| condition() || (std::thread::sleep(Duration::from_millis(50)), false).1)
}

fn is_running(marker: &str) -> bool {
    String::from_utf8_lossy(&Command::new("ps").args(["-A", "-o", "args"]).output().unwrap().stdout)
        .contains(marker)
}

#[test]
fn submissions_are_read_as_students_pack_them() {
    let (class, crlf) = (Class::new(), |text: &str| text.replace('\n', "\r\n"));
    let plain = [("Makefile", MAKEFILE), ("engine.sh", ENGINE)];
    class.zip("plain.zip", &plain);
    class.folder("plain", MAKEFILE);
    class.zip(
        "Two Words.ZIP",
        &[("My Team/etapa 1/makefile", MAKEFILE), ("My Team/etapa 1/engine.sh", ENGINE)],
    );
    class.zip("windows.zip", &[("bot\\Makefile.txt", &crlf(MAKEFILE)), ("bot\\engine.sh", &crlf(ENGINE))]);
    class
        .zip("mac.zip", &[("__MACOSX/Makefile", "?"), ("src/Makefile", MAKEFILE), ("src/engine.sh", ENGINE)]);
    class.zip(
        "tests.zip",
        &[("tests/Makefile", "all:"), ("src/Makefile", MAKEFILE), ("src/engine.sh", ENGINE)],
    );
    class.zip("parent.zip", &[("../../../Makefile", MAKEFILE), ("/engine.sh", ENGINE)]);
    class.folder("no build rule", &MAKEFILE.replace("build:", "all:"));
    fs::create_dir(class.path("in/platform")).unwrap();
    class.zip("platform/upload.zip", &plain);
    class.zip("=1+1.zip", &plain);
    fs::write(class.path("in/notes.txt"), "").unwrap();
    let graded = class.grade(&quick(&[]));
    assert!(graded.status == Some(0) && graded.stderr.contains("notes.txt is neither"), "{graded:?}");
    let rows = class.rows();
    let teams = "plain,plain (2),Two Words,windows,mac,tests,parent,no build rule,platform,'=1+1".split(',');
    assert_eq!(rows.len(), teams.clone().count());
    teams.for_each(|team| assert_row(&rows, team, ["true", "1", ""]));
    assert!(class.report("windows").contains("Windows line ends"));
    assert!(!class.path("Makefile").exists() && class.path("out/work/parent/Makefile").exists());
}

#[test]
fn a_bad_archive_costs_only_its_own_row() {
    let class = Class::new();
    class.folder("sound", MAKEFILE);
    class.zip("empty.zip", &[("README", "")]);
    class.zip("bomb.zip", &[("zeros", &"0".repeat(2 << 20))]);
    class.zip("crowd.zip", &["a", "b", "c", "d", "e"].map(|name| (name, "")));
    class.zip("twins.zip", &[("one/Makefile", MAKEFILE), ("two/Makefile", MAKEFILE)]);
    class.zip("link.zip", &[("up", &format!("-> {}", class.0.path().display())), ("up/escaped", "")]);
    class.folder("broken", "build:\n\t@echo 'main.c:1: error: no main'; false\nclean:\n");
    fs::write(class.path("in/cut.zip"), "PK\x03\x04").unwrap();
    fs::write(class.path("in/other.rar"), "Rar!").unwrap();
    assert_eq!(class.grade(&quick(&["--max-size", "1", "--max-files", "4"])).status, Some(0));
    let rows = class.rows();
    assert_row(&rows, "sound", ["true", "1", ""]);
    for (team, problem) in [
        ("empty", "no Makefile"),
        ("bomb", "more than 1 MiB"),
        ("crowd", "more than 4 files"),
        ("twins", "several Makefiles"),
        ("link", "no Makefile"),
        ("broken", "`make build` fails"),
        ("cut", "not a whole zip"),
        ("other", "only zips and folders"),
    ] {
        assert_row(&rows, team, ["false", "0", problem]);
    }
    assert!(class.report("broken").contains("error: no main") && !class.path("escaped").exists());
}

#[test]
fn a_team_that_never_ends_is_stopped_and_leaves_no_process() {
    let (class, nap) = (Class::new(), format!("sleep 9{}", std::process::id()));
    class.folder("slow build", &format!("build:\n\t{nap}\nclean:\n"));
    assert_eq!(class.grade(&quick(&["--build-time", "1"])).status, Some(0));
    assert_row(&class.rows(), "slow build", ["false", "0", "does not end within 1 s"]);
    fs::remove_dir_all(class.path("in/slow build")).unwrap();
    class.folder("hangs", &format!("build:\nrun:\n\t@{nap} & {nap}\n"));
    class.folder("floods", "build:\nrun:\n\t@yes\n");
    class.folder(
        "fills",
        &format!("build:\n\tfor n in 1 2 3 4 5 6; do head -c 999999 /dev/zero >$$n; done; {nap}\n"),
    );
    assert_eq!(class.grade(&quick(&["--timeout", "0.5", "--max-size", "1"])).status, Some(0));
    let rows = class.rows();
    assert_row(&rows, "hangs", ["true", "0", "It prints nothing"]);
    assert_row(&rows, "floods", ["true", "0", "in time"]);
    assert_row(&rows, "fills", ["false", "0", "writing more than 4 MiB"]);
    assert!(eventually(|| !is_running(&nap)));
}

#[test]
fn the_sandbox_hides_the_rest_of_the_class_or_is_said_to_be_missing() {
    let class = Class::new();
    let (other, mark) = (class.path("in/other/Makefile"), class.path("mark"));
    class.folder("other", MAKEFILE);
    class.folder("curious", &format!("build:\n\t-touch {mark:?}\n\t-cat {other:?}\n\tfalse\n"));
    let is_confined = |graded: Run| {
        assert_eq!(
            graded.stdout.contains("WITHOUT a sandbox"),
            graded.stderr.contains("there is no sandbox")
        );
        let is_confined = graded.stdout.contains("in a sandbox");
        assert_eq!([mark.exists(), class.report("curious").contains("cp engine.sh")], [!is_confined; 2]);
        is_confined
    };
    is_confined(class.grade(&quick(&[])));
    assert!(!is_confined(class.grade(&quick(&["--no-sandbox"]))));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_limited() {
    let class = Class::new();
    class.folder(
        "greedy",
        &MAKEFILE.replace("build:", "build:\n\tdd if=/dev/zero of=/dev/null bs=100M count=1"),
    );
    class.grade(&quick(&["--max-memory", "64"]));
    assert_row(&class.rows(), "greedy", ["false", "0", "fails"]);
    class.grade(&quick(&[]));
    assert_row(&class.rows(), "greedy", ["true", "1", ""]);
}

#[test]
fn a_stopped_run_goes_on_and_only_changed_teams_are_graded_again() {
    let class = Class::new();
    class.folder("first", MAKEFILE);
    class.folder("second", "build:\n\ttouch begun; sleep 600\n");
    let mut running =
        Command::new(DYAD).args(class.arguments(&quick(&[]))).stderr(Stdio::null()).spawn().unwrap();
    let has_begun = eventually(|| class.path("out/work/second/begun").exists() && class.rows().len() == 1);
    assert!(class.grade(&quick(&[])).stderr.contains("another `grade` is writing"));
    Command::new("kill").args(["-INT", &running.id().to_string()]).status().unwrap();
    assert_eq!((has_begun, running.wait().unwrap().code(), class.rows().len()), (true, Some(130), 1));
    class.folder("second", MAKEFILE);
    let resumed = class.grade(&quick(&[])).stderr;
    assert!(resumed.contains("1 of 2 teams are graded already") && !resumed.contains("first:"), "{resumed}");
    assert_row(&class.rows(), "first", ["true", "1", ""]);
    assert_row(&class.rows(), "second", ["true", "1", ""]);
    assert!(class.grade(&quick(&["--seed", "2"])).stderr.contains("first:"));
}

#[test]
fn files_that_grade_did_not_write_are_not_replaced() {
    let class = Class::new();
    class.folder("team", MAKEFILE);
    fs::create_dir(class.path("out")).unwrap();
    fs::write(class.path("out/grades.csv"), "last year's").unwrap();
    assert!(class.grade(&[]).stderr.contains("was not written by `grade`"));
    assert_eq!(fs::read_to_string(class.path("out/grades.csv")).unwrap(), "last year's");
    for out in ["in", "in/team"] {
        let [class, out] = ["in", out].map(|name| class.path(name).display().to_string());
        assert_eq!(run(&["grade", &class, "--out", &out], "").status, Some(1));
    }
    assert_eq!(fs::read_dir(class.path("in/team")).unwrap().count(), 2);
}

#[test]
fn the_last_stage_is_played_and_the_class_can_have_a_tournament() {
    let class = Class::new();
    for (team, level) in [("strong one", 4), ("random", 0), ("also random", 0)] {
        class.folder(team, &format!("build:\nrun:\n\t@'{DYAD}' --level {level} --seed 1\n"));
    }
    let help = run(&["check", "--only", "?", "--", "x"], "").stderr;
    let names = help.split("possible values: ").nth(1).unwrap().split(']').next().unwrap().split(", ");
    let skips = names.map(|name| name.trim_matches('"')).filter(|&name| name != "check");
    let mut flags = vec!["--games", "2", "--level", "2", "--tc", "600", "--expose"];
    flags.push(Path::new(DYAD).to_str().unwrap());
    flags.extend(skips.flat_map(|name| ["--skip", name]));
    assert_eq!(class.grade(&flags).status, Some(0));
    let rows = class.rows();
    assert_row(&rows, "strong one", ["true", "3", ""]);
    assert_row(&rows, "random", ["true", "2", "less than half"]);
    assert_eq!([&rows["strong one"]["wins"], &rows["random"]["points"]], ["2", "83"]);
    assert_eq!(fs::read_to_string(class.path("out/games/random.pgn")).unwrap().matches("[Event ").count(), 2);
    let flags = ["--games", "2", "--tc", "600", "--max-moves", "60", "--seed", "1", "--json"];
    let played = Command::new(class.path("out/tournament.sh")).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let played =
        Run { status: played.status.code(), stdout: text(played.stdout), stderr: text(played.stderr) };
    assert_eq!(json(&played)["standings"][0]["name"], "strong one");
}
