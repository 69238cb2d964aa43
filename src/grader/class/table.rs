//! `grades.csv`. It is never replaced by a file that lacks a grade or a teacher's edit, unless a copy is kept.

use super::write;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A team that has no grade has only its name and a `problem`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub team: String,
    pub built: Option<bool>,
    /// The last complete one.
    pub stage: Option<u8>,
    /// Out of 100.
    pub points: Option<u32>,
    pub variant: Option<String>,
    pub checks_passed: Option<usize>,
    pub checks_asked: Option<usize>,
    pub wins: Option<u32>,
    pub draws: Option<u32>,
    pub losses: Option<u32>,
    /// The first thing that cost points.
    pub problem: String,
}

const UNGRADED: &str = "Not graded: ";

impl Row {
    pub fn ungraded(team: &str, why: impl std::fmt::Display) -> Row {
        Row { team: team.to_string(), problem: format!("{UNGRADED}{why}."), ..Row::default() }
    }
}

/// Writes the rows to `path`, and returns where the old file was kept, if it was. `ours` is our own copy of
/// what we wrote last, by which the teacher's edits are recognised.
pub fn write_table<'a>(
    path: &Path,
    ours: &Path,
    rows: impl Iterator<Item = &'a Row>,
) -> anyhow::Result<Option<PathBuf>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        table.serialize(Row { team: as_text(&row.team), problem: as_text(&row.problem), ..row.clone() })?;
    }
    let (new, last) = (table.into_inner()?, fs::read(ours).unwrap_or_default());
    let old = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        old => old?,
    };
    if new == last && !old.is_empty() {
        return Ok(None);
    }
    // A run that is killed between the two writes below leaves an `old` that is ours, and a row ahead of `last`.
    let has_line = |text: &[u8], line: &[u8]| text.split(|&byte| byte == b'\n').any(|own| own == line);
    let is_placeholder =
        |line: &[u8]| String::from_utf8_lossy(line).contains(UNGRADED) && has_line(&last, line);
    let is_lost = |line: &[u8]| !has_line(&new, line) && !is_placeholder(line);
    let mut copy = None;
    if old.split(|&byte| byte == b'\n').any(is_lost) {
        let mut paths = (1..).map(|number| path.with_file_name(format!("grades-{number}.csv")));
        let kept = paths.find(|kept| !kept.exists() || fs::read(kept).is_ok_and(|text| text == old));
        write(copy.insert(kept.expect("the numbers do not run out")), &old)?;
    }
    write(path, &new)?;
    write(ours, &new)?;
    Ok(copy)
}

/// Keeps a cell from being read as a formula, a number or a date.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite) || !cell.contains(char::is_alphabetic);
    // Where a semicolon separates columns, what follows one begins a cell.
    let cell = ['=', '+', '-', '@']
        .iter()
        .fold(cell.to_string(), |cell, sign| cell.replace(&format!(";{sign}"), &format!(";'{sign}")));
    if !cell.is_empty() && (is_formula || is_number) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked_as_text() {
        for name in ["=1+1", " @home", "-Rooks", "007", "1-2", "1E5"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["", "2men1horse", "Șah-mat", "Infinity"] {
            assert_eq!(as_text(name), name);
        }
        assert_eq!(as_text("a;=b"), "a;'=b");
    }
}
