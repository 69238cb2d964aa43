//! Building with make, and what an installation adds beside the program.

#![cfg(unix)]

use crate::common;
use logic::variants::Variant;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{fs, process::Command};
use tempfile::TempDir;

fn script(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name))
}

/// Whether the command succeeded, and all that it printed.
fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

fn files_in(folder: &Path) -> usize {
    run(Command::new("find").arg(folder).args(["-type", "f"])).1.lines().count()
}

#[test]
fn installing_adds_six_working_files_and_uninstalling_removes_them() {
    let stage = TempDir::with_prefix("a stage ").unwrap();
    let install = |engine: &str, arguments: &[&str]| {
        let mut command = script("install.sh");
        run(command
            .args(arguments)
            .env("EXE", engine)
            .env("DESTDIR", stage.path())
            .env("PREFIX", "/opt/chess"))
    };
    let root = stage.path().join("opt/chess");
    let (succeeded, message) = install("no/such/engine", &[]);
    assert!(!succeeded && message.contains("run make first") && !root.exists());

    assert!(install(common::DYAD, &[]).0 && install(common::DYAD, &[]).0);
    assert_eq!(files_in(&root), 6);
    assert!(run(Command::new(root.join("bin/dyad")).args(["perft", "1", "--json"])).1.contains("20"));
    let plugin = fs::read_to_string(root.join("share/games/plugins/xboard/dyad.eng")).unwrap();
    assert!(plugin.starts_with("plugin spec 0.0\ndyad\nchess,"));
    assert!(Variant::ALL[1..].iter().all(|variant| plugin.contains(variant.cecp_name())), "{plugin}");
    let complete =
        "source \"$0\"; COMP_WORDS=(dyad book --mi) COMP_CWORD=2; _dyad dyad --mi book; echo $COMPREPLY";
    let completions = root.join("share/bash-completion/completions/dyad");
    assert_eq!(
        run(Command::new("bash").args(["-c", complete]).arg(completions)),
        (true, "--min-games\n".into())
    );

    fs::write(root.join("bin/other"), "").unwrap();
    assert!(install("no/such/engine", &["--uninstall"]).0);
    assert_eq!(files_in(&root), 1);
}

#[test]
fn the_manual_has_every_command_with_an_example() {
    let (help, manual) = (common::run(&["--help"], "").stdout, common::run(&["man"], "").stdout);
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"perft") && manual.contains(".TH dyad 6"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let section = manual.split("\n.SS ").find(|section| section.starts_with(&format!("{name}\n")));
        assert!(section.is_some_and(|section| section.contains("Example")), "{name} has no example");
    }
}

/// OpenBench builds so. A script that copies the program under test stands in for Cargo.
#[test]
fn make_works_in_a_copy_that_has_lost_its_execute_bits() {
    let (copy, source) = (TempDir::with_prefix("a copy ").unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    fs::create_dir(copy.path().join("scripts")).unwrap();
    for file in ["Makefile", "scripts/build.sh"] {
        fs::write(copy.path().join(file), fs::read(source.join(file)).unwrap()).unwrap();
    }
    let (cargo, release) = (copy.path().join("cargo"), "target/native/release");
    fs::write(&cargo, format!("#!/bin/sh\nmkdir -p {release} && cp '{}' {release}/dyad\n", common::DYAD))
        .unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", copy.path().display(), std::env::var("PATH").unwrap());
    let mut make = Command::new("make");
    make.args(["-j", "EXE=Dyad-1A2B", "CC=cargo", "PORTABLE=0", "CARGO_TARGET_DIR=target"]);
    let (succeeded, message) = run(make.current_dir(&copy).env("PATH", path));
    assert!(succeeded, "{message}");
    assert!(run(Command::new(copy.path().join("Dyad-1A2B")).arg("--version")).1.starts_with("dyad "));
}
