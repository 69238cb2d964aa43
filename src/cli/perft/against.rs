//! `perft --against`: follows a difference in the counts down to the position where the moves differ.

use super::external::{ExternalPerft, PerftRequest};
use super::{Perft, progress};
use crate::perft::{Counter, Divide};
use anyhow::bail;
use logic::models::Move;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position};
use serde::Serialize;
use std::io::{self, Write};

/// How the two divides of one position differ.
#[derive(Default, Serialize)]
struct MoveDiff {
    missing: Vec<String>,
    /// Illegal moves, and legal ones listed twice.
    extra: Vec<String>,
    /// The first move with a different count, then our count and the other program's.
    #[serde(skip)]
    miscounted: Option<(Move, u128, u128)>,
}

/// The position in which the programs first differ.
#[derive(Serialize)]
struct Difference {
    path: Vec<String>,
    fen: String,
    #[serde(flatten)]
    diff: MoveDiff,
    /// Our count and the other program's for the last move of the path.
    #[serde(skip)]
    last_counts: Option<(u128, u128)>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct ComparisonJson<'a> {
    agree: bool,
    nodes: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a Difference>,
}

/// Returns whether the two agree.
pub fn run(
    flags: &Perft,
    counter: &mut Counter,
    depth: u32,
    external: &ExternalPerft,
) -> anyhow::Result<bool> {
    if depth == 0 {
        bail!("there is nothing to compare at depth 0");
    }
    let root = flags.position.position()?;
    let difference = bisect(counter, external, root.clone(), depth)?;
    let nodes = progress::divide(counter, &root, depth)?.total.nodes;
    let out = &mut io::stdout().lock();
    match &difference {
        _ if flags.json => {
            let report =
                ComparisonJson { agree: difference.is_none(), nodes, difference: difference.as_ref() };
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        }
        None => writeln!(out, "{} agrees on every move: {nodes} nodes at depth {depth}", external.name())?,
        Some(difference) => write_difference(out, external.name(), difference)?,
    }
    Ok(difference.is_none())
}

fn bisect(
    counter: &mut Counter,
    external: &ExternalPerft,
    mut position: AnyPosition,
    depth: u32,
) -> anyhow::Result<Option<Difference>> {
    let root = position.clone();
    let format = if root.needs_chess960() { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
    let (mut path, mut last_counts, mut diff) = (Vec::new(), None, MoveDiff::default());
    for depth in (1..=depth).rev() {
        let theirs =
            external.divide(&PerftRequest { root: &root, moves: &path, fen: &position.fen(), depth })?;
        if theirs.is_empty() && path.is_empty() && position.count_moves() > 0 {
            bail!("{} printed no line like `e2e4: 20`", external.name());
        }
        let ours = progress::divide(counter, &position, depth)?;
        diff = compare(&mut position, ours, theirs);
        match diff.miscounted {
            Some((mv, ours, theirs)) if !diff.has_wrong_moves() => {
                path.push(write_move(&mut position, mv, format));
                position.make(mv);
                last_counts = Some((ours, theirs));
            }
            _ => break,
        }
    }
    let agrees = path.is_empty() && !diff.has_wrong_moves();
    Ok((!agrees).then(|| Difference { path, fen: position.fen(), diff, last_counts }))
}

fn compare(position: &mut AnyPosition, ours: Divide, theirs: Vec<(String, u128)>) -> MoveDiff {
    let (mut unmatched, mut diff) = (ours.moves, MoveDiff::default());
    for (text, their_nodes) in theirs {
        let read = read_move(position, &text).ok();
        let Some(index) = unmatched.iter().position(|&(mv, _)| Some(mv) == read) else {
            diff.extra.push(text);
            continue;
        };
        let (mv, counts) = unmatched.remove(index);
        if counts.nodes != their_nodes {
            diff.miscounted.get_or_insert((mv, counts.nodes, their_nodes));
        }
    }
    diff.missing =
        unmatched.iter().map(|&(mv, _)| write_move(position, mv, MoveFormat::Coordinates)).collect();
    diff
}

impl MoveDiff {
    fn has_wrong_moves(&self) -> bool {
        !self.missing.is_empty() || !self.extra.is_empty()
    }
}

fn write_difference(out: &mut impl Write, name: &str, difference: &Difference) -> io::Result<()> {
    let Difference { path, fen, diff, last_counts } = difference;
    let list = |moves: &[String]| if moves.is_empty() { "none".to_string() } else { moves.join(" ") };
    let place = if path.is_empty() { "at the root".to_string() } else { format!("after {}", list(path)) };
    writeln!(out, "{name} differs {place}\nFEN: {fen}")?;
    writeln!(out, "Missing moves: {}\nExtra moves: {}", list(&diff.missing), list(&diff.extra))?;
    if let Some((ours, theirs)) = last_counts.filter(|_| !diff.has_wrong_moves()) {
        writeln!(
            out,
            "It counts {theirs} for the last move instead of {ours}, yet agrees when it starts here."
        )?;
        writeln!(out, "Check its make, unmake and hash table.")?;
    }
    Ok(())
}
