//! `perft --against`: follows a difference in the counts down to the position where the moves differ.

use super::external::ExternalPerft;
use super::{Perft, progress};
use crate::perft::Counter;
use anyhow::ensure;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position};
use std::io::{self, Write};

/// The position in which the programs first differ.
#[derive(Default, serde::Serialize)]
struct Difference {
    path: Vec<String>,
    fen: String,
    missing: Vec<String>,
    /// Illegal moves, and legal ones listed twice.
    extra: Vec<String>,
    /// Our count and the other program's for the last move of the path, if the moves here are right.
    #[serde(skip)]
    last_counts: Option<(u128, u128)>,
}

#[derive(serde::Serialize)]
struct ComparisonJson {
    agree: bool,
    nodes: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<Difference>,
}

/// Returns whether the two agree.
pub fn run(flags: &Perft, counter: &mut Counter, depth: u32, other: &ExternalPerft) -> anyhow::Result<bool> {
    ensure!(depth > 0, "there is nothing to compare at depth 0");
    let root = flags.position.position()?;
    let difference = bisect(counter, other, &root, depth)?;
    let (agree, nodes) = (difference.is_none(), progress::divide(counter, &root, depth)?.total.nodes);
    let out = &mut io::stdout().lock();
    match difference {
        _ if flags.json => {
            writeln!(out, "{}", serde_json::to_string(&ComparisonJson { agree, nodes, difference })?)?
        }
        None => writeln!(out, "{} agrees on every move: {nodes} nodes at depth {depth}", other.name())?,
        Some(difference) => write_difference(out, other.name(), difference)?,
    }
    Ok(agree)
}

fn bisect(
    counter: &mut Counter,
    other: &ExternalPerft,
    root: &AnyPosition,
    depth: u32,
) -> anyhow::Result<Option<Difference>> {
    let format = if root.needs_chess960() { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
    let (mut position, mut found) = (root.clone(), Difference::default());
    for depth in (1..=depth).rev() {
        let theirs = other.divide(root, &found.path, &position.fen(), depth)?;
        let is_silent = theirs.is_empty() && found.path.is_empty() && position.count_moves() > 0;
        ensure!(!is_silent, "{} printed no line like `e2e4: 20`", other.name());
        let (mut unmatched, mut miscounted) = (progress::divide(counter, &position, depth)?.moves, None);
        for (text, their_nodes) in theirs {
            let read = read_move(&position, &text).ok();
            match unmatched.iter().position(|&(mv, _)| Some(mv) == read).map(|index| unmatched.remove(index))
            {
                None => found.extra.push(text),
                Some((_, ours)) if ours.nodes == their_nodes => {}
                Some((mv, ours)) => miscounted = miscounted.or(Some((mv, (ours.nodes, their_nodes)))),
            }
        }
        found.missing =
            unmatched.iter().map(|&(mv, _)| write_move(&mut position, mv, MoveFormat::Coordinates)).collect();
        if !found.missing.is_empty() || !found.extra.is_empty() {
            return Ok(Some(Difference { fen: position.fen(), last_counts: None, ..found }));
        }
        let Some((mv, counts)) = miscounted else { break };
        found.path.push(write_move(&mut position, mv, format));
        found.last_counts = Some(counts);
        position.make(mv);
    }
    Ok((!found.path.is_empty()).then(|| Difference { fen: position.fen(), ..found }))
}

fn write_difference(out: &mut impl Write, name: &str, difference: Difference) -> io::Result<()> {
    let Difference { path, fen, missing, extra, last_counts } = difference;
    let list = |moves: &[String]| if moves.is_empty() { "none".to_string() } else { moves.join(" ") };
    let place = if path.is_empty() { "at the root".to_string() } else { format!("after {}", list(&path)) };
    writeln!(out, "{name} differs {place}\nFEN: {fen}")?;
    writeln!(out, "Missing moves: {}\nExtra moves: {}", list(&missing), list(&extra))?;
    if let Some((ours, theirs)) = last_counts {
        writeln!(
            out,
            "It counts {theirs} for the last move instead of {ours}, yet agrees when it starts here."
        )?;
        writeln!(out, "Check its make, unmake and hash table.")?;
    }
    Ok(())
}
