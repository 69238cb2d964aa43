//! Keeps the manual true: its excerpts are in the code, its links and files exist, and its commands parse.

use crate::common;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .filter(|path| path.is_file())
        .chain(["README.md", "course/README.md"].map(|name| Path::new(ROOT).join(name)));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn without_spacing(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn every_rust_excerpt_is_in_the_file_that_it_names() {
    let mut excerpts = 0;
    for (page, text) in pages() {
        for (start, fence) in text.match_indices("```rust\n") {
            let comment = text[..start].lines().last().unwrap();
            let file = comment.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->"));
            let file = file.expect("an excerpt names its file");
            let is_aside = file.starts_with("src/") || file.ends_with("plain.rs");
            assert!(!(is_aside && page.ends_with("guide.md")), "no game runs {file}, which the guide quotes");
            let source = fs::read_to_string(Path::new(ROOT).join(file)).unwrap();
            let excerpt = text[start + fence.len()..].split("```").next().unwrap();
            assert!(without_spacing(&source).contains(&without_spacing(excerpt)), "{page:?}: {excerpt}");
            excerpts += 1;
        }
    }
    assert!(excerpts >= 5);
}

#[test]
fn every_link_and_source_file_exists() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(page.with_file_name(link).exists(), "{page:?} links to {link}");
        }
        let is_source = |name: &&str| name.contains('/') && name.ends_with(".rs") && !name.contains(' ');
        for name in text.split('`').filter(is_source) {
            let exists = ["", "logic/src", "course", "course/src"]
                .iter()
                .any(|folder| Path::new(ROOT).join(folder).join(name).exists());
            assert!(exists, "{page:?} names {name}");
        }
    }
}

#[test]
fn every_command_line_has_flags_that_exist() {
    for (page, text) in pages() {
        for line in text.lines().filter_map(|line| line.trim_start().strip_prefix("./engine ")) {
            let words = shlex::split(line).unwrap();
            let help = common::run(&[&words[0], "--help"], "").stdout;
            let mut flags =
                words.iter().take_while(|&word| word != "--").filter(|word| word.starts_with("--"));
            assert!(help.contains("Example") && flags.all(|flag| help.contains(flag)), "{page:?}: {line}");
        }
    }
}

#[test]
fn the_guides_log_is_what_the_engine_prints() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "printf 'sd 2\\ne2e4\\n' | \"$0\" 2>&1", common::DYAD]).env("RUST_LOG", "debug");
    let log = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let guide = fs::read_to_string(Path::new(ROOT).join("docs/guide.md")).unwrap();
    let (_, real_engine) = guide.split_once("\n## The real engine\n").unwrap();
    let shown: Vec<&str> = real_engine
        .lines()
        .filter(|line| line.starts_with("# logic") || line.starts_with("# controller"))
        .collect();
    assert!(shown.len() > 4);
    for line in shown {
        // Which move is best, and how long it took, is free to change.
        let fixed = line.split(['{', '"']).next().unwrap().split("move ").next().unwrap();
        assert!(log.contains(fixed), "{line} is not in {log}");
    }
}
