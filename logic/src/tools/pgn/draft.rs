//! A game while it is being read: its tags, its moves, and the first thing that was wrong with it.

use super::error::excerpt;
use super::lexer::Token;
use super::record::DERIVED_TAGS;
use super::tree::Tree;
use super::{GameResult, MAX_TAGS, Problem, ReadError, Record};
use crate::rules::notation::looks_like_move;
use crate::rules::variants::{AnyPosition, Position, UnknownVariant, Variant};

pub(super) struct Draft {
    default_variant: Variant,
    record: Record,
    /// Where the tags that decide the first position stand.
    variant_line: usize,
    fen_line: usize,
    /// `None` while the tags last.
    tree: Option<Tree>,
    marker: Option<GameResult>,
    fault: Option<ReadError>,
    // These are counted even after a fault, in order to find the game's end.
    depth: usize,
    pub moves: usize,
}

impl Draft {
    pub fn new(default_variant: Variant, start: &AnyPosition) -> Draft {
        Draft {
            default_variant,
            record: Record::new(start.clone()),
            variant_line: 0,
            fen_line: 0,
            tree: None,
            marker: None,
            fault: None,
            depth: 0,
            moves: 0,
        }
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.record.tag(name).is_some()
    }

    pub fn has_movetext(&self) -> bool {
        self.tree.is_some() || self.moves > 0
    }

    pub fn has_result(&self) -> bool {
        self.marker.is_some()
    }

    pub fn is_in_variation(&self) -> bool {
        self.depth > 0
    }

    pub fn fail(&mut self, line: usize, problem: Problem) {
        self.fault.get_or_insert(ReadError { line, problem });
    }

    pub fn take(&mut self, token: Token, line: usize) {
        match token {
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            // Some authors end their variations with a result too.
            Token::Result(result) if self.depth == 0 => self.marker = Some(result),
            _ => {}
        }
        let word = if let Token::Word(word) = token { Some(word) } else { None };
        let outcome = match token {
            Token::Tag(name, value) => self.add_tag(&name, value, line),
            Token::Comment(text) if self.tree.is_none() && self.fault.is_none() => {
                self.record.main_line.comments.push(text);
                Ok(())
            }
            _ => self.tree().map_or(Ok(()), |tree| grow(tree, token, line)),
        };
        outcome.unwrap_or_else(|problem| self.fail(line, problem));
        self.moves += usize::from(word.is_some_and(|word| self.fault.is_none() || looks_like_move(word)));
    }

    pub fn finish(mut self, line: usize) -> Result<Record, ReadError> {
        self.tree();
        let (None, Some(mut tree)) = (&self.fault, self.tree) else {
            return Err(self.fault.expect("only a fault leaves a game without a tree"));
        };
        let mut record = self.record;
        let main_line = tree.finish()?;
        record.main_line.comments.extend(main_line.comments);
        record.main_line.nodes = main_line.nodes;
        let tag = record.tag("Result").and_then(GameResult::parse);
        record.result = match (tag, self.marker) {
            (Some(known), None | Some(GameResult::Unknown)) if known != GameResult::Unknown => known,
            (Some(tag), Some(marker)) if tag != marker && tag != GameResult::Unknown => {
                return Err(ReadError { line, problem: Problem::TwoResults { tag, marker } });
            }
            (_, Some(marker)) => marker,
            (_, None) => tree.position.outcome().filter(|outcome| !outcome.is_claim()).into(),
        };
        record.start = tree.start;
        for name in DERIVED_TAGS {
            record.tags.remove(name);
        }
        Ok(record)
    }

    fn add_tag(&mut self, name: &str, value: String, line: usize) -> Result<(), Problem> {
        if self.record.tags.iter().len() == MAX_TAGS {
            return Err(Problem::TooBig);
        }
        match name {
            "Variant" => self.variant_line = line,
            "FEN" => self.fen_line = line,
            _ => {}
        }
        self.record.set_tag(name, value);
        Ok(())
    }

    /// The tree, which is planted when the tags have ended. There is none after a fault.
    fn tree(&mut self) -> Option<&mut Tree> {
        if self.tree.is_none() && self.fault.is_none() {
            match self.start() {
                Ok(start) => self.tree = Some(Tree::new(start)),
                Err(fault) => self.fault = Some(fault),
            }
        }
        self.tree.as_mut().filter(|_| self.fault.is_none())
    }

    fn start(&self) -> Result<AnyPosition, ReadError> {
        let given = |name| self.record.tag(name).filter(|value| !matches!(value.trim(), "" | "?" | "-"));
        let fen = given("FEN");
        let variant = match given("Variant") {
            Some(name) => name.parse().map_err(|_| ReadError {
                line: self.variant_line,
                problem: Problem::Variant(UnknownVariant(excerpt(name))),
            })?,
            None => fen.map_or(self.default_variant, |fen| variant_of(fen, self.default_variant)),
        };
        match fen {
            None if variant == self.default_variant => Ok(self.record.start.clone()),
            None => Ok(AnyPosition::start(variant)),
            Some(fen) => AnyPosition::from_fen(variant, fen)
                .map_err(|error| ReadError { line: self.fen_line, problem: Problem::Position(error) }),
        }
    }
}

fn grow(tree: &mut Tree, token: Token, line: usize) -> Result<(), Problem> {
    match token {
        Token::Word(word) => return tree.play(word),
        Token::Open => return tree.open_variation(line),
        Token::Close => return tree.close_variation(),
        Token::Glyph(number) => tree.glyph(number),
        Token::Comment(text) => tree.comment(text),
        Token::Tag(..) | Token::Result(_) | Token::Nothing => {}
    }
    Ok(())
}

/// The variant that a position's form gives away: Octad by its four ranks, three-check by its counters.
pub(super) fn variant_of(fen: &str, otherwise: Variant) -> Variant {
    let ranks = fen.split_whitespace().next().unwrap_or_default().split('/');
    match otherwise {
        _ if ranks.clone().count() == 4 && ranks.clone().all(|rank| rank.len() <= 4 && rank != "8") => {
            Variant::Octad
        }
        Variant::Chess if fen.contains('+') => Variant::ThreeCheck,
        _ => otherwise,
    }
}
