//! Arguments shared by the commands that run other engines.

use crate::remote::parse_seconds;
use std::path::Path;
use std::time::Duration;

pub fn timeout(text: &str) -> Result<Duration, String> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("it must be more than 0".to_string())
}

/// Splits an engine's command line as a shell would, but expands nothing.
pub fn split_command(line: &str) -> Result<Vec<String>, &'static str> {
    // A file's name stands as it is, with whatever spaces and backslashes it has.
    if Path::new(line).is_file() {
        return Ok(vec![line.to_string()]);
    }
    let words = shlex::split(line).ok_or("a quote is not closed")?;
    if words.is_empty() { Err("the command is empty") } else { Ok(words) }
}
