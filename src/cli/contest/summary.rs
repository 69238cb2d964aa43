//! The result of a match or a tournament, as text and as JSON.

use crate::contest::{Crosstable, EloModel, Forfeit, Format, Hypothesis, Sprt, Standing, Tally, rounded};
use serde::Serialize;
use std::fmt;

/// What `--json` prints. `Display` gives the text.
#[derive(Serialize)]
pub struct Summary<'a> {
    engines: &'a [String],
    games: usize,
    #[serde(flatten)]
    head_to_head: Option<HeadToHead>,
    standings: Vec<Standing<'a>>,
    forfeits: usize,
    forfeited: &'a [Forfeit],
    seed: u64,
    complete: bool,
}

/// The results of the first engine of two.
#[derive(Serialize)]
struct HeadToHead {
    wins: u32,
    losses: u32,
    draws: u32,
    score: f64,
    elo: f64,
    error: f64,
    /// JSON has `null` for an infinite end.
    interval: [f64; 2],
    nelo: Option<f64>,
    nelo_error: Option<f64>,
    los: f64,
    pairs: [u32; 5],
    sprt: Option<SprtState>,
}

#[derive(Serialize)]
struct SprtState {
    elo0: f64,
    elo1: f64,
    model: EloModel,
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<Hypothesis>,
}

impl Summary<'_> {
    pub fn new(
        table: &Crosstable,
        format: Format,
        sprt: Option<Sprt>,
        seed: u64,
        complete: bool,
    ) -> Summary<'_> {
        Summary {
            engines: &table.names,
            games: table.games(),
            head_to_head: (table.names.len() == 2).then(|| HeadToHead::new(table.tally([0, 1]), sprt)),
            standings: table.standings(format),
            forfeits: table.forfeits.len(),
            forfeited: &table.forfeits,
            seed,
            complete,
        }
    }

    fn write_head_to_head(&self, f: &mut fmt::Formatter, results: &HeadToHead) -> fmt::Result {
        let HeadToHead {
            wins,
            losses,
            draws,
            score,
            elo,
            error,
            interval: [low, high],
            los,
            pairs,
            sprt,
            ..
        } = results;
        writeln!(f, "{}: +{wins} -{losses} ={draws}, {:.1}%", self.engines.join(" vs "), 100.0 * score)?;
        write!(f, "Elo {elo:+.2} +/- {error:.2} (95%: {low:+.0} to {high:+.0}), ")?;
        if let Some((nelo, error)) = results.nelo.zip(results.nelo_error) {
            write!(f, "nElo {nelo:+.2} +/- {error:.2}, ")?;
        }
        writeln!(f, "LOS {:.2}%", 100.0 * los)?;
        writeln!(f, "Ptnml(0-2) {pairs:?}, seed {}", self.seed)?;
        let Some(SprtState { elo0, elo1, model, llr, lower, upper, accepted }) = sprt else { return Ok(()) };
        let decision = accepted.map_or("undecided".to_string(), |it| format!("{it:?} accepted"));
        let unit = if *model == EloModel::Normalized { "nElo" } else { "Elo" };
        writeln!(f, "SPRT [{elo0}, {elo1}] {unit}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {decision}")
    }

    fn write_standings(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let headings = ["Points", "Games", "Won", "Drawn", "Lost", "Forfeits", "Elo", "+/-"];
        self.write_table(f, headings.map(String::from).to_vec(), |_, row| {
            let Standing { points, games, wins, draws, losses, forfeits, elo, error, .. } = row;
            let cells =
                format!("{points:.1} {games} {wins} {draws} {losses} {forfeits} {elo:+.0} {error:.0}");
            cells.split(' ').map(String::from).collect()
        })?;
        writeln!(f, "Elo is from the field's average (95%), seed {}\n", self.seed)?;
        let places = (1..=self.standings.len()).map(|place| place.to_string());
        self.write_table(f, places.collect(), |place, row| {
            let cell = |(column, points): (usize, &Option<f64>)| match points {
                Some(points) => format!("{points:.1}"),
                None => (if column == place { "x" } else { "-" }).to_string(),
            };
            row.against.iter().enumerate().map(cell).collect()
        })?;
        writeln!(f)
    }

    /// A row for each engine: its place, its name and its `cells`.
    fn write_table(
        &self,
        f: &mut fmt::Formatter,
        headings: Vec<String>,
        cells: impl Fn(usize, &Standing) -> Vec<String>,
    ) -> fmt::Result {
        let mut rows = vec![(String::new(), "Engine", headings)];
        let standings = self.standings.iter().enumerate();
        rows.extend(standings.map(|(place, row)| ((place + 1).to_string(), row.name, cells(place, row))));
        let name_width = rows.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
        let width_of = |column: usize| rows.iter().map(|row| row.2[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].2.len()).map(width_of).collect();
        for (place, name, cells) in &rows {
            write!(f, "{place:>3}  {name:name_width$}")?;
            cells.iter().zip(&widths).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl HeadToHead {
    fn new(tally: &Tally, sprt: Option<Sprt>) -> HeadToHead {
        let &Tally { wins, losses, draws, pairs, .. } = tally;
        let sprt = sprt.map(|sprt @ Sprt { elo0, elo1, model, .. }| {
            let [llr, lower, upper] = [sprt.llr(pairs), sprt.bounds().0, sprt.bounds().1].map(rounded);
            SprtState { elo0, elo1, model, llr, lower, upper, accepted: sprt.decision(pairs) }
        });
        let [elo, error] = [tally.elo(), tally.error()].map(rounded);
        let [nelo, nelo_error] = [0, 1].map(|index| tally.normalized_elo().map(|both| rounded(both[index])));
        let (score, interval, los) = (tally.score(), tally.interval().map(rounded), tally.los());
        HeadToHead { wins, losses, draws, score, elo, error, interval, nelo, nelo_error, los, pairs, sprt }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.head_to_head {
            Some(results) => self.write_head_to_head(f, results)?,
            None => self.write_standings(f)?,
        }
        write!(f, "Forfeits: {}", self.forfeits)?;
        for Forfeit { game, name, opponent, cause, .. } in self.forfeited {
            let against =
                if self.head_to_head.is_some() { String::new() } else { format!(" against {opponent}") };
            write!(f, "\n  game {game}{against}: {name} {cause}")?;
        }
        if self.complete { Ok(()) } else { write!(f, "\nStopped after {} game(s)", self.games) }
    }
}
