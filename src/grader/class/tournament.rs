//! The scripts that start each team's engine, and a tournament of them all, under the run's sandbox.

use super::sandbox::Sandbox;
use super::table::Row;
use super::unpack::make_executable;
use super::{text, write};
use crate::grader::report::quoted;
use std::path::{Path, PathBuf};

const NEEDS_SANDBOX: &str = "command -v bwrap >/dev/null || {
  echo 'There is no sandbox: install bubblewrap (bwrap), or run `grade` again with --no-sandbox.' >&2
  exit 1
}";
const HAS_NO_SANDBOX: &str =
    "echo 'The class was graded with --no-sandbox: its code runs with all your rights.' >&2";

/// `words` start the engine.
pub fn write_engine_script(path: &Path, sandbox: &Sandbox, words: &[String]) -> anyhow::Result<()> {
    let guard = if sandbox.is_enabled() { NEEDS_SANDBOX } else { "" };
    write_script(path, &format!("{guard}\nexec {}", quoted(words.iter().map(String::as_str))))
}

/// Enters those of the `players` that play the class's most common game. Each has the path of its script.
pub fn write_tournament_script(
    path: &Path,
    sandbox: &Sandbox,
    players: &[(&Row, PathBuf)],
) -> anyhow::Result<()> {
    let of_variant = |variant| players.iter().filter(move |(row, _)| row.variant.as_deref() == Some(variant));
    let variants = players.iter().filter_map(|(row, _)| row.variant.as_deref());
    let variant = variants.max_by_key(|&variant| of_variant(variant).count()).unwrap_or("chess");
    let guard = if sandbox.is_enabled() { NEEDS_SANDBOX } else { HAS_NO_SANDBOX };
    let mut script =
        format!("{guard}\nexec {} match --variant {variant}", quoted([&*text(&std::env::current_exe()?)]));
    for ((row, engine), number) in of_variant(variant).zip(1..) {
        let (name, engine) = (format!("name={}", row.team), format!("cecp:{}", quoted([&*text(engine)])));
        script += &format!(" \\\n  --set {number} {}", quoted([&name, "--engine", &engine]));
    }
    write_script(path, &(script + " \\\n  \"$@\""))
}

fn write_script(path: &Path, commands: &str) -> anyhow::Result<()> {
    write(path, format!("#!/bin/sh\n{commands}\n").as_bytes())?;
    Ok(make_executable(path)?)
}
