//! What the controller may ask of logic.

use crate::models::{Color, Piece, Pockets, Square};
use crate::notation::MoveFormat;
use crate::search::Limits;
use crate::settings::Setting;
use crate::variants::Variant;
use std::collections::{BTreeMap, BTreeSet};

/// Whether the moves may depend on the real clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// Searches run against the clock, and can be interrupted.
    #[default]
    RealTime,
    /// The same requests always give the same moves. Time is counted in nodes, one thread searches, no
    /// search is interrupted, an infinite one lasts a second, and there is no pondering.
    Scripted,
}

/// A message on the command channel. It interrupts the search, unless it is a ponder hit or a query that needs no
/// player. The flags decide what resumes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Replaces the game, or fails and changes nothing.
    SetGame {
        /// Its rules.
        variant: Variant,
        /// Its start position, if that is not the variant's own.
        fen: Option<String>,
        /// The moves from there.
        moves: Vec<String>,
    },
    /// Starts from a changed board. A side may castle where its pieces are at home.
    Edit(Edits),
    /// Starts from the same board with this side to move, unless it is to move already.
    SetSideToMove(Color),
    /// Takes back this number of plies, or fails and changes nothing if there are fewer.
    Undo(usize),
    /// Excludes a root move until the position changes, or with false includes it again. `None` is every move.
    Exclude(Option<String>, bool),
    /// How to search for the next move. If it differs only in time from a `Go` that waits, it is a ponder hit,
    /// and the search continues.
    Go(Go),
    /// Proposes the best move so far.
    MoveNow,
    /// What to do when it is not the engine's turn.
    Background(Background),
    /// Freezes the search and its clock, or resumes them.
    Pause(bool),
    /// Changes one of the player's options.
    Set(Setting),
    /// How moves are written on the out channel.
    SetNotation(Notation),
    /// A question. The search continues, unless the answer needs the player.
    Query(Query),
    /// Runs perft to this depth, until the next request. The counts follow the reply.
    Perft(u32),
    /// Starts from the same position with these pockets, unless it has them already.
    SetPockets(Pockets),
}

/// The notation of moves on the out channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// For moves to play, hints and perft.
    pub moves: MoveFormat,
    /// For principal variations.
    pub pv: MoveFormat,
}

/// Changes to a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edits {
    /// Begin with an empty board.
    pub clears: bool,
    /// What then stands on these squares.
    pub squares: BTreeMap<Square, Option<Piece>>,
    /// How many of a piece its side then holds. A later entry overrides an earlier one.
    pub held: Vec<(Piece, u8)>,
    /// Those of the changed squares that hold promoted pieces.
    pub promoted: BTreeSet<Square>,
}

/// How to search for a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// When the search ends.
    pub limits: Limits,
    /// The only moves to consider. Illegal ones get a warning, and if none is legal all moves are searched.
    pub search_moves: Vec<String>,
    /// The proposal is held back until [`Command::MoveNow`].
    pub waits: bool,
}

impl Go {
    /// Search all moves within `limits`, and then propose one.
    pub fn new(limits: Limits) -> Go {
        Go { limits, ..Go::default() }
    }

    /// The limits of a search on the opponent's time.
    pub(crate) fn untimed_limits(&self) -> Limits {
        Limits { clock: None, move_time: None, started: None, ..self.limits.clone() }
    }

    /// True if a search that began under the `earlier` one can continue under this one.
    pub(crate) fn differs_only_in_time_from(&self, earlier: &Go) -> bool {
        self.untimed_limits() == earlier.untimed_limits() && self.search_moves == earlier.search_moves
    }
}

/// What logic does when it is not the engine's turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    /// Nothing.
    #[default]
    Off,
    /// On the opponent's time, it searches the reply that it expects. If that reply comes, the search continues.
    Ponder,
    /// It searches the current position until it is interrupted.
    Analyse,
}

/// A question to logic. Most have an [`Answer`](super::Answer) of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// The search's progress.
    Progress,
    /// A good move for the side to move.
    Hint,
    /// Whether the side that has just moved would accept a draw.
    Draw,
    /// The book moves.
    Book,
    /// Where the piece on this square can go.
    Targets(Square),
    /// Whether the next search can start at full speed. An idle player first prepares its tables.
    Ready,
    /// The position, for a person to look at.
    Position,
    /// The static evaluation.
    Evaluation,
    /// Where this piece can be dropped from its pocket. The answer is `Targets`.
    Drops(Piece),
}
