//! A game while it is being read: its tags, its moves, and its first error.

use super::error::excerpt;
use super::lexer::Token;
use super::record::DERIVED_TAGS;
use super::start::from_unlabelled_fen;
use super::tree_builder::TreeBuilder;
use super::{GameResult, Language, MAX_TAGS, Problem, ReadError, Record, Warning, words};
use logic::variants::{AnyPosition, Position, UnknownVariant};

pub(super) struct GameBuilder {
    language: Language,
    /// It has the default variant's start position until the tags have ended.
    record: Record,
    /// Where the tags that define the start position are.
    variant_line: usize,
    fen_line: usize,
    /// `None` until the tags have ended.
    tree: Option<TreeBuilder>,
    /// The result with which the movetext has ended.
    pub marker: Option<GameResult>,
    error: Option<ReadError>,
    // These are counted even after an error, in order to find the game's end.
    depth: usize,
    pub moves: usize,
}

impl GameBuilder {
    pub fn new(start: &AnyPosition, language: Language) -> GameBuilder {
        GameBuilder {
            language,
            record: Record::new(start.clone()),
            variant_line: 0,
            fen_line: 0,
            tree: None,
            marker: None,
            error: None,
            depth: 0,
            moves: 0,
        }
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.record.tag(name).is_some()
    }

    pub fn has_tags(&self) -> bool {
        self.record.tags.iter().len() > 0
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub fn has_movetext(&self) -> bool {
        self.tree.is_some() || self.moves > 0
    }

    /// Refuses a game that goes on after its result, and reads on to its true end.
    pub fn reopen(&mut self, line: usize, text: &str) {
        self.fail(line, Problem::AfterResult(excerpt(text)));
        self.marker = None;
    }

    /// True if `text` repeats a `Result` tag that PGN has no marker for. `0-0` could be mistaken for castling.
    pub fn is_nonstandard_result(&self, text: &str) -> bool {
        text.starts_with("0-0") && self.depth == 0 && self.record.tag("Result") == Some(text.trim_end())
    }

    pub fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    pub fn fail(&mut self, line: usize, problem: Problem) {
        self.error.get_or_insert(ReadError { line, problem });
    }

    pub fn add(&mut self, token: Token, line: usize) {
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Result(result) if self.depth == 0 => self.marker = Some(result),
            _ => {}
        }
        let word = if let Token::Word(word) = token { Some(word) } else { None };
        let outcome = match token {
            Token::Tag(name, value) => self.add_tag(&name, value, line),
            Token::Comment(text) if self.tree.is_none() && self.error.is_none() => {
                self.record.main_line.comments.push(text);
                Ok(())
            }
            _ => self.tree().map_or(Ok(()), |tree| tree.add(token, line)),
        };
        outcome.unwrap_or_else(|problem| self.fail(line, problem));
        if let (Some(word), Some(tree), Some(_)) = (word, &mut self.tree, &self.error) {
            tree.parser.observe(word);
        }
        self.moves +=
            usize::from(word.is_some_and(|word| self.error.is_none() || words::is_move_shaped(word)));
    }

    pub fn finish(mut self, line: usize) -> Result<(Record, Option<Warning>), ReadError> {
        self.tree();
        let mut tree = match (self.error, self.tree) {
            (None, Some(tree)) => tree,
            (Some(ReadError { line, problem }), Some(tree)) => {
                return Err(ReadError { line, problem: tree.parser.diagnose(problem) });
            }
            (error, None) => return Err(error.expect("only an error leaves a game without a tree")),
        };
        let mut record = self.record;
        let main_line = tree.finish(line)?;
        record.main_line.comments.extend(main_line.comments);
        record.main_line.nodes = main_line.nodes;
        let tag = record.tag("Result").and_then(GameResult::parse);
        let by_rule = || GameResult::by_rule(&tree.position);
        let [known_tag, known_marker] =
            [tag, self.marker].map(|result| result.filter(|&result| result != GameResult::Unknown));
        record.result = known_tag.or(self.marker).unwrap_or_else(by_rule);
        let warning = match known_tag.zip(known_marker) {
            Some((tag, marker)) if tag != marker => {
                record.main_line.add_comment(format!("The moves ended with {marker}."));
                Some(Warning::ResultMismatch { line, tag, marker })
            }
            _ if tag.is_some() && self.marker.is_none() && by_rule() == GameResult::Unknown => {
                Some(Warning::Truncated { line })
            }
            _ => None,
        };
        // A double forfeit's `0-0`, say.
        let nonstandard_result = given(&record, "Result").filter(|_| tag.is_none()).map(str::to_string);
        for name in DERIVED_TAGS {
            record.tags.remove(name);
        }
        if let Some(text) = nonstandard_result {
            record.set_tag(
                if record.result == GameResult::Unknown { "Result" } else { "OriginalResult" },
                text,
            );
        }
        Ok((record, warning))
    }

    fn add_tag(&mut self, name: &str, mut value: String, line: usize) -> Result<(), Problem> {
        if self.record.tags.iter().len() == MAX_TAGS {
            return Err(Problem::TooBig);
        }
        match name {
            "Variant" => self.variant_line = line,
            "FEN" => self.fen_line = line,
            // It must mean now what it will when it has been written, with spaces for any control characters.
            "Result" => value = value.replace(char::is_control, " "),
            _ => {}
        }
        self.record.set_tag(name, value);
        Ok(())
    }

    /// The tree, which is created when the tags have ended. There is none after an error.
    fn tree(&mut self) -> Option<&mut TreeBuilder> {
        if self.tree.is_none() && self.error.is_none() {
            match self.start() {
                Ok(start) => {
                    self.tree = Some(TreeBuilder::new(start.clone(), self.language));
                    self.record.start = start;
                }
                Err(error) => self.error = Some(error),
            }
        }
        self.tree.as_mut().filter(|_| self.error.is_none())
    }

    fn start(&self) -> Result<AnyPosition, ReadError> {
        let variant = given(&self.record, "Variant").map(|name| {
            name.parse().map_err(|_| ReadError {
                line: self.variant_line,
                problem: Problem::Variant(UnknownVariant(excerpt(name))),
            })
        });
        let start = match (variant.transpose()?, given(&self.record, "FEN")) {
            (None, None) => Ok(self.record.start.clone()),
            (None, Some(fen)) => from_unlabelled_fen(fen, self.record.start.variant()),
            (Some(variant), None) => Ok(AnyPosition::start(variant)),
            (Some(variant), Some(fen)) => AnyPosition::from_fen(variant, fen),
        };
        start.map_err(|error| ReadError { line: self.fen_line, problem: Problem::Position(error) })
    }
}

/// A tag's value, unless it only says that it is unknown.
fn given<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).filter(|value| !matches!(value.trim(), "" | "?" | "-"))
}
