//! The GUI's side of both protocols. No engine can block it past a deadline.

pub mod cecp;
mod clock;
mod error;
mod halt;
mod limits;
mod process;
mod search_info;
mod system;
mod transcript;
pub mod uci;

pub use clock::Clock;
pub use error::{EngineError, excerpt};
pub use halt::Halt;
pub use limits::{Limits, Pace, TimeControl, parse_seconds, parse_timeout};
pub use process::{Launch, Process};
pub use search_info::{Evaluation, SearchInfo};
pub use transcript::{Speaker, Transcript, TranscriptLine};

use logic::game::Game;
use logic::models::Move;
use logic::notation::{Illegal, MoveError, read_move};
use logic::variants::AnyPosition;
use std::time::Duration;

/// A running engine, whatever its protocol, that plays one game after another.
pub trait Driver: Send {
    /// The name that the engine gives itself.
    fn name(&self) -> Option<&str>;

    /// Sets an option that the engine has declared.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError>;

    /// False for a CECP engine without `setboard`.
    fn reads_fen(&self) -> bool {
        true
    }

    /// Prepares the engine to play on from the end of `opening`, against an engine named `opponent`.
    fn new_game(&mut self, opening: &Game, opponent: &str) -> Result<(), EngineError>;

    /// Asks for a move, and waits at most `time_limit` for it. `clocks` are White's and Black's.
    fn think(&mut self, game: &Game, clocks: &[Clock; 2], time_limit: Duration)
    -> Result<Reply, EngineError>;

    /// Passes on the opponent's draw offer, which stands for this engine's next turn. UCI has no such command.
    fn relay_draw_offer(&mut self) {}

    /// Starts pondering after the engine's own move. Only UCI needs a command for that.
    fn ponder(&mut self, _game: &Game, _clocks: &[Clock; 2]) -> Result<(), EngineError> {
        Ok(())
    }

    /// Tells the engine how the game ended, and returns whether the process can be reused.
    fn end_game(&mut self, result: &str, reason: &str) -> bool;

    /// The engine's process.
    fn process(&mut self) -> &mut Process;
}

/// What an engine did with its turn.
pub struct Reply {
    /// A legal move, or `None` if it resigns or accepts a draw.
    pub mv: Option<Move>,
    /// With a move this offers a draw, and without one it accepts.
    pub offers_draw: bool,
    /// The last exact score of its search.
    pub info: Option<SearchInfo>,
    pub elapsed: Duration,
}

/// Parses an engine's move, which must be legal.
pub fn legal_move(position: &AnyPosition, text: &str) -> Result<Move, EngineError> {
    let read = match read_move(position, text) {
        Ok(Move::PASS) => Err(MoveError::Illegal(Illegal::Pass)),
        read => read,
    };
    read.map_err(|reason| EngineError::IllegalMove { text: excerpt(text), reason })
}

/// Reads a check box's value in either protocol's spelling.
pub fn parse_switch(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Some(true),
        "false" | "0" | "off" | "no" => Some(false),
        _ => None,
    }
}
