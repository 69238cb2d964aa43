//! Dates, as PGN writes them.

/// The local date.
pub fn today() -> String {
    chrono::Local::now().format("%Y.%m.%d").to_string()
}
