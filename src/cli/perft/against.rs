//! `perft --against`: follows a difference in the counts down to the position where the moves differ.

use super::rival::{Question, Rival};
use super::{Perft, progress};
use crate::perft::{Counter, Division};
use anyhow::bail;
use logic::models::Move;
use logic::notation::{MoveFormat, read_move, write_move};
use logic::variants::{AnyPosition, Position};
use serde::Serialize;
use std::io::{self, Write};

/// How the rival's divide differs from ours in one position.
#[derive(Default, Serialize)]
struct Differences {
    missing: Vec<String>,
    /// Illegal moves, and legal ones listed twice.
    extra: Vec<String>,
    /// The first move with another count, then our count and the rival's.
    #[serde(skip)]
    miscounted: Option<(Move, u128, u128)>,
}

/// Where the walk ended.
#[derive(Serialize)]
struct Finding {
    path: Vec<String>,
    fen: String,
    #[serde(flatten)]
    differences: Differences,
    /// Our count and the rival's for the last move of the path.
    #[serde(skip)]
    last_counts: Option<(u128, u128)>,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    agree: bool,
    nodes: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a Finding>,
}

/// Returns whether the two agree.
pub fn run(flags: &Perft, counter: &mut Counter, depth: u32, rival: &Rival) -> anyhow::Result<bool> {
    if depth == 0 {
        bail!("there is nothing to compare at depth 0");
    }
    let root = flags.position.position()?;
    let finding = walk_down(counter, rival, root.clone(), depth)?;
    let nodes = progress::divide(counter, &root, depth)?.total.nodes;
    let out = &mut io::stdout().lock();
    match &finding {
        _ if flags.json => {
            let report = Report { agree: finding.is_none(), nodes, difference: finding.as_ref() };
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        }
        None => writeln!(out, "{} agrees on every move: {nodes} nodes at depth {depth}", rival.name())?,
        Some(finding) => write_finding(out, rival.name(), finding)?,
    }
    Ok(finding.is_none())
}

fn walk_down(
    counter: &mut Counter,
    rival: &Rival,
    mut position: AnyPosition,
    depth: u32,
) -> anyhow::Result<Option<Finding>> {
    let root = position.clone();
    let format = if root.needs_chess960() { MoveFormat::KingTakesRook } else { MoveFormat::Coordinates };
    let (mut path, mut last_counts, mut differences) = (Vec::new(), None, Differences::default());
    for depth in (1..=depth).rev() {
        let theirs = rival.divide(&Question { root: &root, moves: &path, fen: &position.fen(), depth })?;
        if theirs.is_empty() && path.is_empty() && position.count_moves() > 0 {
            bail!("{} printed no line like `e2e4: 20`", rival.name());
        }
        let ours = progress::divide(counter, &position, depth)?;
        differences = compare(&mut position, ours, theirs);
        match differences.miscounted {
            Some((mv, ours, theirs)) if !differences.has_wrong_moves() => {
                path.push(write_move(&mut position, mv, format));
                position.make(mv);
                last_counts = Some((ours, theirs));
            }
            _ => break,
        }
    }
    let agrees = path.is_empty() && !differences.has_wrong_moves();
    Ok((!agrees).then(|| Finding { path, fen: position.fen(), differences, last_counts }))
}

fn compare(position: &mut AnyPosition, ours: Division, theirs: Vec<(String, u128)>) -> Differences {
    let (mut unmatched, mut differences) = (ours.moves, Differences::default());
    for (text, their_nodes) in theirs {
        let read = read_move(position, &text).ok();
        let Some(index) = unmatched.iter().position(|&(mv, _)| Some(mv) == read) else {
            differences.extra.push(text);
            continue;
        };
        let (mv, counts) = unmatched.remove(index);
        if counts.nodes != their_nodes {
            differences.miscounted.get_or_insert((mv, counts.nodes, their_nodes));
        }
    }
    differences.missing =
        unmatched.iter().map(|&(mv, _)| write_move(position, mv, MoveFormat::Coordinates)).collect();
    differences
}

impl Differences {
    fn has_wrong_moves(&self) -> bool {
        !self.missing.is_empty() || !self.extra.is_empty()
    }
}

fn write_finding(out: &mut impl Write, name: &str, finding: &Finding) -> io::Result<()> {
    let Finding { path, fen, differences, last_counts } = finding;
    let list = |moves: &[String]| if moves.is_empty() { "none".to_string() } else { moves.join(" ") };
    let place =
        if path.is_empty() { "in the first position".to_string() } else { format!("after {}", list(path)) };
    writeln!(out, "{name} differs {place}\nFEN: {fen}")?;
    writeln!(
        out,
        "Missing moves: {}\nExtra moves: {}",
        list(&differences.missing),
        list(&differences.extra)
    )?;
    if let Some((ours, theirs)) = last_counts.filter(|_| !differences.has_wrong_moves()) {
        writeln!(
            out,
            "It counts {theirs} for the last move instead of {ours}, yet agrees when it starts here."
        )?;
        writeln!(out, "Look at its make, its unmake and its hash table.")?;
    }
    Ok(())
}
