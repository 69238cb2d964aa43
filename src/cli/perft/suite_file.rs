//! Parses the lines of a perft suite.
//!
//! An EPD line is `FEN ;D1 20 ;D2 400`. The block format has `epd FEN` and then lines like `perft 2 400`.

use anyhow::{Context, bail};

/// A depth, and the number of nodes there.
pub type DepthCount = (u32, u128);

/// What one line says.
#[derive(Default)]
pub struct SuiteLine<'a> {
    /// The position for this line's counts and those that follow.
    pub fen: Option<&'a str>,
    pub counts: Vec<DepthCount>,
}

/// True for a line that replaces the position, whether or not it can be read.
pub fn names_position(line: &str) -> bool {
    line.contains('/') && !is_comment(line)
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("id ")
}

pub fn parse(line: &str) -> anyhow::Result<SuiteLine<'_>> {
    if is_comment(line) {
        return Ok(SuiteLine::default());
    }
    let line = line.trim();
    match line.split_once(char::is_whitespace) {
        Some(("epd", fen)) => Ok(SuiteLine { fen: Some(fen), counts: vec![] }),
        Some(("perft", known)) => Ok(SuiteLine { fen: None, counts: vec![parse_count(known)?] }),
        _ => parse_epd(line),
    }
}

fn parse_epd(line: &str) -> anyhow::Result<SuiteLine<'_>> {
    // Strict EPD has no semicolon before the first operation.
    let first = line.split(';').next().unwrap_or(line);
    let is_operation = |&at: &usize| first[..at].split_whitespace().count() >= 4;
    let fen_end = first.match_indices(" D").map(|(at, _)| at).find(is_operation).unwrap_or(first.len());
    let (fen, operations) = line.split_at(fen_end);
    let counts: Vec<DepthCount> = (operations.split(';'))
        .filter_map(|operation| operation.trim().strip_prefix(['D', 'd']))
        .filter(|known| !known.starts_with(char::is_alphabetic))
        .map(parse_count)
        .collect::<Result<_, _>>()?;
    if counts.is_empty() {
        bail!("no counts; a line looks like `FEN ;D1 20 ;D2 400`");
    }
    Ok(SuiteLine { fen: Some(fen), counts })
}

fn parse_count(text: &str) -> anyhow::Result<DepthCount> {
    let numbers =
        || match *text.split_whitespace().take_while(|word| !word.starts_with('#')).collect::<Vec<_>>() {
            [depth, nodes] => Some((depth.parse().ok()?, nodes.replace([',', '_'], "").parse().ok()?)),
            _ => None,
        };
    numbers().with_context(|| {
        format!("{:?} is not a depth and a count", text.chars().take(60).collect::<String>())
    })
}
