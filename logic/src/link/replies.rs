//! What logic tells the controller. Moves are text here, because the controller has no board.

use crate::game::PlayError;
use crate::models::{Outcome, Piece, Score, Square};
use crate::notation::FenError;
use crate::search::{Progress, Report};
use crate::settings::SettingError;
use crate::variants::Variant;
use std::time::Duration;

/// A message on the out channel.
#[derive(Debug)]
pub enum Out {
    /// A request is served. Each gets exactly one.
    Done(Reply),
    /// A search has finished an iteration.
    Info(Report<String>),
    /// An analysis can go no further. This repeats its last report, or is empty if there is no legal move.
    AnalysisDone(Report<String>),
    /// The engine would like to play this. It is not on the board until it comes back on the in channel.
    Move(Proposal),
    /// Perft has counted the sequences that begin with this move.
    MoveCount(String, u64),
    /// Perft has ended with this total.
    TotalCount(u64),
    /// The player has something for the user to read. It is sent once, before a search.
    Warning(String),
}

/// The game after a request, or why it is unchanged.
pub type Reply = Result<Status, Refusal>;

/// What the controller needs to know of the game. The side to move is in the flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    /// Its rules.
    pub variant: Variant,
    /// The plies since its first position.
    pub plies: usize,
    /// How the rules end it here, claims included.
    pub outcome: Option<Outcome>,
    /// False if there is no legal move or the game is full. Logic then neither searches nor proposes.
    pub can_move: bool,
    /// The answer, if the request was a query.
    pub answer: Option<Answer>,
}

/// Why a request changed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] PlayError),
    #[error("move {number} of the list, {text}: {cause}")]
    ListedMove { number: usize, text: String, cause: PlayError },
    #[error(transparent)]
    Position(#[from] FenError),
    #[error("this engine does not play {0}")]
    Variant(Variant),
    #[error("too few moves to take back")]
    Undo,
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// The answer to the [`Query`](super::Query) of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// With the root move that is being searched.
    Progress(Progress, Option<String>),
    /// `None` if there is no move.
    Hint(Option<String>),
    /// Moves in SAN, with their weights.
    Book(Vec<(String, u32)>),
    /// One for each legal move of the piece.
    Targets(Vec<Target>),
    /// It can.
    Ready,
    /// The board and its legal moves.
    Position(PositionView),
    /// For the side to move. `None` if the player has no evaluator.
    Evaluation(Option<Score>),
}

/// A position, for a controller that has no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionView {
    /// Its FEN or OFEN.
    pub fen: String,
    /// The squares by rank and file, from a1.
    pub ranks: Vec<Vec<Option<Piece>>>,
    /// Its Zobrist key.
    pub key: u64,
    /// The pieces that give check.
    pub checkers: Vec<Square>,
    /// Every legal move.
    pub moves: Vec<String>,
}

/// Where to drop a piece to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The square.
    pub square: Square,
    /// What happens there.
    pub kind: TargetKind,
}

/// What a move does on its target square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TargetKind {
    Quiet,
    Capture,
    Promotion,
    /// The piece touches another, and goes on to this square.
    FirstLeg(Square),
}

/// The engine's choice of move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// A legal move, even if the engine would rather resign.
    pub text: String,
    /// The reply that it expects, unless that ends the game.
    pub ponder: Option<String>,
    /// What the search made of it, if there was one.
    pub score: Option<Score>,
    /// The time that it took, as its limits count time.
    pub spent: Duration,
}
