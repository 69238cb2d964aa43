//! A game as PGN records it: tags, moves, and the notes on them.

use super::{Note, Path, words};
use logic::game::{Game, Tags};
use logic::models::{Color, Move, Outcome};
use logic::variants::{AnyPosition, Position, make_or_pass};

/// The tags whose facts a record keeps in its fields.
pub(super) const DERIVED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// A recorded game. `Display` writes it as PGN; leave a blank line between two games.
///
/// Its moves must be legal or [`Move::PASS`], as they are when it comes from a file or from a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Names and values. `Result`, `Variant`, `SetUp` and `FEN` are not among them: the fields below say that.
    /// The exception is a `Result` that [`GameResult`] has no case for, such as `0-0`.
    pub tags: Tags,
    /// The position before the first move, which also gives the variant.
    pub start: AnyPosition,
    /// The moves that were played.
    pub main_line: Line,
    pub result: GameResult,
}

/// A sequence of moves: the game itself, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub nodes: Vec<Node>,
}

/// A move with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub mv: Move,
    /// Numeric annotation glyphs (NAGs): 1 is `!`, 2 is `?`, 4 is `??`, 6 is `?!`.
    pub glyphs: Vec<u8>,
    /// The comments and variations after the move, in written order.
    pub notes: Vec<Note>,
}

/// A game's termination marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", ["1-0", "0-1", "1/2-1/2", "*"][*self as usize])]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
    Unknown,
}

impl Record {
    /// A record without tags, moves or result.
    pub fn new(start: AnyPosition) -> Record {
        Record { tags: Tags::default(), start, main_line: Line::default(), result: GameResult::Unknown }
    }

    /// The value of a tag.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Adds a tag, or gives it a new value.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.set(name, value);
    }

    /// The position after the main line, with the moves that led to it.
    pub fn final_position(&self) -> AnyPosition {
        let mut position = self.start.clone();
        self.main_line.moves().for_each(|mv| make_or_pass(&mut position, mv));
        position
    }

    /// The main line and the tags, as a game that can be played on unless the rules have ended it.
    pub fn game(&self) -> Game {
        self.game_at(&self.end()).expect("a record's moves are legal")
    }

    /// The path after the main line's last move.
    pub fn end(&self) -> Path {
        Path::default().at(self.main_line.nodes.len())
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let main_line = game.moves().iter().copied().collect();
        Record {
            tags: game.tags().clone(),
            start: game.start().clone(),
            main_line,
            result: game.outcome().into(),
        }
    }
}

impl Line {
    /// The moves without their notes.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.nodes.iter().map(|node| node.mv)
    }

    /// Adds a comment at the end of the line.
    pub(super) fn add_comment(&mut self, text: String) {
        match self.nodes.last_mut() {
            Some(last) => last.add_comment(text),
            None => self.comments.push(text),
        }
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<Moves: IntoIterator<Item = Move>>(moves: Moves) -> Line {
        Line { comments: Vec::new(), nodes: moves.into_iter().map(Node::new).collect() }
    }
}

impl Node {
    /// A move without notes.
    pub fn new(mv: Move) -> Node {
        Node { mv, glyphs: Vec::new(), notes: Vec::new() }
    }
}

impl GameResult {
    /// The result that the rules give in `position` without a claim.
    pub(super) fn by_rule(position: &AnyPosition) -> GameResult {
        position.outcome().filter(|outcome| !outcome.is_claim()).into()
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            GameResult::WhiteWins => Some(Color::White),
            GameResult::BlackWins => Some(Color::Black),
            GameResult::Draw | GameResult::Unknown => None,
        }
    }

    /// Reads a result, also as people write it: `1:0`, `½-½`.
    pub fn parse(text: &str) -> Option<GameResult> {
        match text.trim() {
            "*" => Some(GameResult::Unknown),
            text => words::result(text).filter(|found| found.1 == text.len()).map(|found| found.0),
        }
    }
}

impl From<Option<Outcome>> for GameResult {
    fn from(outcome: Option<Outcome>) -> GameResult {
        match outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) => winner.pick(GameResult::WhiteWins, GameResult::BlackWins),
            Some(None) => GameResult::Draw,
            None => GameResult::Unknown,
        }
    }
}
