//! A single perft, printed as text, as a table or as JSON.

use super::{Perft, progress};
use crate::cli::note;
use crate::perft::{Counter, Counts};
use logic::notation::{MoveFormat, write_move};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

/// A move or a depth, and its counts.
type Row = (String, Counts);

#[derive(serde::Serialize)]
struct PerftJson {
    #[serde(flatten)]
    counts: BTreeMap<&'static str, u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<BTreeMap<String, u128>>,
    seconds: f64,
}

pub fn run(flags: &Perft, counter: &mut Counter, depth: u32) -> anyhow::Result<()> {
    let mut position = flags.position.position()?;
    let start = Instant::now();
    let divide = progress::divide(counter, &position, depth)?;
    let (total, seconds) = (divide.total, start.elapsed().as_secs_f64());
    let name = |&(mv, counts)| (write_move(&mut position, mv, MoveFormat::Coordinates), counts);
    let mut moves: Vec<Row> = divide.moves.iter().map(name).collect();
    moves.sort_by(|a, b| a.0.cmp(&b.0));

    let out = &mut io::stdout().lock();
    if flags.json {
        let fields = if flags.stats { Counts::NAMES.len() } else { 1 };
        let counts = Counts::NAMES.into_iter().zip(total.to_array()).take(fields).collect();
        let moves = flags.divide.then(|| moves.into_iter().map(|(mv, counts)| (mv, counts.nodes)).collect());
        return Ok(writeln!(out, "{}", serde_json::to_string(&PerftJson { counts, moves, seconds })?)?);
    }
    match (flags.stats, flags.divide) {
        (true, true) => write_table(out, "move", &[moves, vec![("total".into(), total)]].concat())?,
        (true, false) => {
            let mut rows = Vec::new();
            for shallower in 1..depth {
                rows.push((shallower.to_string(), progress::divide(counter, &position, shallower)?.total));
            }
            rows.push((depth.to_string(), total));
            write_table(out, "depth", &rows)?;
        }
        // The layout of Stockfish's `go perft`, which other tools read.
        (false, true) => {
            moves.iter().try_for_each(|(mv, counts)| writeln!(out, "{mv}: {}", counts.nodes))?;
            writeln!(out, "\nNodes searched: {}", total.nodes)?;
        }
        (false, false) => writeln!(out, "Nodes searched: {}", total.nodes)?,
    }
    let (options, speed) = (flags.options(), total.nodes as f64 / seconds.max(1e-9) / 1e6);
    let (method, threads, hash) =
        (options.method.for_variant(flags.position.variant), options.threads, options.hash_mb);
    let settings = format!("--method {method} --threads {threads} --hash {hash}");
    note(format!("{seconds:.3} s, {speed:.0} million nodes per second ({settings})"));
    Ok(())
}

fn write_table(out: &mut impl Write, first_heading: &str, rows: &[Row]) -> io::Result<()> {
    let headings = Counts::NAMES.map(|name| name.replace('_', " "));
    let mut lines = vec![(first_heading, headings)];
    lines.extend(rows.iter().map(|(name, counts)| (&name[..], counts.to_array().map(|n| n.to_string()))));
    for (name, cells) in &lines {
        write!(out, "{name:<5}")?;
        for (column, cell) in cells.iter().enumerate() {
            let width = lines.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0);
            write!(out, "  {cell:>width$}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
