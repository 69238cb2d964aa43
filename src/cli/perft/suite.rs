//! `perft --suite`: checks a file of known counts.

use super::{Perft, progress, suite_file};
use crate::files;
use crate::perft::Counter;
use crate::pgn::Lines;
use anyhow::{Context, bail};
use logic::variants::AnyPosition;
use std::io::{self, Write};
use std::path::Path;

/// A count that differs from the file's.
#[derive(serde::Serialize)]
struct Mismatch {
    line: usize,
    fen: String,
    depth: u32,
    expected: u128,
    nodes: u128,
}

/// Its totals are what `--json` prints.
#[derive(serde::Serialize)]
struct Checker<'a> {
    #[serde(skip)]
    flags: &'a Perft,
    #[serde(skip)]
    counter: &'a mut Counter,
    #[serde(skip)]
    position: Option<AnyPosition>,
    checked: u64,
    skipped: u64,
    bad_lines: u64,
    mismatches: Vec<Mismatch>,
}

/// Returns whether every line could be read and every count was right.
pub fn run(flags: &Perft, counter: &mut Counter, path: &Path) -> anyhow::Result<bool> {
    let mut checker =
        Checker { flags, counter, position: None, checked: 0, skipped: 0, bad_lines: 0, mismatches: vec![] };
    let out = &mut io::stdout().lock();
    for line in Lines::new(files::open(path)?) {
        let (number, line) = line.with_context(|| format!("cannot read {}", path.display()))?;
        let reported = checker.mismatches.len();
        if let Err(error) = checker.check(&line, number) {
            writeln!(io::stderr(), "{}, line {number}: {error:#}", path.display())?;
            checker.bad_lines += 1;
        }
        for Mismatch { line, fen, depth, expected, nodes } in &checker.mismatches[reported..] {
            if !flags.json {
                writeln!(out, "line {line}, depth {depth}: expected {expected}, counted {nodes}: {fen}")?;
            }
        }
    }
    if checker.checked == 0 && checker.bad_lines == 0 {
        let reason = if checker.skipped > 0 { " within --max-depth" } else { "" };
        bail!("{} contains no counts{reason}", path.display());
    }
    checker.write_summary(out)?;
    Ok(checker.mismatches.is_empty() && checker.bad_lines == 0)
}

impl Checker<'_> {
    fn check(&mut self, text: &str, line: usize) -> anyhow::Result<()> {
        if suite_file::names_position(text) {
            self.position = None;
        }
        let (parsed, variant) = (suite_file::parse(text)?, self.flags.position.variant);
        if let Some(fen) = parsed.fen {
            let position = AnyPosition::from_fen(variant, fen);
            self.position = Some(position.with_context(|| format!("bad {variant} position"))?);
        }
        for (depth, expected) in parsed.counts {
            let position = self.position.as_ref().context("a count without a position")?;
            if self.flags.max_depth.is_some_and(|max| depth > max) {
                self.skipped += 1;
                continue;
            }
            let nodes = progress::divide(self.counter, position, depth)?.total.nodes;
            self.checked += 1;
            if nodes != expected {
                self.mismatches.push(Mismatch { line, fen: position.fen(), depth, expected, nodes });
            }
        }
        Ok(())
    }

    fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        let Checker { checked, skipped, bad_lines, mismatches, .. } = self;
        if self.flags.json {
            return writeln!(out, "{}", serde_json::to_string(self)?);
        }
        write!(out, "{} of {checked} counts are right", checked - mismatches.len() as u64)?;
        for (count, what) in [(*skipped, "deeper counts skipped"), (*bad_lines, "bad lines")] {
            if count > 0 {
                write!(out, "; {what}: {count}")?;
            }
        }
        writeln!(out)
    }
}
