//! `match`: plays two engines against each other.

mod scoreboard;
mod settings;

use crate::cli::files;
use crate::contest::openings::{Openings, Selection, UNUSABLE};
use crate::contest::{Adjudication, Contest, DrawRule, Entrant, Protocol, Referee, ResignRule, Sprt};
use crate::remote::{Driver, Fault, Halt, Launch, TimeControl, excerpt};
use anyhow::{Context, anyhow};
use clap::value_parser;
use logic::variants::Variant;
use scoreboard::Scoreboard;
pub use settings::EngineCommand;
use settings::{Setting, Terms};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const DEFAULT_GAMES: usize = 10;
/// A sequential test stops by itself, nearly always long before this.
const DEFAULT_SPRT_GAMES: usize = 100_000;

/// Play a match between two CECP or UCI engines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    dyad match --engine dyad --engine fairymax --games 20 --tc 10+0.1 --pgn games.pgn\n  \
    dyad match --engine ./new --engine ./old --tc 2+0.02 --option Hash=16 --sprt 0,10 --concurrency 4\n  \
    dyad match --engine dyad --engine uci:stockfish --first name=Mine --second tc=1+0.01 option.Hash=64")]
pub struct Args {
    /// An engine's command line; give two. Without "cecp:" or "uci:" before it, the protocol is detected
    #[arg(long = "engine", value_name = "CMD", required = true)]
    engines: Vec<EngineCommand>,
    /// How many games; each opening is played with both colours [default: 10, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Sequential probability ratio test: stop once the first engine is shown to be ELO1 stronger, or only ELO0 [error rates: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,

    /// The clock, in seconds: [MOVES/]BASE[+INCREMENT] [default: 10+0.1, unless another limit is given]
    #[arg(long, help_heading = "Both engines")]
    tc: Option<TimeControl>,
    /// A fixed time for each move, in milliseconds
    #[arg(long, value_name = "MS", value_parser = settings::move_time, conflicts_with = "tc", help_heading = "Both engines")]
    movetime: Option<Duration>,
    /// A limit on the depth of each search, in plies
    #[arg(long, value_name = "D", value_parser = settings::count::<u32>, help_heading = "Both engines")]
    depth: Option<u32>,
    /// A limit on the nodes of each search
    #[arg(long, value_name = "N", value_parser = settings::count::<u64>, help_heading = "Both engines")]
    nodes: Option<u64>,
    /// Let the engines think on each other's time
    #[arg(long, help_heading = "Both engines")]
    ponder: bool,
    /// An engine option. In CECP, Hash, Threads and SyzygyPath become memory, cores and egtpath
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = settings::option, help_heading = "Both engines")]
    options: Vec<(String, String)>,
    /// For the first engine: name=, dir=, tc=, movetime=, depth=, nodes=, ponder=, option.NAME=
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    first: Vec<Setting>,
    /// The same for the second engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    second: Vec<Setting>,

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

type Started = (Entrant, Box<dyn Driver>);

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if self.engines.len() != 2 {
            let message = format!("a match needs --engine twice, not {} time(s)\n", self.engines.len());
            clap::Error::raw(clap::error::ErrorKind::WrongNumberOfValues, message).exit();
        }
        let (halt, seed) = (Halt::on_signals()?, self.seed.unwrap_or_else(|| fastrand::u32(..).into()));
        let (first, first_driver) = self.enter(&self.engines[0], &self.first, &halt)?;
        let (mut second, second_driver) = self.enter(&self.engines[1], &self.second, &halt)?;
        if first.name == second.name {
            second.name += " (2)";
        }
        let openings = self.openings(seed, first_driver.reads_fen() && second_driver.reads_fen(), &halt)?;
        let adjudication = Adjudication { resign: self.resign, draw: self.draw, max_moves: self.max_moves };
        let margin = Duration::from_millis(self.margin.into());
        let referee = Referee { entrants: [first, second], adjudication, margin };
        let contest =
            Contest { referee, openings, games: self.games(), concurrency: self.concurrency.into(), halt };
        let mut scoreboard = Scoreboard::new(&self, &contest.referee.entrants, seed)?;
        contest
            .run([Some(first_driver), Some(second_driver)], |played| scoreboard.add(&played))
            .context("cannot start a thread for each game (see --concurrency)")?;
        scoreboard.finish()
    }

    fn games(&self) -> usize {
        let default = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        self.games.map_or(default, |games| games as usize)
    }

    /// Starts an engine once, so that a wrong command or option is an error and not a string of forfeits.
    fn enter(&self, command: &EngineCommand, own: &[Setting], halt: &Halt) -> anyhow::Result<Started> {
        let Terms { name, folder, limits, options } = Terms::of(self, own);
        let (words, keeps_transcript) = (command.words.clone(), self.log.is_some());
        let launch = Launch { words, folder, keeps_transcript, halt: halt.clone() };
        let blame = |fault: Fault| anyhow!("the engine \"{}\" {fault}", command.words.join(" "));
        let protocol =
            command.protocol.map_or_else(|| Protocol::detect(&launch, self.timeout), Ok).map_err(blame)?;
        let mut entrant = Entrant { name: String::new(), launch, protocol, limits, options };
        let driver = entrant.start().map_err(blame)?;
        let own_name = driver.name().filter(|name| !name.trim().is_empty());
        entrant.name = excerpt(name.as_deref().or(own_name).unwrap_or(&command.words.join(" ")));
        Ok((entrant, driver))
    }

    fn openings(&self, seed: u64, both_read_fen: bool, halt: &Halt) -> anyhow::Result<Openings> {
        let (variant, plies) = (self.variant, self.opening_plies.map(usize::from));
        let Some(path) = &self.openings else {
            let plies = plies.unwrap_or(if variant == Variant::Octad { 2 } else { 4 });
            return Ok(Openings::Random { variant, plies, seed });
        };
        let count = self.games().div_ceil(2);
        let selection =
            Selection { variant, count, plies, seed: (!self.in_order).then_some(seed), both_read_fen };
        let source = path.clone();
        let (games, unusable) = halt
            .watch(move || selection.read(files::open(&source)?, has_pgn_ending(&source)))?
            .with_context(|| format!("cannot use the openings in {}", path.display()))?;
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

fn has_pgn_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"))
}
