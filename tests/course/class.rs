//! `grade`, on submissions that are packed as students pack them, and on some that misbehave.

use crate::common::{DYAD, Run, json, python, run};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

pub const MAKEFILE: &str = "build:\n\tcp engine.sh built\nrun:\n\t@./built\nclean:\n\trm built\n";
/// Knows just enough for the checks `reply` and `go`.
pub const ENGINE: &str = "#!/bin/sh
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

pub type Rows = HashMap<String, HashMap<String, String>>;

pub struct Class(TempDir);

impl Class {
    pub fn new() -> Class {
        Class::under(std::env::temp_dir())
    }

    pub fn under(folder: impl AsRef<Path>) -> Class {
        let class = Class(tempfile::Builder::new().prefix("a class ").tempdir_in(folder).unwrap());
        fs::create_dir(class.path("in")).unwrap();
        class
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn zip(&self, name: &str, files: &[(&str, &str)]) {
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

    pub fn folder(&self, name: &str, makefile: &str) {
        let folder = self.path("in").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("Makefile"), makefile).unwrap();
        fs::write(folder.join("engine.sh"), ENGINE).unwrap();
    }

    pub fn arguments(&self, flags: &[&str]) -> Vec<String> {
        let [class, out] = ["in", "out"].map(|name| self.path(name).display().to_string());
        ["grade", &class, "--out", &out].iter().chain(flags).map(|word| word.to_string()).collect()
    }

    pub fn grade(&self, flags: &[&str]) -> Run {
        run(&self.arguments(flags).iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    /// The same, with changes to the environment or the user.
    pub fn grade_with(&self, flags: &[&str], change: impl FnOnce(&mut Command) -> &mut Command) -> Run {
        finish(change(Command::new(DYAD).args(self.arguments(flags))))
    }

    pub fn script(&self, name: &str, commands: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        // A file that this process had open for writing could be busy when another thread's child runs it.
        let mut writer = Command::new("sh");
        writer.args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" >\"$0\"; chmod 755 \"$0\""]);
        assert_eq!(finish(writer.arg(self.path(name)).arg(commands)).status, Some(0));
    }

    pub fn rows(&self) -> Rows {
        let rows = csv::Reader::from_path(self.path("out/grades.csv")).unwrap().into_deserialize();
        rows.map(|row: Result<HashMap<String, String>, _>| row.unwrap())
            .map(|row| (row["team"].clone(), row))
            .collect()
    }

    pub fn report(&self, team: &str) -> String {
        fs::read_to_string(self.path(&format!("out/reports/{team}.txt"))).unwrap()
    }
}

pub fn finish(command: &mut Command) -> Run {
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn quick<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    let skips = LEFT_OUT.split(',').flat_map(|name| ["--skip", name]);
    ["--stage", "1", "--concurrency", "4"].into_iter().chain(skips).chain(flags.iter().copied()).collect()
}

/// Flags that skip every check but the one that an engine needs to play games.
pub fn only_check<'a>() -> impl Iterator<Item = &'a str> {
    dyad::grader::check_names()
        .filter(|&name| name != "check")
        .flat_map(|name| -> [&'a str; 2] { ["--skip", name] })
}

#[track_caller]
pub fn assert_row(rows: &Rows, team: &str, [built, stage, problem]: [&str; 3]) {
    let row = rows.get(team).unwrap_or_else(|| panic!("{team} is not among {:?}", rows.keys()));
    assert_eq!([&row["built"], &row["stage"]], [built, stage], "{row:?}");
    assert!(row["problem"].contains(problem) && problem.is_empty() == (row["points"] == "100"), "{row:?}");
}

/// Waits for what must come, however busy the machine is.
pub fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1200).any(|_| condition() || (std::thread::sleep(Duration::from_millis(50)), false).1)
}

pub fn is_running(marker: &str) -> bool {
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
    class.zip(".NET Knights.zip", &plain);
    class.zip("no extension", &plain);
    class.zip(
        "deep.zip",
        &[
            ("lib/Makefile", "all:\nrun_tests:"),
            ("src/bot/Makefile", MAKEFILE),
            ("src/bot/engine.sh", ENGINE),
        ],
    );
    fs::create_dir(class.path("in/.vscode")).unwrap();
    fs::write(class.path("in/notes.txt"), "").unwrap();
    let graded = class.grade(&quick(&[]));
    assert!(graded.status == Some(0) && graded.stderr.contains("notes.txt is neither"), "{graded:?}");
    let rows = class.rows();
    let teams = "plain,plain (2),Two Words,windows,mac,tests,parent,no build rule,platform,'=1+1,.NET Knights,no extension,deep".split(',');
    assert_eq!(rows.len(), teams.clone().count());
    teams.for_each(|team| assert_row(&rows, team, ["true", "1", ""]));
    assert!(class.report("windows").contains("Windows line endings"));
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
    fs::write(class.path("in/team.tar.zst"), "(").unwrap();
    class.folder("no run", "build:\nclean:\n");
    class.folder("no phony", MAKEFILE);
    fs::create_dir(class.path("in/no phony/build")).unwrap();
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
        ("cut", "not a valid zip"),
        ("other", "only zips and folders"),
        ("team", "only zips and folders"),
    ] {
        assert_row(&rows, team, ["false", "0", problem]);
    }
    assert_row(&rows, "no run", ["true", "0", "has no rule `run`"]);
    assert_row(&rows, "no phony", ["true", "0", "`.PHONY: build`"]);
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
    let mut flags = vec!["--games", "2", "--level", "2", "--tc", "600", "--expose"];
    flags.push(Path::new(DYAD).to_str().unwrap());
    flags.extend(only_check());
    assert_eq!(class.grade(&flags).status, Some(0));
    let rows = class.rows();
    assert_row(&rows, "strong one", ["true", "3", ""]);
    assert_row(&rows, "random", ["true", "2", "less than half"]);
    assert_eq!([&rows["strong one"]["wins"], &rows["random"]["points"]], ["2", "83"]);
    assert_eq!(class.report("random").matches("[Event ").count(), 2);
    assert_eq!(fs::read_to_string(class.path("out/games/random.pgn")).unwrap().matches("[Event ").count(), 2);
    let flags = ["--games", "2", "--tc", "600", "--max-moves", "60", "--seed", "1", "--json"];
    let played = finish(Command::new(class.path("out/tournament.sh")).args(flags));
    assert_eq!(json(&played)["standings"][0]["name"], "strong one");
}

#[test]
fn zips_of_other_archivers_are_unpacked() {
    let class = Class::new();
    // Python's own module packs these. The last loses the flag that says that its names are UTF-8.
    let script = "import sys, zipfile
for name, method in [('bzip2', zipfile.ZIP_BZIP2), ('lzma', zipfile.ZIP_LZMA), ('names', zipfile.ZIP_STORED)]:
    with zipfile.ZipFile(name + '.zip', 'w', method) as z:
        z.writestr('Makefile', sys.argv[1].replace('engine.sh', '\u{219}ah.sh'))
        z.writestr('\u{219}ah.sh', sys.argv[2])
data = open('names.zip', 'rb').read()
open('names.zip', 'wb').write(data.replace(b'\\x14\\x00\\x00\\x08', b'\\x14\\x00\\x00\\x00'))";
    let status =
        Command::new(python()).args(["-c", script, MAKEFILE, ENGINE]).current_dir(class.path("in")).status();
    assert!(status.unwrap().success());
    // A deflate stream without long matches is a Deflate64 stream too, so only the method's number changes.
    class.zip("deflate64.zip", &[("Makefile", MAKEFILE), ("engine.sh", ENGINE)]);
    let mut bytes = fs::read(class.path("in/deflate64.zip")).unwrap();
    for (signature, offset) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let starts: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(signature)).collect();
        starts.into_iter().for_each(|at| assert_eq!(std::mem::replace(&mut bytes[at + offset], 9), 8));
    }
    fs::write(class.path("in/deflate64.zip"), bytes).unwrap();
    class.grade(&quick(&[]));
    ["bzip2", "lzma", "names", "deflate64"]
        .iter()
        .for_each(|team| assert_row(&class.rows(), team, ["true", "1", ""]));
}

#[test]
fn progress_is_shown_and_a_report_has_the_evidence() {
    let class = Class::new();
    class.folder(
        "team",
        &MAKEFILE.replace("cp engine.sh built", "sed s/a7a6/a7a4/ engine.sh >built; chmod +x built"),
    );
    let progress = class.grade(&quick(&[])).stderr;
    assert!(
        progress.contains("team: building\n") && progress.contains("team: check 2 of 4, go\n"),
        "{progress}"
    );
    let report = class.report("team");
    for text in
        ["The points are the grade", "dyad session reply.cecp -- make run", "< move <legal>", "sed s/a7a6"]
    {
        assert!(report.contains(text), "{report}");
    }
    let session = class.path("out/sessions/team/reply.cecp").display().to_string();
    let status = |engine: &str| run(&["session", &session, "--", engine], "").status;
    assert_eq!(
        [status(class.path("out/work/team/built").to_str().unwrap()), status(DYAD)],
        [Some(1), Some(0)]
    );
}
