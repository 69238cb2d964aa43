//! A team's row in `grades.csv`, and what is stored beside it so that a stopped run can go on.

use serde::{Deserialize, Serialize};

/// Of the stored form. One of another version is not read, and its team is graded again.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub team: String,
    pub built: bool,
    /// The last complete one.
    pub stage: u8,
    /// Out of 100.
    pub points: u32,
    pub variant: Option<String>,
    pub checks_passed: Option<usize>,
    pub checks_asked: Option<usize>,
    pub wins: Option<usize>,
    pub draws: Option<usize>,
    pub losses: Option<usize>,
    /// The first thing that cost points.
    pub problem: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    /// The submission and the settings that the row is for.
    pub fingerprint: String,
    pub row: Row,
    /// The command line that starts the engine, if it gets far enough to play a game.
    pub player: Option<Vec<String>>,
}

impl Row {
    /// The row with its texts kept from being read as formulas, numbers or dates.
    pub fn for_spreadsheets(&self) -> Row {
        Row { team: as_text(&self.team), problem: as_text(&self.problem), ..self.clone() }
    }
}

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
