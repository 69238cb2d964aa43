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
    /// The game after a request, and the answer or the reason why nothing changed. Each request gets exactly one.
    Reply(Status, Result<Answer, RequestError>),
    /// A search has finished an iteration.
    Info(Report<String>),
    /// An analysis can go no further. This repeats its last report, or is empty if there is no legal move.
    AnalysisDone(Report<String>),
    /// The engine would like to play this. It is not on the board until it comes back on the in channel.
    Move(Proposal),
    /// Perft's node count under this move.
    PerftMove(String, u64),
    /// Perft's total.
    PerftTotal(u64),
    /// A message for the user. It is sent before a search.
    Warning(String),
}

/// What the controller needs to know of the game. The side to move is in the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// Its rules.
    pub variant: Variant,
    /// The plies since its first position.
    pub plies: usize,
    /// How the rules end it here, claims included.
    pub outcome: Option<Outcome>,
    /// Why a GUI may dispute that outcome.
    pub claim_risk: Option<ClaimRisk>,
    /// False if there is no legal move or the game has reached its maximum length. Logic then neither searches nor proposes.
    pub can_move: bool,
}

/// Why XBoard may not count the first occurrence of a threefold repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimRisk {
    /// It was too long ago, or came by a double step beside a pawn that could not legally capture en passant.
    Miscounted,
    /// It was set up, perhaps from a FEN whose en passant field we cannot know.
    SetUp,
}

impl Status {
    /// True if the game has ended, or a draw can be claimed.
    pub fn is_over(self) -> bool {
        self.outcome.is_some() || !self.can_move
    }
}

/// Why a request changed nothing.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RequestError {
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
    /// The request was not a query, or there is nothing to say.
    None,
    /// With the root move that is being searched.
    Progress(Progress, Option<String>),
    /// A legal move.
    Hint(String),
    /// Whether the offer is accepted.
    Draw(bool),
    /// The player's name, after one of its options was set.
    Name(String),
    /// Moves in SAN, with their weights.
    Book(Vec<(String, u32)>),
    /// One for each legal move of the piece.
    Targets(Vec<Target>),
    /// The board and its legal moves.
    Position(PositionView),
    /// For the side to move.
    Evaluation(Score),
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

/// Where the mouse releases a piece to make a move.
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
    /// The first leg of a two-leg move, which continues to this square.
    FirstLeg(Square),
}

/// The engine's choice of move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    /// A legal move, even if the engine would rather resign.
    pub text: String,
    /// The expected reply, unless that ends the game.
    pub ponder: Option<String>,
    /// Its score, if there was a search.
    pub score: Option<Score>,
    /// The time used. Under `nps` it is computed from the nodes.
    pub spent: Duration,
    /// How much longer the player would like to seem to think, if its opponent is a person.
    pub delay: Duration,
}
