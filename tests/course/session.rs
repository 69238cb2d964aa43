//! The `session` command.

use crate::common::{DYAD, json, python, run};
use serde_json::Value;
use std::fs;
use std::process::Command;

/// Runs a file that comes on stdin, and returns its sessions' results.
fn results(text: impl AsRef<[u8]>, arguments: &[&str]) -> Vec<Value> {
    let run = run(&[&["session", "-", "--json"], arguments].concat(), text);
    let sessions = json(&run)["sessions"].as_array().unwrap().clone();
    assert_eq!(run.status, Some(i32::from(sessions.iter().any(|session| session["passed"] == false))));
    sessions
}

#[track_caller]
fn assert_failure(session: &Value, line: u64, reason: &str) {
    assert!(session["passed"] == false && session["line"] == line, "{session:#}");
    assert!(session["reason"].as_str().unwrap().contains(reason), "{session:#}");
}

fn mock(name: &str) -> String {
    format!("{}/tests/course/{name}.py", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_kind_of_step_can_fail() {
    let failing = [
        ("> ping 1\n< pong 2", r#"expected "pong 2", but the engine sends "pong 1""#),
        ("> ping 1", "expected no more lines"),
        ("> what; ping 1\n<< pong 1", "Error (unknown command)"),
        ("! never pong *\n> ping 1\n< pong 1", "forbids"),
        ("> sd 1; e2e4\n! silent", "expected silence"),
        ("> ping 1\n! silent 30", "expected silence"),
        ("! timeout 0.1\n< move *", "within 0.1 s"),
        ("! timeout 0.1\n! ends", "still running"),
        ("> quit\n< pong 1", "exits with status 0"),
        ("> ping e2e5\n< pong <legal>", "illegal move, e2e5 (a pawn does not move that way)"),
        ("> variant shogi; ping e2e4\n< Error *\n< pong <legal>", "Dyad does not play shogi"),
    ];
    let text: String = failing.iter().map(|(steps, _)| format!("= title\n{steps}\n")).collect();
    let mut line = 0;
    for (session, (steps, reason)) in results(text, &["--concurrency", "3"]).iter().zip(failing) {
        line += 1 + steps.lines().count() as u64;
        assert_failure(session, line, reason);
    }
}

#[test]
fn a_failure_shows_its_place_the_conversation_stderr_and_the_board_and_goes_into_junit() {
    let folder = tempfile::tempdir().unwrap();
    let [file, report] =
        ["one.cecp", "report.xml"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&file, "! as xboard\n= d4 <fine>\n> d2d4\n< move <legal>\n\n= e4\n> e2e4\n< move <legal>\n")
        .unwrap();
    let (python, script) = (python(), mock("one_pawn"));
    let session = |report| {
        run(
            &[
                "session",
                folder.path().to_str().unwrap(),
                "--junit",
                report,
                "--",
                &python,
                &script,
                "crashes",
            ],
            "",
        )
    };
    let text = session(&report).stdout;
    for part in [
        "ok    d4 <fine>\n",
        "one.cecp:8: expected \"move <legal>\"",
        "> e2e4\n",
        "out of bounds\n",
        "4 . . . . P . . .\n",
        "1 of 2 sessions",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let count = "import sys, xml.etree.ElementTree as E; r = E.parse(sys.argv[1]); \
                 print([(c.get('name'), len(c.findall('failure'))) for c in r.iter('testcase')])";
    let counted = Command::new(&python).args(["-c", count, &report]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(counted).unwrap().trim(), "[('d4 <fine>', 0), ('e4', 1)]");
    assert!(
        session(&file).status == Some(1) && fs::read_to_string(&file).unwrap().starts_with("! as xboard")
    );
}

#[test]
fn a_malformed_file_is_refused_with_its_line_before_any_engine_starts() {
    for (text, error) in [
        ("= fine\n> ping 1\n\n= not\n>ping", "stdin:5:"),
        ("> ping 1", "needs a line `= title`"),
        ("! version 2\n= a", "reads version 1"),
        ("= a\n! silent soon", "number of seconds"),
        ("= a\n! close\n> quit", "stdin:3:"),
        ("= a\n< move *\n! assume e2e4", "! as xboard"),
        ("# nothing", "holds no session"),
    ] {
        let run = run(&["session", "-", "--", "no such engine"], text);
        assert!(run.status == Some(1) && run.stdout.is_empty() && run.stderr.contains(error), "{run:?}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text =
        "\u{feff}# \u{219}ah\r\n= \u{219}ah \r\n> ping 1 \r\n< pong 1 \r\n\r\n= two\r\n> ping 1\r\n< pong 2";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf_16] {
        let sessions = results(bytes, &[]);
        assert!(sessions[0]["passed"] == true && sessions[0]["title"] == "\u{219}ah");
        assert_failure(&sessions[1], 8, "pong 1");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_hangs_or_floods_costs_one_session_and_leaves_no_process() {
    let nap = format!("sleep 8{}", std::process::id());
    let engine = format!(
        "{nap} & read -r word; case $word in hang) {nap};; flood) yes '1 2 3 4';; *) echo fine;; esac; kill $!"
    );
    let text =
        "== a\n! timeout 0.3\n> hang\n< fine\n== b\n! timeout 0.3\n> flood\n<< fine\n== c\n> other\n< fine\n";
    let sessions = results(text, &["--", "sh", "-c", &engine]);
    assert_failure(&sessions[0], 4, "within 0.3 s");
    assert_failure(&sessions[1], 8, "within 0.3 s");
    assert_eq!(sessions[2]["passed"], true);
    assert!(crate::class::eventually(|| !crate::class::is_running(&nap)));
}

#[test]
fn one_session_fits_engines_of_any_dialect_that_play_other_moves() {
    let text = "! as xboard\n= a game\n> level 40 1 0; time 400; otim 400; go\n< move <legal>\n! assume h2h3\n\
                > time 400; otim 400; a7a6\n< move <legal>\n! assume nothing\n> force; e2e4\n! silent\n";
    let (python, pawn, buggy) = (python(), mock("one_pawn"), mock("buggy"));
    for engine in [&[DYAD][..], &[&python, &pawn], &[&python, &buggy, "none"]] {
        let session = &results(text, &[&["--"], engine].concat())[0];
        assert_eq!(session["passed"], true, "{session:#}");
    }
}

#[test]
fn a_log_of_a_bug_becomes_a_session_that_fails_until_it_is_fixed() {
    let log = "1 >first : xboard\n2 >second: xboard\nprotover 2\n3 <second: feature done=1\n3 >second: accepted done\n\
               4 >second: new\nrandom\nsd 2\ntime odds: 1\n5 >second: usermove 5 >second: e2e4\n6 >first : go\n\
               7 >second: result 1-0 {a crash}\n";
    let session = run(&["session", "--from-log", "-", "--second"], log).stdout;
    assert!(session.contains("> new; random; sd 2; e2e4\n"), "{session}");
    assert_eq!(results(&session, &[])[0]["passed"], true);
    assert_failure(
        &results(&session, &["--", &python(), &mock("buggy"), "throws"])[0],
        7,
        "StackOverflowError",
    );
    assert!(run(&["session", "--from-log", "-"], "1. e4 e5").stderr.contains("xboard -debug"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_real_game_of_fairy_max_becomes_a_session_that_it_passes() {
    let folder = tempfile::tempdir().unwrap();
    let mut xboard = Command::new("xvfb-run");
    xboard.args(
        "-a -n 180 timeout -k 5 200 /usr/games/xboard -noGUI -xexit -saveSettingsOnExit false".split(' '),
    );
    xboard.args(
        "-mg 1 -legal -xponder -tc 5 -depth 2 -debug -nameOfDebugFile log -scp /usr/games/fairymax"
            .split(' '),
    );
    xboard.args(["-soundProgram", "", "-secondComputerString", "", "-fcp", &format!("{DYAD} --level 5")]);
    crate::engine::succeed(xboard.current_dir(&folder));
    let log = folder.path().join("log").display().to_string();
    for (flags, engine) in [(&["--second"][..], "/usr/games/fairymax"), (&[], DYAD)] {
        let session = run(&[&["session", "--from-log", &log], flags].concat(), "").stdout;
        assert!(
            session.matches("! assume").count() >= 2 && !session.contains("In the log, the engine"),
            "{session}"
        );
        let result = &results(&session, &["--", engine])[0];
        assert_eq!(result["passed"], true, "{result:#}");
    }
}

#[test]
fn the_manuals_first_example_does_what_it_says() {
    let manual = include_str!("../../docs/sessions.md");
    let mut blocks = manual.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let output = run(&["session", "-", "--", &format!("'{DYAD}' --level 5")], blocks.next().unwrap()).stdout;
    assert!(output.starts_with(&blocks.next().unwrap().replace("first.cecp", "stdin")), "{output}");
}
