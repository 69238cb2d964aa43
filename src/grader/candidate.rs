//! The engine that is being graded, and what has been learnt about it.

use crate::remote::cecp::{Features, Session};
use crate::remote::{Fault, Launch};
use logic::game::Game;
use logic::models::Color;
use logic::variants::Variant;
use std::cell::Cell;
use std::time::Duration;

/// The games that the course has set.
pub const VARIANTS: [Variant; 3] = [Variant::Chess, Variant::ThreeCheck, Variant::Crazyhouse];
/// How long xboard waits for features before it takes an engine to have none.
const FEATURE_WAIT: Duration = Duration::from_secs(10);
/// What an engine is given for something that needs no thought.
const MOMENT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// `None` is chess, unless the engine declares only another game.
    pub variant: Option<Variant>,
    /// How long we wait for an answer.
    pub timeout: Duration,
    /// Fixes the moves of the engine's opponents.
    pub seed: u64,
}

pub struct Candidate {
    pub launch: Launch,
    pub settings: Settings,
    pub variant: Variant,
    pub features: Features,
    /// Whether one process may be asked to play several games.
    pub is_reusable: Cell<bool>,
    /// Whether it has been seen to move anything but a pawn.
    pub moves_pieces: Cell<bool>,
    pub longest_think_time: Cell<Duration>,
}

impl Candidate {
    /// Starts the engine once, to hear its features.
    pub fn probe(launch: Launch, settings: Settings) -> Result<Candidate, Fault> {
        let mut session = Session::new(launch.start()?);
        // Any other fault shows again in the first check, which can explain it.
        if listen(&mut session, settings.timeout) == Err(Fault::Halted) {
            return Err(Fault::Halted);
        }
        session.process.kill();
        let features = session.features;
        let declared = VARIANTS.into_iter().find(|&variant| features.plays(variant));
        Ok(Candidate {
            launch,
            settings,
            variant: settings.variant.or(declared).unwrap_or_default(),
            is_reusable: Cell::new(features.has("reuse")),
            features,
            moves_pieces: Cell::new(false),
            longest_think_time: Cell::new(Duration::ZERO),
        })
    }

    /// Which game is graded, and why.
    pub fn heading(&self) -> String {
        let why = match self.settings.variant {
            Some(_) => "as asked",
            None if self.variant == Variant::Chess => "the default (see --variant)",
            None => "which the engine declares in place of chess",
        };
        format!("Graded as {}, {why}.", self.variant)
    }

    /// How long to wait for an answer that may well never come, going by the engine's pace so far.
    pub fn short_timeout(&self) -> Duration {
        match self.longest_think_time.get() {
            Duration::ZERO => self.settings.timeout,
            longest => self.settings.timeout.min(MOMENT + 2 * longest),
        }
    }
}

/// An engine whose `make run` compiles it first may be silent for longer than xboard waits. Only its first
/// move proves that it has no features.
fn listen(session: &mut Session, timeout: Duration) -> Result<(), Fault> {
    session.shake_hands(FEATURE_WAIT.min(timeout), timeout)?;
    if session.features.is_empty() {
        let game = Game::new(Variant::Chess);
        session.send_new();
        session.send_game(&game);
        session.send_go(Color::White, Some([MOMENT; 2]));
        session.await_move(game.position(), timeout)?;
    }
    Ok(())
}
