//! Dates, as PGN writes them.

/// The date now, where the user is.
pub fn today() -> String {
    chrono::Local::now().format("%Y.%m.%d").to_string()
}
