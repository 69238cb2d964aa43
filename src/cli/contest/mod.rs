//! `match`: plays two engines against each other, or more in a tournament.

mod entry;
mod scoreboard;
mod settings;
mod summary;

use crate::cli::language::{LanguageArg, explain};
use crate::cli::warn;
use crate::contest::openings::{Chosen, Openings, Selection, UNUSABLE, is_named_pgn};
use crate::contest::resume::{self, Progress};
use crate::contest::{Adjudication, DrawRule, Entrant, Format, ResignRule, Schedule, Sprt, Tournament};
use crate::files;
use crate::remote::{Halt, TimeControl};
use anyhow::{Context, ensure};
use clap::value_parser;
use logic::variants::Variant;
use scoreboard::Scoreboard;
pub use settings::{EngineCommand, option};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_GAMES: usize = 10;
/// A sequential test stops by itself, nearly always long before this.
const DEFAULT_SPRT_GAMES: usize = 100_000;

/// Play a match between two CECP or UCI engines, or a tournament among more
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    dyad match --engine dyad --engine fairymax --games 20 --tc 10+0.1 --pgn games.pgn\n  \
    dyad match --engine ./new --engine ./old --tc 2+0.02 --option Hash=16 --sprt 0,10 --concurrency 4\n  \
    dyad match --engine dyad --engine uci:stockfish --first name=Mine --second tc=1+0.01 option.Hash=64\n  \
    dyad match --engine ./a --engine ./b --engine ./c --games 4 --pgn class.pgn --resume")]
pub struct Args {
    /// An engine's command line; give two or more. Without "cecp:" or "uci:" before it, the protocol is detected
    #[arg(long = "engine", value_name = "CMD", required = true)]
    engines: Vec<EngineCommand>,
    /// How many games for each pairing; each opening is played with both colours [default: 10, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Sequential probability ratio test: stop once the first engine is shown to be ELO1 stronger, or only ELO0 [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Only the first engine meets all the others [default: a round robin]
    #[arg(long)]
    gauntlet: bool,
    /// Count the games that the same command has left in the --pgn file, and play the rest
    #[arg(long, requires = "pgn")]
    resume: bool,
    #[command(flatten)]
    language: LanguageArg,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,

    /// The clock, in seconds: [MOVES/]BASE[+INCREMENT] [default: 10+0.1, unless another limit is given]
    #[arg(long, help_heading = "All engines")]
    tc: Option<TimeControl>,
    /// A fixed time for each move, in milliseconds
    #[arg(long, value_name = "MS", value_parser = settings::move_time, conflicts_with = "tc", help_heading = "All engines")]
    movetime: Option<Duration>,
    /// A limit on the depth of each search, in plies
    #[arg(long, value_name = "D", value_parser = settings::count::<u32>, help_heading = "All engines")]
    depth: Option<u32>,
    /// A limit on the nodes of each search
    #[arg(long, value_name = "N", value_parser = settings::count::<u64>, help_heading = "All engines")]
    nodes: Option<u64>,
    /// Let the engines think on each other's time
    #[arg(long, help_heading = "All engines")]
    ponder: bool,
    /// An engine option. In CECP, Hash, Threads and SyzygyPath become memory, cores and egtpath
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = settings::option, help_heading = "All engines")]
    options: Vec<(String, String)>,
    #[arg(long, help = format!("For the first engine: {}", settings::KEYS), value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    first: Vec<String>,
    /// The same for the second engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    second: Vec<String>,
    /// The same for the Nth engine: --set 3 name=Blue dir=blue
    #[arg(long, value_names = ["N", "KEY=VALUE"], num_args = 2.., help_heading = "One engine")]
    set: Vec<String>,

    /// A PGN, EPD or FEN file to draw openings from [default: random moves that leave the material level]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// How many plies an opening has at most [default: all of a PGN game; 4 random ones, or 2 in Octad]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8), help_heading = "Openings")]
    opening_plies: Option<u8>,
    /// Take the file's openings from the top instead of at random
    #[arg(long, requires = "openings", help_heading = "Openings")]
    in_order: bool,
    /// Fixes the choice of openings [default: a new one, which is reported]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    seed: Option<u64>,

    /// Award a win once both engines have seen a lead of CP centipawns for MOVES moves
    #[arg(long, value_name = "CP,MOVES", num_args = 0..=1, default_missing_value = "1000,3", help_heading = "Referee")]
    resign: Option<ResignRule>,
    /// Call a draw once both scores have stayed within CP for MOVES moves, from move FROM on
    #[arg(long, value_name = "CP,MOVES,FROM", num_args = 0..=1, default_missing_value = "10,8,40", help_heading = "Referee")]
    draw: Option<DrawRule>,
    /// Call a draw after N moves by each engine
    #[arg(long, value_name = "N", value_parser = settings::count::<u32>, help_heading = "Referee")]
    max_moves: Option<u32>,
    /// How far a clock may run over before its flag falls, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Referee")]
    margin: u32,
    /// How long to wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = crate::cli::engines::timeout, help_heading = "Referee")]
    timeout: Duration,

    /// Append each game to this file as it ends
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pgn: Option<PathBuf>,
    /// Append all that was said to and by the engines to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print no progress
    #[arg(long, help_heading = "Output")]
    quiet: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let configs = self.check_usage().and_then(|()| self.configs()).unwrap_or_else(|message| {
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message + "\n").exit()
        });
        let halt = Halt::on_signals()?;
        let entry::Participants { entrants, started, all_read_fen } =
            entry::start_all(&self, configs, &halt)?;
        let format = if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
        let schedule = Schedule::new(format, entrants.len(), self.games());
        let progress = self.progress(&entrants, &schedule)?;
        let seed = self.seed.or(progress.seed).unwrap_or_else(|| fastrand::u32(..).into());
        let tournament = Tournament {
            entrants,
            schedule,
            openings: self.openings(seed, all_read_fen, &halt)?,
            seed,
            adjudication: Adjudication { resign: self.resign, draw: self.draw, max_moves: self.max_moves },
            margin: Duration::from_millis(self.margin.into()),
            concurrency: self.concurrency.into(),
            halt,
        };
        let done = progress.games.iter().map(|game| game.id).collect();
        let mut scoreboard = Scoreboard::new(&self, &tournament, progress.games)?;
        if !scoreboard.is_complete() {
            tournament
                .run(&done, started, |id, played| scoreboard.add(id, &played))
                .context("cannot start a thread for each game (see --concurrency)")?;
        }
        scoreboard.finish()
    }

    fn check_usage(&self) -> Result<(), String> {
        match self.engines.len() {
            0 | 1 => Err("a match needs --engine at least twice".to_string()),
            3.. if self.sprt.is_some() => Err("--sprt compares two engines, and no more".to_string()),
            _ => Ok(()),
        }
    }

    /// The games that `--resume` finds. Without the file, there are none yet.
    fn progress(&self, entrants: &[Entrant], schedule: &Schedule) -> anyhow::Result<Progress> {
        let Some(path) = self.pgn.as_deref().filter(|path| self.resume && path.exists()) else {
            return Ok(Progress::default());
        };
        let file = path.display();
        ensure!(path.is_file(), "cannot resume from {file}: it is not a regular file");
        let on_damage = |error| warn(format_args!("{file}: skipping a damaged game: {error}"));
        let progress = resume::read(std::fs::File::open(path)?, entrants, schedule, self.seed, on_damage)
            .with_context(|| format!("cannot resume from {file}"))?;
        if !self.quiet {
            writeln!(io::stderr(), "Resuming after {} game(s).", progress.games.len())?;
        }
        if progress.others > 0 {
            let others = progress.others;
            warn(format_args!(
                "{file}: {others} game(s) do not count: they have other names, rounds or seeds"
            ));
        }
        Ok(progress)
    }

    fn games(&self) -> usize {
        let default = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        self.games.map_or(default, |games| games as usize)
    }

    fn openings(&self, seed: u64, all_read_fen: bool, halt: &Halt) -> anyhow::Result<Openings> {
        let (variant, plies) = (self.variant, self.opening_plies.map(usize::from));
        let Some(path) = &self.openings else {
            let plies = plies.unwrap_or(if variant == Variant::Octad { 2 } else { 4 });
            return Ok(Openings::Random { variant, plies, seed });
        };
        let count = self.games().div_ceil(2);
        let (language, seed) = (self.language.language, (!self.in_order).then_some(seed));
        let selection = Selection { variant, language, explain, count, plies, seed, all_read_fen };
        let source = path.clone();
        let Chosen { games, unusable, invalid, errors } = halt
            .watch(move || selection.read(files::open(&source)?, is_named_pgn(&source)))?
            .with_context(|| format!("cannot use the openings in {}", path.display()))?;
        errors.iter().for_each(|error| warn(format_args!("{}: skipping {error:#}", path.display())));
        if invalid > errors.len() {
            warn(format_args!("{}: skipping {} more bad opening(s)", path.display(), invalid - errors.len()));
        }
        if unusable > 0 {
            writeln!(io::stderr(), "Skipping {unusable} opening(s): they {UNUSABLE}.")?;
        }
        if games.len() < count && self.games.is_some() {
            writeln!(
                io::stderr(),
                "{} opening(s) for {count} pairs of games: they will repeat.",
                games.len()
            )?;
        }
        Ok(Openings::Listed(games))
    }
}
