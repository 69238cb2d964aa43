//! The result of a match or a tournament, as text and as JSON.

use crate::contest::{Crosstable, EloModel, Forfeit, Sprt, Standing, Tally, rounded};
use serde_json::{Value, json};
use std::fmt;

/// `Display` gives the text.
pub struct Summary<'a> {
    pub table: &'a Crosstable,
    pub standings: Vec<Standing<'a>>,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    pub is_complete: bool,
}

impl Summary<'_> {
    /// The results of the first engine, if there are only two.
    fn head_to_head(&self) -> Option<&Tally> {
        (self.table.names.len() == 2).then(|| self.table.tally([0, 1]))
    }

    pub fn json(&self) -> Value {
        let mut json = self.head_to_head().map_or(json!({}), |tally| head_to_head_json(tally, self.sprt));
        json["engines"] = json!(self.table.names);
        json["games"] = json!(self.table.games());
        json["standings"] = json!(self.standings);
        json["forfeits"] = json!(self.table.forfeits.len());
        json["forfeited"] = json!(self.table.forfeits);
        json["seed"] = json!(self.seed);
        json["complete"] = json!(self.is_complete);
        json
    }

    fn write_head_to_head(&self, f: &mut fmt::Formatter, tally: &Tally) -> fmt::Result {
        let (&Tally { wins, losses, draws, pairs, .. }, names) = (tally, self.table.names.join(" vs "));
        let ([elo, error], [low, high]) =
            ([tally.elo(), tally.error()].map(rounded), tally.interval().map(rounded));
        writeln!(f, "{names}: +{wins} -{losses} ={draws}, {:.1}%", 100.0 * tally.score())?;
        write!(f, "Elo {elo:+.2} +/- {error:.2} (95%: {low:+.0} to {high:+.0}), ")?;
        if let Some([nelo, error]) = tally.normalized_elo() {
            write!(f, "nElo {:+.2} +/- {error:.2}, ", rounded(nelo))?;
        }
        writeln!(f, "LOS {:.2}%", 100.0 * tally.los())?;
        writeln!(f, "Ptnml(0-2) {pairs:?}, seed {}", self.seed)?;
        let Some(sprt @ Sprt { elo0, elo1, model, .. }) = self.sprt else { return Ok(()) };
        let (llr, (lower, upper)) = (rounded(sprt.llr(pairs)), sprt.bounds());
        let decision = sprt.decision(pairs).map_or("undecided".to_string(), |it| format!("{it:?} accepted"));
        let unit = if model == EloModel::Normalized { "nElo" } else { "Elo" };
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

/// An infinite end of the interval becomes `null`.
fn head_to_head_json(tally: &Tally, sprt: Option<Sprt>) -> Value {
    json!({
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "score": tally.score(),
        "elo": rounded(tally.elo()),
        "error": rounded(tally.error()),
        "interval": tally.interval().map(rounded),
        "nelo": tally.normalized_elo().map(|[nelo, _]| rounded(nelo)),
        "nelo_error": tally.normalized_elo().map(|[_, error]| rounded(error)),
        "los": tally.los(),
        "pairs": tally.pairs,
        "sprt": sprt.map(|sprt| json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "model": sprt.model,
            "llr": rounded(sprt.llr(tally.pairs)),
            "lower": rounded(sprt.bounds().0),
            "upper": rounded(sprt.bounds().1),
            "accepted": sprt.decision(tally.pairs),
        })),
    })
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.head_to_head() {
            Some(tally) => self.write_head_to_head(f, tally)?,
            None => self.write_standings(f)?,
        }
        write!(f, "Forfeits: {}", self.table.forfeits.len())?;
        for Forfeit { game, name, opponent, cause, .. } in &self.table.forfeits {
            let against =
                if self.head_to_head().is_some() { String::new() } else { format!(" against {opponent}") };
            write!(f, "\n  game {game}{against}: {name} {cause}")?;
        }
        if self.is_complete { Ok(()) } else { write!(f, "\nStopped after {} game(s)", self.table.games()) }
    }
}
