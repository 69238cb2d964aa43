//! Where a match's games go: into files, the running score, and the final report.

use super::Args;
use crate::contest::{Entrant, Hypothesis, Played, Sprt, Tally};
use crate::remote::Halt;
use anyhow::Context;
use serde::Serialize;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

pub struct Scoreboard<'a> {
    args: &'a Args,
    entrants: &'a [Entrant; 2],
    seed: u64,
    pgn: Option<Journal<'a>>,
    log: Option<Journal<'a>>,
    tally: Tally,
    forfeits: Vec<Forfeit>,
    /// Why the match was broken off, if a file could not be written.
    failure: Option<anyhow::Error>,
}

#[derive(Serialize)]
struct Forfeit {
    /// These two count from 1.
    game: usize,
    engine: usize,
    name: String,
    cause: String,
}

/// What `--json` prints. The results are the first engine's.
#[derive(Serialize)]
struct Report<'a> {
    engines: [&'a str; 2],
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    score: f64,
    elo: f64,
    error: f64,
    pairs: [u32; 5],
    sprt: Option<SprtReport>,
    forfeits: usize,
    forfeited: &'a [Forfeit],
    seed: u64,
    complete: bool,
}

#[derive(Serialize)]
struct SprtReport {
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<Hypothesis>,
}

/// A file that grows by whole games.
struct Journal<'a> {
    path: &'a Path,
    file: File,
}

impl Journal<'_> {
    fn open(path: &Path) -> anyhow::Result<Journal<'_>> {
        let file = File::options().append(true).create(true).open(path);
        let mut journal =
            Journal { path, file: file.with_context(|| format!("cannot write {}", path.display()))? };
        // What is there already may not end with a blank line.
        if journal.length() > 0 {
            journal.append(b"\n")?;
        }
        Ok(journal)
    }

    fn length(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    fn append(&mut self, text: &[u8]) -> anyhow::Result<()> {
        let length = self.length();
        // On a full disk, half a game would spoil the file for other readers.
        let written = self.file.write_all(text).inspect_err(|_| drop(self.file.set_len(length)));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl<'a> Scoreboard<'a> {
    pub fn new(args: &'a Args, entrants: &'a [Entrant; 2], seed: u64) -> anyhow::Result<Scoreboard<'a>> {
        let pgn = args.pgn.as_deref().map(Journal::open).transpose()?;
        let log = args.log.as_deref().map(Journal::open).transpose()?;
        let (tally, forfeits) = (Tally::default(), Vec::new());
        Ok(Scoreboard { args, entrants, seed, pgn, log, tally, forfeits, failure: None })
    }

    /// Takes in a game, and says whether the match goes on.
    pub fn add(&mut self, played: &Played) -> ControlFlow<()> {
        self.tally.add(played.index, played.half_points());
        if let Some((engine, fault)) = played.forfeit() {
            let (name, cause) = (self.entrants[engine].name.clone(), fault.to_string());
            self.forfeits.push(Forfeit { game: played.index + 1, engine: engine + 1, name, cause });
        }
        self.failure = self.save(played).err();
        if !self.args.quiet {
            let Tally { wins, losses, draws, pairs, .. } = self.tally;
            let llr = self.args.sprt.map_or(String::new(), |sprt| format!(", LLR {:.2}", sprt.llr(pairs)));
            let line = format!(
                "{} | +{wins} -{losses} ={draws}, {}{llr}\n",
                played.headline(self.entrants),
                self.elo()
            );
            // Losing the progress is no reason to lose the match.
            let _ = io::stderr().write_all(line.as_bytes());
        }
        if self.failure.is_some() || self.verdict().is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn save(&mut self, played: &Played) -> anyhow::Result<()> {
        if let Some(pgn) = &mut self.pgn {
            pgn.append(format!("{}\n", played.record(self.entrants)).as_bytes())?;
        }
        if let Some(log) = &mut self.log {
            let mut text = format!("{}\n", played.headline(self.entrants)).into_bytes();
            played.write_log(&mut text)?;
            log.append(&text)?;
        }
        Ok(())
    }

    /// Prints the result, however the match ended.
    pub fn finish(self) -> anyhow::Result<ExitCode> {
        let report =
            if self.args.json { serde_json::to_string(&self.report())? } else { self.lines().join("\n") };
        writeln!(io::stdout(), "{report}").context("cannot write the result")?;
        let status = if self.is_complete() { 0 } else { Halt::EXIT_STATUS };
        self.failure.map_or(Ok(status.into()), Err)
    }

    fn verdict(&self) -> Option<Hypothesis> {
        self.args.sprt?.verdict(self.tally.pairs)
    }

    fn is_complete(&self) -> bool {
        self.tally.games() as usize == self.args.games() || self.verdict().is_some()
    }

    fn elo(&self) -> String {
        format!("Elo {:+.1} +/- {:.1}", self.tally.elo(), self.tally.error())
    }

    fn lines(&self) -> Vec<String> {
        let ([first, second], tally) = (self.entrants, &self.tally);
        let Tally { wins, losses, draws, pairs, .. } = tally;
        let mut lines = vec![
            format!(
                "{} vs {}: +{wins} -{losses} ={draws}, {:.1}%",
                first.name,
                second.name,
                100.0 * tally.score()
            ),
            format!("{} (95%), pairs {pairs:?}, seed {}", self.elo(), self.seed),
        ];
        lines.extend(self.args.sprt.map(|sprt| self.sprt_line(sprt)));
        lines.push(format!("Forfeits: {}", self.forfeits.len()));
        for Forfeit { game, name, cause, .. } in &self.forfeits {
            lines.push(format!("  game {game}: {name} {cause}"));
        }
        lines.extend((!self.is_complete()).then(|| format!("Stopped after {} game(s)", tally.games())));
        lines
    }

    fn sprt_line(&self, sprt: Sprt) -> String {
        let verdict =
            self.verdict().map_or("undecided".to_string(), |verdict| format!("{verdict:?} accepted"));
        let (llr, (lower, upper)) = (sprt.llr(self.tally.pairs), sprt.bounds());
        format!("SPRT [{}, {}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}", sprt.elo0, sprt.elo1)
    }

    fn report(&self) -> Report<'_> {
        let tally = &self.tally;
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        let sprt = self.args.sprt.map(|sprt| {
            let [llr, lower, upper] = [sprt.llr(tally.pairs), sprt.bounds().0, sprt.bounds().1].map(rounded);
            SprtReport { llr, lower, upper, accepted: self.verdict() }
        });
        Report {
            engines: self.entrants.each_ref().map(|entrant| &entrant.name[..]),
            games: tally.games(),
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws,
            score: tally.score(),
            elo: rounded(tally.elo()),
            error: rounded(tally.error()),
            pairs: tally.pairs,
            sprt,
            forfeits: self.forfeits.len(),
            forfeited: &self.forfeits,
            seed: self.seed,
            complete: self.is_complete(),
        }
    }
}
