//! The flags of `match`.

use super::settings::{self, EngineCommand};
use crate::cli::language::{EncodingArg, LanguageArg};
use crate::contest::{DrawRule, EloModel, ResignRule, Sprt};
use crate::remote::TimeControl;
use clap::value_parser;
use logic::variants::Variant;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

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
    pub(super) engines: Vec<EngineCommand>,
    /// Games per pairing; each opening is played with both colours [default: 10, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) games: Option<u32>,
    /// chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    pub(super) variant: Variant,
    /// Run an SPRT of the first engine against the second, and stop when H0 (ELO0) or H1 (ELO1) is accepted [default ALPHA and BETA: 0.05]
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// The kind of Elo in the bounds of --sprt
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt")]
    pub(super) sprt_model: EloModel,
    /// Play a gauntlet: the first engine against each of the others [default: a round robin]
    #[arg(long)]
    pub(super) gauntlet: bool,
    /// Count the games in the --pgn file that had the same engines and settings, and play the rest
    #[arg(long, requires = "pgn")]
    pub(super) resume: bool,
    #[command(flatten)]
    pub(super) language: LanguageArg,
    #[command(flatten)]
    pub(super) encoding: EncodingArg,
    /// Number of games to play in parallel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,

    /// The time control, in seconds: [MOVES/]BASE[+INCREMENT] [default: 10+0.1, unless another limit is given]
    #[arg(long, help_heading = "All engines")]
    pub(super) tc: Option<TimeControl>,
    /// A fixed time per move, in milliseconds; most CECP engines take only whole seconds
    #[arg(long, value_name = "MS", value_parser = settings::move_time, conflicts_with = "tc", help_heading = "All engines")]
    pub(super) movetime: Option<Duration>,
    /// Depth limit, in plies
    #[arg(long, value_name = "D", value_parser = settings::count::<u32>, help_heading = "All engines")]
    pub(super) depth: Option<u32>,
    /// Node limit per move
    #[arg(long, value_name = "N", value_parser = settings::count::<u64>, help_heading = "All engines")]
    pub(super) nodes: Option<u64>,
    /// Let the engines ponder
    #[arg(long, help_heading = "All engines")]
    pub(super) ponder: bool,
    /// An engine option; NAME=true presses a button. In CECP, Hash, Threads and SyzygyPath become memory, cores and egtpath
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = settings::option, help_heading = "All engines")]
    pub(super) options: Vec<(String, String)>,
    #[arg(long, help = format!("For the first engine: {}", settings::KEYS), value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    pub(super) first: Vec<String>,
    /// The same for the second engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., help_heading = "One engine")]
    pub(super) second: Vec<String>,
    /// The same for the Nth engine: --set 3 name=Blue dir=blue
    #[arg(long, value_names = ["N", "KEY=VALUE"], num_args = 2.., help_heading = "One engine")]
    pub(super) set: Vec<String>,

    /// An opening book in PGN, EPD or FEN [default: random moves that leave the material level]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    pub(super) openings: Option<PathBuf>,
    /// The maximum length of an opening [default: all of a PGN game; 4 random ones, or 2 in Octad]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8), help_heading = "Openings")]
    pub(super) opening_plies: Option<u8>,
    /// Take the book's openings in order instead of at random
    #[arg(long, requires = "openings", help_heading = "Openings")]
    pub(super) in_order: bool,
    /// The seed for the choice of openings [default: a new one, which is reported]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    pub(super) seed: Option<u64>,

    /// Adjudicate a win once both engines have seen a lead of CP centipawns for MOVES moves
    #[arg(long, value_name = "CP,MOVES", num_args = 0..=1, default_missing_value = "1000,3", help_heading = "Adjudication")]
    pub(super) resign: Option<ResignRule>,
    /// Adjudicate a draw from the end of move FROM on, once both scores have been within CP for MOVES moves without a capture or pawn move
    #[arg(long, value_name = "CP,MOVES,FROM", num_args = 0..=1, default_missing_value = "10,8,40", help_heading = "Adjudication")]
    pub(super) draw: Option<DrawRule>,
    /// Adjudicate a draw after N moves by each engine
    #[arg(long, value_name = "N", value_parser = settings::count::<u32>, help_heading = "Adjudication")]
    pub(super) max_moves: Option<u32>,
    /// Adjudicate by the Syzygy tablebases in these folders, which are listed as in PATH
    #[arg(long, value_name = "DIR", help_heading = "Adjudication")]
    pub(super) syzygy: Option<OsString>,
    /// How far an engine may overrun its clock before it loses on time, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Adjudication")]
    pub(super) margin: u32,
    /// The timeout for replies that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = crate::remote::parse_timeout, help_heading = "Adjudication")]
    pub(super) timeout: Duration,

    /// Append each game to this file as it ends
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) pgn: Option<PathBuf>,
    /// Append the engines' input and output to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) log: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,
    /// Print no progress
    #[arg(long, help_heading = "Output")]
    pub(super) quiet: bool,
}
