//! The engine that is being graded, and what has been learnt about it.

use crate::remote::cecp::{Connection, Features};
use crate::remote::{EngineError, Launch, parse_timeout};
use crate::session::Engine;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use logic::game::Game;
use logic::models::Color;
use logic::variants::Variant;
use std::cell::Cell;
use std::time::Duration;

/// The variants that the course has used.
pub const VARIANTS: [Variant; 3] = [Variant::Chess, Variant::ThreeCheck, Variant::Crazyhouse];
/// In seconds, for `check`, `grade` and `session` alike.
pub const DEFAULT_TIMEOUT: &str = "30";
/// The time for a reply that needs no search.
const BASE_TIMEOUT: Duration = Duration::from_secs(3);
/// An engine that has thought for this long is slow, and gets `SLACK` times the time limit.
const SLOW: Duration = Duration::from_secs(1);
const SLACK: u32 = 4;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Settings {
    /// The variant to grade [default: chess, unless the engine declares only another]
    #[arg(long, value_parser = PossibleValuesParser::new(VARIANTS.map(Variant::name)).try_map(|name| name.parse::<Variant>()))]
    pub variant: Option<Variant>,
    /// Time limit for each of the engine's answers
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = parse_timeout)]
    pub timeout: Duration,
    /// Seed for the random moves of the engine's opponents
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

pub struct Candidate {
    pub engine: Engine,
    pub settings: Settings,
    pub variant: Variant,
    pub features: Features,
    /// It has sent neither features nor a move, so we cannot tell which features it lacks.
    pub is_unresponsive: bool,
    /// The last lines of stderr from its first start.
    pub startup_errors: Vec<String>,
    /// Whether one process may be asked to play several games.
    pub is_reusable: Cell<bool>,
    /// Whether it has been seen to move anything but a pawn.
    pub moves_pieces: Cell<bool>,
    /// By colour.
    pub has_castled: [Cell<bool>; 2],
    pub longest_think_time: Cell<Duration>,
}

impl Candidate {
    /// Starts the engine once, to read its features.
    pub fn probe(launch: Launch, settings: Settings) -> Result<Candidate, EngineError> {
        let mut connection = Connection::new(launch.start()?);
        // Any other error shows again in the first check, which can explain it.
        let error = read_features(&mut connection, settings.timeout).err();
        if error == Some(EngineError::Halted) {
            return Err(EngineError::Halted);
        }
        connection.process.kill();
        let startup_errors = connection.process.stderr_tail.lines().map(String::from).collect();
        let features = connection.features;
        let declared = VARIANTS.into_iter().find(|&variant| features.plays(variant));
        Ok(Candidate {
            engine: Engine { launch, timeout: settings.timeout, features: features.clone().into() },
            settings,
            variant: settings.variant.or(declared).unwrap_or_default(),
            is_unresponsive: features.is_empty() && error.is_some(),
            startup_errors,
            is_reusable: Cell::new(features.has("reuse")),
            features,
            moves_pieces: Cell::new(false),
            has_castled: Default::default(),
            longest_think_time: Cell::new(Duration::ZERO),
        })
    }

    /// Which variant is graded, and why.
    pub fn heading(&self) -> String {
        let why = match self.settings.variant {
            Some(_) => "as asked",
            None if self.variant == Variant::Chess => "the default (see --variant)",
            None => "which the engine declares in place of chess",
        };
        format!("Graded as {}, {why}.", self.variant)
    }

    /// How long to wait for an answer. A slow engine gets more, since a harder position or a busier machine is
    /// no bug.
    pub fn timeout(&self) -> Duration {
        let (limit, longest) = (self.settings.timeout, self.longest_think_time.get());
        if longest > SLOW.min(limit / SLACK) { SLACK * limit } else { limit }
    }

    /// How long to wait for an answer that may well never come, going by the engine's speed so far.
    pub fn short_timeout(&self) -> Duration {
        match self.longest_think_time.get() {
            Duration::ZERO => self.settings.timeout,
            longest => self.timeout().min(BASE_TIMEOUT + Duration::from_secs(2 * (longest.as_secs() + 1))),
        }
    }
}

/// An engine whose `make run` compiles it first may be silent for longer than xboard waits. Only its first
/// move proves that it has no features.
fn read_features(connection: &mut Connection, timeout: Duration) -> Result<(), EngineError> {
    connection.handshake(None, Features::WAIT.min(timeout), timeout)?;
    if connection.features.is_empty() {
        let game = Game::new(Variant::Chess);
        connection.send_new();
        connection.send_game(&game);
        connection.send_go(Color::White, Some([BASE_TIMEOUT; 2]));
        connection.await_move(game.position(), timeout)?;
    }
    Ok(())
}
