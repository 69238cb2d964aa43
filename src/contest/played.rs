//! A finished game, as PGN and as a log.

use super::Entrant;
use crate::pgn::{GameResult, Record};
use crate::remote::{EngineError, SearchInfo, Transcript};
use logic::game::Game;
use logic::models::{Color, Outcome};
use std::time::Duration;

/// Marks the moves of the opening.
pub const BOOK_COMMENT: &str = "book";
const TIME_FORFEIT: &str = "time forfeit";
const INFRACTION: &str = "rules infraction";
const ABANDONED: &str = "abandoned";
/// The values of PGN's `Termination` tag that stand for a forfeit.
pub const FORFEITS: [&str; 3] = [TIME_FORFEIT, INFRACTION, ABANDONED];

/// What ended a game.
#[derive(Clone, Debug)]
pub enum Ending {
    /// The rules, a resignation or an agreed draw.
    Normal(Outcome),
    /// The winner, if any.
    Adjudicated(Option<Color>),
    Tablebase(Option<Color>),
    /// `is_drawn` if it was on time, and no series of legal moves could win for the other side.
    Forfeit {
        side: Color,
        error: EngineError,
        is_drawn: bool,
    },
}

/// What an engine reported for a move, and how long it took.
pub struct Search {
    pub info: Option<SearchInfo>,
    pub elapsed: Duration,
}

pub struct Played {
    /// Counted from 0. Games 0 and 1 share an opening, and the first engine is White in the even ones.
    pub index: usize,
    pub game: Game,
    /// For each move after the opening.
    pub searches: Vec<Search>,
    pub ending: Ending,
    /// By engine. They are empty without `--log`.
    pub transcripts: [Transcript; 2],
}

/// Which engine has `side` in the game with this index.
pub fn engine_of(index: usize, side: Color) -> usize {
    (index + side.index()) % 2
}

impl Ending {
    fn winner(&self) -> Option<Color> {
        match *self {
            Ending::Normal(outcome) => outcome.winner,
            Ending::Adjudicated(winner) | Ending::Tablebase(winner) => winner,
            Ending::Forfeit { side, is_drawn, .. } => (!is_drawn).then_some(!side),
        }
    }

    pub fn result(&self) -> GameResult {
        self.winner().map_or(GameResult::Draw, |side| side.pick(GameResult::WhiteWins, GameResult::BlackWins))
    }

    pub fn reason(&self) -> String {
        match self {
            Ending::Normal(outcome) => outcome.to_string(),
            Ending::Adjudicated(Some(winner)) => format!("{winner} wins by adjudication"),
            Ending::Adjudicated(None) => "Draw by adjudication".to_string(),
            Ending::Tablebase(Some(winner)) => format!("{winner} wins by adjudication: Syzygy"),
            Ending::Tablebase(None) => "Draw by adjudication: Syzygy".to_string(),
            Ending::Forfeit { side, is_drawn: true, .. } => {
                format!("{side}'s flag falls, but {} cannot win", !*side)
            }
            Ending::Forfeit { side, error, .. } => format!("{side} {error}"),
        }
    }

    /// The value of PGN's `Termination` tag.
    fn termination(&self) -> &'static str {
        match self {
            Ending::Normal(_) => "normal",
            Ending::Adjudicated(_) | Ending::Tablebase(_) => "adjudication",
            Ending::Forfeit { error: EngineError::OutOfTime, .. } => TIME_FORFEIT,
            Ending::Forfeit {
                error: EngineError::IllegalMove { .. } | EngineError::Refusal(_) | EngineError::FalseClaim(_),
                ..
            } => INFRACTION,
            Ending::Forfeit { .. } => ABANDONED,
        }
    }
}

impl Played {
    /// The first engine's half-points: 0, 1 or 2.
    pub fn half_points(&self) -> usize {
        self.ending.winner().map_or(1, |winner| 2 - 2 * engine_of(self.index, winner))
    }

    /// The engine that forfeited, and why.
    pub fn forfeit(&self) -> Option<(usize, &EngineError)> {
        let Ending::Forfeit { side, error, .. } = &self.ending else { return None };
        Some((engine_of(self.index, *side), error))
    }

    /// The players and the result, on one line.
    pub fn headline(&self, entrants: &[Entrant; 2]) -> String {
        let [white, black] = Color::ALL.map(|side| &entrants[engine_of(self.index, side)].name);
        format!(
            "Game {}: {white} - {black} {} {{{}}}",
            self.index + 1,
            self.ending.result(),
            self.ending.reason()
        )
    }

    pub fn record(&self, entrants: &[Entrant; 2]) -> Record {
        let mut record = Record { result: self.ending.result(), ..Record::from(&self.game) };
        let [white, black] = Color::ALL.map(|side| &entrants[engine_of(self.index, side)]);
        record.set_tag("Event", format!("{} vs {}", entrants[0].name, entrants[1].name));
        record.set_tag("Date", crate::calendar::today());
        record.set_tag("Round", (self.index + 1).to_string());
        record.set_tag("White", &white.name);
        record.set_tag("Black", &black.name);
        if white.limits.pace == black.limits.pace {
            record.set_tag("TimeControl", white.limits.pace.to_string());
        } else {
            record.set_tag("WhiteTimeControl", white.limits.pace.to_string());
            record.set_tag("BlackTimeControl", black.limits.pace.to_string());
        }
        record.set_tag("PlyCount", self.game.moves().len().to_string());
        record.set_tag("Termination", self.ending.termination());
        self.add_comments(&mut record);
        record
    }

    fn add_comments(&self, record: &mut Record) {
        let book =
            std::iter::repeat_n(BOOK_COMMENT.to_string(), self.game.moves().len() - self.searches.len());
        let searched = self.searches.iter().map(|Search { info, elapsed }| {
            let info = info.map_or(String::new(), |info| format!("{info} "));
            format!("{info}{:.3}s", elapsed.as_secs_f64())
        });
        let (mut comments, line) = (Vec::from_iter(book.chain(searched)), &mut record.main_line);
        match comments.last_mut() {
            Some(last) => *last += &format!(", {}", self.ending.reason()),
            None => line.comments.push(self.ending.reason()),
        }
        line.nodes.iter_mut().zip(comments).for_each(|(node, comment)| node.add_comment(comment));
    }

    /// The headline and both engines' I/O, each line with its time in seconds and its engine's number.
    pub fn log(&self, entrants: &[Entrant; 2]) -> String {
        let (mut text, mut lines) = (self.headline(entrants), Vec::new());
        for (transcript, number) in self.transcripts.iter().zip(1..) {
            lines.extend(transcript.lines.iter().map(|line| (line, number)));
            if transcript.dropped > 0 {
                text += &format!(", without the last {} lines of engine {number}", transcript.dropped);
            }
        }
        lines.sort_by_key(|(line, _)| line.at);
        for (line, number) in &lines {
            let seconds = line.at.duration_since(lines[0].0.at).as_secs_f64();
            text += &format!("\n{seconds:.4} {number}{} {}", line.speaker, line.text);
        }
        text
    }
}
