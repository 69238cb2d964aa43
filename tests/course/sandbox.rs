//! What `grade` lets a team's code see, and what it does when the machine lacks something.

use crate::class::{Class, MAKEFILE, assert_row, finish, only_check, quick};
use crate::common::DYAD;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

const NOBODY: u32 = 65534;

fn on_path(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

/// A class outside `/tmp` and the home folders, where nothing hides it by accident.
fn class_with_a_curious_team() -> (Class, UnixListener) {
    let class = Class::under("/var/tmp");
    let [mark, secret, other, earlier, socket] =
        ["mark", "secret", "in/other/Makefile", "stage1/grades.csv", "socket"].map(|name| class.path(name));
    fs::create_dir(class.path("stage1")).unwrap();
    fs::write(&earlier, "LEAK of grades\n").unwrap();
    fs::write(&secret, "LEAK of a file\n").unwrap();
    class.folder("other", &format!("# LEAK of a team\n{MAKEFILE}"));
    let tries = [
        format!("cat {secret:?} {other:?} {earlier:?}"),
        format!("touch {mark:?}"),
        format!("test -S {socket:?} && echo LEAK of a socket"),
        format!("test -d /proc/{} && echo LEAK of a process", std::process::id()),
        "printenv TEACHERS_TOKEN".to_string(),
    ];
    class.folder(
        "curious",
        &format!("build:\n{}\t@false\n", tries.map(|line| format!("\t-@{line}\n")).concat()),
    );
    let listener = UnixListener::bind(socket).unwrap();
    (class, listener)
}

/// How many of the team's five tries to see more have worked.
fn leaks(class: &Class) -> usize {
    class.report("curious").matches("LEAK of").count()
}

#[test]
fn a_team_reads_nothing_beside_the_course_and_writes_only_in_its_folder() {
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        let (class, _listener) = class_with_a_curious_team();
        let mut grade = Command::new(DYAD);
        if let Some(user) = user {
            assert!(Command::new("cp").arg(DYAD).arg(class.path("dyad")).status().unwrap().success());
            fs::set_permissions(class.path(""), fs::Permissions::from_mode(0o777)).unwrap();
            grade = Command::new(class.path("dyad"));
            grade
                .uid(user)
                .gid(user)
                .env("HOME", "/nonexistent")
                .env("PATH", "/usr/bin:/bin")
                .current_dir("/");
        }
        let graded =
            finish(grade.args(class.arguments(&quick(&[]))).env("TEACHERS_TOKEN", "LEAK of a variable"));
        assert!(graded.status == Some(0) && graded.stdout.contains("in a sandbox"), "{graded:?}");
        assert_eq!((leaks(&class), class.path("mark").exists()), (0, false), "{}", class.report("curious"));
        assert_row(&class.rows(), "other", ["true", "1", ""]);

        assert!(finish(grade.arg("--no-sandbox")).stdout.contains("WITHOUT a sandbox"));
        assert_eq!((leaks(&class), class.path("mark").exists()), (5, true), "{}", class.report("curious"));
    }
}

#[test]
fn an_exposed_folder_shows_neither_the_class_nor_its_grades() {
    let (class, _listener) = class_with_a_curious_team();
    fs::write(class.path("stage1/.dyad-grade"), "").unwrap();
    class.grade(&quick(&["--expose", class.path("").to_str().unwrap()]));
    let report = class.report("curious");
    assert!(
        report.contains("LEAK of a file")
            && !report.contains("LEAK of grades")
            && !report.contains("LEAK of a team"),
        "{report}"
    );
    assert!(!class.path("mark").exists());
}

#[test]
fn a_course_on_the_path_or_inside_a_toolchain_stays_hidden() {
    let (class, _listener) = class_with_a_curious_team();
    let course = class.path("");
    class.grade_with(&quick(&[]), |grade| grade.env("PATH", on_path(&course)).env("JAVA_HOME", "/var/tmp"));
    assert_eq!(leaks(&class), 0, "{}", class.report("curious"));
}

#[test]
fn without_bubblewrap_nothing_runs_until_no_sandbox_is_given() {
    let class = Class::new();
    class.folder("team", &format!("build:\nrun:\n\t@'{DYAD}' --level 0\n"));
    fs::create_dir(class.path("bin")).unwrap();
    symlink("/usr/bin/make", class.path("bin/make")).unwrap();
    let flags: Vec<&str> = ["--stage", "2"].into_iter().chain(only_check()).collect();
    let refused = class.grade_with(&flags, |grade| grade.env("PATH", class.path("bin")));
    assert!(
        refused.status == Some(1) && refused.stderr.contains("--no-sandbox") && !class.path("out").exists(),
        "{refused:?}"
    );

    assert_eq!(class.grade(&[&flags[..], &["--expose", DYAD]].concat()).status, Some(0));
    for script in ["out/tournament.sh", "out/engines/team"] {
        let refused = finish(Command::new(class.path(script)).env("PATH", class.path("bin")));
        assert!(refused.status == Some(1) && refused.stderr.contains("--no-sandbox"), "{refused:?}");
    }
}

#[test]
fn a_bubblewrap_without_size_is_enough() {
    let (class, _listener) = class_with_a_curious_team();
    class.script(
        "bin/bwrap",
        "for word; do [ \"$word\" != --size ] || exit 1; done; exec /usr/bin/bwrap \"$@\"",
    );
    let graded = class.grade_with(&quick(&[]), |grade| grade.env("PATH", on_path(&class.path("bin"))));
    assert!(graded.stdout.contains("in a sandbox") && leaks(&class) == 0, "{graded:?}");
    assert_row(&class.rows(), "other", ["true", "1", ""]);
}

#[test]
fn a_missing_or_hidden_tool_is_no_grade_and_the_next_run_tries_again() {
    let class = Class::new();
    class.folder("plain", MAKEFILE);
    class.folder("builds", &MAKEFILE.replace("cp engine", "rarecc engine"));
    class.folder("runs", "build:\nrun:\n\t@rarevm engine.sh\n");
    let (home, tools) = (class.path("home"), class.path("home/tools"));
    let grade = |flags| {
        class.grade_with(&quick(flags), |grade| grade.env("PATH", on_path(&tools)).env("HOME", &home))
    };
    let graded = grade(&[]);
    let first_build = graded.stderr.find("building").unwrap();
    assert!(
        graded.status == Some(1) && graded.stderr[..first_build].contains("`rarevm`, which is not installed"),
        "{graded:?}"
    );
    assert_row(&class.rows(), "builds", ["", "", "`rarecc`, which is not installed"]);
    assert_row(&class.rows(), "runs", ["", "", "`rarevm`, which is not installed"]);

    class.script("home/tools/rarecc", "cp \"$@\"");
    class.script("home/tools/rarevm", "exec sh \"$@\"");
    assert_eq!(grade(&[]).status, Some(1));
    assert_row(&class.rows(), "builds", ["", "", "add --expose"]);
    let exposed = ["--expose", tools.to_str().unwrap()];
    let graded = grade(&exposed);
    assert!(
        graded.status == Some(0) && graded.stderr.contains("1 of 3 teams are graded already"),
        "{graded:?}"
    );
    ["builds", "runs"].iter().for_each(|team| assert_row(&class.rows(), team, ["true", "1", ""]));
}

#[test]
fn a_team_that_failed_is_graded_again_when_more_is_exposed() {
    let (class, library) = (Class::new(), "library/board.h");
    class.script(library, "");
    class.folder("team", &MAKEFILE.replace("build:", &format!("build:\n\tcat {:?}", class.path(library))));
    class.grade(&quick(&[]));
    assert_row(&class.rows(), "team", ["false", "0", "fails"]);
    class.grade(&quick(&["--expose", class.path("library").to_str().unwrap()]));
    assert_row(&class.rows(), "team", ["true", "1", ""]);
}

#[test]
fn a_crate_that_cargo_lacks_is_no_grade() {
    let class = Class::new();
    let mut starter = Command::new("sh");
    starter
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/course/starter.sh"))
        .arg("2")
        .arg(class.path("in/team"));
    assert_eq!(finish(&mut starter).status, Some(0));
    let graded = class.grade_with(&quick(&[]), |grade| grade.env("CARGO_HOME", class.path("cargo")));
    let first_build = graded.stderr.find("building").unwrap();
    assert!(graded.status == Some(1) && graded.stderr[..first_build].contains("cargo fetch"), "{graded:?}");
    assert_row(&class.rows(), "team", ["", "", "cargo fetch"]);
}

#[test]
fn a_full_disk_is_no_grade() {
    let class = Class::new();
    class.folder(
        "large",
        &MAKEFILE.replace("build:", "build:\n\thead -c 40M /dev/zero >table || { rm table; false; }"),
    );
    class.folder("liar", "build:\n\t@echo No space left on device; false\n");
    // The output folder is a small disk of its own, for as long as the run lasts.
    let on_disk = |mebibytes: u32| {
        let mut command = Command::new("unshare");
        let script = format!(
            "mkdir -p \"$0\"; mount -t tmpfs -o size={mebibytes}m none \"$0\"; \"$@\"; echo status $?; cat \"$0/grades.csv\""
        );
        finish(
            command
                .args(["-rm", "sh", "-c", &script])
                .arg(class.path("out"))
                .arg(DYAD)
                .args(class.arguments(&quick(&[]))),
        )
    };
    let refused = on_disk(4);
    assert!(refused.stdout == "status 1\n" && refused.stderr.contains("no space left"), "{refused:?}");
    let graded = on_disk(30).stdout;
    assert!(
        graded.contains("status 1\n")
            && graded.contains("\nlarge,,,,,,,,,,\"Not graded: the disk has no space"),
        "{graded}"
    );
    assert_eq!(class.grade(&quick(&["--max-size", "50"])).status, Some(0));
    assert_row(&class.rows(), "large", ["true", "1", ""]);
    assert_row(&class.rows(), "liar", ["false", "0", "fails"]);
}
