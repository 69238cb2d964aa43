//! `grade` on an output folder that it has used before: what is kept, and what is graded again.

use crate::class::{Class, MAKEFILE, assert_row, eventually, only_check, quick};
use crate::common::DYAD;
use std::fs;
use std::process::{Child, Command, Stdio};

fn start(class: &Class, flags: &[&str]) -> Child {
    Command::new(DYAD).args(class.arguments(flags)).stderr(Stdio::null()).spawn().unwrap()
}

fn interrupt(mut running: Child) {
    Command::new("kill").args(["-INT", &running.id().to_string()]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
}

fn read(class: &Class, name: &str) -> String {
    fs::read_to_string(class.path(name)).unwrap_or_default()
}

#[test]
fn a_stopped_run_resumes_and_only_changed_teams_are_graded_again() {
    let class = Class::new();
    class.folder("first", MAKEFILE);
    class.folder("second", "build:\n\ttouch begun; sleep 600\n");
    let running = start(&class, &quick(&[]));
    let has_begun = eventually(|| {
        class.path("out/work/second/begun").exists() && read(&class, "out/grades.csv").contains("first,true")
    });
    let refusal = class.grade(&quick(&[])).stderr;
    interrupt(running);
    assert!(has_begun && refusal.contains("another `grade` is writing"));
    assert_row(&class.rows(), "second", ["", "", "Not graded"]);
    class.folder("second", MAKEFILE);
    let resumed = class.grade(&quick(&[])).stderr;
    assert!(resumed.contains("1 of 2 teams are graded already") && !resumed.contains("first:"), "{resumed}");
    assert_row(&class.rows(), "first", ["true", "1", ""]);
    assert_row(&class.rows(), "second", ["true", "1", ""]);
    assert!(!class.path("out/grades-1.csv").exists());
    assert!(class.grade(&quick(&["--seed", "2"])).stderr.contains("first:"));
}

#[test]
fn a_run_with_other_flags_that_is_stopped_leaves_the_grades() {
    let class = Class::new();
    class.folder("team", "build:\n\ttouch begun; sleep 600\n");
    class.grade(&quick(&["--build-time", "1"]));
    let (grades, report) = (read(&class, "out/grades.csv"), class.report("team"));
    fs::remove_dir_all(class.path("out/work/team")).unwrap();
    let running = start(&class, &["--stage", "2"]);
    let has_begun = eventually(|| class.path("out/work/team/begun").exists());
    interrupt(running);
    assert!(has_begun && grades.contains("team,false,0,0"));
    assert_eq!((read(&class, "out/grades.csv"), class.report("team")), (grades, report));
}

#[test]
fn what_a_teacher_typed_and_what_a_rerun_replaces_are_kept() {
    let class = Class::new();
    class.folder("first", MAKEFILE);
    class.grade(&quick(&[]));
    let edited =
        read(&class, "out/grades.csv").replace("problem", "problem,bonus").replace(",,,,\n", ",,,,,5\n");
    fs::write(class.path("out/grades.csv"), &edited).unwrap();
    class.grade(&quick(&[]));
    assert_eq!(read(&class, "out/grades.csv"), edited);

    class.folder("late", MAKEFILE);
    assert!(class.grade(&quick(&[])).stderr.contains("kept as"));
    assert_eq!(read(&class, "out/grades-1.csv"), edited);

    let (grades, report) = (read(&class, "out/grades.csv"), class.report("late"));
    class.folder("late", "build:\n\tfalse\n");
    class.grade(&quick(&[]));
    assert_eq!(
        [read(&class, "out/grades-2.csv"), read(&class, "out/earlier/late-1/report.txt")],
        [grades, report]
    );
}

#[test]
fn games_are_played_again_when_the_opponent_has_changed_and_its_crash_is_no_win() {
    let class = Class::new();
    class.folder("team", &format!("build:\nrun:\n\t@'{DYAD}' --level 0 --seed 1\n"));
    let opponent = format!("cecp:'{}'", class.path("opponent").display());
    let flags = ["--games", "1", "--tc", "600", "--expose", DYAD, "--opponent", &opponent];
    let grade = || class.grade(&flags.into_iter().chain(only_check()).collect::<Vec<_>>());
    let answers = |reply| {
        format!(
            "while read -r word rest; do case $word in protover) echo feature done=1;; go) {reply};; esac; done"
        )
    };
    class.script("opponent", &answers("echo resign"));
    assert!(grade().stderr.contains("team: game 1 of 1") && grade().stderr.contains("graded already"));
    assert_eq!(class.rows()["team"]["wins"], "1");

    class.script("opponent", &answers("exit 3"));
    assert_eq!(grade().status, Some(1));
    assert_row(&class.rows(), "team", ["", "", "the opponent exits with status 3"]);
}

/// The files are as release 1.1 wrote them, but for the submissions' fingerprints, which have times in them.
#[test]
fn a_folder_of_state_version_1_resumes() {
    const ROW: &str = r#""built":true,"stage":2,"points":POINTS,"variant":"chess","checks_passed":27,"checks_asked":27,"wins":null,"draws":null,"losses":null,"problem":"""#;
    const TERMS: &str = r#"1.1.0 Terms { variant: None, patience: 30s, seed: 1 } Selection { stage: 2, only: [], skipped: [\"sigint\"], required: [] } Allowance { size: 268435456, files: 10000, build_time: 300s, memory: 2147483648 } None false"#;
    const PLAYER: &str = r#"["env","-i","sh","-c","cd \"$0\" && exec make run","/srv/out/work/kept/src"]"#;
    let class = Class::new();
    ["kept", "zero"].iter().for_each(|team| class.folder(team, "build:\n\tfalse\n"));
    ["state", "reports", "engines"]
        .iter()
        .for_each(|name| fs::create_dir_all(class.path("out").join(name)).unwrap());
    let write = |name: &str, text: &str| fs::write(class.path("out").join(name), text).unwrap();
    for (team, points) in
        dyad::grader::class::roster(&class.path("in"), &class.path("out")).unwrap().0.iter().zip(["100", "0"])
    {
        let (name, submission, row) = (&team.name, team.fingerprint(), ROW.replace("POINTS", points));
        let state = format!(
            r#"{{"version":1,"fingerprint":"{submission:016x} {TERMS}","row":{{"team":"{name}",{row}}},"player":{PLAYER}}}"#
        );
        write(&format!("state/{name}.json"), &state);
        write(&format!("reports/{name}.txt"), "old report");
        write(&format!("engines/{name}"), "no sandbox");
    }
    write(".dyad-grade", "");
    write("grades.csv", "team,points,remark\nkept,100,well done\n");

    assert!(class.grade(&["--stage", "2"]).stderr.contains("1 of 2 teams are graded already"));
    assert_row(&class.rows(), "kept", ["true", "2", ""]);
    assert_row(&class.rows(), "zero", ["false", "0", "fails"]);
    assert!(read(&class, "out/grades-1.csv").contains("well done"));
    assert_eq!([class.report("kept"), read(&class, "out/earlier/zero-1/report.txt")], ["old report"; 2]);
    let script = read(&class, "out/engines/kept");
    assert!(
        script.contains(" bwrap ")
            && script.contains("/tmp/submission/src")
            && !class.path("out/engines/zero").exists()
    );

    write("state/kept.json", r#"{"version":9}"#);
    assert!(class.grade(&["--stage", "2"]).stderr.contains("it has version 9"));
}
