//! Takes each finished game: saves it, prints the running score, and sums up at the end.

use super::Args;
use super::summary::Summary;
use crate::cli::{note, print};
use crate::contest::{Crosstable, EngineFiles, GameId, GameScore, Played, Tally, Tournament};
use crate::files::GameLog;
use crate::remote::Halt;
use std::path::Path;
use std::process::ExitCode;

pub struct Scoreboard<'a> {
    args: &'a Args,
    tournament: &'a Tournament,
    pgn: Option<GameLog>,
    log: Option<GameLog>,
    table: Crosstable,
    /// The write error that stopped the match, if any.
    failure: Option<anyhow::Error>,
}

impl<'a> Scoreboard<'a> {
    /// `earlier` are the games of the run that this one resumes.
    pub fn new(
        args: &'a Args,
        tournament: &'a Tournament,
        earlier: impl Iterator<Item = GameScore>,
    ) -> anyhow::Result<Scoreboard<'a>> {
        let engine_files = tournament.conditions.files.iter().flat_map(EngineFiles::paths);
        let mut taken: Vec<&Path> = engine_files.chain(args.openings.as_deref()).collect();
        let pgn = args.pgn.as_deref().map(|path| GameLog::open(path, &taken)).transpose()?;
        taken.extend(args.pgn.as_deref());
        let log = args.log.as_deref().map(|path| GameLog::open_engine_log(path, &taken)).transpose()?;
        let mut table = Crosstable::new(tournament.entrants.iter().map(|it| it.name.clone()).collect());
        earlier.for_each(|game| table.add(game));
        Ok(Scoreboard { args, tournament, pgn, log, table, failure: None })
    }

    /// Records a game, and says whether to continue.
    pub fn add(&mut self, id: GameId, played: &Played) -> bool {
        let forfeit = played.forfeit().map(|(place, error)| (place, error.to_string()));
        self.table.add(GameScore { id, half_points: played.half_points(), forfeit });
        self.failure = self.save(id, played).err();
        if !self.args.quiet {
            note(format_args!("{} | {}", played.headline(&self.tournament.entrants_of(id)), self.progress()));
        }
        self.failure.is_none() && !self.is_decided()
    }

    fn progress(&self) -> String {
        if self.tournament.entrants.len() > 2 {
            return format!("{} of {} played", self.table.games(), self.tournament.schedule.games());
        }
        let tally @ Tally { wins, losses, draws, pairs, .. } = self.table.tally([0, 1]);
        let llr = self.args.sprt.map_or(String::new(), |sprt| format!(", LLR {:.2}", sprt.llr(*pairs)));
        format!("+{wins} -{losses} ={draws}, Elo {:+.1} +/- {:.1}{llr}", tally.elo(), tally.error())
    }

    fn save(&mut self, id: GameId, played: &Played) -> anyhow::Result<()> {
        if let Some(pgn) = &mut self.pgn {
            pgn.add(self.tournament.record(id, played))?;
        }
        self.log.as_mut().map_or(Ok(()), |log| log.add(played.log(&self.tournament.entrants_of(id))))
    }

    fn is_decided(&self) -> bool {
        self.args.sprt.is_some_and(|sprt| sprt.decision(self.table.tally([0, 1]).pairs).is_some())
    }

    pub fn is_complete(&self) -> bool {
        self.table.games() == self.tournament.schedule.games() || self.is_decided()
    }

    /// Prints the result, however play ended.
    pub fn finish(self) -> anyhow::Result<ExitCode> {
        let (table, is_complete) = (&self.table, self.is_complete());
        let standings = table.standings(self.tournament.schedule.format);
        let summary =
            Summary { table, standings, sprt: self.args.sprt, seed: self.tournament.seed, is_complete };
        let text = if self.args.json { summary.json().to_string() } else { summary.to_string() };
        print(text + "\n")?;
        let status = if is_complete { 0 } else { Halt::EXIT_STATUS };
        self.failure.map_or(Ok(status.into()), Err)
    }
}
